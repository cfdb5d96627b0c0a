//! The shapes of letters, as coverage from 0 to 255.
//!
//! A mask is stored as upright strips sixteen pixels wide, each from top to bottom, which is the
//! order in which it is blended. It is stored the way up that the screen has it, but its extent is
//! as the player sees it.

mod atlas;
mod cache;
mod huge;
mod resample;
mod stretch;
mod turn;
mod variant;

pub use atlas::{Atlas, AtlasView, GlyphId, SourceSize, Typefaces};
pub use cache::{VariantCache, Variants};
pub use huge::HugeMask;
pub use variant::{MaskSource, Variant};

use super::lanes::LANES;
use super::metrics::Metrics;
use crate::Rotation;

/// The part of a cell that a mask takes up, in pixels from the cell's top left corner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub x: i16,
    pub y: i16,
    pub width: u16,
    pub height: u16,
}

impl Extent {
    /// With the width and height that it has when turned.
    pub fn turned(self, rotation: Rotation) -> Self {
        let Self { width, height, .. } = self;
        if rotation.is_sideways() { Self { width: height, height: width, ..self } } else { self }
    }

    /// Where it is in its cell, once both are turned.
    fn in_turned_cell(self, cell: &Metrics, rotation: Rotation) -> Self {
        let from_right = cell.cell_width as i16 - self.x - self.width as i16;
        let from_foot = cell.cell_height as i16 - self.y - self.height as i16;
        let (x, y) = match rotation {
            Rotation::None => (self.x, self.y),
            Rotation::Quarter => (from_foot, self.x),
            Rotation::Half => (from_right, from_foot),
            Rotation::ThreeQuarters => (self.y, from_right),
        };
        Self { x, y, ..self.turned(rotation) }
    }

    /// How many `Lanes` the mask is stored in.
    pub fn storage(self) -> usize {
        usize::from(self.width).div_ceil(LANES) * usize::from(self.height)
    }
}
