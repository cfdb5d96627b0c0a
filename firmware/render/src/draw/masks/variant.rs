//! A letter that differs from the atlas's: scaled, sheared, coarsened, interlaced or a mosaic.

use super::{AtlasView, Extent, GlyphId, SourceSize};
use crate::draw::lanes::PAIR;
use crate::draw::metrics::Metrics;
use crate::{Scale, UNIT};

/// Scale and shear go in sixteenths, so that a map of leaning letters needs few masks.
pub(super) const STEPS: i32 = 16;
const STEP: i32 = UNIT as i32 / STEPS;
const MAX_SHEAR: i32 = 4 * STEPS;
/// A scaled letter leans no further than this many cells, which bounds its mask.
pub(super) const MAX_LEAN_CELLS: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub enum MaskSource {
    Glyph(GlyphId),
    Mosaic([u8; 9]),
}

#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub source: MaskSource,
    pub size: SourceSize,
    pub(super) scale_x: u16,
    pub(super) scale_y: u16,
    pub(super) shear: i8,
    pub coarse: bool,
    pub alternate_lines: bool,
    /// It has no shades between ink and paper.
    pub two_levels: bool,
}

impl Variant {
    #[inline]
    pub fn new(source: MaskSource, size: SourceSize, scale: Scale, shear: i16) -> Self {
        let steps = |fine: i32| (fine + STEP / 2).div_euclid(STEP);
        let scale_x = steps(scale.x.min(Scale::MAX.x).into());
        let mut shear = steps(shear.into()).clamp(-MAX_SHEAR, MAX_SHEAR);
        if shear.abs() * scale_x > MAX_LEAN_CELLS * STEPS * STEPS {
            shear = shear.signum() * (MAX_LEAN_CELLS * STEPS * STEPS / scale_x);
        }
        Self {
            source,
            size,
            scale_x: scale_x as u16,
            scale_y: steps(scale.y.min(Scale::MAX.y).into()) as u16,
            shear: shear as i8,
            coarse: false,
            alternate_lines: false,
            two_levels: false,
        }
    }

    /// Whether each of its pixels is a pixel of its source.
    #[inline]
    pub fn keeps_pixels(&self) -> bool {
        [self.scale_x, self.scale_y] == [STEPS as u16; 2] && self.shear == 0 && !self.coarse
    }

    /// Whether it is an upright letter that is enlarged more than four times.
    #[inline]
    pub fn is_huge(&self) -> bool {
        let is_plain = self.shear == 0 && !(self.coarse || self.two_levels || self.alternate_lines);
        let is_glyph = matches!(self.source, MaskSource::Glyph(_));
        is_plain && is_glyph && self.scale_x.min(self.scale_y) > 4 * STEPS as u16
    }

    /// Never zero, and different for different variants; for mosaics, all but certainly.
    #[inline]
    pub fn key(&self) -> u64 {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let is_large = self.size == SourceSize::Large;
        let flags = [is_large, self.two_levels, self.coarse, self.alternate_lines];
        let flags = flags.into_iter().fold(1, |flags, flag| flags << 1 | u64::from(flag));
        let scale = u64::from(self.scale_x) << 16 | u64::from(self.scale_y);
        let shape = scale << 32 | u64::from(self.shear as u8) << 24 | flags << 16;
        match self.source {
            MaskSource::Glyph(glyph) => shape | u64::from(glyph.0),
            MaskSource::Mosaic([first @ .., last]) => {
                let letters = u64::from_le_bytes(first).wrapping_mul(SPREAD).rotate_left(32);
                (letters ^ shape ^ u64::from(last)).wrapping_mul(SPREAD).max(1)
            }
        }
    }

    /// The level that is the edge of a stroke, which sharpening leaves as it is.
    pub(super) const fn pivot(&self) -> u8 {
        if self.coarse { 64 } else { 120 }
    }

    /// The size of the blocks that it is made of.
    pub(super) fn block(&self, metrics: &Metrics) -> (i32, i32) {
        if self.coarse { metrics.coarse_block() } else { (1, 1) }
    }

    pub(super) fn source_extent(&self, atlas: AtlasView, metrics: &Metrics) -> Extent {
        let (width, height) = (metrics.cell_width as u16, metrics.cell_height as u16);
        match self.source {
            MaskSource::Glyph(glyph) => atlas.glyph(glyph).extent,
            MaskSource::Mosaic(_) => Extent { x: 0, y: 0, width, height },
        }
    }

    /// How far right a row is pushed, in 256ths of a pixel, given twice its height above the
    /// middle of the source's cell.
    #[inline]
    fn lean(&self, twice_above: i32, metrics: &Metrics) -> i32 {
        let whole = i32::from(self.shear) * i32::from(self.scale_x) * metrics.cell_width;
        whole * twice_above / (2 * metrics.cell_height)
    }

    /// The pixels that it takes up.
    pub fn extent(&self, atlas: AtlasView, seen: &Metrics) -> Extent {
        let metrics = &self.size.metrics(seen);
        let source = self.source_extent(atlas, metrics);
        if self.keeps_pixels() {
            return source;
        }
        if source.width == 0 || self.scale_x == 0 || self.scale_y == 0 {
            return Extent::default();
        }
        let (x, y) = (i32::from(source.x), i32::from(source.y));
        let ends = [y, y + i32::from(source.height)];
        let [top_lean, foot_lean] = ends.map(|y| self.lean(metrics.cell_height - 2 * y, metrics));
        let [top, bottom] = ends.map(|y| stretch(y, metrics.cell_height, self.scale_y));
        let [left, right] =
            [x, x + i32::from(source.width)].map(|x| stretch(x, metrics.cell_width, self.scale_x));
        let (block_width, block_height) = self.block(metrics);
        let (left, right) = (left + top_lean.min(foot_lean), right + top_lean.max(foot_lean));
        let (x, width) = whole_blocks(left, right, block_width);
        let (y, height) = whole_blocks(top, bottom, block_height);
        // A huge one is drawn in whole pairs of tiles, whichever way up it is.
        let padded =
            |side: u16| if self.is_huge() { side.next_multiple_of(PAIR as u16) } else { side };
        Extent { x, y, width: padded(width), height: padded(height) }
    }
}

/// Where a pixel's edge goes, in 256ths of a pixel, when its cell is scaled about the middle.
#[inline]
fn stretch(edge: i32, cell: i32, scale: u16) -> i32 {
    (cell * STEPS + (2 * edge - cell) * i32::from(scale)) * (STEP / 2)
}

/// The start and length of the blocks that hold a span given in 256ths of a pixel.
#[inline]
fn whole_blocks(start: i32, end: i32, block: i32) -> (i16, u16) {
    let (mut start, mut end) = (start >> 8, (end + 255) >> 8);
    if block > 1 {
        start -= start.rem_euclid(block);
        end += (-end).rem_euclid(block);
    }
    (start as i16, (end - start) as u16)
}
