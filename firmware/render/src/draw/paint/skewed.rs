//! Leaning washes with hard sides. A pixel's coverage is how far it is inside the nearer side, which
//! changes evenly along a row and down a column.

use core::ops::Range;

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::band::rows_of;
use super::falloff::Profile;
use super::light::strengths;
use super::{Band, Coverage};
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::metrics::TILE;
use crate::draw::sprite::{Falloff, Sprite};
use crate::draw::vectors::{Levels, Vectors};

/// Distances are in 256ths of a pixel.
const PIXEL: i32 = 256;
/// Anything weaker is left out.
const FAINTEST: u8 = 4;
const STEPS: [i16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Its top is `lean` pixels right of its foot.
#[inline(always)]
pub fn leaning(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    down: Falloff,
    lean: i16,
    room: &mut Coverage,
) {
    let (rows, vectors) = (band.clip(sprite.rows()), band.vectors);
    let (height, first_row) = (i32::from(sprite.height), rows.start - sprite.y);
    let strengths =
        strengths(vectors, Profile::new(down, height), first_row, rows.len(), sprite.opacity);
    let (step, strengths) = (sprite.row_step(), &strengths.as_flattened()[..rows.len()]);
    if strengths[0].max(strengths[rows.len() - 1]) < FAINTEST && !matches!(down, Falloff::Bell) {
        return;
    }
    let items = rows.len().div_ceil(step as usize);
    let (offset, slope) = side(-i32::from(lean), first_row, height);
    let breadth = (i32::from(sprite.width) - i32::from(lean).abs()) * PIXEL;
    let columns = sprite.columns_in(rows.clone());
    let is_solid = matches!(down, Falloff::Flat) && sprite.opacity == u8::MAX;
    for x in columns.clone().step_by(LANES) {
        if !band.needs(x..x + TILE) {
            continue;
        }
        let inside = (x - sprite.x + 1) * PIXEL - offset;
        let sides = Sides { inside, breadth, per_lane: PIXEL, per_row: -slope * step };
        let shown = sides.cover(vectors, items, (columns.end - x) as usize, room);
        let coverage = &mut room[..shown.len().next_multiple_of(2)];
        if !is_solid {
            let strength = |item: usize| {
                lanes::spread(strengths[(item * step as usize).min(strengths.len() - 1)])
            };
            for (rows, item) in
                coverage.as_chunks_mut().0.iter_mut().zip((shown.start..).step_by(2))
            {
                let shares = vectors.join(strength(item), strength(item + 1));
                *rows = vectors.store(vectors.share(vectors.load(rows), shares));
            }
        }
        band.lay(x, rows_of(shown.clone(), &rows, sprite), sprite, &coverage[..shown.len()], None);
    }
}

/// The same on its side: its right end is `drop` pixels below its left.
#[inline(always)]
pub fn dropping(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    across: Falloff,
    drop: i16,
    room: &mut Coverage,
) {
    let (rows, vectors, width) = (band.clip(sprite.rows()), band.vectors, i32::from(sprite.width));
    let breadth = (i32::from(sprite.height) - i32::from(drop).abs()) * PIXEL;
    let items = rows.len().div_ceil(sprite.row_step() as usize);
    let (across, columns) = (Profile::new(across, width), sprite.columns_in(rows.clone()));
    for x in columns.clone().step_by(LANES) {
        let shares = lanes::dim(across.strip(vectors, x - sprite.x), sprite.opacity);
        if vectors.reduce_max_u8x16(vectors.load_one(&shares)) < FAINTEST
            || !band.needs(x..x + TILE)
        {
            continue;
        }
        let (offset, slope) = side(drop.into(), x - sprite.x, width);
        let inside = (rows.start - sprite.y + 1) * PIXEL - offset;
        let sides = Sides { inside, breadth, per_lane: -slope, per_row: PIXEL * sprite.row_step() };
        let shown = sides.cover(vectors, items, (columns.end - x) as usize, room);
        let is_solid = shares[0] == u8::MAX && shares[LANES - 1] == u8::MAX;
        let (coverage, shares) = (&room[..shown.len()], (!is_solid).then_some(&shares));
        band.lay(x, rows_of(shown, &rows, sprite), sprite, coverage, shares);
    }
}

/// For a side that moves so many pixels over a `length`: how far it is from its least at one
/// pixel of that, and how far it moves in each.
#[inline(always)]
fn side(moves: i32, pixel: i32, length: i32) -> (i32, i32) {
    let moved = i64::from(moves * PIXEL / 2) * i64::from(2 * pixel + 1) / i64::from(length);
    (moved as i32 - moves.min(0) * PIXEL, (2 * moves * PIXEL + length).div_euclid(2 * length))
}

/// Two parallel sides as they cross a strip.
struct Sides {
    /// How far the strip's first pixel reaches past the first side.
    inside: i32,
    breadth: i32,
    per_lane: i32,
    per_row: i32,
}

impl Sides {
    /// Which of so many `rows` have any coverage in so many `lanes`. Theirs is put in `room`.
    #[inline(always)]
    fn cover<V: Vectors>(
        &self,
        vectors: V,
        rows: usize,
        lanes: usize,
        room: &mut Coverage,
    ) -> Range<usize> {
        const STEEPEST: i32 = i16::MAX as i32 / TILE;
        let Self { inside, breadth, per_lane, per_row } = *self;
        let (per_lane, per_row) =
            (per_lane.clamp(-STEEPEST, STEEPEST), per_row.clamp(-STEEPEST, STEEPEST));
        let reach = (TILE - 1) * per_lane;
        let (least, most) = (-reach.max(0) - inside, breadth + PIXEL - reach.min(0) - inside);
        let (first, last) = match per_row {
            0 => (0, if least < 0 && most > 0 { i32::MAX } else { 0 }),
            1.. => (least / per_row, most / per_row + 1),
            _ => (most / per_row, least / per_row + 1),
        };
        let first = first.clamp(0, rows as i32);
        let shown = first as usize..last.clamp(first, rows as i32) as usize;

        // Less half a pixel, so that narrowing to a signed byte stops at none and at all.
        let near =
            |distance: i32| (distance - PIXEL / 2).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let (inside, along) =
            (inside + first * per_row, i16x16::from_slice(vectors, &STEPS) * per_lane as i16);
        let mut rise = i16x16::splat(vectors, near(inside)).saturating_add(along);
        let mut fall = i16x16::splat(vectors, near(breadth + PIXEL - inside)).saturating_sub(along);
        let (step, kept): (_, Lanes) =
            (i16x16::splat(vectors, per_row as i16), lanes::first(lanes));
        for pair in room.as_chunks_mut().0.iter_mut().take(shown.len().div_ceil(2)) {
            let upper = rise.min(fall);
            (rise, fall) = (rise.saturating_add(step), fall.saturating_sub(step));
            let levels: Levels<V> =
                vectors.saturating_narrow_i16x16(upper, rise.min(fall)).bitcast();
            (rise, fall) = (rise.saturating_add(step), fall.saturating_sub(step));
            *pair = vectors.store((levels ^ 128) & vectors.join(&kept, &kept));
        }
        shown
    }
}
