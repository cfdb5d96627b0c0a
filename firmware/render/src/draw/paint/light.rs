//! Soft shapes, which are worked out as they are drawn and need no mask.

use super::band::rows_of;
use super::falloff::Profile;
use super::{Band, Coverage};
use crate::draw::lanes::{self, LANES, Lanes, PAIR};
use crate::draw::metrics::TILE;
use crate::draw::sprite::{Falloff, Sprite};
use crate::draw::strip;
use crate::draw::vectors::Vectors;
use crate::output::MAX_CELL;

/// A wash's rim is left out where it would cover under two parts in 256.
const FAINTEST: u16 = 2 * 256;

/// Fewer rows of coverage than this gain nothing by sharing one strength.
const FEWEST_ALIKE: usize = 8;

/// A level for each row of a band.
pub type Strengths = [Lanes; (MAX_CELL.height as usize).div_ceil(LANES)];

#[inline(always)]
pub fn wash(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    [across, down]: [Falloff; 2],
    lean: i16,
    room: &mut Coverage,
) {
    let (lean, height) = (i32::from(lean), i32::from(sprite.height));
    let across = Profile::new(across, i32::from(sprite.width) - lean.abs());
    let (rows, vectors) = (band.clip(sprite.rows()), band.vectors);
    let (first_row, down) = (rows.start - sprite.y, Profile::new(down, height));
    let mut strengths = strengths(vectors, down, first_row, rows.len(), sprite.opacity);
    let strengths = &mut strengths.as_flattened_mut()[..rows.len()];
    let strongest = strengths.iter().copied().fold(0, u8::max);
    // From here on there is a strength for each row of coverage, which may be for two of pixels.
    let step = sprite.row_step() as usize;
    let items = rows.len().div_ceil(step);
    (1..items * (step - 1)).for_each(|item| strengths[item] = strengths[2 * item]);
    let (strengths, alike) =
        (&strengths[..items], (down.pixels_alike(sprite.opacity) / step).min(items));
    let is_gentle = lean == 0 && alike >= FEWEST_ALIKE;
    if !is_gentle {
        room.iter_mut().zip(strengths).for_each(|(row, &strength)| *row = [strength; LANES]);
    }
    // A leaning wash is drawn as steps, each a few upright rows.
    let items_per_step = band.metrics.lean_step() / step;
    let left_at = |y: i32| sprite.x + lean.max(0) - lean * (y - sprite.y) / height;
    let (first, last) = (left_at(rows.start), left_at(rows.end - 1));
    let is_all_needed = band.needs_all(sprite);
    for start in (0..across.length).step_by(LANES) {
        if !is_all_needed && !band.needs(first.min(last) + start..first.max(last) + start + TILE) {
            continue;
        }
        let shape = across.strip(vectors, start);
        let peak = u16::from(vectors.reduce_max_u8x16(vectors.load_one(&shape)));
        if peak * u16::from(strongest) < FAINTEST {
            continue;
        }
        let least = FAINTEST.div_ceil(peak) as u8;
        let Some(top) = strengths.iter().position(|&strength| strength >= least) else { continue };
        let foot = strengths.iter().rposition(|&strength| strength >= least).unwrap_or(top);
        if is_gentle {
            // The groups are the same in every strip, so that no seam shows.
            for group in (top - top % alike..=foot).step_by(alike) {
                let end = (group + alike).min(strengths.len());
                let amounts = lanes::dim(shape, strengths[(group + end) / 2]);
                let rows = rows_of(group..end.min(foot + 1), &rows, sprite);
                band.tint(first + start, rows, sprite, amounts);
            }
            continue;
        }
        let mut item = top;
        while item <= foot {
            let end = if lean == 0 { foot + 1 } else { (item + items_per_step).min(foot + 1) };
            let rows = rows_of(item..end, &rows, sprite);
            let x = start + if lean == 0 { first } else { left_at(rows.start) };
            if lean == 0 || is_all_needed || band.needs(x..x + TILE) {
                band.lay(x, rows, sprite, &room[item..end], Some(&shape));
            }
            item = end;
        }
    }
}

/// So many `rows` of a profile from `first` on.
#[inline(always)]
pub fn strengths(
    vectors: impl Vectors,
    down: Profile,
    first: i32,
    rows: usize,
    opacity: u8,
) -> Strengths {
    let mut strengths: Strengths = [[0; _]; _];
    for (levels, row) in strengths.iter_mut().zip((0..rows).step_by(LANES)) {
        *levels = lanes::dim(down.strip(vectors, first + row as i32), opacity);
    }
    strengths
}

/// It is drawn as steps, each half a strip wide.
#[inline(always)]
pub fn slant(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    [across, down]: [Falloff; 2],
    drop: i16,
    room: &mut Coverage,
) {
    let (drop, width, vectors) = (i32::from(drop), i32::from(sprite.width), band.vectors);
    let across = Profile::new(across, width);
    let down = Profile::new(down, i32::from(sprite.height) - drop.abs());
    let top_at = |pixel: i32| sprite.y + (-drop).max(0) + drop * pixel.min(width) / width;
    for start in (0..width).step_by(LANES) {
        let (left, right) = (top_at(start + TILE / 4), top_at(start + TILE * 3 / 4));
        let (x, rows) =
            (sprite.x + start, band.clip(left.min(right)..left.max(right) + down.length));
        if rows.is_empty() || !band.needs(x..x + TILE) {
            continue;
        }
        let lefts = strengths(vectors, down, rows.start - left, rows.len(), sprite.opacity);
        let rights = strengths(vectors, down, rows.start - right, rows.len(), sprite.opacity);
        let step = sprite.row_step() as usize;
        let coverage = &mut room[..rows.len().div_ceil(step)];
        let levels = lefts.as_flattened().iter().zip(rights.as_flattened()).step_by(step);
        for (row, (&left, &right)) in coverage.iter_mut().zip(levels) {
            *row = bytemuck::cast([[left; LANES / 2], [right; LANES / 2]]);
        }
        band.lay(x, rows, sprite, coverage, Some(&across.strip(vectors, start)));
    }
}

/// A flat and upright wash.
#[inline(always)]
pub fn block(band: &mut Band<impl Vectors>, sprite: &Sprite) {
    let (rows, [red, green, blue]) = (band.clip(sprite.rows()), sprite.ink);
    let (ink, vectors) = ([[red; LANES], [green; LANES], [blue; LANES]], band.vectors);
    let is_all_needed = band.needs_all(sprite);
    if sprite.opacity == u8::MAX && usize::from(sprite.width) >= PAIR {
        // The last pair overlaps the one before it.
        let (colours, last) =
            (strip::colours(vectors, sprite.ink), usize::from(sprite.width) - PAIR);
        for start in (0..usize::from(sprite.width)).step_by(PAIR) {
            let x = sprite.x + start.min(last) as i32;
            if is_all_needed || band.needs(x..x + 2 * TILE) {
                band.column(x).fill(vectors, band.rows_from(rows.start, rows.len()), colours);
            }
        }
        return;
    }
    for start in (0..usize::from(sprite.width)).step_by(LANES) {
        let x = sprite.x + start as i32;
        if is_all_needed || band.needs(x..x + TILE) {
            let mask = lanes::first(usize::from(sprite.width) - start);
            match sprite.opacity {
                u8::MAX => {
                    band.column(x).cover(vectors, band.rows_from(rows.start, rows.len()), ink, mask)
                }
                opacity => {
                    band.tint(x, rows.clone(), sprite, lanes::each(|lane| mask[lane] & opacity))
                }
            }
        }
    }
}
