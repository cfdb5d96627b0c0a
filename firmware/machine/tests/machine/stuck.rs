//! Switches that stay closed, or never close.

use naqbu_machine::{Input, Setup, Signal};
use naqbu_records::Switch;
use naqbu_rules::Class;
use strum::VariantArray;

use crate::rig::{Rig, arena};
use crate::service::{CODE, at, cabinet, code};

#[test]
fn no_stuck_switch_stops_attract_mode_or_counts_twice() {
    for &switch in Switch::VARIANTS {
        let mut rig = cabinet(Setup::default(), None);
        rig.send(Input::Press(switch));
        let reached = (0..200).any(|_| {
            rig.wait(1000);
            rig.screen() == "demo"
        });
        assert!(reached, "{switch:?}");
        assert_eq!(rig.store.books.coins, u32::from(switch == Switch::Coin));
    }
}

#[test]
fn after_thirty_seconds_the_hero_walks_as_if_it_were_open() {
    for stuck in ["up", "left", "b", "a"] {
        let mut rig = Rig::playing(arena(Class::Warrior).finish());
        rig.hold(stuck);
        rig.wait(30_500);
        let before = rig.game().pos();
        rig.taps("right right");
        assert_eq!(
            (rig.screen(), rig.game().pos().x, rig.game().pos().y),
            ("play", before.x + 2, before.y)
        );
        rig.release(stuck);
        rig.wait(300);
        assert_eq!(rig.screen(), "play", "freeing {stuck} did something");
    }
}

#[test]
fn with_b_stuck_c_and_d_open_the_menu_which_names_it_and_can_be_left() {
    let mut rig = cabinet(Setup::default(), Some(code()));
    rig.hold("b");
    rig.wait(31_000);
    rig.hold("c+d");
    rig.wait(5100);
    rig.release("c+d");
    rig.wait(300);
    rig.taps(CODE);
    rig.focus("stuck or silent");
    rig.assert_shows("Stuck: B.");
    ["Controls", "Back", "Leave"].iter().for_each(|row| rig.choose(row));
    assert_eq!(rig.page(), "title");
}

#[test]
fn three_buttons_that_stick_together_open_the_menu_only_once() {
    let mut rig = cabinet(Setup::default(), None);
    rig.hold("b+c+d");
    rig.wait(5100);
    assert_eq!(rig.screen(), "service");
    rig.taps("test test");
    rig.wait(10_000);
    assert_ne!(rig.screen(), "service");
}

#[test]
fn with_a_jammed_from_the_first_start_chooses_and_the_wizard_is_in_reach() {
    let mut rig = at(&[]);
    rig.send(Input::Signal(Signal::Jammed(Switch::A)));
    rig.assert_shows("stuck or silent");
    rig.taps("start start");
    assert_eq!(rig.page(), "wizard-hold");
    rig.taps("b b");
    rig.send(Input::Signal(Signal::Freed(Switch::A)));
    assert!(!rig.text().contains("stuck or silent"));
}

#[test]
fn a_switch_that_a_thousand_presses_pass_by_is_silent_until_it_speaks() {
    let mut rig = at(&["Controls", "Switch test"]);
    rig.tap_times("up+down+left+right+a+d+start+e", 125);
    rig.assert_shows("125");
    rig.taps("b a b test b");
    assert_eq!(rig.page(), "switch-test", "only B twice running leaves");
    rig.taps("b down");
    rig.assert_shows("Silent: C.");
    rig.taps("c");
    assert!(!rig.text().contains("Silent:"));
}
