//! Frosted glass: a pale pane over all that is out of sight, and the shape that swims behind it.

use naqbu_render::{Rgb888, RgbColor};

use super::style::{PlaceLook, SquareColours};
use crate::canvas::{Canvas, Point, SquareInfo, SquareKind};
use crate::colours::{at_least, below_white, dim, lit, mix};
use crate::maths::{Angle, WHOLE, between, part, ramp};

/// The shape repeats over the floor at these distances, so that a close view always holds one.
const REPEAT: Point = Point::new(36 * WHOLE, 8 * WHOLE);
/// Milliseconds in which it swims from one to the next.
const CROSSING: u32 = 30_000;
/// Half its height at each rib, from the tail to the nose.
const OUTLINE: [i32; 16] =
    [0, 520, 340, 150, 90, 150, 230, 310, 380, 430, 450, 440, 390, 300, 170, 0];
const RIB: i32 = 3 * WHOLE / 2;
const EYE: Point = Point::new(13 * RIB, -WHOLE / 2);

fn pale(look: &PlaceLook) -> Rgb888 {
    mix(look.accent, Rgb888::WHITE, 70)
}

/// The unexplored dark, seen through the frost.
pub(super) fn over(look: &PlaceLook, haze: Rgb888) -> Rgb888 {
    lit(haze, pale(look), 80)
}

/// A remembered square, over which the frost is closing again.
pub(super) fn misted(look: &PlaceLook, colours: SquareColours, tile: SquareInfo) -> SquareColours {
    let is_wall = tile.ground == SquareKind::Wall;
    let paper = lit(colours.paper, pale(look), if is_wall { 84 } else { 24 });
    SquareColours {
        paper,
        ink: below_white(at_least(colours.ink, if is_wall { 196 } else { 150 })),
    }
}

/// A great fish. It only darkens the paper, which blurs it as the glass would.
pub(super) fn draw_shape(canvas: &mut Canvas, look: &PlaceLook) {
    let swum = (i32::from(canvas.beat(CROSSING).0) * REPEAT.x) >> 16;
    let stroke = canvas.beat(3400);
    for square in canvas.view.squares().squares() {
        let at = Point::from(square);
        let (lane, across) = (at.y.div_euclid(REPEAT.y), at.y.rem_euclid(REPEAT.y) - REPEAT.y / 2);
        let along = (at.x - swum + lane * REPEAT.x / 2).rem_euclid(REPEAT.x);
        let (rib, past) = ((along / RIB) as usize, along % RIB * WHOLE / RIB);
        let Some(&[behind, ahead]) = OUTLINE.get(rib..rib + 2) else { continue };
        let wag = (stroke + Angle::turns(along, 18 * RIB)).sin();
        let spine = part(wag, ramp(along, 12 * RIB, -6 * RIB));
        let half = between(behind, ahead, past);
        let cover = ramp(half - (across - spine).abs(), -100, 100).min(2 * half);
        let tile = canvas.tile(square);
        let darkness = part(cover, if tile.ground == SquareKind::Dark { 190 } else { 110 });
        canvas.repaper(square, |paper| dim(paper, WHOLE - darkness));
        let eye = at + EYE - Point::new(along, across);
        if eye.square() == square && !tile.in_sight {
            canvas.glow(eye, 2 * WHOLE, pale(look), 170);
        }
    }
}
