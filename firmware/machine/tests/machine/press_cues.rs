//! Every press shows in the next frame.

use naqbu_machine::Setup;
use naqbu_records::Preferences;
use naqbu_render::{Layer, Letter};
use naqbu_rules::{Class, Depth, Game, MonsterKind};

use crate::fixtures::{Staging, above_an_empty_floor, arena, doomed, on_floor, title_with};
use crate::tester::Tester;

const FRAME: u64 = 16;
const SWITCHES: [&str; 11] = ["up", "down", "left", "right", "a", "b", "c", "d", "e", "f", "start"];

fn setup(reduced_motion: bool) -> Setup {
    let preferences = Preferences { reduced_motion, ..Preferences::default() };
    Setup { preferences, ..Setup::default() }
}

/// Compares the frame after each press with the same frame of a machine that was left alone.
#[track_caller]
fn assert_each_press_shows(situation: impl Fn(Setup) -> Tester) {
    for is_calm in [false, true] {
        let frame_after = |switch: Option<&str>| {
            let mut tester = situation(setup(is_calm));
            tester.scene();
            switch.into_iter().for_each(|switch| tester.hold(switch));
            tester.wait(FRAME);
            Box::new(tester.scene().clone())
        };
        let untouched = frame_after(None);
        assert!(untouched == frame_after(None), "the frames differ anyway");
        for switch in SWITCHES {
            assert!(untouched != frame_after(Some(switch)), "{switch}, reduced motion {is_calm}");
        }
    }
}

/// A moment after these taps, the last of them a short one.
fn after(game: fn() -> Game, taps: &str, last: &str, wait: u64) -> impl Fn(Setup) -> Tester {
    move |setup| {
        let mut tester = Tester::playing_with(setup, game());
        tester.taps(taps);
        tester.scene();
        tester.hold_for(last, 20);
        for _ in 0..wait / 100 {
            tester.scene();
            tester.wait(100);
        }
        tester.wait(wait % 100);
        tester
    }
}

fn hall() -> Game {
    arena(Class::Warrior).finish()
}

#[test]
fn on_the_map_against_a_wall_and_beside_a_foe() {
    let corner = hall().stairs_up().unwrap();
    assert_each_press_shows(|setup| {
        let stage = arena(Class::Warrior).move_to(corner);
        Tester::playing_with(setup, stage.with_monster(MonsterKind::Shrieker, 1, 0).finish())
    });
}

#[test]
fn while_exploring_and_arriving() {
    assert_each_press_shows(after(|| on_floor(3, Depth(1)), "", "a", 200));
    assert_each_press_shows(after(|| above_an_empty_floor(Depth(1)), "", "a", 300));
}

#[test]
fn while_a_switch_still_bounces() {
    assert_each_press_shows(|setup| {
        let mut tester = Tester::playing_with(setup, hall());
        tester.hold_for("e+left", 200);
        tester.wait(2);
        tester
    });
}

#[test]
fn on_a_screen_that_has_only_just_opened() {
    assert_each_press_shows(|setup| {
        let mut tester = title_with(setup);
        tester.taps("start");
        tester.scene();
        tester.hold_for("a", 20);
        tester.wait(105);
        tester
    });
    for button in ["d", "start", "b"] {
        assert_each_press_shows(after(hall, "", button, 110));
    }
}

#[test]
fn in_a_menu_and_on_the_title() {
    assert_each_press_shows(after(hall, "start down+left", "a", 500));
    assert_each_press_shows(title_with);
}

#[test]
fn in_the_service_menu() {
    for rows in [&[][..], &["Display", "Test pattern"], &["Operator's code", "Set a code"]] {
        assert_each_press_shows(|setup| {
            let mut tester = title_with(setup);
            tester.taps("test");
            tester.choose_each(rows);
            tester.wait(500);
            tester
        });
    }
}

#[test]
fn through_a_death() {
    for wait in [500, 1300, 2200] {
        assert_each_press_shows(after(doomed, "", "a", wait));
    }
}

#[test]
fn the_hero_leans_before_the_step_unless_motion_is_reduced() {
    for is_calm in [false, true] {
        let mut tester = Tester::playing_with(setup(is_calm), hall());
        let hero = |tester: &mut Tester| {
            let is_hero = |it: &&Letter| it.glyph == '@' && it.layer == Layer::Square;
            *tester.scene().map.letters().iter().find(is_hero).unwrap()
        };
        let (before, start) = (hero(&mut tester), tester.pos());
        tester.hold("right");
        tester.wait(FRAME);
        assert_eq!(tester.pos(), start);
        assert_eq!(hero(&mut tester).offset.x > before.offset.x + 32, !is_calm);
    }
}
