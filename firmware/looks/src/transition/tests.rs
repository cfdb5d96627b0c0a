use naqbu_render::colour::hex;
use naqbu_render::{Cell, Layer, Letter, Offset, Paper, Scale, can_draw};

use super::*;

const VIEWPORT: Area = Area::new(22, 2, 58, 26);
const HERO: (i16, i16) = (40, 12);
const START: Millis = Millis(5000);

/// A play screen whose map is `room`, all in one letter.
fn level(room: Area, glyph: char) -> Scene {
    let mut scene = Scene::default();
    for (column, row) in scene.size().area().cells().filter(|&(x, y)| !VIEWPORT.contains(x, y)) {
        let glyph = if column < 9 { glyph } else { ' ' };
        scene.terminal.put(column, row, Cell::new(glyph, hex(0xc0c0c0), hex(0)));
    }
    for (column, row) in room.cells() {
        let glyph = if (column, row) == HERO { '@' } else { glyph };
        scene.map.set_paper(column, row, Paper::smooth(hex(0x302010)));
        scene.map.push(Letter::new(column, row, glyph, hex(0xe0c080)));
    }
    scene
}

fn new_level() -> Scene {
    level(Area::new(34, 9, 16, 7), 'n')
}

fn arrival(place: Place) -> ArrivalView {
    ArrivalView { place, viewport: VIEWPORT, hero: HERO }
}

fn started(transition: Transition) -> Transitions {
    let mut transitions = Transitions::default();
    transitions.start(transition, &level(VIEWPORT, 'o'), START);
    transitions
}

fn frame(transitions: &mut Transitions, age: u64) -> Scene {
    let mut scene = new_level();
    transitions.apply(&mut scene, START + Millis(age));
    scene
}

fn descents() -> impl Iterator<Item = Transition> {
    Place::ALL[1..].iter().map(|&place| Transition::Descend(arrival(place)))
}

fn every_transition() -> impl Iterator<Item = Transition> {
    use Transition::*;
    let returns =
        Place::ALL.iter().flat_map(|&place| [Return(arrival(place)), Calm(arrival(place))]);
    let screens = [TabletOpen, TabletPage, TabletClose, Tombstone, Town, Victory, Opening];
    descents().chain(returns).chain(screens).chain([Recall(arrival(Place::Eridu))])
}

fn seen(scene: &Scene) -> impl Iterator<Item = &Letter> {
    scene.map.letters().iter().filter(|letter| letter.opacity > 0)
}

#[test]
fn each_plays_for_the_field_guides_time_and_then_leaves_the_scene_alone() {
    use Transition::*;
    let table = [
        (Descend(arrival(Place::Abzu)), 1200),
        (Recall(arrival(Place::Eridu)), 2800),
        (TabletOpen, 220),
        (TabletPage, 160),
        (TabletClose, 120),
        (Tombstone, 1600),
        (Town, 1100),
        (Victory, 2400),
    ];
    for (transition, length) in table {
        let mut transitions = started(transition);
        assert!(frame(&mut transitions, length / 2) != new_level(), "{transition:?}");
        assert!(transitions.is_running(START + Millis(length - 1)), "{transition:?}");
        assert!(frame(&mut transitions, length) == new_level(), "{transition:?}");
    }
}

#[test]
fn skipping_cuts_to_the_new_screen() {
    for transition in every_transition() {
        let mut transitions = started(transition);
        transitions.skip();
        assert!(frame(&mut transitions, 50) == new_level(), "{transition:?}");
    }
}

#[test]
fn from_a_full_map_nothing_is_dropped_and_every_letter_can_be_drawn() {
    for transition in every_transition() {
        let mut transitions = started(transition);
        for age in (0..3600).step_by(40) {
            let scene = frame(&mut transitions, age);
            assert_eq!(scene.map.dropped(), 0, "{transition:?} at {age}");
            assert!(seen(&scene).all(|letter| can_draw(letter.glyph)), "{transition:?} at {age}");
        }
    }
}

#[test]
fn a_descent_starts_as_the_old_floor_and_lands_as_the_new() {
    for transition in descents() {
        let mut transitions = started(transition);
        let first = frame(&mut transitions, 0);
        let at_home =
            |letter: &&Letter| letter.offset == Offset::ZERO && letter.scale == Scale::ONE;
        let old = seen(&first).filter(at_home).filter(|letter| letter.glyph == 'o').count();
        assert_eq!(old, VIEWPORT.cells().count() - 1, "{transition:?}");
        assert!(seen(&first).all(|letter| letter.glyph != 'n'), "{transition:?}");

        let last = frame(&mut transitions, 1199);
        for letter in last.map.letters().iter().filter(|letter| letter.layer == Layer::Square) {
            let Offset { x, y } = letter.offset;
            let landed = x.abs().max(y.abs()) < 64 && letter.opacity > 224 && letter.glyph != 'o';
            assert!(landed, "{transition:?}: {letter:?}");
        }
    }
}

#[test]
fn a_new_floors_letters_set_out_as_the_old_ones() {
    for transition in descents() {
        let mut transitions = started(transition);
        let borrowed = (0..1200).step_by(20).any(|age| {
            let is_borrowed =
                |letter: &Letter| letter.layer == Layer::Square && !"n@".contains(letter.glyph);
            seen(&frame(&mut transitions, age)).any(is_borrowed)
        });
        assert!(borrowed, "{transition:?}");
    }
}

#[test]
fn no_two_floors_move_alike() {
    let movement = |transition| {
        let scene = frame(&mut started(transition), 500);
        let place = |letter: &Letter| (letter.column, letter.row, letter.offset, letter.scale);
        seen(&scene).map(place).collect()
    };
    let movements: Vec<Vec<_>> = descents().map(movement).collect();
    assert!((0..10).all(|floor| !movements[..floor].contains(&movements[floor])));
}

#[test]
fn under_reduced_motion_no_letter_leaves_its_place() {
    for calm in every_transition().filter_map(Transition::calmed) {
        let mut transitions = started(calm);
        let is_road = calm.road().is_some();
        let first = frame(&mut transitions, 0);
        for age in (0..1200).step_by(100) {
            let scene = frame(&mut transitions, age);
            let at_home = seen(&scene).all(|letter| letter.offset == Offset::ZERO);
            assert!(if is_road { scene == first } else { at_home }, "{calm:?} at {age}");
        }
    }
}

#[test]
fn the_still_road_lies_until_the_hero_has_gone() {
    let mut transitions = started(Transition::Calm(arrival(Place::RoadOfNoReturn)));
    assert!(frame(&mut transitions, 600_000) != new_level());
    transitions.apply(&mut Scene::default(), START + Millis(600_001));
    assert!(frame(&mut transitions, 600_002) == new_level());
}
