//! Making a variant's mask: the source is sheared and stretched across, then stretched down.

use fearless_simd::prelude::*;

use super::atlas::UprightMask;
use super::huge::HugeShape;
use super::stretch::{
    self, Axis, BLANK, LEFT, PIXEL, ROWS, Sharpening, SourceRow, Stretched, StripSampling,
};
use super::variant::{MaskSource, STEPS};
use super::{AtlasView, Extent, GlyphId, Variant};
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::metrics::Metrics;
use crate::draw::vectors::{Vectors, out_of_line};

/// Room to work in. Clearing it all for each mask would cost as much as making a small one.
#[derive(Clone, Copy)]
pub struct Scratch {
    /// It is left blank.
    source: [SourceRow; ROWS + 1],
    upright: UprightMask,
}

impl Scratch {
    pub const NEW: Self = Self { source: [[0; _]; _], upright: [[u8::MAX; _]; _] };
}

#[inline(always)]
pub fn draw(
    vectors: impl Vectors,
    variant: &Variant,
    extent: Extent,
    atlas: AtlasView,
    seen: &Metrics,
    Scratch { source, upright }: &mut Scratch,
    strips: &mut [Lanes],
) {
    let metrics = &variant.size.metrics(seen);
    out_of_line!(vectors, stamp_all(vectors, variant, atlas, metrics, upright, source));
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
    source[top..][..inked.height.into()].fill([0; _]);
}

/// Stretches a huge one across. It would take too long to turn, and so is made the way up that the
/// screen has it.
#[inline(always)]
pub fn draw_huge(
    vectors: impl Vectors,
    variant: &Variant,
    &HugeShape { extent, ref across, rows: height, .. }: &HugeShape,
    atlas: AtlasView,
    seen: &Metrics,
    Scratch { source, .. }: &mut Scratch,
    strips: &mut [Lanes],
) {
    let MaskSource::Glyph(glyph) = variant.source else { return };
    let glyph = atlas.glyph(glyph);
    let inked = glyph.extent.in_turned_cell(&variant.size.metrics(seen), atlas.rotation);
    let (top, mask) = (inked.y as usize, &atlas.strips(glyph.start)[..inked.storage()]);
    stamp(vectors, mask, inked.height, inked.x as usize, &mut source[top..]);
    let rows = &source[top..].as_chunks().0[..usize::from(inked.height).div_ceil(2)];
    strips.fill([0; LANES]);
    for (strip, x) in strips.chunks_exact_mut(height).zip((extent.x.into()..).step_by(LANES)) {
        stretch_across(
            vectors,
            &across.strip(x, LANES),
            across,
            rows,
            (0, 0),
            &mut strip[top + 1..],
        );
    }
    source[top..][..inked.height.into()].fill([0; _]);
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
    room: &mut UprightMask,
    rows: &mut [SourceRow],
) {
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
        let mask = atlas.upright(vectors, glyph, room);
        stamp(vectors, mask, glyph.extent.height, left, &mut rows[top..]);
    }
}

#[inline(always)]
fn sharpen(vectors: impl Vectors, variant: &Variant, strip: &mut [Lanes]) {
    let sharpening = Sharpening::of(variant);
    if variant.two_levels {
        for row in strip.iter_mut() {
            *row = lanes::each(|lane| if row[lane] < variant.pivot() { 0 } else { u8::MAX });
        }
    } else if sharpening.floor > 0 {
        let (pairs, odd) = strip.as_chunks_mut();
        for pair in pairs {
            *pair = vectors.store(sharpening.apply(vectors, vectors.load(pair)));
        }
        if let [last] = odd {
            *last = sharpening.apply(vectors, vectors.join(last, last)).split().0.into();
        }
    }
}
