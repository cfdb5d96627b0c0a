//! The week's paid, free and closed hours: setting them, and what they do to play.

use naqbu_machine::Setup;
use naqbu_records::Admission::{self, Closed, Free, Paid};
use naqbu_records::{Schedule, WeekTime, Weekday};
use naqbu_rules::Class;
use strum::VariantArray;

use crate::fixtures::{coin_mode, die, doomed};
use crate::service::in_service_menu;
use crate::storage::TestStore;
use crate::tester::Tester;

fn monday(hour: u8) -> WeekTime {
    WeekTime::new(Weekday::Monday, hour.into())
}

/// Switched on so many minutes before 12:00, when one hour gives way to the other.
fn before_noon(mut setup: Setup, minutes: u64, [first, second]: [Admission; 2]) -> Tester {
    setup.policy.schedule.set(monday(11), first);
    setup.policy.schedule.set(monday(12), second);
    let mut store = TestStore::default();
    store.clock = Some(monday(11).plus_minutes(60 - minutes));
    Tester::on_title_with(setup, store)
}

/// Passes the time in the town, so that the hero is not parked.
fn potter(tester: &mut Tester, seconds: u64) {
    for _ in 0..seconds / 10 {
        tester.types(".");
        tester.wait(9950);
    }
}

fn days(schedule: Schedule) -> Vec<String> {
    let day = |&day| {
        let letter =
            |hour: u8| ['.', 'F', 'x'][schedule.at(WeekTime::new(day, hour.into())) as usize];
        (0..24).map(letter).collect()
    };
    Weekday::VARIANTS.iter().map(day).collect()
}

#[test]
fn a_week_is_set_in_blocks_and_by_copying_a_day() {
    let mut tester = in_service_menu(&["Coins", "Opening hours"]);
    tester.taps("left left a right right right up up");
    tester.assert_shows("Saturday to Monday, 22:00 to 02:00");
    tester.taps("a a");
    assert_eq!(
        days(tester.machine.policy().schedule)[..2],
        ["xx....................xx", "xx......................"]
    );
    tester.taps("down down left left left left left a right a");
    tester.choose("Free");
    tester.taps("a down b d");
    tester.choose("Monday to Friday");
    let expected = [
        ".................FF.....",
        ".................FF.....",
        ".................FF.....",
        ".................FF.....",
        ".................FF.....",
        "......................xx",
        "xx....................xx",
    ];
    assert_eq!(days(tester.machine.policy().schedule), expected);
    tester.taps("c");
    tester.choose("Yes");
    assert!(tester.machine.policy().schedule.is_empty());
}

#[test]
fn closed_hours_say_when_they_end_start_nothing_and_keep_a_coin() {
    let mut tester = before_noon(coin_mode(1, 0), 3, [Closed, Paid]).listening();
    tester.taps("coin start a a");
    tester.types("n");
    assert_eq!((tester.screen(), tester.machine.ambience().theme), ("closed", None));
    tester.assert_shows_each(&["CLOSED", "Opens at 12:00", "CREDITS 1"]);
    tester.taps("test");
    assert_eq!(tester.page(), "home");
    tester.taps("test");
    tester.wait(160_000);
    assert_eq!(tester.screen(), "closed");
    tester.wait(15_000);
    tester.taps("start a");
    assert_eq!((tester.screen(), tester.credits()), ("play", 0));
}

#[test]
fn with_no_clock_the_plain_settings_hold_and_the_operator_is_told() {
    let mut tester = before_noon(coin_mode(1, 0), 30, [Closed, Closed]);
    tester.store.clock = None;
    tester.wait(10_000);
    tester.assert_shows("INSERT COIN");
    tester.taps("test");
    tester.assert_shows("opening hours are not in force");
}

#[test]
fn a_hero_plays_on_and_buys_time_after_closing() {
    let mut tester = before_noon(coin_mode(1, 1), 1, [Paid, Closed]);
    tester.taps("coin start a");
    potter(&mut tester, 70);
    tester.assert_shows("PLAY ON?");
    tester.taps("coin");
    assert_eq!((tester.screen(), tester.store.takings().coins), ("play", 2));
    tester.wait(200_000);
    assert_eq!(tester.screen(), "closed");
}

#[test]
fn no_heir_begins_after_closing() {
    let mut tester = Tester::playing(doomed());
    let mut schedule = Schedule::default();
    schedule.set(monday(12), Closed);
    tester.machine.stage().override_setting(naqbu_records::SettingOverride::Schedule(schedule));
    tester.store.clock = Some(monday(12));
    die(&mut tester);
    tester.wait(10_000);
    tester.choose("Heir");
    tester.assert_shows("Opens at 13:00");
    assert_eq!(tester.hero().hp.now, 0);
}

#[test]
fn a_game_from_a_free_hour_is_never_charged_or_timed() {
    let mut tester = before_noon(coin_mode(1, 1), 1, [Free, Paid]);
    tester.assert_shows("free until 12:00");
    tester.taps("coin start a");
    potter(&mut tester, 200);
    assert_eq!((tester.screen(), tester.credits()), ("play", 1));
    tester.taps("test test");
    let takings = tester.store.takings();
    assert_eq!((takings.free_starts, takings.paid_starts), (1, 0));
    tester.assert_hides("FREE PLAY");
}

#[test]
fn a_hero_who_is_being_named_as_the_free_hour_ends_is_still_free() {
    for next in [Paid, Closed] {
        let mut tester = before_noon(coin_mode(1, 0), 1, [Free, next]);
        tester.taps("coin start");
        tester.choose("Make a hero");
        for _ in 0..8 {
            tester.taps("right");
            tester.wait(10_000);
        }
        tester.taps("start");
        assert_eq!((tester.screen(), tester.credits()), ("play", 1));
    }
}

#[test]
fn a_free_hour_lifts_a_paid_heros_limit_and_leaves_their_time_to_them() {
    let mut tester = before_noon(coin_mode(1, 2), 1, [Paid, Free]);
    tester.taps("coin start a");
    potter(&mut tester, 200);
    assert_eq!(tester.screen(), "play");
    tester.taps("test");
    assert!(tester.store.hero().header.account.seconds_left > Some(55));
}

#[test]
fn the_floods_continue_is_free_in_a_free_hour_and_for_sale_after_closing() {
    for (next, credits, paid_starts) in [(Free, 1, 1), (Closed, 0, 2)] {
        let mut tester = before_noon(coin_mode(1, 0), 1, [Paid, next]);
        tester.taps("coin coin");
        tester.wait(50_000);
        tester.machine.stage().start_flood(Class::Warrior, None);
        tester.wait_for("continue-countdown");
        tester.wait(2500);
        tester.taps("start");
        assert_eq!((tester.screen(), tester.credits()), ("play", credits));
        assert_eq!(tester.store.takings().paid_starts, paid_starts);
    }
}

#[test]
fn the_flood_offers_no_more_games_after_closing() {
    let mut tester = before_noon(Setup::default(), 1, [Paid, Closed]);
    tester.wait(50_000);
    tester.machine.stage().start_flood(Class::Warrior, None);
    tester.wait_for("game-over");
    tester.wait(2500);
    tester.taps("start a c");
    assert_eq!((tester.screen(), tester.store.takings().free_starts), ("game-over", 1));
    tester.assert_prints(&["CLOSED"]);
}

#[test]
fn a_free_hour_does_not_let_the_buttons_open_the_menu() {
    let mut tester = before_noon(coin_mode(1, 0), 30, [Free, Free]);
    tester.hold_for("b+c+d", 6000);
    assert_ne!(tester.screen(), "service");
}
