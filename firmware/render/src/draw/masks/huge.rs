//! The mask of a [huge](Variant::is_huge) letter. It is kept stretched only across, and is stretched
//! down and sharpened as it is drawn.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::stretch::{Axis, PIXEL, Sharpening};
use super::{Extent, Variant};
use crate::Rotation;
use crate::draw::lanes::{LANES, Lanes};
use crate::draw::metrics::Metrics;
use crate::draw::vectors::{Levels, Vectors};

/// How a huge variant samples its source, the way up that the screen has both.
pub struct HugeShape {
    pub(super) extent: Extent,
    pub(super) across: Axis,
    down: Axis,
    /// The rows that are kept of each strip: the cell's, between one blank row and three.
    pub(super) rows: usize,
    sharpening: Sharpening,
}

impl HugeShape {
    pub(super) fn new(
        variant: &Variant,
        extent: Extent,
        cell: &Metrics,
        rotation: Rotation,
    ) -> Self {
        let mut sides = [(cell.cell_width, variant.scale_x), (cell.cell_height, variant.scale_y)];
        sides.rotate_left(rotation.is_sideways().into());
        let [across, down] = sides.map(|(pixels, scale)| Axis::new(pixels, scale, 1));
        let (extent, rows) = (extent.in_turned_cell(cell, rotation), sides[1].0 as usize + 4);
        Self { extent, across, down, rows, sharpening: Sharpening::of(variant) }
    }

    /// How many `Lanes` it is stored in.
    pub(super) fn storage(&self) -> usize {
        usize::from(self.extent.width) / LANES * self.rows
    }
}

pub struct HugeMask<'a> {
    pub(super) shape: HugeShape,
    pub(super) strips: &'a [Lanes],
}

impl HugeMask<'_> {
    /// Two strips, side by side.
    #[inline(always)]
    pub fn pair(&self, index: usize) -> [&[Lanes]; 2] {
        let rows = self.shape.rows;
        let (left, right) = self.strips[2 * index * rows..][..2 * rows].split_at(rows);
        [left, right]
    }

    /// So many of its rows from `top` down, `step` apart, at this `opacity`.
    #[inline(always)]
    pub fn rows(&self, top: i32, step: i32, count: usize, opacity: u8) -> HugeRows {
        let HugeShape { extent, ref down, rows, sharpening, .. } = self.shape;
        let first = (down.first_sample(i32::from(extent.y) + top) + PIXEL) << 8;
        let mut rows = HugeRows {
            first,
            step: step * down.step,
            last: rows - 2,
            sources: 0..0,
            sharpening: sharpening.faded(opacity),
            opacity,
        };
        rows.sources = rows.place(0).0..rows.place(count - 1).0 + 2;
        rows
    }
}

/// Where some rows lie among those that are kept, in 65,536ths.
pub struct HugeRows {
    first: i32,
    step: i32,
    /// The last kept row that has another below it.
    last: usize,
    sources: Range<usize>,
    sharpening: Sharpening,
    opacity: u8,
}

impl HugeRows {
    #[inline(always)]
    fn sharpened<V: Vectors>(&self, vectors: V, levels: Levels<V>) -> Levels<V> {
        self.sharpening.apply(vectors, levels).min(vectors.spread(self.opacity))
    }

    /// The kept row above one of them, and how far below that it is.
    #[inline(always)]
    fn place(&self, row: usize) -> (usize, u8) {
        let fine = (self.first + row as i32 * self.step).max(0);
        (((fine >> 16) as usize).min(self.last), (fine >> 8) as u8)
    }

    /// The least and the most ink that each column can have, unless none has any.
    #[inline(always)]
    pub fn extremes<V: Vectors>(
        &self,
        vectors: V,
        [left, right]: [&[Lanes]; 2],
    ) -> Option<[Levels<V>; 2]> {
        let (mut least, mut most) = (vectors.all(u8::MAX), vectors.all(0));
        for (left, right) in left[self.sources.clone()].iter().zip(&right[self.sources.clone()]) {
            let levels = vectors.join(left, right);
            (least, most) = (least.min(levels), most.max(levels));
        }
        if vectors.reduce_max_u8x32(most) <= self.sharpening.floor {
            return None;
        }
        Some([self.sharpened(vectors, least), self.sharpened(vectors, most)])
    }

    #[inline(always)]
    pub fn coverage<V: Vectors>(
        &self,
        vectors: V,
        [left, right]: [&[Lanes]; 2],
        row: usize,
    ) -> Levels<V> {
        let (above, fraction) = self.place(row);
        let from = vectors.join(&left[above], &right[above]);
        let to = vectors.join(&left[above + 1], &right[above + 1]);
        self.sharpened(vectors, vectors.mix(from, to, vectors.spread(fraction)))
    }
}
