//! What makes each era, on its own floor and in the Deep.

use naqbu_looks::{Frame, Showcase};
use naqbu_records::Zoom;
use naqbu_render::{Form, Layer, Letter, Rgb888, RgbColor, Scene, Weight};
use naqbu_rules::stage::Stage;
use naqbu_rules::{
    Class, Command, Depth, Direction, Game, ItemKind, MonsterKind, Place, Pos, Sight, Site, Start,
};

use crate::{Viewing, home, on_layer, squares, walls};

const SETTLED: u64 = 4000;

/// The era's own floor, and the first ordinary floor of the Deep that is drawn in it.
fn floors_in(era: Place) -> impl Iterator<Item = Depth> {
    let find = |floors: std::ops::Range<u32>| {
        let is_in_era = |site: Site| site.era() == era && site.wonder.is_none();
        floors.map(Depth).find(|&depth| is_in_era(Site::at(depth))).unwrap()
    };
    [find(1..11), find(11..101)].into_iter()
}

/// A hall with an item and a monster near the hero.
fn furnished(depth: Depth) -> Viewing {
    let mut game = Stage::arena(1, Class::Warrior, depth).level(25).finish();
    game.stage().item(ItemKind::Dagger, -3, -2).monster(MonsterKind::Shrieker, 4, 2);
    let mut viewing = Viewing::new(depth, game);
    viewing.apply(Command::Wait, 10);
    viewing
}

fn luma(colour: Rgb888) -> u32 {
    (54 * u32::from(colour.r()) + 183 * u32::from(colour.g()) + 19 * u32::from(colour.b())) / 256
}

fn behind(scene: &Scene, cell: (i16, i16)) -> impl Iterator<Item = &Letter> {
    on_layer(scene, Layer::Behind).filter(move |letter| home(letter) == cell)
}

fn things(scene: &Scene) -> impl Iterator<Item = &Letter> {
    squares(scene).filter(|letter| !".#<>'".contains(letter.glyph))
}

fn unexplored_lumas(viewing: &Viewing, scene: &Scene) -> Vec<u32> {
    let dark = viewing.shown().filter(|&(square, _)| viewing.game.sight(square) == Sight::Unknown);
    dark.map(|(_, (column, row))| luma(scene.map.paper(column, row).colour)).collect()
}

#[test]
fn a_tube_has_strong_lines_light_for_them_to_show_on_and_glowing_walls() {
    for depth in floors_in(Place::ReedMarsh) {
        let mut viewing = Viewing::emptied(depth);
        let scene = viewing.paint_after(SETTLED);
        assert!(scene.treatment.scanlines >= 100);
        assert!(unexplored_lumas(&viewing, &scene).iter().all(|&luma| luma >= 12), "{depth}");
        let glows = |wall: &&Letter| behind(&scene, home(wall)).any(|it| it.form == Form::Glow);
        assert!(walls(&scene).filter(glows).count() >= 6, "{depth}");
    }
}

#[test]
fn in_early_3d_every_wall_keeps_its_letter_on_a_block() {
    for depth in floors_in(Place::SevenGates) {
        let scene = Viewing::emptied(depth).paint_after(SETTLED);
        assert!(walls(&scene).count() > 20);
        for wall in walls(&scene) {
            let block =
                behind(&scene, home(wall)).find(|letter| matches!(letter.form, Form::Block { .. }));
            assert_eq!(block.map(|block| block.offset), Some(wall.offset), "{depth}");
        }
    }
}

#[test]
fn in_hd_the_hero_creatures_and_items_float_well_above_their_shadows() {
    for depth in floors_in(Place::RoadOfNoReturn) {
        let scene = furnished(depth).paint_after(SETTLED);
        assert!(things(&scene).count() >= 3);
        for thing in things(&scene) {
            let is_below =
                |it: &Letter| it.ink == Rgb888::BLACK && it.offset.y > thing.offset.y + 140;
            assert!(thing.offset.y < 0 && behind(&scene, home(thing)).any(is_below), "{thing:?}");
        }
    }
}

#[test]
fn behind_frosted_glass_a_large_shape_is_always_in_the_close_view_and_moves() {
    for depth in floors_in(Place::RiverHubur) {
        let mut viewing = Viewing::emptied(depth);
        let mut lumas = |after| {
            let (zoom, viewport) = (Zoom::Close, Frame::CLOSE_VIEWPORT);
            let frame = Frame { zoom, viewport, ..viewing.frame(after) };
            viewing.looks.fit(&viewing.game, &frame, Frame::VIEWPORT);
            let scene = viewing.paint(&frame);
            assert!(scene.treatment.rim.is_some());
            let cells = viewing.looks.placement(&frame).painted().cells();
            cells.map(|(x, y)| luma(scene.map.paper(x, y).colour)).collect::<Vec<_>>()
        };
        for after in (SETTLED..40_000).step_by(3000) {
            let (now, later) = (lumas(after), lumas(after + 12_000));
            let uncovered = now.iter().zip(&later).filter(|&(&now, &later)| later > 2 * now);
            assert!(uncovered.count() >= 12, "{depth} at {after}");
        }
    }
}

#[test]
fn by_torchlight_long_shadows_point_away_from_the_hero_and_swing_with_a_step() {
    let reach = |letter: &Letter| match letter.form {
        Form::Streak(reach) => Some((i32::from(reach.x), i32::from(reach.y))),
        _ => None,
    };
    for depth in floors_in(Place::PathOfTheSun) {
        let scene = Viewing::emptied(depth).paint_after(SETTLED);
        let casts = |wall: &&Letter| behind(&scene, home(wall)).find_map(reach).is_some();
        assert!(walls(&scene).filter(casts).count() >= 6, "{depth}");

        let mut viewing = furnished(depth);
        let [before, after] = [Command::Wait, Command::Step(Direction::East)].map(|command| {
            viewing.apply(command, SETTLED);
            let (scene, hero) = (viewing.paint_after(SETTLED), viewing.cell(viewing.game.pos()));
            let others = things(&scene).filter(|thing| home(thing) != hero);
            let shadows = others.map(|thing| {
                let (x, y) = behind(&scene, home(thing)).find_map(reach).unwrap();
                let (east, south) =
                    (i32::from(thing.column - hero.0), i32::from(thing.row - hero.1));
                assert_eq!((x.signum(), y.signum()), (east.signum(), south.signum()));
                assert!(x.abs() + 2 * y.abs() > 8 * 256);
                (x, y)
            });
            shadows.collect::<Vec<_>>()
        });
        assert!(before.len() >= 2 && before.iter().zip(&after).all(|(one, other)| one != other));
    }
}

fn is_noisy(scene: &Scene, cell: (i16, i16)) -> bool {
    behind(scene, cell).any(|letter| matches!(letter.form, Form::Noise { .. }))
}

#[test]
fn noise_lies_on_the_edge_of_the_known_and_never_on_a_settled_square() {
    for depth in floors_in(Place::GardenOfJewels) {
        let mut viewing = Viewing::emptied(depth);
        let scene = viewing.paint_after(SETTLED);
        let is_known = |square: Pos| viewing.game.sight(square) != Sight::Unknown;
        for (square, cell) in viewing.shown() {
            if is_known(square) || square.neighbours().any(is_known) {
                assert_eq!(is_noisy(&scene, cell), !is_known(square), "{depth}: {square:?}");
            }
        }
    }
}

#[test]
fn new_squares_resolve_out_of_noise() {
    let start = Start { floor: Some(Depth(7)), ..Start::new(3, Class::Warrior) };
    let mut viewing = Viewing::new(7, Game::new(start));
    viewing.game.stage().remember_within(30);
    viewing.apply(Command::Wait, 10);
    let [early, late] = [200, 1500].map(|after| {
        let scene = viewing.paint_after(after);
        walls(&scene).filter(|wall| wall.opacity < 128 && is_noisy(&scene, home(wall))).count()
    });
    assert!(early > 50 && late == 0, "{early}, {late}");
}

#[test]
fn denoised_letters_are_large_and_bold_near_the_hero_and_small_and_thin_far_off() {
    let mut viewing = Viewing::of(Showcase::Floor(Depth(7)));
    let (scene, hero) = (viewing.paint_after(SETTLED), viewing.cell(viewing.game.pos()));
    for dot in squares(&scene).filter(|letter| letter.glyph == '.') {
        match (dot.column - hero.0).abs().max((dot.row - hero.1).abs()) {
            ..=1 => assert!(dot.weight == Weight::Bold && dot.scale.x > 384, "{dot:?}"),
            10.. => assert!(dot.weight == Weight::Thin && dot.scale.x < 256, "{dot:?}"),
            _ => {}
        }
    }
}
