//! What sets the hero apart from a floor full of letters of the same size.

use naqbu_render::{Rgb888, RgbColor};
use naqbu_rules::{FLOOD_FLOOR, FloodView, Pos, Squares, WaterPhase};

use super::shapes::Brush;
use crate::canvas::{Mark, Point};
use crate::maths::{WHOLE, part};

/// A white box, unless a mark has outlined the square already, and a label until the first step.
pub(super) fn draw(brush: &mut Brush, flood: FloodView, hero: Pos) {
    if flood.is_marked(hero) {
        return;
    }
    let (offset, first) = (brush.offset_of(hero), brush.canvas.letters().len());
    brush.outline(Squares::of(hero), Rgb888::WHITE);
    brush.canvas.letters()[first..].iter_mut().for_each(|side| side.offset += offset);
    let water = flood.water();
    if hero == water.source && water.phase == WaterPhase::Calm {
        label(brush, flood, hero);
    }
}

/// The hero arrives beside the outer wall, which may be off the screen, so the label is moved in
/// from it. The top wall has text on it.
fn label(brush: &mut Brush, flood: FloodView, hero: Pos) {
    let inward = if flood.ground().contains(hero.offset(1, 0)) { 1 } else { -1 };
    let (south, glyph) = if hero.y - 2 > FLOOD_FLOOR.top { (-1, '▼') } else { (1, '▲') };
    let (arrow, word) = (hero.offset(0, south), hero.offset(2 * inward, 2 * south));
    let squares = (-2..=2).map(|east| word.offset(east, 0)).chain([arrow]);
    if squares.clone().any(|square| brush.is_occupied(square)) {
        return;
    }
    squares.for_each(|square| brush.clear(square));
    let bob = 24 - part(brush.canvas.beat(528).sin(), 24);
    let shift = Point::new(i32::from(inward) * WHOLE / 4, i32::from(south) * bob);
    brush.sign(Mark::new(Point::from(arrow) + shift, glyph, Rgb888::WHITE).sized(3 * WHOLE / 2));
    brush.text(word.into(), "YOU", Rgb888::WHITE, 3 * WHOLE / 2, WHOLE);
}
