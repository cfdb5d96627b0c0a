//! How strong a light is across its width or its height.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::sprite::Falloff;
use crate::draw::vectors::{Levels, Vectors};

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
    is_flat: bool,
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
        let (is_flat, per_pixel) = (matches!(falloff, Falloff::Flat), places / length.max(1));
        Self { is_flat, length, per_pixel, first: start + per_pixel / 2 }
    }

    /// An even number of pixels, over which it changes by at most five levels at this `opacity`.
    #[inline(always)]
    pub fn pixels_alike(self, opacity: u8) -> usize {
        // At its steepest a bell rises by 3.4 times its height over its width.
        let steepest = (self.per_pixel as u32 >> 8) * u32::from(opacity) * 2 / 3;
        (if self.is_flat { u32::MAX } else { (WHOLE as u32 >> 8) / steepest.max(1) }) as usize & !1
    }

    /// Sixteen pixels from `start` on. Those outside it are nothing.
    #[inline(always)]
    pub fn strip<V: Vectors>(self, vectors: V, start: i32) -> Lanes {
        const STEPS: [u16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let before = |pixel: i32| lanes::first((pixel - start).max(0) as usize);
        let inside = vectors.load_one(&before(self.length)) & !vectors.load_one(&before(0));
        if self.is_flat {
            return inside.into();
        }
        let first = start.wrapping_mul(self.per_pixel).wrapping_add(self.first);
        let places = u16x16::from_slice(vectors, &STEPS) * (self.per_pixel >> 8) as u16
            + (first >> 8) as u16;
        // The high byte is then which two of the table's levels it lies between.
        let folded: Levels<V> = (places.min(!places) >> 3).bitcast();
        let (fractions, indices) = folded.deinterleave(folded);
        let [from, to] = [lanes::at(&HALF_BELL, 0), lanes::at(&HALF_BELL, 1)];
        let from = vectors.join(&from, &from).swizzle_dyn_within_blocks(indices);
        let to = vectors.join(&to, &to).swizzle_dyn_within_blocks(indices);
        (vectors.mix(from, to, fractions).split().0 & inside).into()
    }
}
