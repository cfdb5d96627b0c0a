//! Soft shapes, which are worked out as they are drawn and need no mask.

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

/// Fewer rows than this gain nothing by sharing one strength.
const FEWEST_ALIKE: usize = 6;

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
    let strengths = strengths(vectors, down, first_row, rows.len(), sprite.opacity);
    let strengths = &strengths.as_flattened()[..rows.len()];
    let strongest = strengths.iter().copied().fold(0, u8::max);
    let alike = down.pixels_alike(sprite.opacity).min(rows.len().next_multiple_of(2));
    let is_gentle = lean == 0 && alike >= FEWEST_ALIKE;
    if !is_gentle {
        room.iter_mut().zip(strengths).for_each(|(row, &strength)| *row = [strength; LANES]);
    }
    // A leaning wash is drawn as steps, each a few upright rows.
    let rows_per_step = if lean == 0 { rows.len() } else { band.metrics.lean_step() };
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
            let (column, ink) = (band.column(first + start), strip::colours(vectors, sprite.ink));
            let shape = vectors.join(&shape, &shape);
            // The groups are the same in every strip, so that no seam shows.
            let top = top - top % alike;
            let groups = band.rows_from(rows.start + top as i32, foot + 1 - top).chunks_mut(alike);
            for (rows, strengths) in groups.zip(strengths[top..].chunks(alike)) {
                let strength = lanes::spread(strengths[strengths.len() / 2]);
                column.tint(
                    vectors,
                    rows,
                    &ink,
                    vectors.share(shape, vectors.join(strength, strength)),
                );
            }
            continue;
        }
        if lean == 0 && sprite.ink == [0; 3] {
            let (column, y) = (band.column(first + start), rows.start + top as i32);
            column.darken(vectors, band.rows_from(y, foot + 1 - top), &room[top..], shape);
            continue;
        }
        let (mut y, mut shown) = (rows.start + top as i32, &room[top..=foot]);
        while !shown.is_empty() {
            let (step, rest) = shown.split_at(rows_per_step.min(shown.len()));
            let x = start + if lean == 0 { first } else { left_at(y) };
            if lean == 0 || is_all_needed || band.needs(x..x + TILE) {
                band.lay((x, y), sprite.ink, step, Some(&shape));
            }
            (y, shown) = (y + step.len() as i32, rest);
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
        let coverage = &mut room[..rows.len()];
        for (row, (&left, &right)) in
            coverage.iter_mut().zip(lefts.as_flattened().iter().zip(rights.as_flattened()))
        {
            *row = bytemuck::cast([[left; LANES / 2], [right; LANES / 2]]);
        }
        band.lay((x, rows.start), sprite.ink, coverage, Some(&across.strip(vectors, start)));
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
            let (column, rows) = (band.column(x), band.rows_from(rows.start, rows.len()));
            match sprite.opacity {
                u8::MAX => column.cover(vectors, rows, ink, mask),
                opacity => {
                    let amounts = vectors.join(&mask, &mask) & opacity;
                    column.tint(vectors, rows, &strip::colours(vectors, sprite.ink), amounts);
                }
            }
        }
    }
}
