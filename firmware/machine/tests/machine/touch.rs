//! Fingers, the mouse and upright screens.

use naqbu_machine::{Finger, Monitor, Pointing, PointingDevice, Setup};
use naqbu_records::{Policy, Rotate};
use naqbu_rules::stage::{Piece, Stage};
use naqbu_rules::{Building, Class, Depth, Direction, Game, God, Gold, ItemKind, MonsterKind};
use strum::VariantArray;

use crate::rig::{Rig, arena};
use crate::runs::{die, doomed};
use crate::store::Store;
use crate::walking::first_floor;

pub const UPRIGHT: Monitor = Monitor { width: 1080, height: 1920, pointer: PointingDevice::Touch };
pub const SIDEWAYS: Monitor = Monitor { width: 1920, height: 1080, pointer: PointingDevice::Touch };
pub const SQUARISH: Monitor = Monitor { width: 640, height: 480, pointer: PointingDevice::Touch };
pub const DESKTOP: Monitor = Monitor { width: 1920, height: 1080, pointer: PointingDevice::Mouse };
pub const THUMB: Finger = Finger(0);

pub fn playing_on(monitor: Monitor, game: Game) -> Rig {
    let mut rig = Rig::playing(game);
    rig.machine.set_monitor(monitor);
    rig
}

pub fn hall(monitor: Monitor) -> Rig {
    playing_on(monitor, arena(Class::Warrior).finish())
}

/// Taps the square so far from the hero.
pub fn tap_beside(rig: &mut Rig, east: i16, south: i16) {
    let (column, row) = rig.cell_of("@");
    rig.tap_cell((column + east, row + south));
}

pub fn drag(rig: &mut Rig, from: (i16, i16), to: (i16, i16)) {
    let [from, to] = [from, to].map(|cell| rig.pixel_of(cell));
    for pointing in [Pointing::Down(THUMB, from), Pointing::Move(THUMB, to), Pointing::Up(THUMB)] {
        rig.point(pointing);
    }
    rig.wait(300);
}

#[test]
fn a_finger_starts_a_run_and_travels_whichever_way_the_picture_is_turned() {
    for rotation in [Rotate::Not, Rotate::By90, Rotate::By180, Rotate::By270] {
        let mut setup =
            Setup { policy: Policy { rotation, ..Policy::default() }, ..Setup::default() };
        setup.preferences.hints = false;
        let mut rig = Rig::new(setup, Store::default());
        rig.machine.set_monitor(SIDEWAYS);
        rig.wait(6000);
        rig.touch("PRESS START");
        rig.touch("New game");
        rig.wait(2000);
        let start = rig.game().pos();
        let ways = [(3, 1), (-3, 1), (3, -1), (-3, -1)];
        let (east, south) = ways
            .into_iter()
            .find(|&(east, south)| rig.game().route_to(start.offset(east, south)).is_some())
            .unwrap();
        tap_beside(&mut rig, east, south);
        assert_eq!(rig.game().pos(), start.offset(east, south), "{rotation:?}");
    }
}

#[test]
fn a_tap_on_attract_only_wakes_the_screen() {
    let mut rig = Rig::on_title(Store::default());
    rig.machine.set_monitor(UPRIGHT);
    rig.wait(60_000);
    rig.tap_cell((20, 20));
    assert!(rig.screen() == "title" && !rig.text().contains("New game"));
}

#[test]
fn a_tap_on_the_map_steps_travels_attacks_or_acts() {
    for monitor in [UPRIGHT, DESKTOP] {
        let stage = arena(Class::Warrior).level(20).item(ItemKind::Robe, -5, 2);
        let mut rig = playing_on(monitor, stage.finish());
        let start = rig.game().pos();
        tap_beside(&mut rig, -5, 2);
        assert_eq!(rig.game().pos(), start.offset(-5, 2));
        tap_beside(&mut rig, 0, 0);
        assert_eq!(rig.game().count_of(ItemKind::Robe), 1);

        let mut stage = arena(Class::Warrior).level(20);
        stage.monster(MonsterKind::Shrieker, 1, 1);
        let mut rig = playing_on(monitor, stage.finish());
        tap_beside(&mut rig, 1, 1);
        assert_eq!(rig.game().score().kills, 1);
    }
}

#[test]
fn the_pad_steps_on_a_tap_runs_on_a_hold_and_waits_at_its_centre() {
    for monitor in [UPRIGHT, SIDEWAYS, SQUARISH] {
        let mut rig = hall(monitor);
        let start = rig.game().pos();
        rig.touch("↘");
        rig.touch("●");
        assert_eq!((rig.game().pos(), rig.game().turn().0), (start.offset(1, 1), 2));
        let left = rig.cell_of("←");
        let pixel = rig.pixel_of(left);
        rig.point(Pointing::Down(THUMB, pixel));
        rig.wait(2000);
        rig.point(Pointing::Up(THUMB));
        assert!(rig.game().pos().x < start.x - 8);
    }
}

#[test]
fn the_six_actions_suit_the_hero() {
    let mut rig = hall(UPRIGHT);
    ["Fire", "Read", "Quaff", "Rest", "Pack", "More"]
        .into_iter()
        .for_each(|key| rig.assert_shows(key));
    rig.touch("Quaff");
    rig.touch("Cure Light");
    assert_eq!(rig.game().count_of(ItemKind::CureLight), 1);

    let mut rig = playing_on(UPRIGHT, arena(Class::Asipu).god(God::Nidaba).finish());
    assert!(!rig.text().contains("Rest"));
    rig.touch("Pray");
    assert!(rig.game().hero().prayer_wait > 0);
    rig.assert_shows("Rest");
}

#[test]
fn there_is_no_pad_without_a_touchscreen() {
    assert!(!hall(Monitor::new(1080, 1920)).text().contains("Quaff"));
}

#[test]
fn while_aiming_the_centre_fires_and_the_context_button_cancels() {
    let mut stage = arena(Class::Asipu).level(3);
    stage.monster(MonsterKind::Shrieker, 4, 0);
    let mut rig = playing_on(SIDEWAYS, stage.finish());
    rig.taps("c");
    rig.tap_cell((85, 16));
    assert_eq!((rig.screen(), rig.game().turn().0), ("play", 0));
    rig.taps("c");
    rig.touch("✸");
    assert_eq!(rig.game().score().kills, 1);
}

#[test]
fn the_panels_rows_open_the_gear_choose_the_missile_and_use_what_is_safe() {
    let mut stage = arena(Class::Warrior).wear(Piece::weapon(ItemKind::Sling, 0, 0)).hp(3);
    stage.give(ItemKind::WordOfRecall);
    let mut rig = playing_on(DESKTOP, stage.learn(ItemKind::WordOfRecall).finish());
    rig.touch("Short sword");
    rig.assert_shows("in use");
    rig.touch("Back");
    rig.touch("Sling");
    assert_eq!(rig.screen(), "ranged");
    rig.touch("Back");
    rig.touch("Cure Light");
    assert!(rig.game().hero().hp.now > 3);
    rig.touch("Recall");
    assert_eq!((rig.screen(), rig.game().hero().recall_turns), ("about", None));
    rig.touch("D  Read");
    assert!(rig.game().hero().recall_turns.is_some());
}

#[test]
fn nothing_under_a_page_answers() {
    let mut rig = hall(SIDEWAYS);
    let cells = [rig.cell_of("↘"), rig.cell_of("Cure Light"), (78, 3)];
    rig.touch("More");
    cells.into_iter().for_each(|cell| rig.tap_cell(cell));
    assert_eq!((rig.screen(), rig.game().turn().0), ("more", 0));
}

#[test]
fn a_whole_visit_needs_no_stick() {
    let bank = Stage::town_with(1, Class::Warrior, Building::Bank).gold(Gold(555));
    let mut rig = playing_on(UPRIGHT, bank.move_to_door(Building::Bank).finish());
    ["Go in", "Deposit", "▲", "►", "A  "].into_iter().for_each(|words| rig.touch(words));
    assert_eq!(rig.game().bank().balance, Gold(210));
    ["B  ", "Wheel", "More", "Park hero", "Seal your house"]
        .into_iter()
        .for_each(|words| rig.touch(words));
    (0..12).for_each(|_| rig.touch("▲"));
    assert_eq!((rig.screen(), rig.store.seals.len()), ("title", 1));
    ["PRESS START", "Make a hero", "│E│", "│A│", "Begin"]
        .into_iter()
        .for_each(|words| rig.touch(words));
    assert_eq!(rig.game().hero().name.as_str(), "Ea");
}

#[test]
fn a_tab_is_tapped_and_a_long_page_is_dragged() {
    let mut rig = hall(UPRIGHT);
    ["More", "Item guide"].into_iter().for_each(|words| rig.touch(words));
    rig.touch("Armor");
    assert!(rig.focused_row().unwrap().contains("robe"));
    drag(&mut rig, (20, 20), (20, 17));
    assert!(rig.focused_row().unwrap().contains("Hard leather"));
    assert_eq!(rig.screen(), "item-guide");
}

#[test]
fn a_finger_cannot_dismiss_a_tombstone_unread() {
    let mut rig = playing_on(UPRIGHT, doomed());
    while rig.screen() == "play" {
        rig.touch("●");
        rig.wait(1000 * u64::from(rig.game().hero().hp.now == 0));
    }
    rig.touch("Leave");
    assert_eq!(rig.screen(), "tombstone");
    die(&mut rig);
    rig.touch("Leave");
    assert_eq!(rig.screen(), "title");
}

#[test]
fn a_tap_on_a_question_answers_yes() {
    let mut game = first_floor(1);
    game.stage().clear_monsters().move_to_stairs_down();
    let mut rig = playing_on(SIDEWAYS, game);
    let here = rig.game().pos();
    let mut ways = Direction::VARIANTS.iter().copied();
    let away = ways.find(|&way| rig.game().route_to(here.step(way)).is_some()).unwrap();
    rig.push(away);
    rig.push(rig.game().pos().towards(here).unwrap());
    rig.touch("Take the stairs");
    assert_eq!(rig.game().depth(), Depth(2));
}
