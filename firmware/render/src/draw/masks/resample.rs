//! Making a variant's mask: the source is sheared, then stretched across, then stretched down.
//! Each new pixel is the mean of a box of the source, at least a pixel long, so shrinking loses
//! no thin stroke and enlarging interpolates.
//!
//! Positions here are in 256ths of a pixel.

use core::ops::Range;

use wide::{i16x8, u8x16};

use super::variant::{MaskSource, STEPS};
use super::{AtlasView, Extent, GlyphId, Variant};
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::metrics::Metrics;
use crate::output::MAX_CELL;

const PIXEL: i32 = 256;
const ROWS: usize = MAX_CELL.height as usize;
/// Where the cell starts in a row of the source, which leaves room to lean two cells either way.
const LEFT: i32 = 2 * MAX_CELL.width as i32 + 8;
/// Long enough that a strip can start at any `u8` index without a bounds check.
type SourceRow = [u8; 256 + 2 * LANES];

pub fn draw(variant: &Variant, atlas: AtlasView, seen: &Metrics, strips: &mut [Lanes]) {
    let metrics = &variant.size.metrics(seen);
    let source = variant.source_extent(atlas, metrics);
    let mut rows: [SourceRow; ROWS] = [[0; _]; ROWS];
    match variant.source {
        MaskSource::Glyph(glyph) => stamp(glyph, (0, 0), variant.shear, atlas, metrics, &mut rows),
        MaskSource::Mosaic(letters) => {
            for (index, letter) in (0..).zip(letters) {
                let corner =
                    (index % 3 * metrics.cell_width / 3, index / 3 * metrics.cell_height / 3);
                let glyph = GlyphId::tiny(letter, variant.size);
                stamp(glyph, corner, variant.shear, atlas, metrics, &mut rows);
            }
        }
    }
    let (block_width, block_height) = variant.block(metrics);
    let across = AxisSampler::new(metrics.cell_width, variant.scale_x, block_width);
    let down = AxisSampler::new(metrics.cell_height, variant.scale_y, block_height);
    let inked = source.y as usize..source.y as usize + usize::from(source.height);
    let extent = variant.extent(atlas, seen);
    let mut column = [[0; LANES]; ROWS];
    for (index, strip) in strips.chunks_exact_mut(extent.height.into()).enumerate() {
        let x = i32::from(extent.x) + (index * LANES) as i32;
        stretch_across(&rows[inked.clone()], x, &across, &mut column[inked.clone()]);
        stretch_down(&column, extent.y.into(), &down, strip);
        finish(variant, extent, extent.width - (index * LANES) as u16, seen, strip);
    }
}

/// Adds a glyph to the source, leaning by `shear` sixteenths of a cell.
fn stamp(
    glyph: GlyphId,
    corner: (i32, i32),
    shear: i8,
    atlas: AtlasView,
    metrics: &Metrics,
    rows: &mut [SourceRow; ROWS],
) {
    let glyph = atlas.glyph(glyph);
    let (left, top) = (corner.0 + i32::from(glyph.extent.x), corner.1 + i32::from(glyph.extent.y));
    let slope = i32::from(shear) * metrics.cell_width * PIXEL / (STEPS * metrics.cell_height);
    atlas.upright(glyph, |mask| {
        for (index, strip) in mask.chunks_exact(glyph.extent.height.max(1).into()).enumerate() {
            let x = (LEFT + left + (index * LANES) as i32) * PIXEL;
            for ((y, row), &ink) in (top..).zip(&mut rows[top as usize..]).zip(strip) {
                let x = x + slope * (metrics.cell_height - 1 - 2 * y) / 2;
                let (start, spilt) = (usize::from((x / PIXEL) as u8), lanes::dim(ink, x as u8));
                let spilt = u8x16::from_array(spilt);
                for (start, added) in [(start, u8x16::from_array(ink) - spilt), (start + 1, spilt)]
                {
                    let under = lanes::at_mut(row, start);
                    *under = u8x16::from_array(*under).saturating_add(added).to_array();
                }
            }
        }
    });
}

/// How one direction of the new mask samples the source.
struct AxisSampler {
    cell: i32,
    block: i32,
    /// Source pixels to a new pixel, in 65,536ths.
    step: i64,
    /// How long the box is.
    span: i32,
    /// The factor that turns a length into 65,536ths of the box.
    per_span: i32,
}

impl AxisSampler {
    fn new(cell: i32, scale: u16, block: i32) -> Self {
        let step = (STEPS << 16) / i32::from(scale);
        let span = ((step * block) >> 8).max(PIXEL);
        Self { cell, block, step: step.into(), span, per_span: ((1 << 24) + span - 1) / span }
    }

    fn copies(&self) -> bool {
        self.step == 1 << 16 && self.block == 1
    }

    /// The box for the block that `pixel` is in.
    #[inline(always)]
    fn box_for(&self, pixel: i32) -> Range<i32> {
        let corner = if self.block == 1 { pixel } else { pixel - pixel.rem_euclid(self.block) };
        let from_centre = (i64::from(2 * corner + self.block - self.cell) * self.step) >> 9;
        let start = (self.cell * PIXEL - self.span) / 2 + from_centre as i32;
        start..start + self.span
    }

    /// How much of a box that starts at `start` lies before `pixel`, out of 256.
    #[inline(always)]
    fn share_before(&self, pixel: i32, start: i32) -> u16 {
        (((pixel * PIXEL - start).clamp(0, self.span) * self.per_span) >> 16) as u16
    }
}

/// Makes the sixteen columns from `x` on.
fn stretch_across(rows: &[SourceRow], x: i32, axis: &AxisSampler, column: &mut [Lanes]) {
    let place = |pixel: i32| (LEFT + pixel).clamp(0, u8::MAX.into()) as u8;
    if axis.copies() {
        return column
            .iter_mut()
            .zip(rows)
            .for_each(|(out, row)| *out = lanes::at(row, place(x).into()));
    }
    let starts: [i32; LANES] = core::array::from_fn(|lane| axis.box_for(x + lane as i32).start);
    let mut sums = [[0; LANES]; ROWS];
    let taps =
        starts.iter().map(|start| ((start & (PIXEL - 1)) + axis.span + PIXEL - 1) / PIXEL).max();
    for tap in 0..taps.unwrap_or(0) {
        let (mut places, mut shares) = ([0; LANES], [0; LANES]);
        for (lane, &start) in starts.iter().enumerate() {
            let pixel = (start >> PIXEL.ilog2()) + tap;
            places[lane] = place(pixel);
            shares[lane] = axis.share_before(pixel + 1, start) - axis.share_before(pixel, start);
        }
        for (sums, row) in sums.iter_mut().zip(rows) {
            accumulate(sums, lanes::each(|lane| row[usize::from(places[lane])]), shares);
        }
    }
    column.iter_mut().zip(&sums).for_each(|(out, sums)| *out = lanes::high_bytes(sums));
}

/// Makes a strip's rows from `top` down.
fn stretch_down(column: &[Lanes; ROWS], top: i32, axis: &AxisSampler, strip: &mut [Lanes]) {
    if axis.copies() {
        return strip.copy_from_slice(&column[top as usize..][..strip.len()]);
    }
    if axis.span == PIXEL {
        let row = |y: i32| column.get(y as usize).copied().unwrap_or([0; LANES]);
        for (y, out) in (top..).zip(strip) {
            let start = axis.box_for(y).start;
            let above = start >> PIXEL.ilog2();
            *out = lanes::mix(row(above), row(above + 1), [start as u8; LANES]);
        }
        return;
    }
    for (y, out) in (top..).zip(strip) {
        let Range { start, end } = axis.box_for(y);
        let pixels = (start / PIXEL).max(0)..((end + PIXEL - 1) / PIXEL).min(ROWS as i32);
        let (mut sums, mut before) = ([0; LANES], axis.share_before(pixels.start, start));
        for pixel in pixels {
            let after = axis.share_before(pixel + 1, start);
            accumulate(&mut sums, column[pixel as usize], [after - before; LANES]);
            before = after;
        }
        *out = lanes::high_bytes(&sums);
    }
}

#[inline(always)]
fn accumulate(sums: &mut [u16; LANES], levels: Lanes, shares: [u16; LANES]) {
    for lane in 0..LANES {
        sums[lane] = sums[lane].wrapping_add(u16::from(levels[lane]).wrapping_mul(shares[lane]));
    }
}

/// Sharpens a strip, interlaces it, and clears whatever is past the mask's last `columns`.
fn finish(variant: &Variant, extent: Extent, columns: u16, metrics: &Metrics, strip: &mut [Lanes]) {
    const PLAIN: i16 = STEPS as i16;
    // A gain in sixteenths about a level that stays put. It gives enlarged letters back their
    // edges, and keeps coarse ones from turning to grey.
    let enlargement = variant.scale_x.min(variant.scale_y) as i16;
    let (gain, pivot) =
        if variant.coarse { (2 * PLAIN, 64) } else { (enlargement * 7 / 8, 120i16) };
    if variant.two_levels {
        for row in strip.iter_mut() {
            *row = lanes::each(|lane| if i16::from(row[lane]) < pivot { 0 } else { u8::MAX });
        }
    } else if gain > PLAIN {
        let (gain, pivot) = (i16x8::splat(gain), i16x8::splat(pivot));
        let sharp = |levels: i16x8| (((levels - pivot) * gain) >> PLAIN.ilog2()) + pivot;
        for row in strip.iter_mut() {
            let [left, right] = lanes::widen(*row);
            *row = u8x16::narrow_i16x8(sharp(left), sharp(right)).to_array();
        }
    }
    if usize::from(columns) < LANES {
        let kept = lanes::first(columns.into());
        strip.iter_mut().for_each(|row| *row = lanes::cover([0; LANES], *row, kept));
    }
    if variant.alternate_lines {
        let is_dark = |y: &i32| y.div_euclid(metrics.scanline()) % 2 != 0;
        (i32::from(extent.y)..)
            .zip(strip)
            .filter(|(y, _)| is_dark(y))
            .for_each(|(_, row)| *row = [0; LANES]);
    }
}
