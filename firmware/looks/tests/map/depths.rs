//! Afterimages, lensing, the dream and swells.

use std::collections::HashMap;

use naqbu_looks::{Frame, Showcase, Style};
use naqbu_render::{Form, Layer, Letter, Scene, UNIT, Weight};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Command, Depth, Direction, Game, MonsterKind, Sight, Spell, Start};

use crate::{Viewing, home, on_layer, squares, walls};

fn hall(depth: u32) -> Viewing {
    Viewing::new(depth, Stage::arena(1, Class::Warrior, Depth(depth)).level(25).finish())
}

fn huge_letter(scene: &Scene) -> Option<Letter> {
    let is_huge = |letter: &&Letter| letter.form == Form::Glyph && letter.scale.y >= 12 * 256;
    on_layer(scene, Layer::Behind).find(is_huge).copied()
}

fn rings(scene: &Scene) -> Vec<Letter> {
    on_layer(scene, Layer::Behind).filter(|letter| letter.form == Form::Ring).copied().collect()
}

#[test]
fn the_heros_trail_fades_along_its_length_and_outlasts_a_pause() {
    let mut viewing = hall(8);
    let start = viewing.game.pos();
    (0..12).for_each(|_| viewing.apply(Command::Step(Direction::East), 100));
    for after in [200, 12_000] {
        let scene = viewing.paint_after(after);
        let copies = (0..12).map(|east| {
            let cell = viewing.cell(start.offset(east, 0));
            let is_copy = |letter: &&Letter| letter.glyph == '@' && letter.offset.x == 0;
            *on_layer(&scene, Layer::Mark).filter(is_copy).find(|it| home(it) == cell).unwrap()
        });
        let copies: Vec<_> = copies.collect();
        assert!(copies.is_sorted_by_key(|copy| copy.opacity));
        let (oldest, newest) = (copies[0].opacity, copies[11].opacity);
        assert!(oldest >= 60 && newest >= oldest + 48 && newest < 200, "{oldest} to {newest}");
        assert!(copies.iter().all(|copy| copy.weight != Weight::Bold));
    }
}

#[test]
fn a_creatures_copies_last_for_seconds_and_then_go() {
    let mut viewing = hall(8);
    viewing.game.stage().monster(MonsterKind::Asakku, 12, 0);
    (0..5).for_each(|_| viewing.apply(Command::Wait, 100));
    let mut copies = |after| {
        on_layer(&viewing.paint_after(after), Layer::Mark).filter(|it| it.glyph == 'X').count()
    };
    assert!(copies(4000) >= 4);
    assert_eq!(copies(10_000), 0);
}

#[test]
fn until_enki_is_seen_his_letter_and_ring_keep_to_the_middle_of_the_screen() {
    for seed in 0..4 {
        let start = Start { floor: Some(Depth::BOTTOM), ..Start::new(seed, Class::Warrior) };
        let mut viewing = Viewing::new(seed, Game::new(start));
        assert!(viewing.game.creatures().iter().all(|it| it.kind != MonsterKind::Enki));
        for scene in [viewing.paint_after(2000), viewing.paint_close(2000)] {
            let huge = huge_letter(&scene).unwrap();
            assert_eq!(huge.glyph, 'E');
            let place = |letter: &Letter| (home(letter), letter.offset);
            assert!(rings(&scene).iter().any(|ring| place(ring) == place(&huge)));
            let viewport = if scene.projection.is_magnified() {
                Frame::CLOSE_VIEWPORT
            } else {
                Frame::VIEWPORT
            };
            let ((column, row), middle) =
                (scene.projection.cell_of(huge.column, huge.row), viewport.centre());
            assert!(column.abs_diff(middle.0) <= 2 && row.abs_diff(middle.1) <= 2, "{huge:?}");
        }
    }
}

#[test]
fn lit_walls_lean_toward_enki_from_both_sides() {
    let mut viewing = Viewing::of(Showcase::Floor(Depth::BOTTOM));
    let enki = viewing.game.foes().into_iter().find(|foe| foe.kind == MonsterKind::Enki).unwrap();
    let (scene, (column, _)) = (viewing.paint_after(2000), viewing.cell(enki.pos));
    let mut sides = [0, 0];
    for (square, cell) in viewing.shown() {
        let east = cell.0 - column;
        let is_near = (3..10).contains(&east.abs()) && viewing.game.sight(square) == Sight::InView;
        if let Some(wall) = walls(&scene).find(|wall| is_near && home(wall) == cell) {
            assert!(wall.shear * -east.signum() >= UNIT / 4, "{wall:?}");
            sides[usize::from(east > 0)] += 1;
        }
    }
    assert!(sides.iter().all(|&count| count > 2), "{sides:?}");
}

#[test]
fn the_ring_is_centred_on_all_of_enkis_shapes_alike() {
    let mut viewing = hall(10);
    let enki = viewing.game.stage().monster(MonsterKind::Enki, 6, 0).unwrap();
    viewing.game.stage().force_spell(enki, Spell::Images);
    viewing.looks.observe(&viewing.game, viewing.now);
    let scene = viewing.paint_after(4000);
    let shapes: Vec<_> = squares(&scene).filter(|letter| letter.glyph == 'E').map(home).collect();
    assert!(shapes.len() > 1 && !rings(&scene).is_empty());
    let mean = |axis: fn(&(i16, i16)) -> i16| {
        shapes.iter().map(|shape| i32::from(axis(shape)) * 256).sum::<i32>() / shapes.len() as i32
    };
    for ring in rings(&scene).iter().filter(|ring| ring.scale.x > 8 * 256) {
        let x = i32::from(ring.column) * 256 + i32::from(ring.offset.x);
        let y = i32::from(ring.row) * 256 + i32::from(ring.offset.y);
        assert!(x.abs_diff(mean(|it| it.0)) <= 1 && y.abs_diff(mean(|it| it.1)) <= 1, "{ring:?}");
    }
}

#[test]
fn in_the_dream_walls_out_of_the_light_fall_away_unless_motion_is_reduced() {
    for depth in [3, 7, 10] {
        let mut viewing = Viewing::emptied(Depth(depth));
        let sight: HashMap<_, _> =
            viewing.shown().map(|(square, cell)| (cell, viewing.game.sight(square))).collect();
        let scene = viewing.paint_after(0);
        let (lit, unlit): (Vec<&Letter>, Vec<_>) =
            walls(&scene).partition(|wall| sight[&home(wall)] == Sight::InView);
        assert!(lit.iter().all(|wall| wall.opacity == u8::MAX && wall.offset.y.abs() < UNIT));
        let falling = unlit.iter().filter(|wall| wall.offset.y > UNIT && wall.opacity > 60);
        assert!(falling.count() > 10, "floor {depth}");
        assert!(unlit.iter().filter(|wall| wall.opacity == 0).count() > 10, "floor {depth}");
        let mut floors = squares(&scene).filter(|letter| letter.glyph == '.');
        assert!(floors.all(|floor| floor.opacity > 0 && floor.offset.y.abs() < UNIT / 2));

        let style = Style { reduced_motion: true, clean_display: false };
        let calm = viewing.paint(&Frame { style, ..viewing.frame(0) });
        assert!(walls(&calm).all(|wall| wall.opacity > 128 && wall.offset.y.abs() < UNIT));
    }
}

#[test]
fn a_swell_swings_the_tops_of_the_walls_to_one_side_and_then_the_other() {
    let mut viewing = Viewing::emptied(Depth(8));
    let [still, first, second] = [13_000, 15_500, 18_500].map(|after| {
        let scene = viewing.paint_close(after);
        let tops = on_layer(&scene, Layer::Behind).filter(|letter| letter.glyph == '#');
        let leans: Vec<_> = tops.map(|top| i32::from(top.offset.x)).collect();
        leans.iter().sum::<i32>().checked_div(leans.len() as i32)
    });
    assert_eq!(still, None);
    assert!(first.unwrap() > 128 && second.unwrap() < -128, "{first:?}, {second:?}");
}
