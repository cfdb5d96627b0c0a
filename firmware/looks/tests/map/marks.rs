//! Marks cannot be taken for creatures or items, and do not hide a fight.

use std::collections::{HashMap, HashSet};

use naqbu_render::{Face, Layer, Letter, Scene, UNIT, Weight};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Command, Depth, Direction, ItemKind, MonsterKind};

use crate::{Viewing, home, on_layer, squares};

const MOMENTS: [u64; 5] = [60, 240, 420, 900, 2000];

fn shown_marks(scene: &Scene) -> impl Iterator<Item = &Letter> {
    on_layer(scene, Layer::Mark).filter(|mark| mark.opacity > 0)
}

/// Calls `check` on the close view of every scene at several moments, and of the bot's play.
fn in_every_look(check: impl Fn(&Viewing, &Scene)) {
    let check = |viewing: &mut Viewing| {
        for after in MOMENTS {
            let scene = viewing.paint_close(after);
            check(viewing, &scene);
        }
    };
    Viewing::all().for_each(|mut viewing| check(&mut viewing));
    Viewing::in_play(31, check);
}

fn reads_as_a_thing(glyph: char) -> bool {
    glyph.is_alphabetic()
        || "$<>'”".contains(glyph)
        || MonsterKind::all().any(|kind| kind.row().glyph == glyph)
        || ItemKind::all().any(|kind| kind.row().glyph == glyph)
}

#[test]
fn no_creature_wears_or_leaves_a_letter() {
    for kind in MonsterKind::all() {
        let mut viewing =
            Viewing::new(3, Stage::arena(1, Class::Warrior, Depth(3)).level(25).finish());
        viewing.game.stage().monster(kind, 13, 5);
        (0..6).for_each(|_| viewing.apply(Command::Wait, 100));
        for after in (4000..8000).step_by(800) {
            let scene = viewing.paint_after(after);
            let letter = shown_marks(&scene).find(|mark| reads_as_a_thing(mark.glyph));
            assert_eq!(letter, None, "{kind:?}");
        }
    }
}

#[test]
fn the_only_marks_that_are_letters_are_copies_of_creatures() {
    in_every_look(|viewing, scene| {
        let has_afterimages = viewing.game.depth().0 % 10 == 8;
        for mark in shown_marks(scene).filter(|mark| reads_as_a_thing(mark.glyph)) {
            // The slain swell and fade, for less than a second.
            let is_creature = MonsterKind::all().any(|kind| kind.row().glyph == mark.glyph);
            let is_remains = mark.weight == Weight::Bold;
            assert!(is_creature && (has_afterimages || is_remains), "{}: {mark:?}", viewing.name);
        }
    });
}

#[test]
fn beside_a_fighter_marks_are_small_and_few() {
    in_every_look(|viewing, scene| {
        let glyphs: HashSet<_> =
            viewing.game.creatures().iter().map(|it| it.kind.row().glyph).chain(['@']).collect();
        let fighters: Vec<_> =
            squares(scene).filter(|letter| glyphs.contains(&letter.glyph)).map(home).collect();
        let is_beside = |mark: &&Letter| {
            fighters
                .iter()
                .any(|it| it.0.abs_diff(mark.column) <= 1 && it.1.abs_diff(mark.row) <= 1)
        };
        // Of the marks from spells and creatures, these are the ones with any bulk.
        let is_bulky = |mark: &&Letter| "✿❀✳✶✸●☼◆■".contains(mark.glyph);
        let mut counts = HashMap::new();
        for mark in shown_marks(scene).filter(is_bulky).filter(is_beside) {
            assert!(
                mark.scale.x <= 3 * UNIT as u16 / 4 || scene.treatment.face == Face::Dos,
                "{}: {mark:?}",
                viewing.name
            );
            *counts.entry(home(mark)).or_insert(0) += 1;
        }
        assert!(counts.values().all(|&count| count == 1), "{}: {counts:?}", viewing.name);
    });
}

#[test]
fn the_numbers_of_neighbours_do_not_overlap() {
    let mut viewing = Viewing::new(3, Stage::arena(1, Class::Warrior, Depth(3)).level(25).finish());
    for (east, way) in [(0, Direction::South), (1, Direction::SouthEast)] {
        let foe = viewing.game.stage().monster(MonsterKind::Shrieker, east, 1).unwrap();
        viewing.game.stage().monster_health(foe, 9000, 9000);
        viewing.apply(Command::Step(way), 50);
    }
    let scene = viewing.paint_after(450);
    let digits: Vec<_> =
        shown_marks(&scene).filter(|mark| mark.glyph.is_ascii_digit()).map(home).collect();
    assert!(digits.len() >= 4, "{digits:?}");
    assert_eq!(digits.iter().collect::<HashSet<_>>().len(), digits.len());
}
