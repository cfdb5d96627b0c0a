use naqbu_bot::{Bot, Goal};
use naqbu_rules::stage::{Piece, find_wonder};
use naqbu_rules::{
    Class, Command, Depth, Event, Explore, Fate, Game, God, ItemKind, MonsterKind, Start, Wonder,
};

/// Several times what the slowest floor takes.
const MOST_COMMANDS: usize = 20_000;

fn begun_on(seed: u64, depth: Depth) -> Game {
    let god = (seed % 3 == 2).then_some(God::ALL[seed as usize % God::COUNT]);
    Game::new(Start { floor: Some(depth), god, ..Start::new(seed, Class::ALL[seed as usize % 2]) })
}

/// Plays until the hero is dead, deeper, or has seen all of the last floor, and gives every event.
fn play_floor(game: &mut Game) -> Vec<Event> {
    let (mut bot, floor, mut events) = (Bot::new(Goal::Delve), game.deepest(), Vec::new());
    for _ in 0..MOST_COMMANDS {
        let is_done = game.depth() == Depth::LAST && game.explore() == Explore::Done;
        let Some(command) = bot.decide(game).filter(|_| game.deepest() == floor && !is_done) else {
            let floors = game.floor_records().cloned();
            assert_eq!(Game::restore(game.run_record().clone(), floors).err(), None);
            return events;
        };
        assert_eq!(game.apply(command), Ok(()), "seed {}: {command:?}", game.seed());
        events.extend(game.events());
    }
    panic!("seed {}: stuck at {}", game.seed(), game.depth());
}

#[test]
fn overflow_is_checked_here() {
    let sum = std::panic::catch_unwind(|| std::hint::black_box(u32::MAX) + 1);
    assert!(sum.is_err(), "the tests of the Deep prove nothing without overflow checks");
}

#[test]
fn each_class_fights_its_way_through_floors_11_50_a_million_and_the_last() {
    for depth in [Depth(11), Depth(50), Depth(1_000_000), Depth::LAST] {
        let mut cleared_by = [false; 2];
        for seed in 0..crate::count(8, 200) {
            let mut game = begun_on(seed, depth);
            play_floor(&mut game);
            cleared_by[seed as usize % 2] |=
                game.fate() == Fate::Alive && game.totals().kills >= 10;
        }
        assert_eq!(cleared_by, [true; 2], "{depth}");
    }
}

#[test]
fn no_incantation_is_spent_for_ever_on_a_foe_sensed_through_rock() {
    let mut game = begun_on(137, Depth(1_000_000));
    play_floor(&mut game);
    assert!(game.fate() != Fate::Alive || game.deepest() > Depth(1_000_000));
}

#[test]
fn every_rare_floor_is_played_and_a_market_is_shopped_in() {
    for &wonder in Wonder::ALL {
        let (mut bought, mut passed) = (false, false);
        for seed in 0..crate::count(2, 100) {
            let mut game = begun_on(seed, find_wonder(seed, wonder, Depth(11)));
            bought |= play_floor(&mut game)
                .iter()
                .take_while(|event| **event != Event::RecallBegan)
                .any(|event| matches!(event, Event::Bought { .. }));
            passed |= game.fate() == Fate::Alive;
        }
        assert!(passed && bought == (wonder == Wonder::Market), "{wonder:?}");
    }
}

#[test]
fn a_borer_is_ridden() {
    let mut game = begun_on(0, Depth(11));
    game.stage().clear_monsters().monster(MonsterKind::Borer, 2, 0);
    play_floor(&mut game);
    assert!(game.depth() > Depth(12));
}

#[test]
fn only_a_delver_goes_on_after_the_victory() {
    let won = (0..40).map(|seed| begun_on(seed, Depth::BOTTOM)).find_map(|mut game| {
        let mut bot = Bot::new(Goal::Win);
        while let Some(command) = bot.decide(&game) {
            game.apply(command).unwrap();
        }
        (game.fate() == Fate::Won).then_some(game)
    });
    let mut game = won.expect("one winner in forty");
    assert_eq!(Bot::new(Goal::Delve).decide(&game), Some(Command::GoOn));
    play_floor(&mut game);
    assert_eq!(game.depth(), Depth(11));
}

#[test]
fn a_scroll_whose_stack_is_full_is_left_lying() {
    let mut game = begun_on(0, Depth(11));
    let mut stage = game.stage().clear_monsters().empty_pack().item(ItemKind::WordOfRecall, 1, 0);
    stage.give(Piece::stack(ItemKind::WordOfRecall, 99));
    stage.give(Piece::stack(ItemKind::CureCritical, 20));
    stage.give(Piece::stack(ItemKind::PhaseDoor, 20));
    let events = play_floor(&mut game);
    assert!(events.iter().any(|event| matches!(event, Event::NoRoom(_) | Event::Arrived { .. })));
}
