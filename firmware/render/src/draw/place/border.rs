//! What surrounds and lights the terminal: the wings, the rim, the beam and the gleam.

use super::{Placer, pane, wash};
use crate::colour::{dim, mix};
use crate::draw::lanes::channels;
use crate::draw::map_grid::Bounds;
use crate::draw::sprite::Falloff::{Bell, Flat, Rise};
use crate::draw::sprite::SpriteShape;
use crate::{
    Beam, Gleam, Letter, Offset, Rgb888, RgbColor, Scale, Treatment, UNIT, WingText, Wings,
};

/// A wing narrower than this many cells stays black.
const NARROWEST_WING: i32 = 6;
/// The border of rosettes is this many cells wide.
const BORDER: i32 = 5;
const ROWS_PER_ROSETTE: usize = 3;

/// A border of glazed bricks and rosettes down the middle of each wing, fading towards its ends.
pub fn wings(placer: &mut Placer, wings: Wings, text: &WingText) {
    let metrics = placer.metrics;
    let width = metrics.left.min(4 * BORDER * metrics.cell_width);
    if width < NARROWEST_WING * metrics.cell_width || wings == Wings::default() {
        return;
    }
    let rows = i32::from(metrics.rows);
    let faded = |colour: Rgb888, row: i16| {
        let from_middle = (2 * i32::from(row) + 1 - rows).abs() * 255 / rows;
        dim(colour, (255 - from_middle * from_middle / 300) as u8)
    };
    let middles = [metrics.left - width / 2, metrics.right() + width / 2];
    for (middle, wing) in middles.into_iter().zip(text.areas()) {
        let is_bare = |row: &i16| text.get(wing.column, *row).is_none();
        for row in (0..metrics.rows).filter(is_bare) {
            brick_row(placer, middle, row, faded(wings.wash, row), faded(wings.ornament, row));
        }
        // A rosette overlaps the row below its own, so all the bricks come first.
        if wings.ornament != Rgb888::BLACK {
            let has_room = |row: &i16| (row - 1..=row + 1).all(|row| is_bare(&row));
            for row in (1..metrics.rows).step_by(ROWS_PER_ROSETTE).filter(has_room) {
                rosette(placer, middle, row, faded(wings.ornament, row));
            }
        }
    }
}

/// One row of bricks between two rules. Its joint is to one side, then to the other.
fn brick_row(placer: &mut Placer, middle: i32, row: i16, glaze: Rgb888, rule: Rgb888) {
    let metrics = placer.metrics;
    let (width, line) = (BORDER * metrics.cell_width, (metrics.cell_width / 8).max(1));
    let (left, top, height) = (middle - width / 2, metrics.y(row), metrics.cell_height);
    let joint = width * (1 + i32::from(row % 2)) / 3;
    let (first, second) =
        if row % 4 < 2 { (glaze, dim(glaze, 200)) } else { (dim(glaze, 220), glaze) };
    let blocks = [
        ([left, top, joint - line, height - line], first),
        ([left + joint, top, width - joint, height - line], second),
        ([left - 2 * line, top, line, height], rule),
        ([left + width + line, top, line, height], rule),
    ];
    for (bounds, colour) in blocks {
        placer.wash(bounds, [Flat; 2], colour, u8::MAX);
    }
}

fn rosette(placer: &mut Placer, middle: i32, row: i16, ink: Rgb888) {
    let (metrics, unit) = (placer.metrics, i32::from(UNIT));
    let across = (middle - metrics.left) * unit / metrics.cell_width - unit / 2;
    let letter = Letter::new(across.div_euclid(unit) as i16, row, '✸', ink);
    let (offset, scale) =
        (Offset::new(across.rem_euclid(unit), 0), Scale::uniform(3 * UNIT as u16));
    placer.any_letter(&Letter { offset, scale, ..letter });
}

pub fn lights(placer: &mut Placer, treatment: &Treatment, has_pane: bool) {
    if let Some(colour) = treatment.rim.filter(|_| !has_pane) {
        rim(placer, colour);
    }
    if let Some(streak) = treatment.gleam {
        gleam(placer, streak);
    }
}

/// A bright line around the terminal, glowing inwards.
fn rim(placer: &mut Placer, colour: Rgb888) {
    let metrics = placer.metrics;
    let (left, top, right, bottom) = (metrics.left, metrics.top, metrics.right(), metrics.bottom());
    let terminal = Bounds { left, top, right, bottom };
    pane::glow_inwards(placer, terminal, metrics.cell_width * 3 / 4, colour, 60);
    pane::outline(placer, terminal, (metrics.cell_width / 6).max(1), colour);
}

pub fn beam(placer: &mut Placer, Beam { area, depth, colour }: Beam) {
    let metrics = placer.grid;
    let (left, top) = (metrics.x(area.column), metrics.y(area.row));
    let width = metrics.x(area.right()) - left;
    let y = top + metrics.down(depth.into());
    let core = mix(colour, Rgb888::WHITE, 160);
    let parts =
        [(metrics.cell_height * 2, Rise, colour, 110), (metrics.scanline(), Flat, core, 255)];
    for (height, profile, ink, opacity) in parts {
        let (start, end) = ((y - height).max(top), y.min(metrics.y(area.bottom())));
        placer.wash([left, start, width, end - start], [Flat, profile], ink, opacity);
    }
}

/// A broad streak and a thin one behind it, in a piece for each row so that little is repainted.
fn gleam(placer: &mut Placer, Gleam { progress, colour }: Gleam) {
    let metrics = placer.metrics;
    let strength = channels(colour).into_iter().max().unwrap_or(0).max(1);
    let [red, green, blue] =
        channels(colour).map(|level| (u32::from(level) * 255 / u32::from(strength)) as u8);
    let (cell, rows) = (metrics.cell_width, i32::from(metrics.rows));
    let lean = cell * 3 / 4;
    let (broad, thin) = (12 * cell, 3 * cell);
    let journey = metrics.right() - metrics.left + broad + thin + rows * lean;
    let travelled = (i64::from(journey) * i64::from(progress) / i64::from(u16::MAX)) as i32;
    let shape = SpriteShape::Wash { across: Bell, down: Flat, lean: lean as i16 };
    for row in 0..metrics.rows {
        let front = metrics.left + travelled - i32::from(row + 1) * lean;
        for (start, width) in [(front - broad, broad), (front - broad - thin, thin)] {
            // The gleam stops at the terminal's edges.
            let inside =
                (start + width / 2 - metrics.left).min(metrics.right() - start - width / 2);
            let opacity = i32::from(strength) * inside.clamp(0, broad / 2) / (broad / 2);
            let bounds = [start, metrics.y(row), width + lean, metrics.cell_height];
            placer.sprites.push(wash(bounds, shape, Rgb888::new(red, green, blue), opacity as u8));
        }
    }
}
