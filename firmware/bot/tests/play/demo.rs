use naqbu_bot::{Bot, Goal};
use naqbu_rules::{Class, Command, Depth, Event, Fate, Game, Start};

const DEMO_MS: u32 = 36_000;
const STEP_MS: u32 = 110;
const FIGHT_MS: u32 = 280;

#[derive(Default)]
struct Demo {
    first_attack_ms: Option<u32>,
    shot: bool,
    zapped: bool,
    cast: bool,
    died: bool,
    ran_out: bool,
}

/// Plays one demo, checking that every command moves the hero or belongs to a fight.
fn watch(seed: u64, class: Class, floor: Depth) -> Demo {
    let mut game = Game::new(Start { floor: Some(floor), ..Start::new(seed, class) });
    let mut bot = Bot::new(Goal::Entertain);
    let mut demo = Demo::default();
    let mut clock = 0;
    while clock < DEMO_MS
        && let Some(command) = bot.decide(&game)
    {
        let context = format!("seed {seed}, {class:?} at {floor}: {command:?}");
        let (from, in_fight) = (game.pos(), game.foes_in_view());
        assert!(!matches!(command, Command::Wait | Command::Rest), "{context}");
        assert_eq!(game.apply(command), Ok(()), "{context}");
        assert_eq!(game.depth(), floor, "{context}");
        let saw = |test: fn(&Event) -> bool| game.events().iter().any(test);
        let attacked = saw(|event| {
            matches!(event, Event::Hit { .. } | Event::Missed { .. } | Event::ImageSplashed(_))
        });
        let walked = saw(|event| matches!(event, Event::Stepped { .. } | Event::Stumbled));
        assert!(walked || game.pos() != from || attacked || in_fight, "{context}");
        demo.first_attack_ms = demo.first_attack_ms.or(attacked.then_some(clock));
        demo.shot |= saw(|event| matches!(event, Event::Shot { .. }));
        demo.zapped |= saw(|event| matches!(event, Event::Zapped { .. }));
        demo.cast |= saw(|event| matches!(event, Event::Cast { .. }));
        clock += if in_fight { FIGHT_MS } else { STEP_MS };
    }
    demo.died = matches!(game.fate(), Fate::Dead(_));
    demo.ran_out = clock < DEMO_MS && game.fate() == Fate::Alive;
    demo
}

#[test]
fn demos_keep_moving_fight_early_show_off_and_seldom_die() {
    for floor in (1..=Depth::BOTTOM.0).map(Depth) {
        for &class in Class::ALL {
            let demos: Vec<Demo> =
                (0..crate::count(30, 500)).map(|seed| watch(seed, class, floor)).collect();
            let percent = |test: fn(&Demo) -> bool| {
                100 * demos.iter().filter(|demo| test(demo)).count() / demos.len()
            };
            let context = format!("{class:?} at {floor}");
            let early = percent(|demo| demo.first_attack_ms.is_some_and(|ms| ms < 8000));
            assert!(early >= 90, "{context}");
            assert!(percent(|demo| demo.died) <= 10, "{context}");
            assert!(percent(|demo| demo.ran_out) <= 10, "{context}");
            assert!(percent(|demo| demo.zapped) >= 75, "{context}");
            match class {
                Class::Warrior => assert!(percent(|demo| demo.shot) >= 75, "{context}"),
                Class::Asipu => assert!(percent(|demo| demo.cast) >= 75, "{context}"),
            }
        }
    }
}
