//! Randomness for looks alone. It is a function of its key, so a frame never depends on the
//! frames before it, and it shares no type with the random numbers that decide a run.

use naqbu_rules::Pos;
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::maths::{Angle, WHOLE, smooth};

/// A stream of cosmetic random numbers, which decide such things as where one spark flies.
pub(crate) struct CosmeticRng(Pcg32);

impl CosmeticRng {
    /// The stream for the `index`th thing under `key`.
    #[inline]
    pub(crate) fn new(key: u32, index: u32) -> Self {
        Self(Pcg32::new(scramble(key).into(), scramble(index).into()))
    }

    /// From `low` up to, but not including, `high`.
    #[inline]
    pub(crate) fn within(&mut self, low: i32, high: i32) -> i32 {
        low + ((i64::from(self.0.next_u32()) * i64::from(high - low)) >> 32) as i32
    }

    /// Up to `reach` either side of zero.
    #[inline]
    pub(crate) fn around(&mut self, reach: i32) -> i32 {
        self.within(-reach, reach + 1)
    }

    #[inline]
    pub(crate) fn angle(&mut self) -> Angle {
        Angle(self.0.next_u32() as u16)
    }

    /// One of `choices`, which must not be empty.
    #[inline]
    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0, choices.len() as i32) as usize]
    }
}

/// 32 fixed random bits for a square; cheap enough to ask of every square in every frame.
#[inline]
pub(crate) const fn square_hash(x: i32, y: i32, salt: u32) -> u32 {
    let across = (x as u32).wrapping_mul(0x9e37_79b1);
    let down = (y as u32).wrapping_mul(0x85eb_ca77);
    scramble(across ^ down ^ salt.wrapping_mul(0xc2b2_ae3d))
}

/// As [`square_hash`], for a square of the floor.
#[inline]
pub(crate) fn pos_hash(square: Pos, salt: u32) -> u32 {
    square_hash(square.x.into(), square.y.into(), salt)
}

/// Soft blotches from 0 to 255, about one whole (256) across.
pub(crate) fn clouds(x: i32, y: i32, salt: u32) -> i32 {
    CloudSpan::at(x, y, salt).level(x)
}

/// One whole's width of a line through the [`clouds`]. Neighbours in a row can share one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CloudSpan {
    left: i32,
    right: i32,
}

impl CloudSpan {
    #[inline]
    pub(crate) fn at(x: i32, y: i32, salt: u32) -> Self {
        let (column, row, down) = (x >> 8, y >> 8, smooth(y & 0xff));
        let corner = |east, south| (square_hash(column + east, row + south, salt) >> 24) as i32;
        let side = |east| blend(corner(east, 0), corner(east, 1), down);
        Self { left: side(0), right: side(1) }
    }

    #[inline]
    pub(crate) const fn level(self, x: i32) -> i32 {
        blend(self.left, self.right, smooth(x & 0xff))
    }
}

#[inline]
const fn blend(from: i32, to: i32, amount: i32) -> i32 {
    from + (((to - from) * amount + WHOLE / 2) >> 8)
}

#[inline]
const fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_choices_of_neighbouring_streams_spread_over_their_whole_range() {
        let mut counts = [0; 8];
        for index in 0..800 {
            counts[(CosmeticRng::new(7, index).within(-4, 4) + 4) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (60..140).contains(count)), "{counts:?}");
    }

    #[test]
    fn clouds_have_no_seams() {
        for x in -600..600 {
            assert!((clouds(x, 70, 1) - clouds(x + 1, 70, 1)).abs() <= 4, "{x}");
        }
    }
}
