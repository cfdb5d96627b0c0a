//! The buffer in which one row of cells is painted. Each row of pixels is a line of red, one of
//! green and one of blue, so sixteen pixels blend in three vectors whatever the display's format.

use core::ops::Range;

use crate::draw::damage::ChangedTiles;
use crate::draw::lanes::{self, Lanes};
use crate::draw::metrics::{CACHE_LINE, Metrics, TILE};
use crate::draw::sprite::Sprite;
use crate::draw::strip::{MARGIN, PixelRow, Strip, StripStart, blend_row};
use crate::draw::vectors::Vectors;

/// One panel's width of it.
pub struct Band<'a, V> {
    rows: &'a mut [PixelRow],
    /// Where on the screen a line starts.
    origin: i32,
    pub vectors: V,
    pub metrics: &'a Metrics,
    pub row: i16,
    pub top: i32,
    pub changed: ChangedTiles<'a>,
}

pub fn bytes_needed(metrics: &Metrics) -> usize {
    metrics.cell_height as usize * size_of::<PixelRow>() + CACHE_LINE - 1
}

impl<'a, V: Vectors> Band<'a, V> {
    pub fn new(
        bytes: &'a mut [u8],
        vectors: V,
        metrics: &'a Metrics,
        row: i16,
        changed: ChangedTiles<'a>,
    ) -> Self {
        // Lines start on cache lines, so that no run of four tiles straddles two.
        let skipped = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let rows = bytes[skipped..].as_chunks_mut().0.as_chunks_mut().0;
        let origin = changed.panel().start as i32 * TILE - MARGIN as i32;
        Self { rows, origin, vectors, metrics, row, top: metrics.y(row), changed }
    }

    /// Whether any of these columns of pixels will be written.
    #[inline(always)]
    pub fn needs(&self, columns: Range<i32>) -> bool {
        self.changed.any(self.metrics.tiles_under(columns))
    }

    /// Those of the screen's `rows` that are in the band.
    #[inline(always)]
    pub fn clip(&self, rows: Range<i32>) -> Range<i32> {
        rows.start.max(self.top)..rows.end.min(self.top + self.rows.len() as i32)
    }

    /// All the rows from column `x`, which is within a tile or two of the panel.
    #[inline(always)]
    pub fn column(&mut self, x: i32) -> Strip<'_> {
        Strip { rows: self.rows, place: StripStart([(x - self.origin) as u32; 3]) }
    }

    /// Some of the screen's rows, with red `fringe` right of `x`, and blue as far left.
    #[inline(always)]
    pub fn strip(&mut self, (x, y): (i32, i32), height: usize, fringe: i32) -> Strip<'_> {
        let x = x - self.origin;
        Strip {
            rows: &mut self.rows[(y - self.top) as usize..][..height],
            place: StripStart([(x + fringe) as u32, x as u32, (x - fringe) as u32]),
        }
    }

    /// Lays the sprite's ink over one strip, given each row's coverage.
    #[inline(always)]
    pub fn blend(&mut self, corner: (i32, i32), sprite: &Sprite, coverage: &[Lanes]) {
        let (vectors, ink) = (self.vectors, lanes::spread(sprite.ink));
        let Strip { rows, place } = self.strip(corner, coverage.len(), sprite.fringe.into());
        let ((rows, last), (pairs, odd)) = (rows.as_chunks_mut(), coverage.as_chunks());
        for ([upper, lower], coverage) in rows.iter_mut().zip(pairs) {
            vectors.blend([place.of(upper), place.of(lower)], &ink, *coverage);
        }
        if let ([last], [coverage]) = (last, odd) {
            blend_row(place.of(last), &ink, *coverage);
        }
    }

    pub fn rows(&self) -> &[PixelRow] {
        self.rows
    }

    /// Where some of the screen's tiles are in a line, in tiles.
    pub fn places(&self, tiles: Range<usize>) -> Range<usize> {
        let start = (tiles.start as i32 - self.origin / TILE) as usize;
        start..start + tiles.len()
    }
}
