//! Leaning washes with hard sides. A pixel's coverage is how far it is inside the nearer side, which
//! changes evenly along a row and down a column.

use core::ops::Range;

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::Band;
use super::falloff::{Profile, Strengths};
use crate::draw::lanes::{LANES, PAIR};
use crate::draw::metrics::TILE;
use crate::draw::sprite::{Falloff, Sprite};
use crate::draw::vectors::{Levels, Vectors};

/// Distances are in 256ths of a pixel.
const PIXEL: i32 = 256;
/// Anything weaker is left out.
const FAINTEST: u8 = 4;

/// Its top is `lean` pixels right of its foot.
#[inline(always)]
pub fn leaning(band: &mut Band<impl Vectors>, sprite: &Sprite, down: Falloff, lean: i16) {
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    let height = i32::from(sprite.height);
    let strengths = Strengths::new(vectors, Profile::new(down, height), &groups, sprite);
    let strong = strengths.reaching(FAINTEST, 0..groups.count());
    if strong.is_empty() {
        return;
    }
    let (offset, slope) = side(-i32::from(lean), groups.top - sprite.y, height);
    let breadth = (i32::from(sprite.width) - i32::from(lean).abs()) * PIXEL;
    let sides = Sides::new(breadth, PIXEL, -slope * groups.step);
    let columns = sprite.columns_in(groups.rows.clone());
    for (x, own) in sprite.pairs_before(columns.end, columns) {
        if !band.needs_pair(x) {
            continue;
        }
        let inside = (x - sprite.x + 1) * PIXEL - offset;
        let (shown, mut crossing) = sides.cross(vectors, inside, strong.clone());
        let own = vectors.only(own);
        band.wide(x, &groups, shown).lay(
            sprite.ink,
            #[inline(always)]
            |group| crossing.next_row(vectors).min(vectors.spread(strengths.of(group))) & own,
        );
    }
}

/// The same on its side: its right end is `drop` pixels below its left.
#[inline(always)]
pub fn dropping(band: &mut Band<impl Vectors>, sprite: &Sprite, across: Falloff, drop: i16) {
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    let width = i32::from(sprite.width);
    let breadth = (i32::from(sprite.height) - i32::from(drop).abs()) * PIXEL;
    let (across, signed) = (Profile::new(across, width), sprite.columns_in(groups.rows.clone()));
    let least = u16::from(FAINTEST) * 255 / u16::from(sprite.opacity.max(FAINTEST));
    let strong = across.reaching(least as u8);
    let columns = signed.start.max(sprite.x + strong.start)..signed.end.min(sprite.x + strong.end);
    let sides = Sides::new(breadth, -side(drop.into(), 0, width).1, PIXEL * groups.step);
    for (x, own) in sprite.pairs_before(signed.end, columns) {
        if !band.needs_pair(x) {
            continue;
        }
        let strengths = across.faded(vectors, x - sprite.x, 1, sprite.opacity) & vectors.only(own);
        let inside = (groups.top - sprite.y + 1) * PIXEL - side(drop.into(), x - sprite.x, width).0;
        let (shown, mut crossing) = sides.cross(vectors, inside, 0..groups.count());
        band.wide(x, &groups, shown).lay(
            sprite.ink,
            #[inline(always)]
            |_| crossing.next_row(vectors).min(strengths),
        );
    }
}

/// For a side that moves so many pixels over a `length`: how far it is from its least at one
/// pixel of that, and how far it moves in each.
#[inline(always)]
fn side(moves: i32, pixel: i32, length: i32) -> (i32, i32) {
    let moved = i64::from(moves * PIXEL / 2) * i64::from(2 * pixel + 1) / i64::from(length);
    (moved as i32 - moves.min(0) * PIXEL, (2 * moves * PIXEL + length).div_euclid(2 * length))
}

/// Two parallel sides.
struct Sides {
    breadth: i32,
    per_lane: i32,
    per_row: i32,
}

impl Sides {
    #[inline(always)]
    fn new(breadth: i32, per_lane: i32, per_row: i32) -> Self {
        const STEEPEST: i32 = i16::MAX as i32 / TILE;
        let held = |slope: i32| slope.clamp(-STEEPEST, STEEPEST);
        Self { breadth, per_lane: held(per_lane), per_row: held(per_row) }
    }

    /// Which of some `rows` of a pair they cover any of, and how they cross the first of those.
    /// `inside` is how far the first pixel of row 0 reaches past the first side.
    #[inline(always)]
    fn cross<V: Vectors>(
        &self,
        vectors: V,
        inside: i32,
        rows: Range<usize>,
    ) -> (Range<usize>, Crossing<V>) {
        const STEPS: [i16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let Self { breadth, per_lane, per_row } = *self;
        let reach = (PAIR as i32 - 1) * per_lane;
        let (least, most) = (-reach.max(0) - inside, breadth + PIXEL - reach.min(0) - inside);
        let (first, last) = match per_row {
            0 => (0, if least < 0 && most > 0 { i32::MAX } else { 0 }),
            1.. => (least / per_row, most / per_row + 1),
            _ => (most / per_row, least / per_row + 1),
        };
        let first = first.max(rows.start as i32).min(rows.end as i32);
        let shown = first as usize..last.max(first).min(rows.end as i32) as usize;

        // Less half a pixel, so that narrowing to a signed byte stops at none and at all.
        let near =
            |distance: i32| (distance - PIXEL / 2).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let along = i16x16::from_slice(vectors, &STEPS) * per_lane as i16;
        let mut tiles = [[along; 2]; 2];
        for (tile, [rise, fall]) in tiles.iter_mut().enumerate() {
            let inside = inside + first * per_row + tile as i32 * TILE * per_lane;
            *rise = i16x16::splat(vectors, near(inside)).saturating_add(along);
            *fall = i16x16::splat(vectors, near(breadth + PIXEL - inside)).saturating_sub(along);
        }
        (shown, Crossing { tiles, step: i16x16::splat(vectors, per_row as i16) })
    }
}

/// For each tile of a pair, how far one row's pixels are inside either side.
struct Crossing<V: Vectors> {
    tiles: [[i16x16<V>; 2]; 2],
    step: i16x16<V>,
}

impl<V: Vectors> Crossing<V> {
    #[inline(always)]
    fn next_row(&mut self, vectors: V) -> Levels<V> {
        let [left, right] = self.tiles;
        for [rise, fall] in &mut self.tiles {
            (*rise, *fall) = (rise.saturating_add(self.step), fall.saturating_sub(self.step));
        }
        let levels = vectors.saturating_narrow_i16x16(left[0].min(left[1]), right[0].min(right[1]));
        levels.bitcast::<Levels<V>>() ^ 128
    }
}
