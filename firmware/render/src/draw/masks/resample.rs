//! Making a variant's mask: the source is sheared and stretched across, then stretched down.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::atlas::UprightMask;
use super::stretch::{
    self, Axis, BLANK, LEFT, PIXEL, ROWS, Sharpening, SourceRow, Stretched, StripSampling,
};
use super::variant::{MaskSource, STEPS};
use super::{AtlasView, Extent, GlyphId, Variant};
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::metrics::Metrics;
use crate::draw::vectors::{Vectors, out_of_line};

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
        stretch_across(
            vectors,
            &across.strip(x, columns),
            &across,
            rows,
            (lean, slope),
            &mut stretched[top + 1..],
        );
        let top = i32::from(extent.y);
        out_of_line!(vectors, {
            stretch::down(vectors, &stretched, top, &down, strip);
            sharpen(vectors, variant, strip);
        });
        if variant.alternate_lines {
            let is_dark = |y: &i32| y.div_euclid(seen.scanline()) % 2 != 0;
            (top..).zip(strip).filter(|(y, _)| is_dark(y)).for_each(|(_, row)| *row = [0; LANES]);
        }
    }
}

/// The same for a [huge](Variant::is_huge) one, which would take too long to turn, and so is made
/// the way up that the screen has it.
#[inline(always)]
pub fn draw_huge(
    vectors: impl Vectors,
    variant: &Variant,
    extent: Extent,
    atlas: AtlasView,
    seen: &Metrics,
    strips: &mut [Lanes],
) {
    let MaskSource::Glyph(glyph) = variant.source else { return };
    let (glyph, metrics) = (atlas.glyph(glyph), variant.size.metrics(seen));
    let [inked, extent] =
        [glyph.extent, extent].map(|it| it.in_turned_cell(&metrics, atlas.rotation));
    let mut source: [SourceRow; ROWS + 1] = [[0; _]; _];
    let (top, mask) = (inked.y as usize, &atlas.strips(glyph.start)[..inked.storage()]);
    stamp(vectors, mask, inked.height, inked.x as usize, &mut source[top..]);
    let mut axes = [
        Axis::new(metrics.cell_width, variant.scale_x, 1),
        Axis::new(metrics.cell_height, variant.scale_y, 1),
    ];
    axes.rotate_left(atlas.rotation.is_sideways().into());
    let ([across, down], sharpening) = (axes, sharpening(variant));
    let rows = &source[top..].as_chunks().0[..usize::from(inked.height).div_ceil(2)];
    let mut stretched: Stretched = [[0; _]; _];
    for (index, strip) in strips.chunks_exact_mut(extent.height.into()).enumerate() {
        let columns = (usize::from(extent.width) - index * LANES).min(LANES);
        let sampling = across.strip(i32::from(extent.x) + (index * LANES) as i32, columns);
        stretch_across(vectors, &sampling, &across, rows, (0, 0), &mut stretched[top + 1..]);
        out_of_line!(
            vectors,
            stretch::far_down(vectors, &stretched, extent.y.into(), &down, sharpening, strip)
        );
    }
}

fn stretch_across(
    vectors: impl Vectors,
    sampling: &StripSampling,
    axis: &Axis,
    rows: &[[SourceRow; 2]],
    leaning: (i32, i32),
    out: &mut [Lanes],
) {
    out_of_line!(vectors, sampling.stretch(vectors, axis, rows, leaning, out.as_chunks_mut().0));
}

/// Adds a mask to some rows of the source, so far from the cell's left edge.
#[inline(always)]
fn stamp(vectors: impl Vectors, mask: &[Lanes], height: u16, left: usize, rows: &mut [SourceRow]) {
    for (strip, x) in mask.chunks_exact(height.max(1).into()).zip((LEFT + left..).step_by(LANES)) {
        for (row, ink) in rows.iter_mut().zip(strip) {
            let under = lanes::at_mut(row, x.min(BLANK));
            *under = vectors.load_one(under).max(vectors.load_one(ink)).into();
        }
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
        let left = index % 3 * metrics.cell_width as usize / 3 + glyph.extent.x as usize;
        let top = index / 3 * metrics.cell_height as usize / 3 + glyph.extent.y as usize;
        let mask = atlas.upright(vectors, glyph, &mut room);
        stamp(vectors, mask, glyph.extent.height, left, &mut rows[top..]);
    }
}

/// The level that is the edge of a stroke, which sharpening leaves as it is.
const fn pivot(variant: &Variant) -> u8 {
    if variant.coarse { 64 } else { 120 }
}

/// It gives enlarged letters back their edges, and keeps coarse ones from turning to grey.
fn sharpening(variant: &Variant) -> Sharpening {
    const PLAIN: u16 = STEPS as u16;
    let enlargement = variant.scale_x.min(variant.scale_y);
    let gain = if variant.coarse { 2 * PLAIN } else { (enlargement * 7 / 8).min(u8::MAX.into()) };
    let (gain, pivot) = (if gain > PLAIN + PLAIN / 8 { gain } else { PLAIN }, pivot(variant));
    Sharpening { floor: pivot - (u16::from(pivot) * PLAIN / gain) as u8, gain: gain as u8 }
}

#[inline(always)]
fn sharpen(vectors: impl Vectors, variant: &Variant, strip: &mut [Lanes]) {
    let Sharpening { floor, gain } = sharpening(variant);
    if variant.two_levels {
        for row in strip.iter_mut() {
            *row = lanes::each(|lane| if row[lane] < pivot(variant) { 0 } else { u8::MAX });
        }
    } else if floor > 0 {
        let gain = vectors.load_one(lanes::spread(gain));
        for row in strip.iter_mut() {
            let levels = vectors.load_one(row).saturating_sub(u8x16::splat(vectors, floor));
            let (left, right) = vectors.widening_mul_u8x16(levels, gain);
            *row = vectors
                .saturating_narrow_u16x8(left >> STEPS.ilog2(), right >> STEPS.ilog2())
                .into();
        }
    }
}
