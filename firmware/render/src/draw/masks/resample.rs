//! Making a variant's mask: the source is sheared and stretched across, then stretched down.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::atlas::UprightMask;
use super::stretch::{self, Axis, BLANK, LEFT, PIXEL, ROWS, Sharpening, SourceRow, Stretched};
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
        let (sampling, out) = (across.strip(x, columns), stretched[top + 1..].as_chunks_mut().0);
        out_of_line!(vectors, sampling.stretch(vectors, &across, rows, (lean, slope), out));
        let top = i32::from(extent.y);
        if down.is_huge() && !variant.two_levels {
            let sharpening = sharpening(variant);
            out_of_line!(
                vectors,
                stretch::far_down(vectors, &stretched, top, &down, sharpening, strip)
            );
        } else {
            out_of_line!(vectors, {
                stretch::down(vectors, &stretched, top, &down, strip);
                sharpen(vectors, variant, strip);
            });
        }
        if variant.alternate_lines {
            let is_dark = |y: &i32| y.div_euclid(seen.scanline()) % 2 != 0;
            (top..).zip(strip).filter(|(y, _)| is_dark(y)).for_each(|(_, row)| *row = [0; LANES]);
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
