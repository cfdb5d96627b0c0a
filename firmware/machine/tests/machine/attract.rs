//! The lessons that stand in for empty boards, and what the demos show.

use naqbu_machine::{Monitor, Seeding, Setup};
use naqbu_records::{Preferences, Zoom};
use naqbu_render::Layer;
use naqbu_rules::{Depth, Event, Fate, Game, MonsterKind, Terrain};

use crate::fixtures::on_tombstone;
use crate::tester::{Tester, quick_or_full};

const BOARDS: u64 = 30_000;
const BOARD: u64 = 6_000;
const DEMO: u64 = 36_000;
const ROUND: u64 = 76_000;
/// Shorter than any turn, so that none is missed.
const GLANCE: u64 = 100;
const MONITORS: [Monitor; 4] = [
    Monitor::new(1920, 1080),
    Monitor::new(640, 480),
    Monitor::new(720, 240),
    Monitor::new(1080, 1920),
];

fn happened(game: &Game, test: fn(&Event) -> bool) -> bool {
    game.events().iter().any(test)
}

#[test]
fn each_lesson_does_what_its_captions_say() {
    type Shown = (&'static str, &'static str, fn(&Event) -> bool);
    let steps = |event: &Event| matches!(event, Event::Stepped { .. });
    let kills = |event: &Event| matches!(event, Event::Killed(_));
    let lessons: [(&str, [Shown; 2]); 4] = [
        ("Deepest", [("MOVE WITH THE STICK", "MOVE", steps), ("PUSH A FOE", "ATTACK", kills)]),
        ("Swiftest win", [("A TO EXPLORE", "EXPLORE", steps), ("A TO FIGHT", "FIGHT", kills)]),
        (
            "Most kills",
            [
                ("BETTER GEAR", "MOVE", |event| matches!(event, Event::Upgraded(_))),
                ("B WHEN HURT", "DRINK", |event| matches!(event, Event::Healed(_))),
            ],
        ),
        (
            "Richest",
            [
                ("GO DOWN TEN FLOORS", "MOVE", steps),
                ("BEAT ENKI", "CAST", |event| matches!(event, Event::Hit { .. })),
            ],
        ),
    ];
    let mut tester = Tester::fresh(Setup::default());
    tester.wait(BOARDS);
    for (board, parts) in lessons {
        let (mut shown_for, mut done) = ([0; 2], [false; 2]);
        tester.wait(4 * GLANCE);
        for _ in 4..BOARD / GLANCE {
            let text = tester.seen_text();
            assert_eq!((tester.screen(), tester.game().fate()), ("kinglist", Fate::Alive));
            assert!(text.contains(&format!("{board} awaits a name")), "{text}");
            for (part, (caption, verb, deed)) in parts.into_iter().enumerate() {
                if let Some((_, below)) = text.split_once(caption) {
                    shown_for[part] += GLANCE;
                    done[part] |= below.contains(verb) && happened(tester.game(), deed);
                }
            }
            tester.wait(GLANCE);
        }
        assert_eq!(done, [true; 2], "{board}");
        assert!(shown_for.iter().all(|&time| time >= 1500), "{board}: {shown_for:?}");
    }
}

#[test]
fn a_board_with_a_name_is_shown_and_the_lessons_take_turns_on_the_empty_one() {
    let mut tester = Tester::on_title(on_tombstone().store);
    while tester.screen() != "kinglist" {
        tester.wait(GLANCE);
    }
    tester.wait(BOARD / 2);
    for lesson in [1, 2, 3, 4, 1] {
        tester.assert_shows("THE KING LIST");
        tester.wait(BOARD);
        tester.assert_shows_each(&[&format!("{lesson} of 4"), "Swiftest win awaits a name"]);
        tester.wait(ROUND - BOARD);
    }
}

#[test]
fn a_round_stays_close_and_leaves_the_hero_uncovered_on_every_screen() {
    for monitor in MONITORS {
        let preferences = Preferences { zoom: Zoom::Whole, ..Preferences::default() };
        let mut tester = Tester::fresh(Setup { preferences, ..Setup::default() }).on(monitor);
        tester.wait(BOARDS);
        for _ in 1..(4 * BOARD + DEMO) / 250 {
            tester.wait(250);
            tester.seen_text();
            let hero = tester.machine.status().hero_box.expect("the hero is on screen");
            let (top, height) = (hero.top_left.y as u32, hero.size.height);
            assert!(height * 30 > monitor.height, "{monitor:?}: {hero:?} is not close");
            let is_clear =
                top * 10 >= monitor.height * 3 && (top + height) * 5 <= monitor.height * 4;
            assert!(is_clear, "{monitor:?}: {hero:?}");
        }
    }
}

#[test]
fn a_demo_opens_with_its_title_and_then_names_the_buttons() {
    let mut tester = Tester::fresh(Setup::default()).on(MONITORS[3]);
    tester.wait(BOARDS + 4 * BOARD + 1500);
    for floor in 1..=Depth::BOTTOM.0 {
        let (heading, depth) = (format!("FLOOR {floor} OF 10"), format!("{} ft · ", 50 * floor));
        tester.assert_shows_each(&[&heading, &depth]);
        let mut has_named = false;
        for _ in 0..100 {
            tester.wait(GLANCE);
            if happened(tester.game(), |event| matches!(event, Event::Zapped { .. })) {
                tester.assert_shows("FIRE");
                let lit = tester.scene().map.letters().iter().any(|letter| {
                    (letter.glyph, letter.layer, letter.ink)
                        == ('C', Layer::Overlay, naqbu_ui::theme::NIGHT)
                });
                assert!(lit, "C is not lit on floor {floor}");
                has_named = true;
            }
        }
        assert!(has_named, "no wand on floor {floor}");
        tester.assert_hides(&heading);
        tester.wait(ROUND - 100 * GLANCE);
    }
}

/// How many glances at one demo saw each thing.
#[derive(Default)]
struct Seen {
    glances: usize,
    spell: usize,
    foe: usize,
    crowd: usize,
    danger: usize,
    corridor: usize,
    enki: usize,
    end: usize,
}

fn watch_demo(tester: &mut Tester) -> Seen {
    let mut seen = Seen::default();
    while tester.screen() != "demo" {
        tester.wait(GLANCE);
    }
    while tester.screen() == "demo" {
        let (game, foes) = (tester.game(), tester.game().foes());
        let is_spell = |event: &Event| matches!(event, Event::Cast { .. } | Event::Zapped { .. });
        seen.glances += 1;
        seen.spell += usize::from(happened(game, is_spell));
        seen.foe += usize::from(!foes.is_empty());
        seen.crowd += usize::from(foes.len() >= 3);
        seen.danger += usize::from(game.hero().hp.percent() < 50);
        seen.corridor += usize::from(game.terrain(game.pos()) == Some(Terrain::Passage));
        seen.enki += usize::from(foes.iter().any(|foe| foe.kind == MonsterKind::Enki));
        seen.end += usize::from(game.fate() != Fate::Alive);
        tester.wait(GLANCE);
    }
    seen
}

#[test]
fn demos_build_to_a_dangerous_fight_with_spells_on_every_floor() {
    let mut demos = Vec::new();
    for seed in 0..quick_or_full(6, 40) {
        let mut tester = Tester::fresh(Setup { seeding: Seeding::Drawn(seed), ..Setup::default() });
        demos.extend((1..=Depth::BOTTOM.0).map(|_| watch_demo(&mut tester)));
        assert!(demos.last().is_some_and(|abzu| abzu.enki > 0), "seed {seed}");
    }
    let of_demos = |count: fn(&Seen) -> usize| {
        100 * demos.iter().filter(|&seen| count(seen) > 0).count() / demos.len()
    };
    let total = |count: fn(&Seen) -> usize| demos.iter().map(count).sum::<usize>();
    let of_time = |count| 100 * total(count) / total(|seen| seen.glances);
    let shares = [
        ("demos with spells", of_demos(|seen| seen.spell), 100..=100),
        ("demos with three foes in view", of_demos(|seen| seen.crowd), 98..=100),
        ("demos with health under half", of_demos(|seen| seen.danger), 90..=100),
        ("demos cut short by a death or a victory", of_demos(|seen| seen.end), 0..=8),
        ("time with a foe in view", of_time(|seen| seen.foe), 85..=100),
        ("time in corridors", of_time(|seen| seen.corridor), 0..=6),
    ];
    shares.iter().for_each(|(what, percent, _)| println!("{what}: {percent}%"));
    assert!(shares.iter().all(|(_, percent, wanted)| wanted.contains(percent)), "{shares:?}");
}
