//! Stretching a mask across and down. Each new pixel is the mean of enough interpolated samples to
//! reach all of the source that it covers, so shrinking loses no thin stroke.
//!
//! Positions here are in 256ths of a pixel.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16};

use super::variant::{STEPS, Variant};
use crate::draw::lanes::{self, LANES, Lanes, Pair};
use crate::draw::vectors::{Levels, Vectors};
use crate::output::MAX_CELL;

pub const PIXEL: i32 = 256;
pub const ROWS: usize = MAX_CELL.height as usize;
/// Where the cell starts in a row of the source.
pub const LEFT: usize = LANES;
/// From here on a row of the source is blank, as is all that lies outside it.
pub const BLANK: usize = LEFT + ROWS;
pub type SourceRow = [u8; BLANK + 2 * LANES];
/// A strip of the source that has been stretched across, between one blank row and three.
pub type Stretched = [Lanes; ROWS + 4];

/// Levels lose a floor and are then multiplied by so many sixteenths.
#[derive(Clone, Copy)]
pub struct Sharpening {
    pub floor: u8,
    gain: u8,
}

impl Sharpening {
    /// It gives enlarged letters back their edges, and keeps coarse ones from turning to grey.
    pub fn of(variant: &Variant) -> Self {
        const PLAIN: u16 = STEPS as u16;
        let enlargement = variant.scale_x.min(variant.scale_y);
        let gain =
            if variant.coarse { 2 * PLAIN } else { (enlargement * 7 / 8).min(u8::MAX.into()) };
        let (gain, pivot) = (if gain > PLAIN + PLAIN / 8 { gain } else { PLAIN }, variant.pivot());
        Self { floor: pivot - (u16::from(pivot) * PLAIN / gain) as u8, gain: gain as u8 }
    }

    /// So that it rises to this `opacity` where it rose to full.
    #[inline(always)]
    pub fn faded(self, opacity: u8) -> Self {
        let gain = (u16::from(self.gain) * u16::from(opacity)).div_ceil(u8::MAX.into());
        Self { gain: gain as u8, ..self }
    }

    #[inline(always)]
    pub fn apply<V: Vectors>(self, vectors: V, levels: Levels<V>) -> Levels<V> {
        vectors.amplify(levels.saturating_sub(vectors.all(self.floor)), vectors.spread(self.gain))
    }
}

/// How one direction of the new mask samples the source.
pub struct Axis {
    cell: i32,
    block: i32,
    /// Source pixels to a new pixel, in 65,536ths.
    pub step: i32,
    /// How many samples make a block, each of which reaches two pixels.
    samples: i32,
    /// From each sample to the next.
    spacing: i32,
}

impl Axis {
    pub fn new(cell: i32, scale: u16, block: i32) -> Self {
        let step = (STEPS << 16) / i32::from(scale);
        let span = ((step * block) >> 8).max(PIXEL);
        // A block is sharpened so much that two samples make it as well as more would.
        let samples = ((span + 2 * PIXEL - 1) / (2 * PIXEL)).min(if block > 1 && step < 2 << 16 {
            2
        } else {
            i32::MAX
        });
        Self { cell, block, step, samples, spacing: span / samples }
    }

    /// The first sample of the block that `pixel` is in, from the middle of the source's first.
    #[inline(always)]
    pub fn first_sample(&self, pixel: i32) -> i32 {
        let corner = if self.block == 1 { pixel } else { pixel - pixel.rem_euclid(self.block) };
        let from_centre =
            (i64::from(2 * corner + self.block - self.cell) * i64::from(self.step)) >> 9;
        ((self.cell - 1) * PIXEL - (self.samples - 1) * self.spacing) / 2 + from_centre as i32
    }

    pub fn strip(&self, x: i32, columns: usize) -> StripSampling {
        // Adding a fraction to this must not carry.
        const OUT_OF_REACH: u16 = 0xfe00;
        let (first, mut offsets) = (self.first_sample(x), [OUT_OF_REACH; LANES]);
        for (offset, x) in offsets[..columns].iter_mut().zip(x..) {
            *offset = (self.first_sample(x) - first).min(0xe000) as u16;
        }
        let chunks = (usize::from(offsets[columns - 1]) + 255) / (256 * LANES) + 1;
        StripSampling { first, offsets, chunks }
    }
}

/// Where sixteen new columns sample a row of the source. Any past the mask's edge come out blank.
pub struct StripSampling {
    first: i32,
    offsets: [u16; LANES],
    /// How many vectors of the source they reach over.
    chunks: usize,
}

impl StripSampling {
    /// The first row leans so far right, and each later one less by the slope.
    #[inline(always)]
    pub fn stretch(
        &self,
        vectors: impl Vectors,
        axis: &Axis,
        rows: &[[SourceRow; 2]],
        (lean, slope): (i32, i32),
        out: &mut [Pair],
    ) {
        for sample in 0..axis.samples {
            let mut start = LEFT as i32 * PIXEL + self.first + sample * axis.spacing - lean;
            let pairs = out.iter_mut().zip(rows);
            // The usual cases have loops of their own, in which nothing is tested.
            macro_rules! each_pair {
                ($chunks:expr, $slope:expr, |$out:ident, $levels:ident| $result:expr) => {
                    for ($out, rows) in pairs {
                        let $levels = self.sample(vectors, rows, [start, start + $slope], $chunks);
                        (*$out, start) = (vectors.store($result), start + 2 * $slope);
                    }
                };
            }
            let share = vectors.all((255 / (sample + 1)) as u8);
            match (sample, self.chunks, slope) {
                (0, 1, 0) => each_pair!(1, 0, |out, levels| levels),
                (0, 1, _) => each_pair!(1, slope, |out, levels| levels),
                (0, 2, _) => each_pair!(2, slope, |out, levels| levels),
                (_, 1, 0) => {
                    each_pair!(1, 0, |out, levels| vectors.mix(vectors.load(out), levels, share))
                }
                _ => each_pair!(self.chunks, slope, |out, levels| vectors.mix(
                    vectors.load(out),
                    levels,
                    share
                )),
            }
        }
    }

    #[inline(always)]
    fn sample<V: Vectors>(
        &self,
        vectors: V,
        rows: &[SourceRow; 2],
        starts: [i32; 2],
        chunks: usize,
    ) -> Levels<V> {
        let offsets = u16x16::from_slice(vectors, &self.offsets);
        let upper: Levels<V> = (offsets + u16::from(starts[0] as u8)).bitcast();
        let lower: Levels<V> = (offsets + u16::from(starts[1] as u8)).bitcast();
        let (fractions, mut places) = upper.deinterleave(lower);
        let mut ends = [vectors.all(0); 2];
        for chunk in 0..chunks {
            // Any place left of the row wraps round to a large one.
            let from =
                |row: usize| ((starts[row] >> 8) as u32).wrapping_add((chunk * LANES) as u32);
            let from = [(from(0) as usize).min(BLANK), (from(1) as usize).min(BLANK)];
            let (upper, lower) = places.split();
            for (next, end) in ends.iter_mut().enumerate() {
                let pixels = |row: usize| {
                    u8x16::from_slice(vectors, &rows[row][from[row] + next..][..LANES])
                };
                *end |= pixels(0)
                    .swizzle_dyn_precise(upper)
                    .combine(pixels(1).swizzle_dyn_precise(lower));
            }
            places -= LANES as u8;
        }
        vectors.mix(ends[0], ends[1], fractions)
    }
}

/// Makes a strip's rows from `top` down.
#[inline(always)]
pub fn down(vectors: impl Vectors, source: &Stretched, top: i32, axis: &Axis, strip: &mut [Lanes]) {
    if axis.block == 1 && axis.step == 1 << 16 {
        return strip.copy_from_slice(&source[top as usize + 1..][..strip.len()]);
    }
    if axis.block == 1 && axis.samples == 1 {
        let mut fine = (axis.first_sample(top) + PIXEL) << 8;
        let (pairs, odd) = strip.as_chunks_mut();
        for pair in pairs {
            *pair =
                vectors.store(between_rows(vectors, source, [fine >> 8, (fine + axis.step) >> 8]));
            fine += 2 * axis.step;
        }
        if let [last] = odd {
            *last = between_rows(vectors, source, [fine >> 8; 2]).split().0.into();
        }
        return;
    }
    for (block, y) in
        strip.chunks_mut(axis.block as usize).zip((top..).step_by(axis.block as usize))
    {
        let (first, mut mean) = (axis.first_sample(y) + PIXEL, vectors.all(0));
        for sample in 0..axis.samples {
            let levels = between_rows(vectors, source, [first + sample * axis.spacing; 2]);
            mean = vectors.mix(mean, levels, vectors.all((255 / (sample + 1)) as u8));
        }
        block.fill(mean.split().0.into());
    }
}

#[inline(always)]
fn between_rows<V: Vectors>(vectors: V, source: &Stretched, places: [i32; 2]) -> Levels<V> {
    // Any place above the source wraps round to a large one.
    let row = |place: i32| ((place >> 8) as u32 as usize).min(source.len() - 2);
    let (upper, lower) = (row(places[0]), row(places[1]));
    let above = vectors.join(&source[upper], &source[lower]);
    let below = vectors.join(&source[upper + 1], &source[lower + 1]);
    let fractions = vectors.join(lanes::spread(places[0] as u8), lanes::spread(places[1] as u8));
    vectors.mix(above, below, fractions)
}
