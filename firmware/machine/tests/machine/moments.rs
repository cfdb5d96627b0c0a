//! What a new hero is told.

use naqbu_machine::Setup;
use naqbu_records::{ExperienceShare, Policy, Preferences};
use naqbu_rules::{Depth, ItemKind};

use crate::fixtures::{UPRIGHT, die, doomed, on_floor, title_with};
use crate::tester::Tester;

const GOAL: [&str; 2] = ["Go down ten floors, defeat Enki,", "take the «me», his divine powers."];

#[test]
fn the_first_screen_states_the_goal_with_hints_on_or_off() {
    for hints in [true, false] {
        let preferences = Preferences { hints, ..Setup::default().preferences };
        let mut tester = title_with(Setup { preferences, ..Setup::default() }).listening();
        tester.taps("start a");
        tester.wait(2000);
        tester.assert_shows_each(&GOAL);
        tester.assert_hides("inherits");
        assert_eq!(tester.text().contains("You are the @"), hints);
        tester.assert_said("defeat Enki, and take the mé, his divine powers.");
        tester.types(".");
        tester.assert_shows(GOAL[0]);
        tester.wait(6000);
        tester.types(".");
        tester.assert_hides(GOAL[0]);
    }
}

#[test]
fn a_returning_hero_is_not_told_it_again() {
    Tester::playing(on_floor(1, Depth::TOWN)).assert_hides(GOAL[0]);
}

/// The heir of a hero with 600 gold in the bank, who has learned a potion and two scrolls.
fn heir_under(policy: Policy) -> Tester {
    let mut game = doomed();
    let stage = game.stage().level(20).hp(1).learn(ItemKind::Speed);
    stage.learn(ItemKind::Light).learn(ItemKind::Blessing);
    let mut tester = Tester::playing_with(Setup { policy, ..Setup::default() }, game).listening();
    die(&mut tester);
    tester.choose("Heir");
    tester.wait(2000);
    tester
}

#[test]
fn an_heir_is_told_what_was_inherited() {
    let mut tester = heir_under(Policy::default());
    let level = tester.hero().level;
    tester.assert_said(&format!(
        "II inherits the family home, 600 gold in the bank, experience for level {level} and the names of 1 potion and 2 scrolls."
    ));
    tester.assert_shows_each(&["II inherits", "600 gold", GOAL[0]]);
    tester.on(UPRIGHT).assert_shows_each(&["II inherits", GOAL[0]]);
}

#[test]
fn an_heir_is_not_told_of_what_did_not_pass() {
    let inherit_experience = ExperienceShare::Off;
    let mut tester =
        heir_under(Policy { inherit_bank: false, inherit_experience, ..Policy::default() });
    tester.assert_said("II inherits the family home and the names of 1 potion and 2 scrolls.");
}
