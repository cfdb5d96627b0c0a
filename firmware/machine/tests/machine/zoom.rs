//! Zooming and panning.

use naqbu_machine::{Finger, Monitor, Pointing, Setup, Zooming};
use naqbu_records::Zoom;
use naqbu_render::{Form, Layer};
use naqbu_rules::{Class, MonsterKind, Status};

use crate::fixtures::{
    DESKTOP, FULL_HD, SIDEWAYS, SQUARISH, Staging, UPRIGHT, arena, coin_mode, in_arena,
};
use crate::hud::whole_width;
use crate::tester::Tester;
use crate::touch::{THUMB, drag, tap_beside};

/// How many pixels tall the hero's square is, once the camera is at rest.
fn hero_height(tester: &mut Tester) -> u32 {
    tester.seen_text();
    tester.wait(500);
    tester.machine.status().hero_box.expect("the hero is on screen").size.height
}

fn run(tester: &mut Tester, way: &str) {
    tester.hold("b");
    tester.taps(way);
    tester.release("b");
    tester.wait(2000);
}

/// Tries every step of zoom on every shape of screen.
fn at_every_zoom(start: impl Fn(Monitor) -> Tester, check: impl Fn(&mut Tester)) {
    for monitor in [UPRIGHT, SIDEWAYS, SQUARISH, DESKTOP, Monitor::new(1080, 1920)] {
        for steps in ["-", "", "+"] {
            let mut tester = start(monitor);
            tester.types(steps);
            check(&mut tester);
        }
    }
}

#[track_caller]
fn assert_reads(tester: &mut Tester, phrases: &[&str]) {
    let text = tester.seen_text() + &whole_width(tester.scene());
    let flowing = Vec::from_iter(text.split_whitespace()).join(" ");
    for words in phrases {
        assert!(flowing.contains(words), "{words:?} is not on the screen:\n{text}");
    }
}

#[test]
fn news_effects_and_buttons_stay_in_sight_in_the_far_corner() {
    let start = |monitor| arena(Class::Warrior).status(Status::Blessed, 500).play().on(monitor);
    at_every_zoom(start, |tester| {
        run(tester, "right");
        run(tester, "down");
        tester.taps("c");
        assert_reads(tester, &["@", "24/24", "Bless", "nothing", "Pack"]);
        tester.taps("left b");
        assert_reads(tester, &["You. Floor."]);
    });
}

#[test]
fn a_zoomed_view_follows_the_aim_and_names_the_target() {
    let start = |monitor| {
        let mut stage = arena(Class::Asipu).level(3);
        stage.monster(MonsterKind::Shrieker, 1, 0);
        stage.monster(MonsterKind::Shrieker, 0, 6);
        stage.play().on(monitor)
    };
    at_every_zoom(start, |tester| {
        assert_reads(tester, &["A Hit"]);
        tester.taps("c d");
        tester.wait(500);
        assert_reads(tester, &["Aiming", "Cancel"]);
    });
}

#[test]
fn the_clock_a_coin_and_the_recap_show_when_zoomed() {
    let start =
        |monitor| Tester::playing_with(coin_mode(1, 5), arena(Class::Warrior).finish()).on(monitor);
    at_every_zoom(start, |tester| {
        tester.taps("coin");
        tester.wait(1000);
        tester.assert_shows_each(&["CREDITS 1", " 4:5"]);
        tester.wait(4000);
        let monitor = tester.machine.monitor();
        let mut back = Tester::on_title(std::mem::take(&mut tester.store)).on(monitor);
        back.taps("start down a");
        back.wait(4000);
        assert!(back.scene().projection.is_magnified());
        assert_reads(&mut back, &["Welcome back", "do."]);
    });
}

#[test]
fn the_wheel_zooms_toward_the_cursor() {
    let mut tester = in_arena().on(FULL_HD);
    tester.types("0");
    let pixel = tester.pixel_beside(0, 0);
    let mut heights = vec![hero_height(&mut tester)];
    for _ in 0..4 {
        tester.point(Pointing::Wheel(Zooming::In, pixel));
        heights.push(hero_height(&mut tester));
        let moved = tester.pixel_beside(0, 0);
        assert!(
            moved.x.abs_diff(pixel.x).max(moved.y.abs_diff(pixel.y)) < 18 / 2,
            "{moved:?} {pixel:?}"
        );
    }
    assert!(matches!(heights[..], [36, 45, 54 | 63 | 72, 90, 90]), "{heights:?}");
}

#[test]
fn the_whole_view_is_two_presses_away_and_text_is_the_same_in_both() {
    let mut tester = in_arena().on(FULL_HD);
    let (close, text) = (hero_height(&mut tester), tester.text());
    tester.taps("start");
    tester.assert_shows("Whole view");
    tester.taps("d");
    assert_eq!((hero_height(&mut tester), tester.seen_text()), (36, text));
    tester.taps("start d");
    assert!(close > 36 && hero_height(&mut tester) == close);
    tester.taps("d");
    assert_eq!(tester.machine.status().hero_box, None, "the pack covers the map");
}

#[test]
fn a_zoomed_view_follows_the_hero_and_a_tap_still_finds_its_square() {
    for monitor in [UPRIGHT, DESKTOP, SQUARISH] {
        let mut tester = in_arena().on(monitor);
        tester.types("+");
        for way in ["left", "up", "right", "down"] {
            run(&mut tester, way);
            assert_reads(&mut tester, &["@"]);
        }
        // Off the stairs, whose question covers some of the map.
        tester.taps("left");
        let start = tester.pos();
        tap_beside(&mut tester, -3, -2);
        tester.wait(500);
        assert_eq!(tester.pos(), start.offset(-3, -2), "{monitor:?}");
    }
}

#[test]
fn a_pinch_zooms_and_takes_no_turn() {
    let mut tester = in_arena().on(UPRIGHT);
    let [near, nearer, far] = [(20, 14), (24, 14), (26, 14)].map(|cell| tester.pixel_of(cell));
    let other = Finger(1);
    tester.point(Pointing::Down(THUMB, near));
    tester.point(Pointing::Down(other, nearer));
    tester.point(Pointing::Move(other, far));
    tester.point(Pointing::Up(other));
    tester.point(Pointing::Up(THUMB));
    tester.wait(4000);
    assert_eq!((tester.store.house().preferences.zoom, tester.turn().0), (Zoom::Closest, 0));
    tester.assert_shows("Quaff");
}

#[test]
fn a_drag_pans_until_the_next_step_and_a_double_click_undoes_the_zoom() {
    let mut tester = in_arena().on(FULL_HD);
    let before = tester.pixel_beside(0, 0);
    drag(&mut tester, (30, 5), (35, 7));
    let after = tester.pixel_beside(0, 0);
    assert!(
        (after.x - before.x).abs_diff(5 * 18) <= 2 && (after.y - before.y).abs_diff(2 * 36) <= 2
    );
    assert_eq!(tester.turn().0, 0);
    let floor = tester.pixel_beside(-8, -2);
    for turns in [3, 3] {
        tester.point(Pointing::Down(Finger::MOUSE, floor));
        tester.point(Pointing::Up(Finger::MOUSE));
        tester.wait(100);
        assert_eq!(tester.turn().0, turns, "the first click sets off, and the second stops");
    }
    tester.wait(500);
    assert_eq!((hero_height(&mut tester), tester.turn().0), (36, 3));
}

#[test]
fn a_tap_on_bare_floor_shows_and_acts_in_the_next_frame() {
    let mut tester = in_arena().on(SIDEWAYS);
    let (floor, close) = (tester.pixel_beside(-3, -2), hero_height(&mut tester));
    let has_ring = |tester: &mut Tester| {
        let mut letters = tester.scene().map.letters().iter();
        letters.any(|letter| letter.form == Form::Ring && letter.layer == Layer::Overlay)
    };
    assert!(!has_ring(&mut tester));
    tester.point(Pointing::Down(THUMB, floor));
    assert!(has_ring(&mut tester));
    tester.point(Pointing::Up(THUMB));
    tester.wait(16);
    assert_eq!(tester.turn().0, 1);
    assert_eq!((hero_height(&mut tester), tester.turn().0), (close, 3));
    assert!(!has_ring(&mut tester));
}

#[test]
fn the_zoom_is_remembered_with_the_house() {
    let mut tester = in_arena().on(DESKTOP);
    tester.choose_from_more("View");
    tester.wait(4000);
    let mut tester = Tester::resuming(Setup::default(), tester.store).on(FULL_HD);
    assert_eq!(hero_height(&mut tester), 90);
}
