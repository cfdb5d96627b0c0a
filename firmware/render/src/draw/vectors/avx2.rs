//! Thirty-two bytes at a time, on the x86-64 processors that can. Widening and narrowing work on
//! each half of a vector by itself, so the one undoes the other's order.

use core::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::{Avx2, Simd, kernel};

use super::{PaperGradient, Shading, Slope, Vectors};
use crate::draw::lanes::{LANES, Lanes, Pair};
use crate::draw::neighbours::ColourSum;
use crate::draw::strip::{Pixels, Strip};

impl Vectors for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn blend(self, rows: [Pixels; 2], ink: &[Lanes; 3], coverage: Pair) {
        blend(self, rows, ink, coverage);
    }

    #[inline(always)]
    fn fill<const TILES: usize>(self, strip: Strip, colours: [[Lanes; TILES]; 3]) {
        fill(self, strip, colours);
    }

    #[inline(always)]
    fn ramps(self, means: [ColourSum; 3], amounts: Pair) -> [Pair; 3] {
        cast(ramps(self, means, cast(amounts)))
    }

    #[inline(always)]
    fn shade(self, mut strip: Strip, tiles: &PaperGradient) {
        let [top, middle, foot] = &tiles.lines;
        let graded = tiles
            .shadings
            .map(|shading| [if shading == Shading::Graded { u8::MAX } else { 0 }; LANES]);
        let (top, foot) = (pick(self, graded, top, middle), pick(self, graded, foot, middle));
        let [upper, lower] = strip.split(tiles.slopes[0].rows);
        slope(self, upper, &top, middle, tiles.slopes[0]);
        slope(self, lower, middle, &foot, tiles.slopes[1]);
    }

    #[inline(always)]
    fn dim(self, levels: Pair, share: u8) -> Pair {
        cast(dim(self, cast(levels), share))
    }

    #[inline(always)]
    fn interleave(self, planes: [Pair; 4]) -> [Pair; 4] {
        cast(interleave(self, cast(planes)))
    }
}

kernel!(
    #[inline(always)]
    fn blend(avx2: Avx2, rows: [Pixels<'_>; 2], ink: &[Lanes; 3], coverage: Pair) {
        let ([upper, lower], weights) = (rows, weights(cast(coverage)));
        for channel in 0..3 {
            let under = signed(_mm256_set_m128i(cast(*lower[channel]), cast(*upper[channel])));
            let mixed = mix(zip(under, signed(cast([ink[channel]; 2]))), weights);
            *upper[channel] = cast(_mm256_castsi256_si128(mixed));
            *lower[channel] = cast(_mm256_extracti128_si256::<1>(mixed));
        }
    }
);

kernel!(
    #[inline(always)]
    fn fill<const TILES: usize>(avx2: Avx2, strip: Strip<'_>, colours: [[Lanes; TILES]; 3]) {
        for row in strip.rows {
            for (line, levels) in strip.place.of::<TILES>(row).into_iter().zip(&colours) {
                for (pair, levels) in
                    line.as_chunks_mut::<2>().0.iter_mut().zip(levels.as_chunks::<2>().0)
                {
                    *pair = cast(cast::<Pair, __m256i>(*levels));
                }
            }
        }
    }
);

kernel!(
    #[inline(always)]
    fn ramps(avx2: Avx2, means: [ColourSum; 3], amounts: __m256i) -> [__m256i; 3] {
        let [left, centre, right] = means;
        let ends = signed(cast([left.0, centre.0, centre.0, right.0]));
        let ramp = |byte: usize| {
            let places = i16::from_le_bytes([byte as u8, (size_of::<ColourSum>() + byte) as u8]);
            mix([_mm256_shuffle_epi8(ends, _mm256_set1_epi16(places)); 2], weights(amounts))
        };
        let [red, green, blue] = ColourSum::LEVEL_BYTES;
        [ramp(red), ramp(green), ramp(blue)]
    }
);

kernel!(
    #[inline(always)]
    fn pick(avx2: Avx2, mask: Pair, chosen: &[Pair; 3], others: &[Pair; 3]) -> [Pair; 3] {
        let one = |channel: usize| {
            cast(_mm256_blendv_epi8(cast(others[channel]), cast(chosen[channel]), cast(mask)))
        };
        [one(0), one(1), one(2)]
    }
);

kernel!(
    #[inline(always)]
    fn slope(avx2: Avx2, strip: Strip<'_>, from: &[Pair; 3], to: &[Pair; 3], slope: Slope) {
        if strip.rows.is_empty() {
            return;
        }
        let per_row = _mm256_set1_epi16(slope.per_row);
        let skipped = _mm256_set1_epi16(slope.skipped);
        let shift = _mm_cvtsi32_si128(slope.shift as i32);
        let [mut levels, mut steps] = [[[_mm256_setzero_si256(); 2]; 3]; 2];
        for channel in 0..3 {
            let (from, to) = (widen(cast(from[channel])), widen(cast(to[channel])));
            for half in 0..2 {
                let rise = _mm256_slli_epi16::<7>(_mm256_sub_epi16(to[half], from[half]));
                let step = _mm256_sll_epi16(_mm256_mulhi_epi16(rise, per_row), shift);
                let start = _mm256_add_epi16(
                    _mm256_slli_epi16::<8>(from[half]),
                    _mm256_set1_epi16(Slope::ROUNDING),
                );
                let start = _mm256_add_epi16(start, _mm256_mullo_epi16(step, skipped));
                levels[channel][half] = _mm256_add_epi16(start, _mm256_srai_epi16::<1>(step));
                steps[channel][half] = step;
            }
        }
        for row in strip.rows {
            let row = strip.place.of::<2>(row);
            for channel in 0..3 {
                let ([left, right], steps) = (levels[channel], steps[channel]);
                *row[channel] = cast(high_bytes([left, right]));
                levels[channel] =
                    [_mm256_add_epi16(left, steps[0]), _mm256_add_epi16(right, steps[1])];
            }
        }
    }
);

kernel!(
    #[inline(always)]
    fn dim(avx2: Avx2, levels: __m256i, share: u8) -> __m256i {
        let ([left, right], share) = (widen(levels), _mm256_set1_epi16(share.into()));
        high_bytes([_mm256_mullo_epi16(left, share), _mm256_mullo_epi16(right, share)])
    }
);

kernel!(
    #[inline(always)]
    fn interleave(avx2: Avx2, planes: [__m256i; 4]) -> [__m256i; 4] {
        let [a, b, c, d] = planes;
        let (ab, cd) = (zip(a, b), zip(c, d));
        let fours = |ab, cd| {
            let (first, second) = (_mm256_unpacklo_epi16(ab, cd), _mm256_unpackhi_epi16(ab, cd));
            [
                _mm256_permute2x128_si256::<0x20>(first, second),
                _mm256_permute2x128_si256::<0x31>(first, second),
            ]
        };
        let (early, late) = (fours(ab[0], cd[0]), fours(ab[1], cd[1]));
        [early[0], late[0], early[1], late[1]]
    }
);

/// As [`mix_channel`](crate::colour::mix_channel), on [`signed`] levels that are [`zip`]ped.
#[inline]
#[target_feature(enable = "avx2")]
fn mix(ends: [__m256i; 2], weights: [__m256i; 2]) -> __m256i {
    // It also puts back what `signed` took.
    const ROUNDING: u16 = 128 * 255 + 255;
    let weigh = |half: usize| {
        let sums = _mm256_maddubs_epi16(weights[half], ends[half]);
        _mm256_add_epi16(sums, _mm256_set1_epi16(ROUNDING as i16))
    };
    high_bytes([weigh(0), weigh(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
fn weights(amounts: __m256i) -> [__m256i; 2] {
    zip(_mm256_xor_si256(amounts, _mm256_set1_epi8(-1)), amounts)
}

/// Levels less 128, as the instruction that multiplies and adds takes them.
#[inline]
#[target_feature(enable = "avx2")]
fn signed(levels: __m256i) -> __m256i {
    _mm256_xor_si256(levels, _mm256_set1_epi8(i8::MIN))
}

#[inline]
#[target_feature(enable = "avx2")]
fn zip(even: __m256i, odd: __m256i) -> [__m256i; 2] {
    [_mm256_unpacklo_epi8(even, odd), _mm256_unpackhi_epi8(even, odd)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen(levels: __m256i) -> [__m256i; 2] {
    zip(levels, _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
fn high_bytes([left, right]: [__m256i; 2]) -> __m256i {
    _mm256_packus_epi16(_mm256_srli_epi16::<8>(left), _mm256_srli_epi16::<8>(right))
}
