//! Zooming and panning.

use naqbu_machine::{Finger, Monitor, Pointing, Setup, Zooming};
use naqbu_records::Zoom;
use naqbu_rules::{Class, MonsterKind, Status};

use crate::fixtures::{DESKTOP, SIDEWAYS, SQUARISH, Staging, UPRIGHT, arena, coin_mode, in_arena};
use crate::tester::Tester;
use crate::touch::{THUMB, drag, tap_beside};

fn rows_shown(tester: &mut Tester) -> usize {
    tester.text().split('\n').count()
}

fn turn_wheel(tester: &mut Tester, zooming: Zooming, cell: (i16, i16)) {
    let pixel = tester.pixel_of(cell);
    tester.point(Pointing::Wheel(zooming, pixel));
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
        for steps in ["+", "++", "+++"] {
            let mut tester = start(monitor);
            tester.types(steps);
            check(&mut tester);
        }
    }
}

#[track_caller]
fn assert_reads(tester: &mut Tester, phrases: &[&str]) {
    let text = tester.text();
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
        assert!(rows_shown(&mut back) < 40);
        assert_reads(&mut back, &["Welcome back", "do."]);
    });
}

#[test]
fn the_wheel_zooms_toward_the_cursor_and_menus_stay_whole() {
    let mut tester = in_arena().on(DESKTOP);
    let pixel = tester.pixel_at("@");
    let mut rows = vec![];
    for _ in 0..4 {
        tester.point(Pointing::Wheel(Zooming::In, pixel));
        rows.push(rows_shown(&mut tester));
        let moved = tester.pixel_at("@");
        assert!(moved.y.abs_diff(pixel.y) <= 110, "{moved:?} {pixel:?}");
    }
    assert_eq!(rows, [22, 18, 15, 15]);
    tester.assert_shows_each(&["24/24", "A  Wait"]);
    tester.taps("d");
    assert_eq!(rows_shown(&mut tester), 30);
    tester.taps("b");
    tester.types("0");
    assert_eq!(rows_shown(&mut tester), 30);
}

#[test]
fn a_zoomed_view_follows_the_hero_and_a_tap_still_finds_its_square() {
    for monitor in [UPRIGHT, DESKTOP, SQUARISH] {
        let mut tester = in_arena().on(monitor);
        tester.types("+++");
        for way in ["left", "up", "right", "down"] {
            run(&mut tester, way);
            tester.assert_shows("@");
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
    assert_eq!((tester.store.house().preferences.zoom, tester.turn().0), (Zoom::Near, 0));
    tester.assert_shows("Quaff");
}

#[test]
fn a_drag_pans_until_the_next_step_and_a_double_click_undoes_the_zoom() {
    let mut tester = in_arena().on(DESKTOP);
    let hero = tester.cell_of("@");
    turn_wheel(&mut tester, Zooming::In, hero);
    turn_wheel(&mut tester, Zooming::In, hero);
    let before = tester.cell_of("@");
    drag(&mut tester, (30, 5), (35, 7));
    assert_eq!((tester.cell_of("@"), tester.turn().0), ((before.0 + 5, before.1 + 2), 0));
    let floor = tester.pixel_of((before.0, before.1));
    for _ in 0..2 {
        tester.point(Pointing::Down(Finger::MOUSE, floor));
        tester.point(Pointing::Up(Finger::MOUSE));
        tester.wait(100);
    }
    tester.wait(500);
    assert_eq!((rows_shown(&mut tester), tester.turn().0), (30, 0));
}

#[test]
fn the_zoom_is_remembered_with_the_house() {
    let mut tester = in_arena().on(DESKTOP);
    tester.choose_from_more("View");
    tester.wait(4000);
    let mut tester = Tester::resuming(Setup::default(), tester.store);
    assert_eq!(rows_shown(&mut tester), 22);
}
