//! Fingers, the mouse and upright screens.

use naqbu_machine::{Finger, Monitor, Pointing, Setup};
use naqbu_records::{Policy, Rotate};
use naqbu_rules::stage::Piece;
use naqbu_rules::{Building, Class, Depth, Direction, God, Gold, ItemKind, MonsterKind};
use strum::VariantArray;

use crate::fixtures::{
    DESKTOP, SIDEWAYS, SQUARISH, Staging, UPRIGHT, arena, at_door, die, doomed, in_arena, on_floor,
};
use crate::storage::TestStore;
use crate::tester::Tester;

pub const THUMB: Finger = Finger(0);

/// Taps the square so far from the hero.
pub fn tap_beside(tester: &mut Tester, east: i16, south: i16) {
    let pixel = tester.pixel_beside(east, south);
    tester.tap_pixel(pixel);
}

pub fn drag(tester: &mut Tester, from: (i16, i16), to: (i16, i16)) {
    let [from, to] = [from, to].map(|cell| tester.pixel_of(cell));
    for pointing in [Pointing::Down(THUMB, from), Pointing::Move(THUMB, to), Pointing::Up(THUMB)] {
        tester.point(pointing);
    }
    tester.wait(300);
}

#[test]
fn a_finger_starts_a_run_and_travels_whichever_way_the_picture_is_turned() {
    for rotation in [Rotate::Not, Rotate::By90, Rotate::By180, Rotate::By270] {
        let mut setup =
            Setup { policy: Policy { rotation, ..Policy::default() }, ..Setup::default() };
        setup.preferences.hints = false;
        let mut tester = Tester::fresh(setup).on(SIDEWAYS);
        tester.wait(6000);
        tester.touch_each(&["PRESS START", "New game"]);
        tester.wait(2000);
        let start = tester.pos();
        let is_open = |&(x, y): &(i16, i16)| tester.game().route_to(start.offset(x, y)).is_some();
        let (east, south) = [(3, 1), (-3, 1), (3, -1), (-3, -1)].into_iter().find(is_open).unwrap();
        tap_beside(&mut tester, east, south);
        assert_eq!(tester.pos(), start.offset(east, south), "{rotation:?}");
    }
}

#[test]
fn a_tap_on_attract_only_wakes_the_screen() {
    let mut tester = Tester::on_title(TestStore::default()).on(UPRIGHT);
    tester.wait(60_000);
    tester.tap_cell((20, 20));
    assert!(tester.screen() == "title" && !tester.text().contains("New game"));
}

#[test]
fn a_tap_on_the_map_steps_travels_attacks_or_acts() {
    for monitor in [UPRIGHT, DESKTOP] {
        let stage = arena(Class::Warrior).level(20).item(ItemKind::Robe, -5, 2);
        let mut tester = stage.play().on(monitor);
        let start = tester.pos();
        tap_beside(&mut tester, -5, 2);
        assert_eq!(tester.pos(), start.offset(-5, 2));
        tap_beside(&mut tester, 0, 0);
        assert_eq!(tester.game().count_of(ItemKind::Robe), 1);

        let stage = arena(Class::Warrior).level(20).with_monster(MonsterKind::Shrieker, 1, 1);
        let mut tester = stage.play().on(monitor);
        tap_beside(&mut tester, 1, 1);
        assert_eq!(tester.game().score().kills, 1);
    }
}

#[test]
fn the_pad_steps_on_a_tap_runs_on_a_hold_and_waits_at_its_centre() {
    for monitor in [UPRIGHT, SIDEWAYS, SQUARISH] {
        let mut tester = in_arena().on(monitor);
        let start = tester.pos();
        tester.touch_each(&["↘", "●"]);
        assert_eq!((tester.pos(), tester.turn().0), (start.offset(1, 1), 2));
        let pixel = tester.pixel_at("←");
        tester.point(Pointing::Down(THUMB, pixel));
        tester.wait(2000);
        tester.point(Pointing::Up(THUMB));
        assert!(tester.pos().x < start.x - 8);
    }
}

#[test]
fn the_six_actions_suit_the_hero() {
    let mut tester = in_arena().on(UPRIGHT);
    tester.assert_shows_each(&["Fire", "Read", "Quaff", "Rest", "Pack", "More"]);
    tester.touch_each(&["Quaff", "Cure Light"]);
    assert_eq!(tester.game().count_of(ItemKind::CureLight), 1);

    let mut tester = arena(Class::Asipu).god(God::Nidaba).play().on(UPRIGHT);
    tester.assert_hides("Rest");
    tester.touch("Pray");
    assert!(tester.hero().prayer_wait > 0);
    tester.assert_shows("Rest");
}

#[test]
fn there_is_no_pad_without_a_touchscreen() {
    assert!(!in_arena().on(Monitor::new(1080, 1920)).text().contains("Quaff"));
}

#[test]
fn while_aiming_the_centre_fires_and_the_context_button_cancels() {
    let stage = arena(Class::Asipu).level(3).with_monster(MonsterKind::Shrieker, 4, 0);
    let mut tester = stage.play().on(SIDEWAYS);
    tester.taps("c");
    tester.tap_cell((85, 16));
    assert_eq!((tester.screen(), tester.turn().0), ("play", 0));
    tester.taps("c");
    tester.touch("✸");
    assert_eq!(tester.game().score().kills, 1);
}

#[test]
fn the_panels_rows_open_the_gear_choose_the_missile_and_use_what_is_safe() {
    let mut stage = arena(Class::Warrior).wear(Piece::weapon(ItemKind::Sling, 0, 0)).hp(3);
    stage.give(ItemKind::WordOfRecall);
    let mut tester = stage.learn(ItemKind::WordOfRecall).play().on(DESKTOP);
    tester.touch("Short sword");
    tester.assert_shows("in use");
    tester.touch_each(&["Back", "Sling"]);
    assert_eq!(tester.screen(), "ranged");
    tester.touch_each(&["Back", "Cure Light"]);
    assert!(tester.hero().hp.now > 3);
    tester.touch("Recall");
    assert_eq!((tester.screen(), tester.hero().recall_turns), ("about", None));
    tester.touch("D  Read");
    assert!(tester.hero().recall_turns.is_some());
}

#[test]
fn nothing_under_a_page_answers() {
    let mut tester = in_arena().on(SIDEWAYS);
    let cells = [tester.cell_of("↘"), tester.cell_of("Cure Light"), (78, 3)];
    tester.touch("More");
    cells.into_iter().for_each(|cell| tester.tap_cell(cell));
    assert_eq!((tester.screen(), tester.turn().0), ("more", 0));
}

#[test]
fn a_whole_visit_needs_no_stick() {
    let mut tester = at_door(Building::Bank).gold(Gold(555)).play().on(UPRIGHT);
    tester.touch_each(&["Go in", "Deposit", "▲", "►", "A  "]);
    assert_eq!(tester.game().bank().balance, Gold(210));
    tester.touch_each(&["B  ", "Wheel", "More", "Park hero", "Seal your house"]);
    (0..12).for_each(|_| tester.touch("▲"));
    assert_eq!((tester.screen(), tester.store.sealed_houses()), ("title", 1));
    tester.touch_each(&["PRESS START", "Make a hero", "│E│", "│A│", "Begin"]);
    assert_eq!(tester.hero().name.as_str(), "Ea");
}

#[test]
fn a_tab_is_tapped_and_a_long_page_is_dragged() {
    let mut tester = in_arena().on(UPRIGHT);
    tester.touch_each(&["More", "Item guide", "Armor"]);
    assert!(tester.focused_row().unwrap().contains("robe"));
    drag(&mut tester, (20, 20), (20, 17));
    assert!(tester.focused_row().unwrap().contains("Hard leather"));
    assert_eq!(tester.screen(), "item-guide");
}

#[test]
fn a_finger_cannot_dismiss_a_tombstone_unread() {
    let mut tester = Tester::playing(doomed()).on(UPRIGHT);
    while tester.screen() == "play" {
        tester.touch("●");
        tester.wait(1000 * u64::from(tester.hero().hp.now == 0));
    }
    tester.touch("Leave");
    assert_eq!(tester.screen(), "tombstone");
    die(&mut tester);
    tester.touch("Leave");
    assert_eq!(tester.screen(), "title");
}

#[test]
fn a_tap_on_a_question_answers_yes() {
    let mut game = on_floor(1, Depth(1));
    game.stage().clear_monsters().move_to_stairs_down();
    let mut tester = Tester::playing(game).on(SIDEWAYS);
    let here = tester.pos();
    let mut ways = Direction::VARIANTS.iter().copied();
    let away = ways.find(|&way| tester.game().route_to(here.step(way)).is_some()).unwrap();
    tester.push(away);
    tester.push(tester.pos().towards(here).unwrap());
    tester.touch("Take the stairs");
    assert_eq!(tester.depth(), Depth(2));
}
