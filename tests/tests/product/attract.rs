use naqbu_machine::{Input, Key, Setup};
use naqbu_records::{Millis, Switch};
use naqbu_tests::{Cabinet, doomed_guest};
use strum::VariantArray;

use crate::endings::die;

/// A cabinet that holds a score, an estate and a parked hero.
fn lived_in() -> Cabinet {
    let mut cabinet = Cabinet::with_parked(doomed_guest());
    die(&mut cabinet);
    let mut cabinet = cabinet.restart();
    cabinet.new_game();
    cabinet.restart()
}

#[test]
fn eleven_rounds_show_floors_one_to_ten_and_one_again_and_store_nothing() {
    let mut cabinet = lived_in();
    let before = cabinet.stored();
    let mut changes = vec![("title", 0, None)];
    cabinet.watch(Millis(14_000 + 11 * 76_000), |engine, now| {
        let status = engine.status();
        if changes.last().is_some_and(|(screen, ..)| *screen != status.screen) {
            changes.push((status.screen, now.0, status.hero.map(|hero| hero.floor.0)));
        }
    });

    let mut expected = vec![("title", 0, None)];
    for (round, floor) in (0..).zip([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1]) {
        let boards = 30_000 + round * (4 * 6_000 + 36_000 + 16_000);
        expected.push(("kinglist", boards, None));
        expected.push(("demo", boards + 24_000, Some(floor)));
        expected.push(("title", boards + 60_000, None));
    }
    assert_eq!(changes, expected);
    assert!(cabinet.stored() == before);
    let mut cabinet = cabinet.restart();
    assert!(cabinet.stored()[1].is_empty(), "shutting down wrote nothing either");
    assert!(cabinet.offers_continue());
}

#[test]
fn the_demo_never_stands_still() {
    let mut cabinet = Cabinet::new(Setup::default());
    let (mut last, mut changed_at, mut longest) = (None, Millis(0), Millis(0));
    cabinet.watch(Millis(14_000 + 10 * 76_000), |engine, now| {
        let hero = engine.status().hero;
        if hero.is_none() || hero != last {
            (last, changed_at) = (hero, now);
        }
        longest = longest.max(now - changed_at);
    });
    assert!((Millis(1)..=Millis(2000)).contains(&longest), "{longest:?}");
}

#[test]
fn waking_never_starts_a_run() {
    let presses = Switch::VARIANTS.iter().map(|&switch| Input::Press(switch));
    let keys = [Key::Enter, Key::Char('n'), Key::Char('c')].map(Input::Key);
    let everything_at_once: Vec<_> = presses.clone().collect();
    let ways = presses.chain(keys).map(|input| vec![input]).chain([everything_at_once]);
    for inputs in ways {
        for (screen, time) in [("kinglist", 31_000), ("demo", 55_000)] {
            let mut cabinet = Cabinet::with_parked(doomed_guest());
            let before = cabinet.stored();
            cabinet.wait(Millis(time));
            assert_eq!(cabinet.screen(), screen);
            inputs.iter().for_each(|&input| cabinet.input(input));
            // The switches stay closed, as under a leaning elbow.
            cabinet.settle();
            assert_eq!(cabinet.engine.status().hero, None, "{inputs:?} on {screen}");
            let closes = |switch| inputs.contains(&Input::Press(switch));
            let expected = if closes(Switch::Test) { "service" } else { "title" };
            assert_eq!(cabinet.screen(), expected, "{inputs:?} on {screen}");
            assert_eq!(cabinet.stored() != before, closes(Switch::Coin), "{inputs:?} on {screen}");
        }
    }
}
