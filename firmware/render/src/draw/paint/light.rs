//! Soft shapes, which are worked out as they are drawn and need no mask.

use super::{Band, Coverage};
use crate::colour::mix_channel;
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::metrics::TILE;
use crate::draw::sprite::{Falloff, Sprite};
use crate::draw::vectors::Vectors;
use crate::output::MAX_CELL;

/// (1 − t²)³ for t from −1 to 1. Like a Gaussian, two at right angles make a round spot.
const BELL: [u8; 256] = {
    let mut bell = [0; 256];
    let mut index = 0;
    while index < bell.len() {
        let from_middle = 2 * index as i64 - 255;
        let height = 255 * 255 - from_middle * from_middle;
        bell[index] = ((height.pow(3) + 255i64.pow(5) / 2) / 255i64.pow(5)) as u8;
        index += 1;
    }
    bell
};

/// A wash's rim is left out where it would cover under two parts in 256.
const FAINTEST: u16 = 2 * 256;

/// A profile stretched over some pixels.
#[derive(Clone, Copy)]
struct StretchedProfile {
    profile: Falloff,
    length: i32,
    /// In 65,536ths of a place in `BELL`.
    per_pixel: i32,
    /// The middle of the first pixel, in the same.
    first: i32,
}

impl StretchedProfile {
    fn new(profile: Falloff, length: i32) -> Self {
        const WHOLE: i32 = (BELL.len() as i32) << 16;
        let (start, places) = match profile {
            Falloff::Flat | Falloff::Bell => (0, WHOLE),
            Falloff::Rise => (0, WHOLE / 2),
            Falloff::Fall => (WHOLE / 2, WHOLE / 2),
        };
        let per_pixel = places / length.max(1);
        Self { profile, length, per_pixel, first: start + per_pixel / 2 }
    }

    #[inline(always)]
    fn level(self, pixel: i32) -> u8 {
        match self.profile {
            Falloff::Flat => u8::MAX,
            _ => self.curve(pixel),
        }
    }

    #[inline(always)]
    fn curve(self, pixel: i32) -> u8 {
        let place = pixel.wrapping_mul(self.per_pixel).wrapping_add(self.first) >> 16;
        BELL[usize::from(place as u8)]
    }

    #[inline(always)]
    fn strip(self, start: i32) -> Lanes {
        let inside = lanes::first((self.length - start) as usize);
        match self.profile {
            Falloff::Flat => inside,
            _ => lanes::cover(
                [0; LANES],
                lanes::each(|lane| self.curve(start + lane as i32)),
                inside,
            ),
        }
    }
}

#[inline(always)]
pub fn wash(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    [across, down]: [Falloff; 2],
    lean: i16,
    room: &mut Coverage,
) {
    if matches!((across, down, lean, sprite.opacity), (Falloff::Flat, Falloff::Flat, 0, u8::MAX)) {
        return block(band, sprite);
    }
    let (lean, height) = (i32::from(lean), i32::from(sprite.height));
    let across = StretchedProfile::new(across, i32::from(sprite.width) - lean.abs());
    let down = StretchedProfile::new(down, height);
    let rows = band.clip(sprite.rows());
    let mut strengths = [0; MAX_CELL.height as usize];
    let strengths = &mut strengths[..rows.len()];
    for (strength, y) in strengths.iter_mut().zip(rows.clone()) {
        *strength = mix_channel(0, down.level(y - sprite.y), sprite.opacity);
    }
    // A leaning wash is drawn as steps, each a few upright rows.
    let rows_per_step = if lean == 0 { rows.len() } else { band.metrics.lean_step() };
    let left_at = |y: i32| sprite.x + lean.max(0) - lean * (y - sprite.y) / height;
    let (first, last) = (left_at(rows.start), left_at(rows.end - 1));
    for start in (0..across.length).step_by(LANES) {
        if !band.needs(first.min(last) + start..first.max(last) + start + TILE) {
            continue;
        }
        let shape = across.strip(start);
        let peak = u16::from(shape.into_iter().max().unwrap_or(0));
        let shows = |strength: &u8| peak * u16::from(*strength) >= FAINTEST;
        let Some(top) = strengths.iter().position(shows) else { continue };
        let shown = &strengths[top..=strengths.iter().rposition(shows).unwrap_or(top)];
        for (coverage, &level) in room.iter_mut().zip(shown) {
            *coverage = lanes::dim(shape, level);
        }
        for (step, coverage) in room[..shown.len()].chunks(rows_per_step).enumerate() {
            let y = rows.start + (top + step * rows_per_step) as i32;
            let x = left_at(y) + start;
            if lean == 0 || band.needs(x..x + TILE) {
                band.blend((x, y), sprite, coverage);
            }
        }
    }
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
    let (drop, width) = (i32::from(drop), i32::from(sprite.width));
    let across = StretchedProfile::new(across, width);
    let down = StretchedProfile::new(down, i32::from(sprite.height) - drop.abs());
    let level = |pixel: i32| if (0..down.length).contains(&pixel) { down.level(pixel) } else { 0 };
    let top_at = |pixel: i32| sprite.y + (-drop).max(0) + drop * pixel.min(width) / width;
    for start in (0..width).step_by(LANES) {
        let (left, right) = (top_at(start + TILE / 4), top_at(start + TILE * 3 / 4));
        let (x, rows) =
            (sprite.x + start, band.clip(left.min(right)..left.max(right) + down.length));
        if rows.is_empty() || !band.needs(x..x + TILE) {
            continue;
        }
        let (shape, half) =
            (lanes::dim(across.strip(start), sprite.opacity), lanes::first(LANES / 2));
        for (coverage, y) in room.iter_mut().zip(rows.clone()) {
            let levels = lanes::cover([level(y - right); LANES], [level(y - left); LANES], half);
            *coverage = lanes::mix([0; LANES], shape, levels);
        }
        band.blend((x, rows.start), sprite, &room[..rows.len()]);
    }
}

#[inline(always)]
fn block(band: &mut Band<impl Vectors>, sprite: &Sprite) {
    let (rows, ink) = (band.clip(sprite.rows()), lanes::spread(sprite.ink));
    for start in (0..usize::from(sprite.width)).step_by(LANES) {
        let x = sprite.x + start as i32;
        if band.needs(x..x + TILE) {
            let mask = lanes::first(usize::from(sprite.width) - start);
            band.strip((x, rows.start), rows.len(), 0).cover(ink, mask);
        }
    }
}

#[inline(always)]
pub fn ring(band: &mut Band<impl Vectors>, sprite: &Sprite, room: &mut Coverage) {
    let (width, height) = (i32::from(sprite.width), i32::from(sprite.height));
    let ((cell, _), (breadth, _)) =
        (band.metrics.cell_as_seen(), band.metrics.as_seen(width, height));
    let thickness = (cell * 3 / 4).max(2).min(breadth / 2);
    let hole = squared(thickness, per_pixel(breadth), breadth).min(RIM - 256);
    let places_per_step = ((BELL.len() as i32) << 22) / (RIM - hole + 1);
    let rows = band.clip(sprite.rows());
    let mut downs = [0; MAX_CELL.height as usize];
    let downs = &mut downs[..rows.len()];
    for (down, y) in downs.iter_mut().zip(rows.clone()) {
        *down = squared(y - sprite.y, per_pixel(height), height);
    }
    let (least, most) =
        (downs.iter().min().map_or(0, |down| *down), downs[0].max(downs[downs.len() - 1]));

    for start in (0..width).step_by(LANES) {
        let (x, across) = (sprite.x + start, |pixel| squared(pixel, per_pixel(width), width));
        let nearest = across((width / 2).clamp(start, start + TILE - 1));
        let furthest = across(start).max(across(start + TILE - 1));
        if furthest + most <= hole || nearest + least >= RIM || !band.needs(x..x + TILE) {
            continue;
        }
        let mut acrosses = [0; LANES];
        acrosses.iter_mut().zip(start..).for_each(|(square, pixel)| *square = across(pixel) - hole);
        for (levels, &down) in room.iter_mut().zip(&*downs) {
            let place = |lane: usize| acrosses[lane].wrapping_add(down).clamp(0, RIM - hole);
            *levels = lanes::dim(
                bell(lanes::each(|lane| (place(lane).wrapping_mul(places_per_step) >> 22) as u8)),
                sprite.opacity,
            );
        }
        band.blend((x, rows.start), sprite, &room[..rows.len()]);
    }
}

/// The square of the distance from a ring's centre to its outer edge.
const RIM: i32 = 1 << 20;

#[inline(always)]
fn per_pixel(length: i32) -> i32 {
    (RIM.isqrt() << 12) / length
}

/// The square of a pixel's distance from the middle of `length`, where `RIM` is either end's.
#[inline(always)]
fn squared(pixel: i32, per_pixel: i32, length: i32) -> i32 {
    (((2 * pixel + 1 - length).min(2 * length) * per_pixel) >> 12).pow(2)
}

/// Close to `BELL`, by arithmetic that vectorises.
#[inline(always)]
fn bell(places: Lanes) -> Lanes {
    let arch = lanes::each(|lane| {
        (u16::from(places[lane]).wrapping_mul(u16::from(!places[lane])) >> 6) as u8
    });
    lanes::mix([0; LANES], arch, arch)
}
