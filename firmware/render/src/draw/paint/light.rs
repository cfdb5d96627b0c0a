//! Soft shapes, which are worked out as they are drawn and need no mask.

use core::ops::Range;

use bytemuck::cast;

use super::Band;
use super::falloff::{Profile, Strengths};
use crate::draw::lanes::{self, LANES, PAIR};
use crate::draw::sprite::{Falloff, Sprite};
use crate::draw::strip;
use crate::draw::vectors::Vectors;
use crate::output::MAX_CELL;

/// A wash's rim is left out where it would cover under two parts in 256.
const FAINTEST: u16 = 2 * 256;
/// Fewer groups of rows than this gain nothing by sharing one strength.
const FEWEST_ALIKE: usize = 6;

/// How strong a wash must be one way to be seen, where it is so strong the other way.
#[inline(always)]
fn least_against(strength: u8) -> Option<u8> {
    FAINTEST.div_ceil(strength.max(1).into()).try_into().ok()
}

#[inline(always)]
pub fn wash(band: &mut Band<impl Vectors>, sprite: &Sprite, [across, down]: [Falloff; 2]) {
    let across = Profile::new(across, sprite.width.into());
    let down = Profile::new(down, sprite.height.into());
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    let (strengths, count) = (Strengths::new(vectors, down, &groups, sprite), groups.count());
    let middle = (sprite.y + down.length / 2 - groups.top) >> (groups.step - 1);
    let middle = strengths.of((middle.max(0) as usize).min(count - 1));
    let strongest = middle.max(strengths.of(0)).max(strengths.of(count - 1));
    let Some(seen) = least_against(strongest).map(|least| across.reaching(least)) else { return };
    let alike = (down.pixels_alike(sprite.opacity) >> (groups.step - 1)).min(count);
    for (x, own) in sprite.pairs(sprite.x + seen.start..sprite.x + seen.end) {
        if !band.needs_pair(x) {
            continue;
        }
        let shape = across.levels(vectors, x - sprite.x, 1) & vectors.only(own);
        let Some(least) = least_against(vectors.reduce_max_u8x32(shape)) else { continue };
        let shown = strengths.reaching(least, 0..count);
        if alike < FEWEST_ALIKE {
            band.wide(x, &groups, shown).lay(
                sprite.ink,
                #[inline(always)]
                |group| vectors.share(shape, vectors.spread(strengths.of(group))),
            );
            continue;
        }
        // The runs are the same in every strip, so that no seam shows.
        let mut start = shown.start - shown.start % alike;
        while start < shown.end {
            let end = (start + alike).min(count);
            let amounts = vectors.dim(shape, vectors.spread(strengths.of((start + end) / 2)));
            band.wide(x, &groups, start..end.min(shown.end)).tint(sprite.ink, amounts);
            start = end;
        }
    }
}

/// A wash whose top is `lean` pixels right of its foot. It is drawn as steps, each a few rows tall.
#[inline(always)]
pub fn leaning(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    [across, down]: [Falloff; 2],
    lean: i16,
) {
    let (lean, height) = (i32::from(lean), i32::from(sprite.height));
    let across = Profile::new(across, i32::from(sprite.width) - lean.abs());
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    let strengths = Strengths::new(vectors, Profile::new(down, height), &groups, sprite);
    let per_step = band.metrics.lean_step() / groups.step as usize;
    let left_at =
        |group: usize| sprite.x + lean.max(0) - lean * (groups.y(group) - sprite.y).max(0) / height;
    for (start, own) in sprite.pairs_before(across.length, 0..across.length) {
        let shape = across.levels(vectors, start, 1) & vectors.only(own);
        let Some(least) = least_against(vectors.reduce_max_u8x32(shape)) else { continue };
        let shown = strengths.reaching(least, 0..groups.count());
        // The steps are the same in every strip, so that no seam shows.
        for first in (shown.start - shown.start % per_step..shown.end).step_by(per_step) {
            let x = start + left_at(first);
            if band.needs_pair(x) {
                band.wide(x, &groups, first..shown.end.min(first + per_step)).lay(
                    sprite.ink,
                    #[inline(always)]
                    |group| vectors.share(shape, vectors.spread(strengths.of(group))),
                );
            }
        }
    }
}

/// The same on its side. Its steps are half a tile wide.
#[inline(always)]
pub fn slant(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    [across, down]: [Falloff; 2],
    drop: i16,
) {
    const STEP: usize = LANES / 2;
    const ROWS: usize = MAX_CELL.height as usize;
    let (drop, width, vectors) = (i32::from(drop), i32::from(sprite.width), band.vectors);
    let across = Profile::new(across, width);
    let down = Profile::new(down, i32::from(sprite.height) - drop.abs());
    let mut strengths = [[0; ROWS]; PAIR / STEP];
    for (x, own) in sprite.pairs(sprite.columns()) {
        let top = |step: usize| {
            let pixel = x - sprite.x + (step * STEP + STEP / 2) as i32;
            sprite.y + (-drop).max(0) + drop * pixel.min(width) / width
        };
        let (left, right) = (top(0), top(strengths.len() - 1));
        let groups = band.groups(sprite, left.min(right)..left.max(right) + down.length);
        if groups.rows.is_empty() || !band.needs_pair(x) {
            continue;
        }
        let (rows, last) = (groups.rows.clone(), groups.rows.len() - 1);
        for (step, strengths) in strengths.iter_mut().enumerate() {
            for (out, y) in strengths.as_chunks_mut().0.iter_mut().zip(rows.clone().step_by(PAIR)) {
                let start = y - top(step);
                let inside = vectors.only(-start..down.length - start);
                *out = (down.faded(vectors, start, 1, sprite.opacity) & inside).into();
            }
        }
        let shape = across.levels(vectors, x - sprite.x, 1) & vectors.only(own);
        band.wide(x, &groups, 0..groups.count()).lay(
            sprite.ink,
            #[inline(always)]
            |group| {
                let row = (group * groups.step as usize).min(last).min(ROWS - 1);
                let step = |step: usize| [strengths[step][row]; STEP];
                vectors.share(shape, vectors.load(&cast([step(0), step(1), step(2), step(3)])))
            },
        );
    }
}

/// A flat and upright wash that hides what is under it.
#[inline(always)]
pub fn block<V: Vectors>(band: &mut Band<V>, sprite: &Sprite) {
    const WIDTH: i32 = PAIR as i32;
    let (rows, vectors) = (band.clip(sprite.rows()), band.vectors);
    let (colours, width) = (strip::colours(vectors, sprite.ink), usize::from(sprite.width));
    if width < PAIR {
        let ink = sprite.ink.map(|level| *lanes::spread(level));
        // A second tile overlaps the first.
        for start in (0..width).step_by(LANES) {
            let column = band.column(sprite.x + start.min(width.saturating_sub(LANES)) as i32);
            column.cover(vectors, band.rows_from(rows.start, rows.len()), ink, lanes::first(width));
        }
        return;
    }
    let Range { mut start, mut end } = sprite.columns();
    if V::AVOIDS_STRADDLING {
        let (first, last) = (start & -WIDTH, end & -WIDTH);
        for (x, is_ragged) in [(first, first < start), (last, last < end)] {
            if is_ragged && band.needs_pair(x) {
                let (column, own) = (band.column(x), vectors.only(start - x..end - x));
                column.fill_some(vectors, band.rows_from(rows.start, rows.len()), colours, own);
            }
        }
        (start, end) = ((start + WIDTH - 1) & -WIDTH, last);
    }
    for x in (start..end).step_by(2 * PAIR) {
        // The last pair may overlap the one before it.
        let (left, right) = (x.min(end - WIDTH), (x + WIDTH).min(end - WIDTH));
        if !band.needs(left..right + WIDTH) {
            continue;
        }
        let strips = [(band.column(left), colours), (band.column(right), colours)];
        let rows = band.rows_from(rows.start, rows.len());
        if left == right {
            strips[0].0.fill(vectors, rows, colours);
        } else {
            strip::fill_two(vectors, rows, strips);
        }
    }
}

/// A flat and upright wash that lets some of it through.
#[inline(always)]
pub fn veil(band: &mut Band<impl Vectors>, sprite: &Sprite) {
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    for (x, own) in sprite.pairs(sprite.columns()) {
        if band.needs_pair(x) {
            let amounts = vectors.spread(sprite.opacity) & vectors.only(own);
            band.wide(x, &groups, 0..groups.count()).tint(sprite.ink, amounts);
        }
    }
}
