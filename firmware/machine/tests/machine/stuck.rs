//! Switches that stay closed, or never close.

use naqbu_machine::{Input, Setup, Signal};
use naqbu_records::Switch;
use strum::VariantArray;

use crate::fixtures::in_arena;
use crate::service::{CODE, code, in_service_menu, on_title_with_code};

#[test]
fn no_stuck_switch_stops_attract_mode_or_counts_twice() {
    for &switch in Switch::VARIANTS {
        let mut tester = on_title_with_code(Setup::default(), None);
        tester.send(Input::Press(switch));
        let reached = (0..200).any(|_| {
            tester.wait(1000);
            tester.screen() == "demo"
        });
        assert!(reached, "{switch:?}");
        assert_eq!(tester.store.takings().coins, u32::from(switch == Switch::Coin));
    }
}

#[test]
fn after_thirty_seconds_the_hero_walks_as_if_it_were_open() {
    // A walks the hero to the stairs, which are against the east wall.
    for (stuck, steps, east) in
        [("up", "right", 2), ("left", "right", 2), ("b", "right", 2), ("a", "left", -2)]
    {
        let mut tester = in_arena();
        tester.hold(stuck);
        tester.wait(30_500);
        let before = tester.pos();
        tester.tap_times(steps, 2);
        assert_eq!((tester.screen(), tester.pos()), ("play", before.offset(east, 0)));
        tester.release(stuck);
        tester.wait(300);
        assert_eq!(tester.screen(), "play", "freeing {stuck} did something");
    }
}

#[test]
fn with_b_stuck_c_and_d_open_the_menu_which_names_it_and_can_be_left() {
    let mut tester = on_title_with_code(Setup::default(), Some(code()));
    tester.hold("b");
    tester.wait(31_000);
    tester.hold_for("c+d", 5100);
    tester.wait(300);
    tester.taps(CODE);
    tester.focus("stuck or silent");
    tester.assert_shows("Stuck: B.");
    tester.choose_each(&["Controls", "Back", "Leave"]);
    assert_eq!(tester.page(), "title");
}

#[test]
fn three_buttons_that_stick_together_open_the_menu_only_once() {
    let mut tester = on_title_with_code(Setup::default(), None);
    tester.hold("b+c+d");
    tester.wait(5100);
    assert_eq!(tester.screen(), "service");
    tester.taps("test test");
    tester.wait(10_000);
    assert_ne!(tester.screen(), "service");
}

#[test]
fn with_a_jammed_from_the_first_start_chooses_and_the_wizard_is_in_reach() {
    let mut tester = in_service_menu(&[]);
    tester.send(Input::Signal(Signal::Jammed(Switch::A)));
    tester.assert_shows("stuck or silent");
    tester.taps("start start");
    assert_eq!(tester.page(), "wizard-hold");
    tester.taps("b b");
    tester.send(Input::Signal(Signal::Freed(Switch::A)));
    tester.assert_hides("stuck or silent");
}

#[test]
fn a_switch_that_a_thousand_presses_pass_by_is_silent_until_it_speaks() {
    let mut tester = in_service_menu(&["Controls", "Switch test"]);
    tester.tap_times("up+down+left+right+a+d+start+e", 125);
    tester.assert_shows("125");
    tester.taps("b a b test b");
    assert_eq!(tester.page(), "switch-test", "only B twice running leaves");
    tester.taps("b down");
    tester.assert_shows("Silent: C.");
    tester.taps("c");
    tester.assert_hides("Silent:");
}
