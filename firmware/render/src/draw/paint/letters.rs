//! Laying a letter's ink through its mask.

use super::Band;
use crate::draw::lanes::{self, LANES, Lanes, PAIR};
use crate::draw::masks::HugeMask;
use crate::draw::metrics::TILE;
use crate::draw::sprite::Sprite;
use crate::draw::strip::{self, Inking};
use crate::draw::vectors::{Vectors, out_of_line};

/// Each case has a loop of its own, in which nothing is tested.
#[inline(always)]
pub fn letter(band: &mut Band<impl Vectors>, sprite: &Sprite, mask: &[Lanes]) {
    const SHARP: [(usize, i32); 3] = [(0, 0), (1, 0), (2, 0)];
    let (vectors, y) = (band.vectors, sprite.y);
    let (fringe, fringe_down) = (i32::from(sprite.fringe), i32::from(sprite.fringe_down));
    let (fringed, is_narrow) =
        ([(0, fringe), (1, 0), (2, -fringe)], usize::from(sprite.width) <= LANES);
    let shares = || Some(lanes::spread(sprite.opacity));
    // Only a solid letter has a fringe.
    match (sprite.opacity, fringe, fringe_down) {
        (u8::MAX, 0, 0) if is_narrow => narrow(band, sprite, mask, SHARP, None),
        (u8::MAX, _, 0) if is_narrow => narrow(band, sprite, mask, fringed, None),
        (u8::MAX, 0, 0) => out_of_line!(vectors, strips(band, sprite, mask, y, SHARP, None)),
        (u8::MAX, _, 0) => out_of_line!(vectors, strips(band, sprite, mask, y, fringed, None)),
        // A letter on its side has its fringe above and below, so each channel covers other rows.
        (u8::MAX, ..) => out_of_line!(vectors, {
            strips(band, sprite, mask, y + fringe_down, [(0, 0)], None);
            strips(band, sprite, mask, y, [(1, 0)], None);
            strips(band, sprite, mask, y - fringe_down, [(2, 0)], None);
        }),
        _ if is_narrow => narrow(band, sprite, mask, SHARP, shares()),
        _ => out_of_line!(vectors, strips(band, sprite, mask, y, SHARP, shares())),
    }
}

/// Some channels, each with how far right it is drawn.
type Channels<const COUNT: usize> = [(usize, i32); COUNT];

#[inline(always)]
fn inkings<const COUNT: usize>(
    band: &Band<impl Vectors>,
    x: i32,
    ink: [u8; 3],
    channels: Channels<COUNT>,
) -> [Inking; COUNT] {
    let mut inkings = [Inking { channel: 0, column: band.column(x), level: 0 }; COUNT];
    for (inking, (channel, shift)) in inkings.iter_mut().zip(channels) {
        *inking = Inking { channel, column: band.column(x + shift), level: ink[channel] };
    }
    inkings
}

/// A mask of one strip.
#[inline(always)]
fn narrow(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    mask: &[Lanes],
    channels: Channels<3>,
    shares: Option<&Lanes>,
) {
    let rows = band.clip(sprite.y..sprite.y + i32::from(sprite.height));
    let coverage = &mask[(rows.start - sprite.y) as usize..(rows.end - sprite.y) as usize];
    let (vectors, inkings) = (band.vectors, inkings(band, sprite.x, sprite.ink, channels));
    strip::blend(vectors, band.rows_from(rows.start, coverage.len()), inkings, coverage, shares);
}

/// A mask of any width, whose top is at `y`.
#[inline(always)]
fn strips<const COUNT: usize>(
    band: &mut Band<impl Vectors>,
    &Sprite { mut x, width, height, ink, .. }: &Sprite,
    mask: &[Lanes],
    y: i32,
    channels: Channels<COUNT>,
    shares: Option<&Lanes>,
) {
    let (rows, vectors) = (band.clip(y..y + i32::from(height)), band.vectors);
    if rows.is_empty() {
        return;
    }
    let (right, spread, length) =
        (x + i32::from(width), channels[0].1.abs(), (rows.end - rows.start) as usize);
    let mut start = (rows.start - y) as usize;
    while x < right {
        if band.needs(x - spread..x + TILE + spread) {
            let coverage = &mask[start..][..length];
            // For one channel, looking for empty rows costs more than drawing them.
            let (skipped, coverage) = if COUNT > 1 { trimmed(coverage) } else { (0, coverage) };
            let inkings = inkings(band, x, ink, channels);
            let rows = band.rows_from(rows.start + skipped as i32, coverage.len());
            strip::blend(vectors, rows, inkings, coverage, shares);
        }
        (x, start) = (x + TILE, start + usize::from(height));
    }
}

/// A leaning or a round letter leaves the ends of some of its strips empty. Returns how many rows
/// it took off the top.
#[inline(always)]
fn trimmed(mut coverage: &[Lanes]) -> (usize, &[Lanes]) {
    while let [rest @ .., last] = coverage
        && *last == [0; LANES]
    {
        coverage = rest;
    }
    let length = coverage.len();
    while let [first, rest @ ..] = coverage
        && *first == [0; LANES]
    {
        coverage = rest;
    }
    (length - coverage.len(), coverage)
}

/// Most of a huge letter is even all down a band.
#[inline(always)]
pub fn huge(band: &mut Band<impl Vectors>, sprite: &Sprite, mask: HugeMask) {
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    let count = groups.count();
    let rows = mask.rows(groups.top - sprite.y, groups.step, count, sprite.opacity);
    for (pair, x) in sprite.columns().step_by(PAIR).enumerate() {
        if !band.needs_pair(x) {
            continue;
        }
        let strips = mask.pair(pair);
        let Some([least, most]) = rows.extremes(vectors, strips) else { continue };
        let strip = band.wide(x, &groups, 0..count);
        if vectors.reduce_max_u8x32(least ^ most) == 0 {
            strip.tint(sprite.ink, most);
        } else {
            strip.lay(
                sprite.ink,
                #[inline(always)]
                |group| rows.coverage(vectors, strips, group),
            );
        }
    }
}
