//! What AVX2 does in fewer instructions than the portable vectors would use. Widening and narrowing
//! work on each half of a vector by itself, so the one undoes the other's order.

use core::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{Avx2, kernel, u16x16};

use super::{Levels, Vectors, Words};
use crate::draw::lanes::LANES;

impl Vectors for Avx2 {
    const PREFETCHES: bool = true;
    const AVOIDS_STRADDLING: bool = true;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        prefetch(self, address);
    }

    #[inline(always)]
    fn prefetch_far(self, address: *const u8) {
        prefetch_far(self, address);
    }

    #[inline(always)]
    fn words(self, low: Levels<Self>, high: Levels<Self>) -> Words<Self> {
        let [first, second] = zip(self, low.into(), high.into());
        [first.simd_into(self), second.simd_into(self)]
    }

    #[inline(always)]
    fn high_bytes(self, [first, second]: Words<Self>) -> Levels<Self> {
        narrow(self, [first >> 8, second >> 8])
    }

    #[inline(always)]
    fn product(self, one: Levels<Self>, other: Levels<Self>) -> Words<Self> {
        let (one, other) = (self.words(one, self.all(0)), self.words(other, self.all(0)));
        [one[0] * other[0], one[1] * other[1]]
    }

    #[inline(always)]
    fn amplify(self, levels: Levels<Self>, sixteenths: Levels<Self>) -> Levels<Self> {
        let [first, second] = self.product(levels, sixteenths);
        narrow(self, [first >> 4, second >> 4])
    }

    #[inline(always)]
    fn darken(self, levels: Levels<Self>, amounts: Levels<Self>) -> Levels<Self> {
        // Rounding what is kept up is the same as rounding what is lost down.
        let [first, second] = self.words(amounts, self.all(0));
        let [early, late] = self.words(self.all(0), levels);
        let lost = [high_product(self, early, first + 1), high_product(self, late, second + 1)];
        levels - narrow(self, lost)
    }

    #[inline(always)]
    fn mix(self, from: Levels<Self>, to: Levels<Self>, amounts: Levels<Self>) -> Levels<Self> {
        // The instruction that multiplies and adds takes levels less 128, and this puts that back.
        const ROUNDING: u16 = 128 * 255 + 255;
        let (ends, weights) = (self.words(from ^ 128, to ^ 128), self.words(!amounts, amounts));
        self.high_bytes([
            weigh(self, weights[0], ends[0]) + ROUNDING,
            weigh(self, weights[1], ends[1]) + ROUNDING,
        ])
    }

    #[inline(always)]
    fn mean(self, one: Levels<Self>, other: Levels<Self>) -> Levels<Self> {
        mean(self, one.into(), other.into()).simd_into(self)
    }

    #[inline(always)]
    fn store_four(self, [a, b, c, d]: [Levels<Self>; 4], out: &mut [[u8; 4 * LANES]; 2]) {
        let (ab, cd) = (zip(self, a.into(), b.into()), zip(self, c.into(), d.into()));
        let (early, late) = (fours(self, ab[0], cd[0]), fours(self, ab[1], cd[1]));
        *out = cast([early[0], late[0], early[1], late[1]]);
    }
}

kernel!(
    #[inline(always)]
    fn prefetch(avx2: Avx2, address: *const u8) {
        _mm_prefetch::<_MM_HINT_T0>(address.cast())
    }
);

kernel!(
    #[inline(always)]
    fn prefetch_far(avx2: Avx2, address: *const u8) {
        _mm_prefetch::<_MM_HINT_T1>(address.cast())
    }
);

kernel!(
    #[inline(always)]
    fn high_product(avx2: Avx2, one: u16x16<Avx2>, other: u16x16<Avx2>) -> u16x16<Avx2> {
        _mm256_mulhi_epu16(one.into(), other.into()).simd_into(avx2)
    }
);

kernel!(
    #[inline(always)]
    fn zip(avx2: Avx2, even: __m256i, odd: __m256i) -> [__m256i; 2] {
        [_mm256_unpacklo_epi8(even, odd), _mm256_unpackhi_epi8(even, odd)]
    }
);

kernel!(
    #[inline(always)]
    fn narrow(avx2: Avx2, words: Words<Avx2>) -> Levels<Avx2> {
        _mm256_packus_epi16(words[0].into(), words[1].into()).simd_into(avx2)
    }
);

kernel!(
    #[inline(always)]
    fn weigh(avx2: Avx2, weights: u16x16<Avx2>, ends: u16x16<Avx2>) -> u16x16<Avx2> {
        _mm256_maddubs_epi16(weights.into(), ends.into()).simd_into(avx2)
    }
);

kernel!(
    #[inline(always)]
    fn mean(avx2: Avx2, one: __m256i, other: __m256i) -> __m256i {
        _mm256_avg_epu8(one, other)
    }
);

kernel!(
    #[inline(always)]
    fn fours(avx2: Avx2, ab: __m256i, cd: __m256i) -> [__m256i; 2] {
        let (first, second) = (_mm256_unpacklo_epi16(ab, cd), _mm256_unpackhi_epi16(ab, cd));
        [
            _mm256_permute2x128_si256::<0x20>(first, second),
            _mm256_permute2x128_si256::<0x31>(first, second),
        ]
    }
);
