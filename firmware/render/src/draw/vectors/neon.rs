//! What arm64 does in fewer instructions than the portable vectors would use.

use core::arch::aarch64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Neon, kernel};

use super::{Levels, Vectors, Words};
use crate::draw::lanes::Pair;

impl Vectors for Neon {
    #[inline(always)]
    fn mix(self, from: Levels<Self>, to: Levels<Self>, amounts: Levels<Self>) -> Levels<Self> {
        let (from, to, amounts) = (halves(from), halves(to), halves(amounts));
        whole(self, [mix(self, from[0], to[0], amounts[0]), mix(self, from[1], to[1], amounts[1])])
    }

    #[inline(always)]
    fn high_sums(self, one: Words<Self>, other: Words<Self>) -> Levels<Self> {
        let first = high_sums(self, one[0].into(), other[0].into());
        whole(self, [first, high_sums(self, one[1].into(), other[1].into())])
    }

    #[inline(always)]
    fn distance(self, one: Levels<Self>, other: Levels<Self>) -> Levels<Self> {
        whole(self, distance(self, halves(one), halves(other)))
    }

    #[inline(always)]
    fn mean(self, one: Levels<Self>, other: Levels<Self>) -> Levels<Self> {
        whole(self, mean(self, halves(one), halves(other)))
    }

    /// The compiler makes one interleaving store of each inner loop.
    #[inline(always)]
    fn store_two(self, [low, high]: [Levels<Self>; 2], out: &mut [Pair; 2]) {
        for ((out, low), high) in out.iter_mut().zip(self.store(low)).zip(self.store(high)) {
            for (lane, bytes) in out.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
                *bytes = [low[lane], high[lane]];
            }
        }
    }

    #[inline(always)]
    fn five_six_five(self, [high, green, low]: [Levels<Self>; 3]) -> [Levels<Self>; 2] {
        let (high, green, low) = (halves(high), halves(green), halves(low));
        let left = five_six_five(self, high[0], green[0], low[0]);
        let right = five_six_five(self, high[1], green[1], low[1]);
        [whole(self, [left[0], right[0]]), whole(self, [left[1], right[1]])]
    }
}

type Half = uint8x16_t;

#[inline(always)]
fn halves(levels: Levels<Neon>) -> [Half; 2] {
    let uint8x16x2_t(first, second) = levels.into();
    [first, second]
}

#[inline(always)]
fn whole(neon: Neon, [first, second]: [Half; 2]) -> Levels<Neon> {
    uint8x16x2_t(first, second).simd_into(neon)
}

kernel!(
    #[inline(always)]
    fn mix(neon: Neon, from: Half, to: Half, amounts: Half) -> Half {
        let (kept, rounding) = (vmvnq_u8(amounts), vdupq_n_u16(255));
        let first = vmull_u8(vget_low_u8(from), vget_low_u8(kept));
        let first = vmlal_u8(first, vget_low_u8(to), vget_low_u8(amounts));
        let second = vmlal_high_u8(vmull_high_u8(from, kept), to, amounts);
        vaddhn_high_u16(vaddhn_u16(first, rounding), second, rounding)
    }
);

kernel!(
    #[inline(always)]
    fn high_sums(neon: Neon, one: uint16x8x2_t, other: uint16x8x2_t) -> Half {
        vaddhn_high_u16(vaddhn_u16(one.0, other.0), one.1, other.1)
    }
);

kernel!(
    #[inline(always)]
    fn distance(neon: Neon, one: [Half; 2], other: [Half; 2]) -> [Half; 2] {
        [vabdq_u8(one[0], other[0]), vabdq_u8(one[1], other[1])]
    }
);

kernel!(
    #[inline(always)]
    fn mean(neon: Neon, one: [Half; 2], other: [Half; 2]) -> [Half; 2] {
        [vrhaddq_u8(one[0], other[0]), vrhaddq_u8(one[1], other[1])]
    }
);

kernel!(
    #[inline(always)]
    fn five_six_five(neon: Neon, high: Half, green: Half, low: Half) -> [Half; 2] {
        [vsriq_n_u8::<3>(vshlq_n_u8::<3>(green), low), vsriq_n_u8::<5>(high, green)]
    }
);
