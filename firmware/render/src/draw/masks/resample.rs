//! Making a variant's mask: the source is sheared and stretched across, then stretched down.
//! Each new pixel is the mean of enough interpolated samples to reach all of the source that it
//! covers, so shrinking loses no thin stroke.
//!
//! Positions here are in 256ths of a pixel.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16};

use super::atlas::UprightMask;
use super::variant::{MaskSource, STEPS};
use super::{AtlasView, Extent, GlyphId, Variant};
use crate::draw::lanes::{self, LANES, Lanes, Pair};
use crate::draw::metrics::Metrics;
use crate::draw::vectors::{Levels, Vectors, out_of_line};
use crate::output::MAX_CELL;

const PIXEL: i32 = 256;
const ROWS: usize = MAX_CELL.height as usize;
/// Where the cell starts in a row of the source.
const LEFT: usize = LANES;
/// From here on a row of the source is blank, as is all that lies outside it.
const BLANK: usize = LEFT + MAX_CELL.width as usize;
type SourceRow = [u8; BLANK + 2 * LANES];
/// A strip of the source that has been stretched across, between one blank row and three.
type Stretched = [Lanes; ROWS + 4];

#[inline(always)]
pub fn draw(
    vectors: impl Vectors,
    variant: &Variant,
    extent: Extent,
    atlas: AtlasView,
    seen: &Metrics,
    strips: &mut [Lanes],
) {
    let metrics = &variant.size.metrics(seen);
    let mut source: [SourceRow; ROWS + 1] = [[0; _]; _];
    out_of_line!(vectors, stamp_all(vectors, variant, atlas, metrics, &mut source));
    let (block_width, block_height) = variant.block(metrics);
    let across = Axis::new(metrics.cell_width, variant.scale_x, block_width);
    let down = Axis::new(metrics.cell_height, variant.scale_y, block_height);
    let inked = variant.source_extent(atlas, metrics);
    let (top, pairs) = (inked.y as usize, usize::from(inked.height).div_ceil(2));
    let slope =
        i32::from(variant.shear) * metrics.cell_width * PIXEL / (STEPS * metrics.cell_height);
    let lean = slope * (metrics.cell_height - 1 - 2 * top as i32) / 2;
    let rows = &source[top..].as_chunks().0[..pairs];
    let mut stretched: Stretched = [[0; _]; _];
    for (index, strip) in strips.chunks_exact_mut(extent.height.into()).enumerate() {
        let columns = (usize::from(extent.width) - index * LANES).min(LANES);
        let x = i32::from(extent.x) + (index * LANES) as i32;
        let (sampling, out) = (across.strip(x, columns), stretched[top + 1..].as_chunks_mut().0);
        out_of_line!(vectors, sampling.stretch(vectors, &across, rows, (lean, slope), out));
        out_of_line!(vectors, stretch_down(vectors, &stretched, extent.y.into(), &down, strip));
        out_of_line!(vectors, finish(vectors, variant, extent.y.into(), seen, strip));
    }
}

#[inline(always)]
fn stamp_all(
    vectors: impl Vectors,
    variant: &Variant,
    atlas: AtlasView,
    metrics: &Metrics,
    rows: &mut [SourceRow],
) {
    let mut room: UprightMask = [[0; _]; _];
    let count = if let MaskSource::Mosaic(letters) = variant.source { letters.len() } else { 1 };
    for index in 0..count {
        let Some(glyph) = atlas.inked(match variant.source {
            MaskSource::Glyph(glyph) => glyph,
            MaskSource::Mosaic(letters) => GlyphId::tiny(letters[index], variant.size),
        }) else {
            continue;
        };
        let left = LEFT + index % 3 * metrics.cell_width as usize / 3 + glyph.extent.x as usize;
        let top = index / 3 * metrics.cell_height as usize / 3 + glyph.extent.y as usize;
        let strips =
            atlas.upright(vectors, glyph, &mut room).chunks_exact(glyph.extent.height.into());
        for (strip, x) in strips.zip((left..).step_by(LANES)) {
            for (row, ink) in rows[top..].iter_mut().zip(strip) {
                let under = lanes::at_mut(row, x.min(BLANK));
                *under = vectors.load_one(under).max(vectors.load_one(ink)).into();
            }
        }
    }
}

/// How one direction of the new mask samples the source.
struct Axis {
    cell: i32,
    block: i32,
    /// Source pixels to a new pixel, in 65,536ths.
    step: i32,
    /// How many samples make a block, each of which reaches two pixels.
    samples: i32,
    /// From each sample to the next.
    spacing: i32,
}

impl Axis {
    fn new(cell: i32, scale: u16, block: i32) -> Self {
        let step = (STEPS << 16) / i32::from(scale);
        let span = ((step * block) >> 8).max(PIXEL);
        let samples = (span + 2 * PIXEL - 1) / (2 * PIXEL);
        Self { cell, block, step, samples, spacing: span / samples }
    }

    /// The first sample of the block that `pixel` is in, from the middle of the source's first.
    #[inline(always)]
    fn first_sample(&self, pixel: i32) -> i32 {
        let corner = if self.block == 1 { pixel } else { pixel - pixel.rem_euclid(self.block) };
        let from_centre =
            (i64::from(2 * corner + self.block - self.cell) * i64::from(self.step)) >> 9;
        ((self.cell - 1) * PIXEL - (self.samples - 1) * self.spacing) / 2 + from_centre as i32
    }

    fn strip(&self, x: i32, columns: usize) -> StripSampling {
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
struct StripSampling {
    first: i32,
    offsets: [u16; LANES],
    /// How many vectors of the source they reach over.
    chunks: usize,
}

impl StripSampling {
    /// The first row leans so far right, and each later one less by the slope.
    #[inline(always)]
    fn stretch(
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
                ($chunks:expr, |$out:ident, $levels:ident| $result:expr) => {
                    for ($out, rows) in pairs {
                        let $levels = self.sample(vectors, rows, [start, start + slope], $chunks);
                        (*$out, start) = (vectors.store($result), start + 2 * slope);
                    }
                };
            }
            match (sample, self.chunks) {
                (0, 1) => each_pair!(1, |out, levels| levels),
                (0, 2) => each_pair!(2, |out, levels| levels),
                _ => {
                    let share = vectors.all((255 / (sample + 1)) as u8);
                    each_pair!(self.chunks, |out, levels| vectors.mix(
                        vectors.load(out),
                        levels,
                        share
                    ))
                }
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
fn stretch_down(
    vectors: impl Vectors,
    source: &Stretched,
    top: i32,
    axis: &Axis,
    strip: &mut [Lanes],
) {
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

/// Sharpens a strip, and interlaces it.
#[inline(always)]
fn finish(
    vectors: impl Vectors,
    variant: &Variant,
    top: i32,
    metrics: &Metrics,
    strip: &mut [Lanes],
) {
    const PLAIN: u16 = STEPS as u16;
    // A gain in sixteenths about a level that stays put. It gives enlarged letters back their
    // edges, and keeps coarse ones from turning to grey.
    let enlargement = variant.scale_x.min(variant.scale_y);
    let (gain, pivot) = if variant.coarse { (2 * PLAIN, 64) } else { (enlargement * 7 / 8, 120) };
    if variant.two_levels {
        for row in strip.iter_mut() {
            *row = lanes::each(|lane| if u16::from(row[lane]) < pivot { 0 } else { u8::MAX });
        }
    } else if gain > PLAIN + PLAIN / 8 {
        let (floor, gain) = ((pivot - pivot * PLAIN / gain) as u8, gain.min(u8::MAX.into()) as u8);
        for row in strip.iter_mut() {
            let levels = vectors.load_one(row).saturating_sub(u8x16::splat(vectors, floor));
            let (left, right) = vectors.widening_mul_u8x16(levels, u8x16::splat(vectors, gain));
            *row = vectors
                .saturating_narrow_u16x8(left >> PLAIN.ilog2(), right >> PLAIN.ilog2())
                .into();
        }
    }
    if variant.alternate_lines {
        let is_dark = |y: &i32| y.div_euclid(metrics.scanline()) % 2 != 0;
        (top..).zip(strip).filter(|(y, _)| is_dark(y)).for_each(|(_, row)| *row = [0; LANES]);
    }
}
