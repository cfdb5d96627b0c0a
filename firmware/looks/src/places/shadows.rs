//! Torchlight: a wide pool of warm light, and the shadows that fall across it away from the hero.

use heapless::Vec;
use naqbu_render::colour::multiply;
use naqbu_render::{Form, Layer, Letter, Rgb888, RgbColor, Scale};
use naqbu_rules::Pos;

use super::style::{PlaceLook, SquareColours};
use crate::canvas::{Canvas, Point, SquareInfo, SquareKind};
use crate::colours::{at_least, below_white, dim, lit, mix};
use crate::maths::{WHOLE, between, part, ramp};

/// The pool lies over the unexplored dark too, or a corridor's shadows would have nothing to fall on.
const POOL: i32 = 23 * WHOLE;
/// Walls further than this cast none: those in sight, and those only remembered.
const CASTING: i32 = 13 * WHOLE;
const CASTING_UNSEEN: i32 = 8 * WHOLE;
/// A shadow is costly, so only so many walls have one.
const MOST_WALLS: usize = 48;
/// With more than this the shadows merge, and are all shortened.
const FEW_WALLS: i32 = 24;
const THICKNESS: i32 = 216;

fn light_at(way: Point) -> i32 {
    ramp(way.span(), POOL, 4 * WHOLE)
}

fn shone(look: &PlaceLook, paper: Rgb888, light: i32, caught: i32) -> Rgb888 {
    let flame = mix(multiply(look.torch, look.torch), look.torch, light);
    lit(dim(paper, WHOLE - light * 7 / 8), flame, part(light, caught))
}

/// A known square, `way` from the hero.
pub(super) fn in_pool(
    look: &PlaceLook,
    colours: SquareColours,
    tile: SquareInfo,
    way: Point,
) -> SquareColours {
    let caught = match (tile.ground, tile.in_sight) {
        (SquareKind::Wall, true) => 96,
        (SquareKind::Wall, false) => 76,
        (_, true) => 170,
        (_, false) => 132,
    };
    let light = light_at(way);
    let ink = at_least(colours.ink, part(light, if tile.in_sight { 224 } else { 190 }));
    SquareColours { paper: shone(look, colours.paper, light, caught), ink: below_white(ink) }
}

pub(super) fn dark_in_pool(look: &PlaceLook, haze: Rgb888, way: Point) -> Rgb888 {
    shone(look, haze, light_at(way), 148)
}

/// The light is where the hero's letter is, so the shadows swing as it glides.
pub(super) fn cast(canvas: &mut Canvas, hero: Pos) {
    let place = |canvas: &Canvas, letter: &Letter| {
        Point::from(canvas.square_of(letter))
            + Point::new(letter.offset.x.into(), letter.offset.y.into())
    };
    let standing = canvas.backdrop().letter_count()..canvas.letters().len();
    let cell = canvas.view.cell(hero);
    let is_hero =
        |letter: &Letter| letter.layer == Layer::Square && (letter.column, letter.row) == cell;
    let letter = canvas.letters()[standing.clone()].iter().copied().find(is_hero);
    let torch = letter.map_or(hero.into(), |letter| place(canvas, &letter));

    let mut walls = Vec::<Pos, MOST_WALLS>::new();
    for (in_sight, reach) in [(true, CASTING), (false, CASTING_UNSEEN)] {
        for (square, _) in canvas.disc(hero.into(), reach) {
            let tile = canvas.tile(square);
            if tile.ground == SquareKind::Wall && tile.in_sight == in_sight {
                walls.push(square).ok();
            }
        }
    }
    let crowding = ramp(walls.len() as i32, FEW_WALLS, MOST_WALLS as i32);
    let length = between(WHOLE, 2 * WHOLE / 3, crowding);
    for square in walls {
        shadow(canvas, square.into(), torch, 176, length);
    }
    for index in standing {
        let letter = canvas.letters()[index];
        let stands = letter.layer == Layer::Square && !is_hero(&letter);
        if stands && canvas.tile(canvas.square_of(&letter)).in_sight {
            shadow(canvas, place(canvas, &letter), torch, 224, length);
        }
    }
}

/// `length` is in 256ths of the usual.
fn shadow(canvas: &mut Canvas, at: Point, torch: Point, opacity: i32, length: i32) {
    let way = at - torch;
    let usual = between(14 * WHOLE, 9 * WHOLE, ramp(way.span(), 2 * WHOLE, CASTING));
    let reach = way.resized(part(usual, length));
    // A letter is taller than it is wide, so from the side it stops more light.
    let broadside = ramp(way.x.abs(), way.span() * 3 / 4, way.span());
    let scale = Scale::uniform(between(THICKNESS, THICKNESS * 3 / 2, broadside) as u16);
    canvas.bloom(at, Form::Streak(reach.into()), scale, Rgb888::BLACK, opacity);
}
