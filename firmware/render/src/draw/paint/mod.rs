//! Composing one row of cells. Only its changed tiles come out right; the rest is never written.

mod band;
mod falloff;
mod light;
mod paper;
mod ring;
mod shade;
mod skewed;

use core::ops::Range;

pub use band::{Band, bytes_needed};
pub use paper::{PaperLine, PaperLines};

use super::damage::SpriteSet;
use super::lanes::{self, LANES, Lanes};
use super::masks::{AtlasView, Variants};
use super::metrics::{Metrics, TILE};
use super::scene_rows::SceneRows;
use super::sprite::Falloff::Flat;
use super::sprite::{Sprite, SpriteList, SpriteShape};
use super::strip::{self, Inking};
use super::vectors::{Vectors, out_of_line};
use crate::output::MAX_CELL;

/// From this many pixels each way, most of a letter's strips are even all down a band.
const HUGE: u16 = 192;

pub struct Masks<'a> {
    pub atlas: AtlasView<'a>,
    pub variants: Variants<'a>,
    /// The cell as the player sees it, which is how letters are reshaped.
    pub seen: &'a Metrics,
    pub scratch: Coverage,
}

/// Room for a strip of a mask that is worked out as it is drawn.
pub type Coverage = [Lanes; MAX_CELL.height as usize];

pub fn band<V: Vectors>(
    band: &mut Band<V>,
    scene_rows: &SceneRows,
    sprites: &SpriteList,
    touching: SpriteSet,
    lines: &mut PaperLines,
    masks: &mut Masks,
) {
    let (all, covered) = (sprites.all(), sprites.covered());
    lines.paint_map(band, scene_rows);
    let mut draw = |band: &mut Band<V>, indices| {
        out_of_line!(band.vectors, draw_all(band, all, touching.within(indices), masks))
    };
    draw(band, 0..covered);
    out_of_line!(band.vectors, lines.paint_terminal(band));
    draw(band, covered..all.len());
    if band.metrics.rotation.is_sideways() {
        out_of_line!(band.vectors, clear_margins(band));
    }
}

/// No band covers the margins above and below the terminal, unless the screen is on its side.
#[inline(always)]
fn clear_margins(band: &mut Band<impl Vectors>) {
    let (metrics, vectors, height) = (band.metrics, band.vectors, band.rows().len());
    for margin in [0..metrics.left, metrics.right()..metrics.width] {
        for tile in metrics.tiles_under(margin.clone()) {
            let x = tile as i32 * TILE;
            if !margin.is_empty() && band.changed.any(tile..tile + 1) {
                let before = |edge: i32| lanes::first((edge - x).max(0) as usize);
                let (start, end) = (before(margin.start), before(margin.end));
                let mask = lanes::each(|lane| end[lane] & !start[lane]);
                band.column(x).cover(
                    vectors,
                    band.rows_from(band.top, height),
                    [[0; LANES]; 3],
                    mask,
                );
            }
        }
    }
}

#[inline(always)]
fn draw_all(
    band: &mut Band<impl Vectors>,
    sprites: &[Sprite],
    indices: impl Iterator<Item = usize>,
    masks: &mut Masks,
) {
    let room = &mut masks.scratch;
    for index in indices {
        let sprite = &sprites[index];
        if !band.changed.any(sprite.tiles()) {
            continue;
        }
        let strips = match &sprite.shape {
            SpriteShape::Plain(start) => masks.atlas.strips(*start),
            SpriteShape::Reshaped(variant) => {
                masks.variants.strips(band.vectors, variant, masks.atlas, masks.seen)
            }
            SpriteShape::Wash { across: Flat, down: Flat, lean: 0 } => {
                out_of_line!(band.vectors, light::block(band, sprite));
                continue;
            }
            &SpriteShape::Wash { across: Flat, down, lean } if lean != 0 => {
                out_of_line!(band.vectors, skewed::leaning(band, sprite, down, lean, room));
                continue;
            }
            &SpriteShape::Slant { across, down: Flat, drop } => {
                out_of_line!(band.vectors, skewed::dropping(band, sprite, across, drop, room));
                continue;
            }
            &SpriteShape::Wash { across, down, lean } => {
                out_of_line!(band.vectors, light::wash(band, sprite, [across, down], lean, room));
                continue;
            }
            &SpriteShape::Slant { across, down, drop } => {
                out_of_line!(band.vectors, light::slant(band, sprite, [across, down], drop, room));
                continue;
            }
            SpriteShape::Ring => {
                out_of_line!(band.vectors, ring::ring(band, sprite, room));
                continue;
            }
        };
        if sprite.fringe_down != 0 {
            out_of_line!(band.vectors, blend_fringed_down(band, sprite, strips));
        } else if sprite.opacity == u8::MAX && usize::from(sprite.width) <= LANES {
            let rows = band.clip(sprite.rows());
            let coverage =
                &strips[(rows.start - sprite.y) as usize..(rows.end - sprite.y) as usize];
            band.blend((sprite.x, rows.start), sprite, coverage, None);
        } else {
            out_of_line!(band.vectors, blend_mask(band, sprite, strips));
        }
    }
}

#[inline(always)]
fn blend_mask(band: &mut Band<impl Vectors>, sprite: &Sprite, strips: &[Lanes]) {
    let rows = band.clip(sprite.rows());
    let (skipped, shares) = ((rows.start - sprite.y) as usize, fading(sprite));
    let is_huge = sprite.fringe == 0 && sprite.height.min(sprite.width) >= HUGE;
    let (spread, is_all_needed) = (i32::from(sprite.fringe).abs(), band.needs_all(sprite));
    for strip in 0..usize::from(sprite.width).div_ceil(LANES) {
        let x = sprite.x + strip as i32 * TILE;
        if !is_all_needed && !band.needs(x - spread..x + TILE + spread) {
            continue;
        }
        let coverage = &strips[strip * usize::from(sprite.height) + skipped..][..rows.len()];
        if is_huge && is_even(band.vectors, coverage) {
            if coverage[0] != [0; LANES] {
                out_of_line!(band.vectors, tint(band, (x, rows.clone()), sprite, &coverage[0]));
            }
            continue;
        }
        let (y, coverage) = trimmed(rows.start, coverage);
        if !coverage.is_empty() {
            band.blend((x, y), sprite, coverage, shares);
        }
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
    for pair in coverage.as_chunks().0 {
        differences |= vectors.load(pair) ^ first;
    }
    vectors.reduce_max_u8x32(differences) == 0
}

/// Blends some `rows` of a strip, which all have one `coverage`.
#[inline(always)]
fn tint(
    band: &mut Band<impl Vectors>,
    (x, rows): (i32, Range<i32>),
    sprite: &Sprite,
    coverage: &Lanes,
) {
    let (vectors, column) = (band.vectors, band.column(x));
    let amounts = strip::shared(vectors, vectors.join(coverage, coverage), fading(sprite));
    column.tint(
        vectors,
        band.rows_from(rows.start, rows.len()),
        &strip::colours(vectors, sprite.ink),
        amounts,
    );
}

#[inline(always)]
fn fading(sprite: &Sprite) -> Option<&'static Lanes> {
    (sprite.opacity < u8::MAX).then(|| lanes::spread(sprite.opacity))
}

/// A letter on its side has its fringe above and below, so each channel covers other rows.
#[inline(always)]
fn blend_fringed_down(band: &mut Band<impl Vectors>, sprite: &Sprite, strips: &[Lanes]) {
    let (height, vectors) = (usize::from(sprite.height), band.vectors);
    let (shares, is_all_needed) = (fading(sprite).copied(), band.needs_all(sprite));
    for channel in 0..3 {
        let top = sprite.y + (1 - channel as i32) * i32::from(sprite.fringe_down);
        let rows = band.clip(top..top + height as i32);
        if rows.is_empty() {
            continue;
        }
        for strip in 0..usize::from(sprite.width).div_ceil(LANES) {
            let x = sprite.x + strip as i32 * TILE;
            if !is_all_needed && !band.needs(x..x + TILE) {
                continue;
            }
            let coverage = &strips[strip * height + (rows.start - top) as usize..][..rows.len()];
            let (y, coverage) = trimmed(rows.start, coverage);
            let inking = [Inking { channel, column: band.column(x), level: sprite.ink[channel] }];
            let rows = band.rows_from(y, coverage.len());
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
