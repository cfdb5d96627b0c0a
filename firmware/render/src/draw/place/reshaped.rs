//! Working out a scaled or leaning letter's mask. A map has many letters of few kinds, so the
//! latest kinds are remembered.

use super::centred;
use crate::draw::masks::{AtlasView, Extent, GlyphId, MaskSource, SourceSize, Variant};
use crate::draw::metrics::Metrics;
use crate::draw::sprite::SpriteShape;
use crate::repertoire::joins;
use crate::{Face, Form, Layer, Letter, Magnification, Scale, UNIT};

/// A letter at least this large is made from the large ones.
const LARGE_FROM: u16 = 6 * UNIT as u16 / 5;
const REMEMBERED: usize = 64;

#[derive(Clone, Copy)]
pub struct Reshaped {
    pub shape: SpriteShape,
    /// From the corner of a terminal's cell that has the same middle as the letter's own.
    pub extent: Extent,
    /// Lines and bars would show a seam wherever the fringe widens.
    pub takes_fringe: bool,
}

/// Reshapes letters of one face and magnification.
pub struct Reshaper<'a> {
    atlas: AtlasView<'a>,
    metrics: &'a Metrics,
    pub face: Face,
    pub magnification: Magnification,
    /// Each with the [`kind`] of letter that it is for.
    latest: [Option<([u64; 2], Reshaped)>; REMEMBERED],
}

impl<'a> Reshaper<'a> {
    pub fn new(
        atlas: AtlasView<'a>,
        metrics: &'a Metrics,
        face: Face,
        magnification: Magnification,
    ) -> Self {
        Self { atlas, metrics, face, magnification, latest: [None; _] }
    }

    /// Whether a letter is made of large blocks, and keeps to their grid.
    #[inline(always)]
    pub fn is_coarse(&self, letter: &Letter) -> bool {
        self.face == Face::Coarse && letter.layer != Layer::Overlay
    }

    #[inline(always)]
    pub fn reshape(&mut self, letter: &Letter) -> Reshaped {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        if letter.form != Form::Glyph {
            return self.work_out(letter);
        }
        let kind = kind(letter, self.is_coarse(letter));
        let slot =
            (kind[0] ^ kind[1] << 20).wrapping_mul(SPREAD) >> (u64::BITS - REMEMBERED.ilog2());
        match self.latest[slot as usize] {
            Some((known, reshaped)) if known == kind => reshaped,
            _ => self.latest[slot as usize].insert((kind, self.work_out(letter))).1,
        }
    }

    #[inline(never)]
    fn work_out(&self, letter: &Letter) -> Reshaped {
        let (coarse, (size, scale)) = (self.is_coarse(letter), self.source_for(letter.scale));
        let face = if coarse { Face::Smooth } else { self.face };
        let source = match letter.form {
            Form::Mosaic(letters) => MaskSource::Mosaic(letters),
            _ => MaskSource::Glyph(GlyphId::new(letter.glyph, face, letter.weight, size)),
        };
        let mut variant = Variant::new(source, size, scale, letter.shear);
        variant.coarse = coarse;
        variant.alternate_lines = letter.form == Form::AlternateLines;
        variant.two_levels = self.face == Face::Dos;
        let (extent, shape) = match source {
            MaskSource::Glyph(glyph) if variant.keeps_pixels() && !variant.alternate_lines => {
                let glyph = self.atlas.glyph(glyph);
                (glyph.extent, SpriteShape::Plain(glyph.start))
            }
            _ if variant.is_huge() => {
                (variant.extent(self.atlas, self.metrics), SpriteShape::Huge(variant))
            }
            _ => (
                variant.extent(self.atlas, self.metrics),
                SpriteShape::Reshaped(variant, variant.key()),
            ),
        };
        let (x, y) =
            centred((extent.x.into(), extent.y.into()), self.metrics, &size.metrics(self.metrics));
        let takes_fringe = !joins(letter.glyph) && !variant.is_huge();
        Reshaped { shape, extent: Extent { x: x as i16, y: y as i16, ..extent }, takes_fringe }
    }

    /// Which letters one of this scale is made from, and its scale against those.
    #[inline(always)]
    fn source_for(&self, scale: Scale) -> (SourceSize, Scale) {
        let [x, y] = [scale.x, scale.y].map(|scale| self.magnification.enlarge(scale.into()));
        let is_large = x.min(y) >= LARGE_FROM.into();
        let size = if is_large { SourceSize::Large } else { SourceSize::Terminal };
        let (cell, source) = (self.metrics, size.metrics(self.metrics));
        let x = (x * cell.cell_width / source.cell_width).min(u16::MAX.into()) as u16;
        let y = (y * cell.cell_height / source.cell_height).min(u16::MAX.into()) as u16;
        (size, Scale { x, y })
    }
}

/// All that decides a glyph's mask.
#[inline(always)]
fn kind(&Letter { glyph, weight, scale, shear, .. }: &Letter, is_coarse: bool) -> [u64; 2] {
    [
        u64::from(glyph) << 8 | (weight as u64) << 1 | u64::from(is_coarse),
        u64::from(shear as u16) << 32 | u64::from(scale.y) << 16 | u64::from(scale.x),
    ]
}
