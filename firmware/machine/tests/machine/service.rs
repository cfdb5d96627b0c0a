//! Opening and closing the service menu, its code, its notices and its settings.

use naqbu_machine::{
    Direction, Familiarity, Finger, Input, Monitor, Pointing, Setup, Signal, Trouble,
};
use naqbu_records::{DeviceId, Percent, Policy, Seal, ServiceRequest};
use naqbu_render::{Framing, Inset};
use naqbu_rules::Class;

use crate::fixtures::{UPRIGHT, arena, coin_mode, in_arena};
use crate::largest::long_sentence;
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

pub const CODE: &str = "up up up up up up";

pub fn code() -> Seal {
    Seal::new([Direction::North; 6])
}

pub fn on_title_with_code(setup: Setup, code: Option<Seal>) -> Tester {
    let mut store = TestStore::default();
    store.service(ServiceRequest::SetCode(code));
    Tester::on_title_with(setup, store)
}

/// In the service menu, having chosen these rows in turn.
pub fn in_service_menu(rows: &[&str]) -> Tester {
    service_menu_over(TestStore::default(), rows)
}

pub fn service_menu_over(store: TestStore, rows: &[&str]) -> Tester {
    let mut tester = Tester::on_title(store);
    tester.taps("test");
    tester.choose_each(rows);
    tester
}

fn hold_buttons(tester: &mut Tester, span: u64) {
    tester.hold_for("b+c+d", span);
    tester.wait(300);
}

#[test]
fn the_buttons_open_it_after_five_seconds_and_in_coin_mode_only_with_a_code() {
    for (setup, code, span, page) in [
        (Setup::default(), None, 4900, "title"),
        (Setup::default(), None, 5100, "new-code"),
        (Setup::default(), Some(code()), 5100, "code"),
        (coin_mode(1, 0), None, 9000, "title"),
        (coin_mode(1, 0), Some(code()), 5100, "code"),
    ] {
        let mut tester = on_title_with_code(setup, code);
        hold_buttons(&mut tester, span);
        assert_eq!(tester.page(), page);
    }
    let mut tester = in_arena();
    hold_buttons(&mut tester, 9000);
    assert_ne!(tester.screen(), "service");
}

#[test]
fn the_test_switch_opens_it_from_the_opening_the_boards_and_the_demo_and_closes_it() {
    for (wait, screen) in [(0, "title"), (33_000, "kinglist"), (60_000, "demo")] {
        let mut tester = Tester::fresh(coin_mode(1, 0));
        tester.wait(wait);
        assert_eq!(tester.screen(), screen);
        tester.taps("test");
        assert_eq!((tester.screen(), tester.page()), ("service", "home"));
        tester.taps("a test");
        assert_eq!(tester.page(), "title");
    }
}

fn hero_on_the_clock() -> Tester {
    let mut tester = Tester::playing_with(coin_mode(1, 1), arena(Class::Warrior).finish());
    tester.taps("right right");
    tester
}

#[test]
fn the_test_switch_parks_a_hero_on_the_same_square_with_the_time_left() {
    let mut tester = hero_on_the_clock();
    let (pos, turn) = (tester.pos(), tester.turn());
    tester.taps("test");
    tester.wait(90_000);
    tester.taps("b");
    assert_eq!(tester.page(), "title");
    let run = tester.store.hero();
    assert_eq!((run.game.pos(), run.game.turn()), (pos, turn));
    assert!(run.header.account.seconds_left > Some(55));
}

#[test]
fn a_hero_who_cannot_be_parked_waits_beneath_the_menu_and_loses_no_time() {
    let mut tester = hero_on_the_clock();
    let hero = tester.machine.status().hero;
    tester.store.disk = Disk::Failing;
    tester.taps("test down down up");
    tester.wait(100_000);
    tester.taps("b");
    assert_eq!((tester.screen(), tester.machine.status().hero), ("play", hero));
    tester.assert_shows("0:5");
}

#[test]
fn left_alone_it_closes_from_any_depth_and_asks_for_the_code_again() {
    let mut tester = on_title_with_code(Setup::default(), Some(code()));
    tester.taps("test");
    tester.taps(CODE);
    tester.choose_each(&["Data", "Resets"]);
    tester.wait(119_000);
    assert_eq!(tester.page(), "resets");
    tester.wait(1000);
    assert_eq!(tester.page(), "title");
    tester.taps("test");
    assert_eq!(tester.page(), "code");
    tester.wait(20_000);
    assert_eq!(tester.page(), "title");
}

#[test]
fn a_code_is_entered_twice_then_asked_for_and_can_be_removed() {
    let mut tester = in_service_menu(&["Operator's code", "Set a code"]);
    tester.taps(CODE);
    tester.taps("up up up up up down");
    tester.assert_shows("The two differed");
    assert!(!tester.store.inspect().has_code().unwrap());
    tester.tap_times(CODE, 2);
    assert_eq!((tester.page(), tester.store.inspect().has_code().unwrap()), ("done", true));

    tester.taps("test test left left left left left left");
    tester.assert_shows("Tries left: 4");
    tester.taps(CODE);
    tester.choose_each(&["Operator's code", "Remove the code", "Yes"]);
    tester.taps("test test");
    assert_eq!(tester.page(), "home");
}

#[test]
fn neither_guessing_nor_a_broken_store_nor_a_late_answer_gets_past_the_code() {
    let mut tester = on_title_with_code(Setup::default(), Some(code()));
    tester.taps("test");
    tester.store.disk = Disk::Failing;
    tester.taps(CODE);
    tester.assert_shows("cannot be checked");

    tester.store.disk = Disk::Stalled;
    tester.taps(CODE);
    let late = std::iter::from_fn(|| tester.machine.take_request()).next().unwrap();
    tester.taps("b test");
    tester.store.disk = Disk::Working;
    tester.machine.reply(tester.store.answer(&late));
    tester.wait(100);
    assert_eq!(tester.page(), "code");

    let mut tester = tester.listening();
    tester.tap_times("left", 5 * 6);
    tester.assert_said("Try again in 5:00");
    tester.taps(CODE);
    tester.assert_shows("Try again in 4:58");
}

#[test]
fn coins_and_service_credits_count_while_it_is_open() {
    let mut tester = in_service_menu(&["Coins", "Free play"]);
    tester.assert_shows("only the Test switch opens this menu");
    tester.choose("Service credit");
    tester.taps("coin");
    assert_eq!((tester.page(), tester.credits()), ("coins", 2));
    assert_eq!((tester.store.takings().coins, tester.store.takings().service_credits), (1, 1));
}

#[test]
fn every_setting_turns_is_stored_and_can_go_back_to_the_config_files() {
    let mut tester = in_service_menu(&[]);
    for (page, rows) in [
        ("Display", &["Left and right", "Top and bottom", "Rotation", "Burn-in"][..]),
        ("Coins", &["Free play", "Coins per", "Time limit"]),
        ("Game", &["bank gold", "experience", "gods", "post scores", "The Deep", "Watch mode"]),
    ] {
        tester.choose(page);
        for row in rows {
            tester.focus(row);
            let before = tester.machine.policy();
            tester.taps("left right");
            assert_eq!(tester.machine.policy(), before, "{row}");
            tester.taps("left");
            assert_ne!(tester.machine.policy(), before, "{row}");
            tester.assert_shows("config file says");
        }
        tester.taps("b");
    }
    let changed = tester.machine.policy();
    assert_eq!((changed.side_margin, changed.coins_per_credit.get()), (Percent(15), 10));

    let mut tester = Tester::on_title(tester.store);
    assert_eq!(tester.machine.policy(), changed);
    tester.taps("test");
    tester.choose_each(&["Data", "Resets", "config file"]);
    tester.assert_shows("says free play");
    tester.choose("Yes");
    assert_eq!(tester.machine.policy(), Policy::default());
}

#[test]
fn a_seed_is_spelled_digit_by_digit_and_never_overflows() {
    let mut tester = in_service_menu(&["Game", "Fixed seed"]);
    tester.taps("up up left down left up a");
    assert_eq!(tester.machine.policy().fixed_seed, Some(192));
    tester.taps("a");
    tester.tap_times("left", 25);
    tester.taps("down right down a");
    assert_eq!(tester.machine.policy().fixed_seed, Some(18_000_000_000_000_000_192));
    tester.taps("a d");
    assert_eq!(tester.machine.policy().fixed_seed, None);
}

#[test]
fn margins_set_on_the_test_pattern_and_the_burn_in_shift_frame_every_screen() {
    let mut tester = in_service_menu(&["Display", "Test pattern"]);
    tester.taps("left right right right up down down");
    assert!(tester.scene().framing.test_pattern.is_some());
    tester.taps("b");
    tester.choose("Burn-in");
    tester.taps("test");
    let inset = Inset { sides: 3, ends: 0, drifts: true };
    assert_eq!(tester.scene().framing, Framing { inset, ..Framing::PLAIN });
    tester.wait(120_000);
    assert_eq!(tester.scene().framing, Framing { inset, drift: 2, ..Framing::PLAIN });
}

#[test]
fn every_notice_is_on_the_first_page_and_can_be_read_whole() {
    let mut tester = Tester::on_title(TestStore::after_damage()).with_largest_replies();
    tester.machine.tell_operator(Trouble::Config, Some(&long_sentence().repeat(9)));
    tester.machine.tell_operator(Trouble::Server, Some("The token is wrong."));
    tester.assert_shows("The config file has a mistake");
    tester.store.disk = Disk::Full;
    tester.wait(10_000);
    tester.taps("test");
    for headline in ["storage is full", "was damaged", "has a mistake", "not reaching"] {
        tester.focus(headline);
        tester.machine.set_monitor(Monitor::new(1080, 1920));
        tester.text();
        tester.taps("a");
        tester.text();
        tester.machine.set_monitor(Monitor::default());
        tester.assert_shows(headline);
        tester.taps("b");
    }
    tester.assert_shows("The token is wrong.");

    tester.machine.tell_operator(Trouble::Server, None);
    tester.choose_each(&["was damaged", "Clear every"]);
    tester.taps("b");
    assert!(!tester.text().contains("damaged") && !tester.text().contains("not reaching"));
}

#[test]
fn a_mistake_in_the_config_is_on_the_title_with_its_line_and_cause() {
    let mistake = "/etc/naqbu/naqbu.toml:12: there is no key `stik`; the nearest is `stick`";
    for monitor in [Monitor::default(), Monitor::new(1080, 1920)] {
        let mut tester = Tester::on_title(TestStore::default());
        tester.machine.set_monitor(monitor);
        tester.machine.tell_operator(Trouble::Config, Some(mistake));
        for part in ["naqbu.toml:12:", "`stik`", "`stick`"] {
            tester.assert_shows(part);
        }
    }
}

#[test]
fn a_taken_control_is_on_the_title_only_while_no_other_could_open_the_menu() {
    const HEADLINE: &str = "Another program has taken a control";
    let mut tester = on_title_with_code(Setup::default(), None);
    tester.machine.tell_operator(Trouble::Controls, Some("Taken: the stick."));
    tester.assert_shows(HEADLINE);
    tester.send(Input::Signal(Signal::Plugged(DeviceId(1), Familiarity::Known)));
    tester.assert_hides(HEADLINE);
    tester.taps("test");
    tester.machine.set_monitor(Monitor::new(1080, 1920));
    tester.choose("Another program");
    tester.assert_shows_each(&[HEADLINE, "Taken: the stick."]);
}

#[test]
fn a_finger_gives_the_code_changes_a_setting_and_leaves_every_page_that_has_no_rows() {
    let mut tester = on_title_with_code(Setup::default(), Some(code())).on(UPRIGHT);
    tester.taps("test");
    (0..6).for_each(|_| tester.touch("▲"));
    tester.touch_each(&["Coins", "Free play", "Back", "Display", "Test pattern", "Back", "Back"]);
    assert_eq!((tester.page(), tester.machine.policy().free_play), ("home", false));
    tester.touch_each(&["Controls", "Wiring wizard", "Back"]);
    tester.touch_each(&["Switch test", "Twice", "Again", "Back", "Leave"]);
    assert_eq!(tester.page(), "title");
}

#[test]
fn a_finger_whose_device_is_lost_makes_no_tap() {
    let mut tester = in_service_menu(&[]);
    let (finger, pixel) = (Finger(0), tester.pixel_at("Coins"));
    for pointing in [Pointing::Down(finger, pixel), Pointing::Lost(finger), Pointing::Up(finger)] {
        tester.point(pointing);
    }
    assert_eq!(tester.page(), "home");
}
