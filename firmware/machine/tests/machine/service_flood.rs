//! What the operator sets up and reads of the Flood.

use naqbu_machine::{Monitor, Seeding, Setup};
use naqbu_records::{EventState, EventSummary, Modes, Reply, Request, SettingOverride};

use crate::service::in_service_menu;
use crate::storage::TestStore;
use crate::tester::Tester;

fn stored_events(tester: &mut Tester) -> Vec<EventSummary> {
    let Reply::Summary(summary) = tester.store.answer(&Request::Summary) else { panic!() };
    summary.flood.events.to_vec()
}

#[test]
fn an_event_is_set_up_ended_and_removed_by_stick() {
    let mut tester = in_service_menu(&["Game", "Flood event", "Name"]);
    tester.taps("right a left a start");
    tester.choose("Seed");
    tester.taps("left left left left left left up up a");
    tester.taps("down right right right");
    tester.assert_shows("in 3 hours");
    tester.choose("Start it now");
    assert_eq!(tester.page(), "done");
    let [event] = &stored_events(&mut tester)[..] else { panic!("not one event") };
    assert_eq!((event.name.as_str(), event.seed / 1_000_000), ("Ba", 2));
    assert!(matches!(event.state, EventState::Running { seconds_left: Some(10_000..=10_800) }));
    let Reply::Summary(summary) = tester.store.answer(&Request::Summary) else { panic!() };
    assert!(!summary.overrides.iter().any(|it| matches!(it, SettingOverride::FixedSeed(_))));

    tester.taps("b");
    tester.choose_each(&["Flood event", "End it now", "Yes"]);
    tester.taps("b");
    tester.assert_shows("It has ended.");
    tester.choose_each(&["Remove it", "Yes"]);
    assert_eq!(stored_events(&mut tester), []);
}

#[test]
fn a_full_board_fits_the_events_page() {
    for (width, height, last) in [(640, 480, "10  WWWWWWWWWWWW"), (1080, 1920, "10. WWWWWWWWWWWW")]
    {
        let mut tester = in_service_menu(&["Game", "Flood event"]).with_largest_replies();
        tester.machine.set_monitor(Monitor::new(width, height));
        tester.choose("Start it now");
        tester.taps("b");
        tester.choose_each(&["Flood event", "End it now", "Yes"]);
        tester.taps("b down");
        for words in [last, "18446744073709551615", "Remove it", "Back"] {
            tester.assert_shows(words);
        }
    }
}

#[test]
fn the_games_on_offer_turn_and_an_event_warns_if_the_flood_is_not_one() {
    let mut tester = in_service_menu(&["Game", "Games on offer"]);
    for offer in ["Descent, Flood", "Flood, Descent"] {
        tester.assert_shows(offer);
        tester.taps("right");
    }
    tester.assert_shows("Descent only");
    tester.choose("Flood event");
    tester.assert_shows("The Flood is not on offer.");
}

#[test]
fn the_books_are_shown_by_game() {
    let mut tester = in_service_menu(&[]).with_largest_replies();
    tester.choose("Books");
    tester.taps("left left");
    tester.assert_shows("Today        Descent     4,284M         0         0         0         0");
    tester.assert_shows("Today        Flood    9,999,999 9,999,999 9,999,999 9,999,999 9,999,999");
}

#[test]
fn a_fixed_seed_keeps_a_game_off_the_boards() {
    for (seed, rows) in [(None, 1), (Some(5), 0)] {
        let mut store = TestStore::default();
        store.set(SettingOverride::Modes(Some(Modes::FloodOnly)));
        store.set(SettingOverride::FixedSeed(seed));
        let setup = Setup { seeding: Seeding::Drawn(1), ..Setup::default() };
        let mut tester = Tester::on_title_with(setup, store);
        tester.taps("start a a");
        tester.wait(2000);
        tester.hammer("a", 600, 4);
        assert!(tester.game().flood().unwrap().points().0 > 0);
        tester.wait(100_000);
        let Reply::Summary(summary) = tester.store.answer(&Request::Summary) else { panic!() };
        assert_eq!((tester.store.counts().flood_games, summary.flood.all_time.len()), (1, rows));
    }
}
