//! Sixteen bytes at a time, on any processor.

use bytemuck::cast;
use wide::i16x8;

use super::{PaperGradient, Shading, Slope, Vectors};
use crate::draw::lanes::{self, LANES, Lanes, Pair};
use crate::draw::neighbours::ColourSum;
use crate::draw::strip::{Pixels, Strip, blend_row};

#[derive(Clone, Copy)]
pub struct Baseline;

impl Vectors for Baseline {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn blend(self, [upper, lower]: [Pixels; 2], ink: &[Lanes; 3], coverage: Pair) {
        blend_row(upper, ink, coverage[0]);
        blend_row(lower, ink, coverage[1]);
    }

    #[inline(always)]
    fn fill<const TILES: usize>(self, strip: Strip, colours: [[Lanes; TILES]; 3]) {
        strip.fill(colours);
    }

    #[inline(always)]
    fn ramps(self, [left, centre, right]: [ColourSum; 3], [near, far]: Pair) -> [Pair; 3] {
        let mut ramps = [[[0; LANES]; 2]; 3];
        for (ramps, byte) in ramps.iter_mut().zip(ColourSum::LEVEL_BYTES) {
            let centre = centre.level(byte);
            *ramps = [
                lanes::mix(left.level(byte), centre, near),
                lanes::mix(centre, right.level(byte), far),
            ];
        }
        ramps
    }

    #[inline(always)]
    fn shade(self, mut strip: Strip, tiles: &PaperGradient) {
        for (tile, shading) in tiles.shadings.into_iter().enumerate() {
            let mut strip = strip.along(tile);
            let line = |line: usize| tiles.lines[line].map(|pair| pair[tile]);
            match shading {
                Shading::Hidden => {}
                Shading::Level => strip.fill(line(1).map(|levels| [levels])),
                Shading::Graded => {
                    let [upper, lower] = strip.split(tiles.slopes[0].rows);
                    slope(upper, line(0), line(1), tiles.slopes[0]);
                    slope(lower, line(1), line(2), tiles.slopes[1]);
                }
            }
        }
    }

    #[inline(always)]
    fn dim(self, [left, right]: Pair, share: u8) -> Pair {
        [lanes::share_of(left, share), lanes::share_of(right, share)]
    }

    #[inline(always)]
    fn interleave(self, [a, b, c, d]: [Pair; 4]) -> [Pair; 4] {
        cast([
            lanes::interleave([a[0], b[0], c[0], d[0]]),
            lanes::interleave([a[1], b[1], c[1], d[1]]),
        ])
    }
}

#[inline(always)]
fn slope(strip: Strip, from: [Lanes; 3], to: [Lanes; 3], slope: Slope) {
    if strip.rows.is_empty() {
        return;
    }
    // Written out, since `map` is not inlined here.
    let mut slopes = [
        LevelRamp::new(from[0], to[0], slope),
        LevelRamp::new(from[1], to[1], slope),
        LevelRamp::new(from[2], to[2], slope),
    ];
    for row in strip.rows {
        let [[red], [green], [blue]] = strip.place.of(row);
        (*red, *green, *blue) = (slopes[0].advance(), slopes[1].advance(), slopes[2].advance());
    }
}

/// Sixteen levels, in 256ths, on their way from one line's to another's. The sums wrap.
struct LevelRamp {
    levels: [i16x8; 2],
    steps: [i16x8; 2],
}

impl LevelRamp {
    #[inline(always)]
    fn new(from: Lanes, to: Lanes, slope: Slope) -> Self {
        let [per_row, skipped] = [i16x8::splat(slope.per_row), i16x8::splat(slope.skipped)];
        let ([from_left, from_right], [to_left, to_right]) = (lanes::widen(from), lanes::widen(to));
        let step =
            |from: i16x8, to: i16x8| ((to - from) << 7u32).mul_keep_high(per_row) << slope.shift;
        let steps = [step(from_left, to_left), step(from_right, to_right)];
        let rounding = i16x8::splat(Slope::ROUNDING);
        let first =
            |from: i16x8, step: i16x8| (from << 8u32) + (step >> 1u32) + rounding + step * skipped;
        Self { levels: [first(from_left, steps[0]), first(from_right, steps[1])], steps }
    }

    #[inline(always)]
    fn advance(&mut self) -> Lanes {
        // Picking bytes makes a tighter loop on arm64 than shifting does.
        let bytes: [u8; 2 * LANES] = cast(self.levels);
        let line =
            lanes::each(|lane| bytes[2 * lane + usize::from(cfg!(target_endian = "little"))]);
        self.levels = [self.levels[0] + self.steps[0], self.levels[1] + self.steps[1]];
        line
    }
}
