//! Opening and closing the service menu, its code, its notices and its settings.

use std::num::NonZeroU8;

use naqbu_machine::{
    Budget, Direction, Finger, Input, Monitor, Pointing, PointingDevice, Setup, Signal, Standing,
    Trouble,
};
use naqbu_records::{DeviceId, Minutes, Percent, Policy, Seal};
use naqbu_render::{Framing, Inset, Scene};
use naqbu_rules::Class;

use crate::office::long_sentence;
use crate::rig::{Rig, arena};
use crate::store::{Condition, Store};

pub const CODE: &str = "up up up up up up";

pub fn code() -> Seal {
    Seal::new([Direction::North; 6])
}

pub fn coin_mode() -> Setup {
    Setup { policy: Policy { free_play: false, ..Policy::default() }, ..Setup::default() }
}

pub fn cabinet(setup: Setup, code: Option<Seal>) -> Rig {
    let mut store = Store::default();
    store.office.code = code;
    let mut rig = Rig::new(setup, store);
    rig.wait(5000);
    rig
}

/// In the service menu, having chosen these rows in turn.
pub fn at(rows: &[&str]) -> Rig {
    let mut rig = cabinet(Setup::default(), None);
    rig.taps("test");
    rows.iter().for_each(|row| rig.choose(row));
    rig
}

fn hold_buttons(rig: &mut Rig, span: u64) {
    rig.hold("b+c+d");
    rig.wait(span);
    rig.release("b+c+d");
    rig.wait(300);
}

#[test]
fn the_buttons_open_it_after_five_seconds_and_in_coin_mode_only_with_a_code() {
    for (setup, code, span, page) in [
        (Setup::default(), None, 4900, "title"),
        (Setup::default(), None, 5100, "new-code"),
        (Setup::default(), Some(code()), 5100, "code"),
        (coin_mode(), None, 9000, "title"),
        (coin_mode(), Some(code()), 5100, "code"),
    ] {
        let mut rig = cabinet(setup, code);
        hold_buttons(&mut rig, span);
        assert_eq!(rig.page(), page);
    }
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    hold_buttons(&mut rig, 9000);
    assert_ne!(rig.screen(), "service");
}

#[test]
fn the_test_switch_opens_it_from_the_opening_the_boards_and_the_demo_and_closes_it() {
    for (wait, screen) in [(0, "title"), (33_000, "kinglist"), (60_000, "demo")] {
        let mut rig = Rig::new(coin_mode(), Store::default());
        rig.wait(wait);
        assert_eq!(rig.screen(), screen);
        rig.taps("test");
        assert_eq!((rig.screen(), rig.page()), ("service", "home"));
        rig.taps("a test");
        assert_eq!(rig.page(), "title");
    }
}

fn hero_on_the_clock() -> Rig {
    let time_limit = Some(Minutes(NonZeroU8::MIN));
    let setup = Setup { policy: Policy { time_limit, ..coin_mode().policy }, ..coin_mode() };
    let mut rig = Rig::playing_with(setup, arena(Class::Warrior).finish());
    rig.taps("right right");
    rig
}

#[test]
fn the_test_switch_parks_a_hero_on_the_same_square_with_the_time_left() {
    let mut rig = hero_on_the_clock();
    let (pos, turn) = (rig.game().pos(), rig.game().turn());
    rig.taps("test");
    rig.wait(90_000);
    rig.taps("b");
    assert_eq!(rig.page(), "title");
    let (_, run) = &rig.store.parked[0];
    assert_eq!((run.game.pos(), run.game.turn()), (pos, turn));
    assert!(run.header.meter.seconds_left > Some(55));
}

#[test]
fn a_hero_who_cannot_be_parked_waits_beneath_the_menu_and_loses_no_time() {
    let mut rig = hero_on_the_clock();
    let hero = rig.machine.status().hero;
    rig.store.condition = Condition::Failing;
    rig.taps("test down down up");
    rig.wait(100_000);
    rig.taps("b");
    assert_eq!((rig.screen(), rig.machine.status().hero), ("play", hero));
    rig.assert_shows("0:5");
}

#[test]
fn left_alone_it_closes_from_any_depth_and_asks_for_the_code_again() {
    let mut rig = cabinet(Setup::default(), Some(code()));
    rig.taps("test");
    rig.taps(CODE);
    rig.choose("Data");
    rig.choose("Resets");
    rig.wait(119_000);
    assert_eq!(rig.page(), "resets");
    rig.wait(1000);
    assert_eq!(rig.page(), "title");
    rig.taps("test");
    assert_eq!(rig.page(), "code");
    rig.wait(20_000);
    assert_eq!(rig.page(), "title");
}

#[test]
fn a_code_is_entered_twice_then_asked_for_and_can_be_removed() {
    let mut rig = at(&["Operator's code", "Set a code"]);
    rig.taps(CODE);
    rig.taps("up up up up up down");
    rig.assert_shows("The two differed");
    assert_eq!(rig.store.office.code, None);
    rig.taps(CODE);
    rig.taps(CODE);
    assert_eq!((rig.page(), rig.store.office.code), ("done", Some(code())));

    rig.taps("test test left left left left left left");
    rig.assert_shows("Tries left: 4");
    rig.taps(CODE);
    ["Operator's code", "Remove the code", "Yes"].iter().for_each(|row| rig.choose(row));
    rig.taps("test test");
    assert_eq!(rig.page(), "home");
}

#[test]
fn neither_guessing_nor_a_broken_store_nor_a_late_answer_gets_past_the_code() {
    let mut rig = cabinet(Setup::default(), Some(code()));
    rig.taps("test");
    rig.store.condition = Condition::Failing;
    rig.taps(CODE);
    rig.assert_shows("cannot be checked");

    rig.store.condition = Condition::Stalled;
    rig.taps(CODE);
    let late = std::iter::from_fn(|| rig.machine.take_request()).next().unwrap();
    rig.taps("b test");
    rig.store.condition = Condition::Sound;
    rig.machine.reply(rig.store.answer(late));
    rig.wait(100);
    assert_eq!(rig.page(), "code");

    let mut rig = rig.listening();
    rig.tap_times("left", 5 * 6);
    rig.assert_said("Try again in 5:00");
    rig.taps(CODE);
    rig.assert_shows("Try again in 5:00");
}

#[test]
fn coins_and_service_credits_count_while_it_is_open() {
    let mut rig = at(&["Coins", "Free play"]);
    rig.assert_shows("only the Test switch opens this menu");
    rig.choose("Service credit");
    rig.taps("coin");
    assert_eq!((rig.page(), rig.machine.status().credits), ("coins", 2));
    assert_eq!((rig.store.books.coins, rig.store.books.service_credits), (1, 1));
}

#[test]
fn every_setting_turns_is_stored_and_can_go_back_to_the_config_files() {
    let mut rig = at(&[]);
    for (page, rows) in [
        ("Display", &["Left and right", "Top and bottom", "Rotation", "Burn-in"][..]),
        ("Coins", &["Free play", "Coins per", "Time limit"]),
        ("Game", &["bank gold", "experience", "gods", "post scores", "The Deep", "Watch mode"]),
    ] {
        rig.choose(page);
        for row in rows {
            rig.focus(row);
            let before = rig.machine.policy();
            rig.taps("left right");
            assert_eq!(rig.machine.policy(), before, "{row}");
            rig.taps("left");
            assert_ne!(rig.machine.policy(), before, "{row}");
            rig.assert_shows("config file says");
        }
        rig.taps("b");
    }
    let changed = rig.machine.policy();
    assert_eq!((changed.side_margin, changed.coins_per_credit.get()), (Percent(15), 10));

    let mut rig = Rig::on_title(rig.store);
    assert_eq!(rig.machine.policy(), changed);
    rig.taps("test");
    ["Data", "Resets", "config file"].iter().for_each(|row| rig.choose(row));
    rig.assert_shows("says free play");
    rig.choose("Yes");
    assert_eq!(rig.machine.policy(), Policy::default());
}

#[test]
fn a_seed_is_spelled_digit_by_digit_and_never_overflows() {
    let mut rig = at(&["Game", "Fixed seed"]);
    rig.taps("up up left down left up a");
    assert_eq!(rig.machine.policy().fixed_seed, Some(192));
    rig.taps("a");
    rig.tap_times("left", 25);
    rig.taps("down right down a");
    assert_eq!(rig.machine.policy().fixed_seed, Some(18_000_000_000_000_000_192));
    rig.taps("a d");
    assert_eq!(rig.machine.policy().fixed_seed, None);
}

fn framing(rig: &mut Rig) -> Framing {
    let mut scene = Box::<Scene>::default();
    rig.machine.compose(&mut scene, Budget::FULL);
    scene.framing
}

#[test]
fn margins_set_on_the_test_pattern_and_the_burn_in_shift_frame_every_screen() {
    let mut rig = at(&["Display", "Test pattern"]);
    rig.taps("left right right right up down down");
    assert!(framing(&mut rig).test_pattern.is_some());
    rig.taps("b");
    rig.choose("Burn-in");
    rig.taps("test");
    let inset = Inset { sides: 3, ends: 0, drifts: true };
    assert_eq!(framing(&mut rig), Framing { inset, ..Framing::PLAIN });
    rig.wait(120_000);
    assert_eq!(framing(&mut rig), Framing { inset, drift: 2, ..Framing::PLAIN });
}

#[test]
fn every_notice_is_on_the_first_page_and_can_be_read_whole() {
    let mut rig = cabinet(Setup::default(), None);
    rig.machine.tell_operator(Trouble::Config, Some(&long_sentence().repeat(9)));
    rig.machine.tell_operator(Trouble::Server, Some("The token is wrong."));
    rig.assert_shows("The config file has a mistake");
    (rig.store.condition, rig.store.office.has_mishaps) = (Condition::Full, true);
    rig.wait(10_000);
    rig.taps("test");
    for headline in ["storage is full", "was damaged", "has a mistake", "not reaching"] {
        rig.focus(headline);
        rig.machine.set_monitor(Monitor::new(1080, 1920));
        rig.text();
        rig.taps("a");
        rig.text();
        rig.machine.set_monitor(Monitor::default());
        rig.assert_shows(headline);
        rig.taps("b");
    }
    rig.assert_shows("The token is wrong.");

    rig.machine.tell_operator(Trouble::Server, None);
    rig.choose("was damaged");
    rig.choose("Clear every");
    rig.taps("b");
    assert!(!rig.text().contains("damaged") && !rig.text().contains("not reaching"));
}

#[test]
fn a_taken_control_is_on_the_title_only_while_no_other_could_open_the_menu() {
    const HEADLINE: &str = "Another program has taken a control";
    let mut rig = cabinet(Setup::default(), None);
    rig.machine.tell_operator(Trouble::Controls, Some("Taken: the stick."));
    rig.assert_shows(HEADLINE);
    rig.send(Input::Signal(Signal::Plugged(DeviceId(1), Standing::Known)));
    assert!(!rig.text().contains(HEADLINE));
    rig.taps("test");
    rig.machine.set_monitor(Monitor::new(1080, 1920));
    rig.choose("Another program");
    rig.assert_shows(HEADLINE);
    rig.assert_shows("Taken: the stick.");
}

#[test]
fn a_finger_gives_the_code_changes_a_setting_and_leaves_every_page_that_has_no_rows() {
    let mut rig = cabinet(Setup::default(), Some(code()));
    rig.machine.set_monitor(Monitor { width: 1080, height: 1920, pointer: PointingDevice::Touch });
    rig.taps("test");
    (0..6).for_each(|_| rig.touch("▲"));
    ["Coins", "Free play", "Back", "Display", "Test pattern", "Back", "Back"]
        .iter()
        .for_each(|words| rig.touch(words));
    assert_eq!((rig.page(), rig.machine.policy().free_play), ("home", false));
    for words in
        ["Controls", "Wiring wizard", "Back", "Switch test", "Twice", "Again", "Back", "Leave"]
    {
        rig.touch(words);
    }
    assert_eq!(rig.page(), "title");
}

#[test]
fn a_finger_whose_device_is_lost_makes_no_tap() {
    let mut rig = at(&[]);
    let cell = rig.cell_of("Coins");
    let (finger, pixel) = (Finger(0), rig.pixel_of(cell));
    for pointing in [Pointing::Down(finger, pixel), Pointing::Lost(finger), Pointing::Up(finger)] {
        rig.point(pointing);
    }
    assert_eq!(rig.page(), "home");
}
