//! How strong a light is across its width or its height.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::wide::RowGroups;
use crate::draw::lanes::{self, LANES, PAIR, Pair};
use crate::draw::sprite::{Falloff, Sprite};
use crate::draw::vectors::{Levels, Vectors};
use crate::output::MAX_CELL;

/// (1 − t²)³ for t from −1 to 0. Like a Gaussian, two at right angles make a round spot.
const HALF_BELL: [u8; LANES + 1] = {
    const SIDE: i64 = LANES as i64;
    let (mut bell, mut index) = ([0; LANES + 1], 0);
    while index < bell.len() {
        let height = SIDE * SIDE - (SIDE - index as i64).pow(2);
        bell[index] = ((255 * height.pow(3) + SIDE.pow(6) / 2) / SIDE.pow(6)) as u8;
        index += 1;
    }
    bell
};
/// A whole bell's width, in the units of a place in it.
const WHOLE: i32 = 1 << 24;

/// A falloff stretched over some pixels.
#[derive(Clone, Copy)]
pub struct Profile {
    falloff: Falloff,
    pub length: i32,
    per_pixel: i32,
    /// The middle of the first pixel.
    first: i32,
}

impl Profile {
    #[inline(always)]
    pub fn new(falloff: Falloff, length: i32) -> Self {
        let (start, places) = match falloff {
            Falloff::Flat | Falloff::Bell => (0, WHOLE),
            Falloff::Rise => (0, WHOLE / 2),
            Falloff::Fall => (WHOLE / 2, WHOLE / 2),
        };
        let per_pixel = places / length.max(1);
        Self { falloff, length, per_pixel, first: start + per_pixel / 2 }
    }

    /// An even number of pixels, over which it changes by at most five levels at this `opacity`.
    #[inline(always)]
    pub fn pixels_alike(self, opacity: u8) -> usize {
        // At its steepest a bell rises by 3.4 times its height over its width.
        let steepest = (self.per_pixel as u32 >> 8) * u32::from(opacity) * 2 / 3;
        match self.falloff {
            Falloff::Flat => usize::MAX & !1,
            _ => ((WHOLE as u32 >> 8) / steepest.max(1)) as usize & !1,
        }
    }

    /// The pixels outside of which it is weaker than `least`.
    #[inline(always)]
    pub fn reaching(self, least: u8) -> Range<i32> {
        let steps = HALF_BELL[1..].iter().position(|&level| level >= least).unwrap_or(LANES);
        let rim = steps as i32 * (WHOLE / PAIR as i32) / self.per_pixel;
        match self.falloff {
            Falloff::Flat => 0..self.length,
            Falloff::Bell => rim..self.length - rim,
            Falloff::Rise => rim..self.length,
            Falloff::Fall => 0..self.length - rim,
        }
    }

    /// Thirty-two pixels from `start` on, `step` apart. Those outside it are not blanked.
    #[inline(always)]
    pub fn levels<V: Vectors>(self, vectors: V, start: i32, step: i32) -> Levels<V> {
        const STEPS: [u16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        if matches!(self.falloff, Falloff::Flat) {
            return vectors.all(u8::MAX);
        }
        let along = u16x16::from_slice(vectors, &STEPS) * ((self.per_pixel * step) >> 8) as u16;
        let place =
            |pixel: i32| (pixel.wrapping_mul(self.per_pixel).wrapping_add(self.first) >> 8) as u16;
        let (early, late) = (along + place(start), along + place(start + LANES as i32 * step));
        // The high byte is then which two of the table's levels it lies between.
        let early: Levels<V> = (early.min(!early) >> 3).bitcast();
        let (fractions, indices) =
            early.deinterleave((late.min(!late) >> 3).bitcast::<Levels<V>>());
        let [from, to] = [lanes::at(&HALF_BELL, 0), lanes::at(&HALF_BELL, 1)];
        let from = vectors.join(&from, &from).swizzle_dyn_within_blocks(indices);
        let to = vectors.join(&to, &to).swizzle_dyn_within_blocks(indices);
        vectors.mix(from, to, fractions)
    }

    /// The same at this `opacity`.
    #[inline(always)]
    pub fn faded<V: Vectors>(self, vectors: V, start: i32, step: i32, opacity: u8) -> Levels<V> {
        vectors.dim(self.levels(vectors, start, step), vectors.spread(opacity))
    }
}

/// How strong a light is in each group of a band's rows.
pub struct Strengths([Pair; Self::MOST / PAIR]);

impl Strengths {
    const MOST: usize = (MAX_CELL.height as usize).next_power_of_two();

    #[inline(always)]
    pub fn new(vectors: impl Vectors, down: Profile, groups: &RowGroups, sprite: &Sprite) -> Self {
        let mut strengths = [[[0; _]; _]; _];
        for (levels, group) in strengths.iter_mut().zip((0..groups.count()).step_by(PAIR)) {
            let start = groups.y(group) - sprite.y;
            *levels = vectors.store(down.faded(vectors, start, groups.step, sprite.opacity));
        }
        Self(strengths)
    }

    #[inline(always)]
    pub fn of(&self, group: usize) -> u8 {
        self.0.as_flattened().as_flattened()[group % Self::MOST]
    }

    /// Those of some groups that are at least so strong.
    #[inline(always)]
    pub fn reaching(&self, least: u8, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
        while start < end && self.of(start) < least {
            start += 1;
        }
        while start < end && self.of(end - 1) < least {
            end -= 1;
        }
        start..end
    }
}
