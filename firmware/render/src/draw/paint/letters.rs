//! Laying a letter's ink through its mask.

use super::{Band, Coverage};
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::metrics::TILE;
use crate::draw::sprite::Sprite;
use crate::draw::strip::{self, Inking};
use crate::draw::vectors::Vectors;

#[inline(always)]
pub fn any(band: &mut Band<impl Vectors>, sprite: &Sprite, strips: &[Lanes]) {
    let rows = band.clip(sprite.rows());
    let (skipped, shares) = ((rows.start - sprite.y) as usize, fading(sprite));
    let (spread, is_all_needed) = (i32::from(sprite.fringe).abs(), band.needs_all(sprite));
    for strip in 0..usize::from(sprite.width).div_ceil(LANES) {
        let x = sprite.x + strip as i32 * TILE;
        if !is_all_needed && !band.needs(x - spread..x + TILE + spread) {
            continue;
        }
        let coverage = &strips[strip * usize::from(sprite.height) + skipped..][..rows.len()];
        let (y, coverage) = trimmed(rows.start, coverage);
        if !coverage.is_empty() {
            band.blend((x, y), sprite, coverage, shares);
        }
    }
}

#[inline(always)]
pub fn huge(band: &mut Band<impl Vectors>, sprite: &Sprite, strips: &[Lanes], room: &mut Coverage) {
    let (rows, is_all_needed) = (band.clip(sprite.rows()), band.needs_all(sprite));
    let strips = strips.chunks_exact(sprite.height.into());
    for (strip, x) in strips.zip(sprite.columns().step_by(LANES)) {
        if !is_all_needed && !band.needs(x..x + TILE) {
            continue;
        }
        let coverage = &strip[(rows.start - sprite.y) as usize..][..rows.len()];
        if is_even(band.vectors, coverage) {
            if coverage[0] != [0; LANES] {
                band.tint(x, rows.clone(), sprite, lanes::dim(coverage[0], sprite.opacity));
            }
            continue;
        }
        let (y, mut coverage) = trimmed(rows.start, coverage);
        let rows = y..y + coverage.len() as i32;
        if sprite.is_doubled {
            room.iter_mut().zip(coverage.iter().step_by(2)).for_each(|(kept, row)| *kept = *row);
            coverage = &room[..coverage.len().div_ceil(2)];
        }
        band.lay(x, rows, sprite, coverage, fading(sprite));
    }
}

/// Whether every row is alike.
#[inline(always)]
fn is_even(vectors: impl Vectors, coverage: &[Lanes]) -> bool {
    let (Some(first), Some(last)) = (coverage.first(), coverage.last()) else { return false };
    if first != last {
        return false;
    }
    let (first, mut differences) = (vectors.join(first, first), vectors.all(0));
    let (fours, rest) = coverage.as_chunks::<2>().0.as_chunks();
    for [upper, lower] in fours {
        differences |= vectors.load(upper) ^ first | vectors.load(lower) ^ first;
    }
    if let [pair] = rest {
        differences |= vectors.load(pair) ^ first;
    }
    vectors.reduce_max_u8x32(differences) == 0
}

#[inline(always)]
fn fading(sprite: &Sprite) -> Option<&'static Lanes> {
    (sprite.opacity < u8::MAX).then(|| lanes::spread(sprite.opacity))
}

/// A letter on its side has its fringe above and below, so each channel covers other rows.
#[inline(always)]
pub fn fringed_down(band: &mut Band<impl Vectors>, sprite: &Sprite, strips: &[Lanes]) {
    let (height, fringe, vectors) =
        (i32::from(sprite.height), i32::from(sprite.fringe_down), band.vectors);
    let (shares, is_all_needed) = (fading(sprite).copied(), band.needs_all(sprite));
    let (top, foot) = (band.top, band.top + band.rows().len() as i32);
    // The mask's rows that any channel brings into the band.
    let first = (top - sprite.y - fringe.abs()).clamp(0, height);
    let end = (foot - sprite.y + fringe.abs()).clamp(first, height);
    for (strip, x) in
        strips.chunks_exact(height.max(1) as usize).zip(sprite.columns().step_by(LANES))
    {
        let (y, coverage) = trimmed(sprite.y + first, &strip[first as usize..end as usize]);
        if coverage.is_empty() || !is_all_needed && !band.needs(x..x + TILE) {
            continue;
        }
        let column = band.column(x);
        for (channel, y) in [y + fringe, y, y - fringe].into_iter().enumerate() {
            let (start, end) = (y.max(top), foot.min(y + coverage.len() as i32));
            let Some(coverage) = coverage.get((start - y) as usize..(end - y).max(0) as usize)
            else {
                continue;
            };
            let Some(rows) =
                band.rows_mut().get_mut((start - top) as usize..(end - top).max(0) as usize)
            else {
                continue;
            };
            let inking = [Inking { channel, column, level: sprite.ink[channel] }];
            match &shares {
                None => strip::blend(vectors, rows, inking, coverage, None),
                Some(shares) => strip::blend(vectors, rows, inking, coverage, Some(shares)),
            }
        }
    }
}

/// A leaning or a round letter leaves the ends of some of its strips empty.
#[inline(always)]
fn trimmed(top: i32, mut coverage: &[Lanes]) -> (i32, &[Lanes]) {
    while let [rest @ .., last] = coverage
        && *last == [0; LANES]
    {
        coverage = rest;
    }
    let foot = top + coverage.len() as i32;
    while let [first, rest @ ..] = coverage
        && *first == [0; LANES]
    {
        coverage = rest;
    }
    (foot - coverage.len() as i32, coverage)
}
