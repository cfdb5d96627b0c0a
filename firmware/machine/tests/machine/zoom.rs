//! Zooming and panning.

use naqbu_machine::{Finger, Monitor, Pointing, Setup, Zooming};
use naqbu_records::Zoom;
use naqbu_rules::{Class, MonsterKind, Status};

use crate::coins::coin_mode;
use crate::rig::{Rig, arena};
use crate::touch::{
    DESKTOP, SIDEWAYS, SQUARISH, THUMB, UPRIGHT, drag, hall, playing_on, tap_beside,
};

fn rows_shown(rig: &mut Rig) -> usize {
    rig.text().split('\n').count()
}

fn roll(rig: &mut Rig, zooming: Zooming, cell: (i16, i16)) {
    let pixel = rig.pixel_of(cell);
    rig.point(Pointing::Wheel(zooming, pixel));
}

/// Tries every step of zoom on every shape of screen.
fn at_every_zoom(start: impl Fn(Monitor) -> Rig, check: impl Fn(&mut Rig)) {
    for monitor in [UPRIGHT, SIDEWAYS, SQUARISH, DESKTOP, Monitor::new(1080, 1920)] {
        for steps in ["+", "++", "+++"] {
            let mut rig = start(monitor);
            rig.types(steps);
            check(&mut rig);
        }
    }
}

#[track_caller]
fn assert_reads(rig: &mut Rig, words: &str) {
    let text = rig.text();
    let flowing = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(flowing.contains(words), "{words:?} is not on the screen:\n{text}");
}

#[test]
fn news_effects_and_buttons_stay_in_sight_in_the_far_corner() {
    let start =
        |monitor| playing_on(monitor, arena(Class::Warrior).status(Status::Blessed, 500).finish());
    at_every_zoom(start, |rig| {
        for way in ["right", "down"] {
            rig.hold("b");
            rig.taps(way);
            rig.release("b");
            rig.wait(2000);
        }
        rig.taps("c");
        ["@", "24/24", "Bless", "nothing", "Pack"].into_iter().for_each(|it| assert_reads(rig, it));
        rig.taps("left b");
        assert_reads(rig, "You. Floor.");
    });
}

#[test]
fn a_zoomed_view_follows_the_aim_and_names_the_target() {
    let start = |monitor| {
        let mut stage = arena(Class::Asipu).level(3);
        stage.monster(MonsterKind::Shrieker, 1, 0);
        stage.monster(MonsterKind::Shrieker, 0, 6);
        playing_on(monitor, stage.finish())
    };
    at_every_zoom(start, |rig| {
        assert_reads(rig, "A Hit");
        rig.taps("c d");
        rig.wait(500);
        assert_reads(rig, "Aiming");
        assert_reads(rig, "Cancel");
    });
}

#[test]
fn the_clock_a_coin_and_the_recap_show_when_zoomed() {
    let start = |monitor| {
        let mut rig = Rig::playing_with(coin_mode(1, 5), arena(Class::Warrior).finish());
        rig.machine.set_monitor(monitor);
        rig
    };
    at_every_zoom(start, |rig| {
        rig.taps("coin");
        rig.wait(1000);
        ["CREDITS 1", " 4:5"].into_iter().for_each(|words| rig.assert_shows(words));
        rig.wait(4000);
        let monitor = rig.machine.monitor();
        let mut back = Rig::on_title(std::mem::take(&mut rig.store));
        back.machine.set_monitor(monitor);
        back.taps("start down a");
        back.wait(4000);
        assert!(rows_shown(&mut back) < 40);
        ["Welcome back", "do."].into_iter().for_each(|words| assert_reads(&mut back, words));
    });
}

#[test]
fn the_wheel_zooms_toward_the_cursor_and_menus_stay_whole() {
    let mut rig = hall(DESKTOP);
    let pixel = {
        let hero = rig.cell_of("@");
        rig.pixel_of(hero)
    };
    let mut rows = vec![];
    for _ in 0..4 {
        rig.point(Pointing::Wheel(Zooming::In, pixel));
        rows.push(rows_shown(&mut rig));
        let hero = rig.cell_of("@");
        let moved = rig.pixel_of(hero);
        assert!(moved.y.abs_diff(pixel.y) <= 110, "{moved:?} {pixel:?}");
    }
    assert_eq!(rows, [22, 18, 15, 15]);
    ["24/24", "A  Wait"].into_iter().for_each(|words| rig.assert_shows(words));
    rig.taps("d");
    assert_eq!(rows_shown(&mut rig), 30);
    rig.taps("b");
    rig.types("0");
    assert_eq!(rows_shown(&mut rig), 30);
}

#[test]
fn a_zoomed_view_follows_the_hero_and_a_tap_still_finds_its_square() {
    for monitor in [UPRIGHT, DESKTOP, SQUARISH] {
        let mut rig = hall(monitor);
        rig.types("+++");
        for way in ["left", "up", "right", "down"] {
            rig.hold("b");
            rig.taps(way);
            rig.release("b");
            rig.wait(2000);
            rig.assert_shows("@");
        }
        // Off the stairs, whose question covers some of the map.
        rig.taps("left");
        let start = rig.game().pos();
        tap_beside(&mut rig, -3, -2);
        rig.wait(500);
        assert_eq!(rig.game().pos(), start.offset(-3, -2), "{monitor:?}");
    }
}

#[test]
fn a_pinch_zooms_and_takes_no_turn() {
    let mut rig = hall(UPRIGHT);
    let [near, nearer, far] = [(20, 14), (24, 14), (26, 14)].map(|cell| rig.pixel_of(cell));
    let other = Finger(1);
    let pinch =
        [Pointing::Down(THUMB, near), Pointing::Down(other, nearer), Pointing::Move(other, far)];
    pinch
        .into_iter()
        .chain([Pointing::Up(other), Pointing::Up(THUMB)])
        .for_each(|pointing| rig.point(pointing));
    rig.wait(4000);
    assert_eq!((rig.store.houses[0].preferences.zoom, rig.game().turn().0), (Zoom::Near, 0));
    rig.assert_shows("Quaff");
}

#[test]
fn a_drag_pans_until_the_next_step_and_a_double_click_undoes_the_zoom() {
    let mut rig = hall(DESKTOP);
    let hero = rig.cell_of("@");
    roll(&mut rig, Zooming::In, hero);
    roll(&mut rig, Zooming::In, hero);
    let before = rig.cell_of("@");
    drag(&mut rig, (30, 5), (35, 7));
    assert_eq!((rig.cell_of("@"), rig.game().turn().0), ((before.0 + 5, before.1 + 2), 0));
    let floor = rig.pixel_of((before.0, before.1));
    for _ in 0..2 {
        rig.point(Pointing::Down(Finger::MOUSE, floor));
        rig.point(Pointing::Up(Finger::MOUSE));
        rig.wait(100);
    }
    rig.wait(500);
    assert_eq!((rows_shown(&mut rig), rig.game().turn().0), (30, 0));
}

#[test]
fn the_zoom_is_remembered_with_the_house() {
    let mut rig = hall(DESKTOP);
    rig.taps("start down+left a");
    rig.choose("View");
    rig.wait(4000);
    let mut rig = Rig::resuming(Setup::default(), rig.store);
    assert_eq!(rows_shown(&mut rig), 22);
}
