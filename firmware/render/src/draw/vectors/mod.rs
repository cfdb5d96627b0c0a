//! Arithmetic on thirty-two pixels of one channel, which is all that depends on the processor.
//!
//! Each operation is written once over portable vectors, and again wherever NEON or AVX2 has a
//! shorter way. Every processor gives the same pixels.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;

use core::ops::Range;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16};

use super::lanes::{self, LANES, Lanes, PAIR, Pair};

/// Which vector instructions a [`Renderer`](crate::Renderer) draws with.
#[derive(Clone, Copy, Debug, Default)]
pub enum Instructions {
    /// Those that every processor of its kind has: NEON on arm64, and SSE2 on x86-64.
    #[default]
    Baseline,
    /// With proof that this processor has them, which only the host can get.
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
}

#[cfg(target_arch = "aarch64")]
pub fn baseline() -> impl Vectors {
    fearless_simd::Level::baseline().as_neon().expect("arm64 has NEON")
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub fn baseline() -> impl Vectors {
    fearless_simd::Level::baseline().as_sse2().expect("Rust's x86 targets have SSE2")
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
impl Vectors for fearless_simd::Sse2 {}

#[cfg(not(any(target_arch = "aarch64", target_arch = "x86", target_arch = "x86_64")))]
pub fn baseline() -> impl Vectors {
    fearless_simd::Fallback::new()
}

#[cfg(not(any(target_arch = "aarch64", target_arch = "x86", target_arch = "x86_64")))]
impl Vectors for fearless_simd::Fallback {}

/// Makes an expression a function of its own, compiled for some [`Vectors`]. Whatever it calls
/// gets their instructions only by being inlined.
macro_rules! out_of_line {
    ($vectors:expr, $work:expr) => {
        $vectors.enter(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use out_of_line;

/// Two tiles of one row, or two rows of one tile.
pub type Levels<V> = u8x32<V>;
/// The same in sixteen bits each, in an order that only the same [`Vectors`] can undo.
pub type Words<V> = [u16x16<V>; 2];

pub trait Vectors: Simd {
    /// Whether its hints do anything.
    const PREFETCHES: bool = false;
    /// Whether a store across two cache lines takes longer than reading, masking and writing both.
    const AVOIDS_STRADDLING: bool = false;

    /// See [`out_of_line`].
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Hints that this address will soon be written. It may be anywhere.
    #[inline(always)]
    fn prefetch(self, _: *const u8) {}

    /// The same for one that is wanted later, and so is kept out of the smallest cache.
    #[inline(always)]
    fn prefetch_far(self, _: *const u8) {}

    #[inline(always)]
    fn load(self, pair: &Pair) -> Levels<Self> {
        u8x32::from_slice(self, pair.as_flattened())
    }

    #[inline(always)]
    fn load_one(self, lanes: &Lanes) -> u8x16<Self> {
        u8x16::from_slice(self, lanes)
    }

    #[inline(always)]
    fn join(self, first: &Lanes, second: &Lanes) -> Levels<Self> {
        self.load_one(first).combine(self.load_one(second))
    }

    #[inline(always)]
    fn all(self, level: u8) -> Levels<Self> {
        u8x32::splat(self, level)
    }

    /// As [`Self::all`], for a level that will be multiplied. See [`lanes::spread`].
    #[inline(always)]
    fn spread(self, level: u8) -> Levels<Self> {
        self.join(lanes::spread(level), lanes::spread(level))
    }

    /// A mask of some lanes.
    #[inline(always)]
    fn only(self, lanes: Range<i32>) -> Levels<Self> {
        static ON_THEN_OFF: [[u8; PAIR]; 2] = [[u8::MAX; PAIR], [0; PAIR]];
        let before = |lane: i32| {
            &ON_THEN_OFF.as_flattened()[PAIR - lane.clamp(0, PAIR as i32) as usize..][..PAIR]
        };
        u8x32::from_slice(self, before(lanes.end)) & !u8x32::from_slice(self, before(lanes.start))
    }

    #[inline(always)]
    fn store(self, levels: Levels<Self>) -> Pair {
        cast::<[u8; 2 * LANES], _>(levels.into())
    }

    #[inline(always)]
    fn words(self, low: Levels<Self>, high: Levels<Self>) -> Words<Self> {
        let (first, second) = low.interleave(high);
        [first.bitcast(), second.bitcast()]
    }

    #[inline(always)]
    fn high_bytes(self, [first, second]: Words<Self>) -> Levels<Self> {
        first.bitcast::<Levels<Self>>().unzip_high(second.bitcast::<Levels<Self>>())
    }

    #[inline(always)]
    fn product(self, one: Levels<Self>, other: Levels<Self>) -> Words<Self> {
        self.widening_mul_u8x32(one, other).into()
    }

    /// So many 256ths of each, rounded down.
    #[inline(always)]
    fn share(self, levels: Levels<Self>, shares: Levels<Self>) -> Levels<Self> {
        self.high_bytes(self.product(levels, shares))
    }

    /// So many sixteenths of each, rounded down, and no more than 255.
    #[inline(always)]
    fn amplify(self, levels: Levels<Self>, sixteenths: Levels<Self>) -> Levels<Self> {
        let (first, second) = self.widening_mul_u8x32(levels, sixteenths);
        self.saturating_narrow_u16x16(first >> 4, second >> 4)
    }

    /// As [`dim`](crate::colour::dim).
    #[inline(always)]
    fn dim(self, levels: Levels<Self>, brightness: Levels<Self>) -> Levels<Self> {
        self.high_sums(self.product(levels, brightness), [u16x16::splat(self, 255); 2])
    }

    /// As [`Self::mix`], towards black.
    #[inline(always)]
    fn darken(self, levels: Levels<Self>, amounts: Levels<Self>) -> Levels<Self> {
        self.dim(levels, !amounts)
    }

    /// Half way between, rounded up.
    #[inline(always)]
    fn mean(self, one: Levels<Self>, other: Levels<Self>) -> Levels<Self> {
        (one | other) - ((one ^ other) >> 1)
    }

    /// As [`mix_channel`](crate::colour::mix_channel).
    #[inline(always)]
    fn mix(self, from: Levels<Self>, to: Levels<Self>, amounts: Levels<Self>) -> Levels<Self> {
        let (kept, added) = (self.product(from, !amounts), self.product(to, amounts));
        self.high_bytes([kept[0] + added[0] + 255, kept[1] + added[1] + 255])
    }

    /// The high bytes of the sums.
    #[inline(always)]
    fn high_sums(self, one: Words<Self>, other: Words<Self>) -> Levels<Self> {
        self.high_bytes([one[0] + other[0], one[1] + other[1]])
    }

    #[inline(always)]
    fn distance(self, one: Levels<Self>, other: Levels<Self>) -> Levels<Self> {
        one.saturating_sub(other) | other.saturating_sub(one)
    }

    /// The low and high bytes of pixels that have five, six and five bits.
    #[inline(always)]
    fn five_six_five(self, [high, green, low]: [Levels<Self>; 3]) -> [Levels<Self>; 2] {
        // x86-64 cannot shift bytes.
        let (green, low): (u16x16<Self>, u16x16<Self>) = (green.bitcast(), low.bitcast());
        let first = (green << 3) & 0xe0e0 | (low >> 3) & 0x1f1f;
        [first.bitcast(), high & 0xf8 | ((green >> 5) & 0x0707).bitcast::<Levels<Self>>()]
    }

    /// Writes a byte from each plane in turn.
    #[inline(always)]
    fn store_two(self, [low, high]: [Levels<Self>; 2], out: &mut [Pair; 2]) {
        let (first, second) = low.interleave(high);
        (out[0], out[1]) = (self.store(first), self.store(second));
    }

    /// The same for four.
    #[inline(always)]
    fn store_four(self, [a, b, c, d]: [Levels<Self>; 4], out: &mut [[u8; 4 * LANES]; 2]) {
        let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
        self.store_four_interleaved_u8x16([a.0, b.0, c.0, d.0], &mut out[0]);
        self.store_four_interleaved_u8x16([a.1, b.1, c.1, d.1], &mut out[1]);
    }
}
