//! The buffer in which one row of cells is painted. Each row of pixels is a line of red, one of
//! green and one of blue, so sixteen pixels blend in three vectors whatever the display's format.

use core::ops::Range;

use crate::draw::damage::ChangedTiles;
use crate::draw::lanes::Lanes;
use crate::draw::metrics::{CACHE_LINE, Metrics, TILE};
use crate::draw::sprite::Sprite;
use crate::draw::strip::{self, Column, Inking, MARGIN, PixelRow};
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

    /// Whether all of a sprite's columns will be.
    #[inline(always)]
    pub fn needs_all(&self, sprite: &Sprite) -> bool {
        let (columns, tiles) = (sprite.columns(), sprite.tiles());
        let is_whole =
            tiles.start as i32 * TILE <= columns.start && columns.end <= tiles.end as i32 * TILE;
        is_whole && self.changed.all(tiles)
    }

    /// Those of the screen's `rows` that are in the band.
    #[inline(always)]
    pub fn clip(&self, rows: Range<i32>) -> Range<i32> {
        rows.start.max(self.top)..rows.end.min(self.top + self.rows.len() as i32)
    }

    /// So many of the screen's rows, from `y` down.
    #[inline(always)]
    pub fn rows_from(&mut self, y: i32, height: usize) -> &mut [PixelRow] {
        &mut self.rows[(y - self.top) as usize..][..height]
    }

    /// The screen's column `x`, which is within a tile or two of the panel.
    #[inline(always)]
    pub fn column(&self, x: i32) -> Column {
        Column((x - self.origin) as u32)
    }

    /// Lays the sprite's ink over one strip, given each row's coverage, and perhaps so many 256ths
    /// of that.
    #[inline(always)]
    pub fn blend(
        &mut self,
        (x, y): (i32, i32),
        sprite: &Sprite,
        coverage: &[Lanes],
        shares: Option<&Lanes>,
    ) {
        let (vectors, x, fringe) = (self.vectors, x - self.origin, i32::from(sprite.fringe));
        let rows = self.rows_from(y, coverage.len());
        let inkings = |fringe: i32| {
            let inking = |channel: usize, x: i32| Inking {
                channel,
                column: Column(x as u32),
                level: sprite.ink[channel],
            };
            [inking(0, x + fringe), inking(1, x), inking(2, x - fringe)]
        };
        // Each case has a loop of its own, in which nothing is tested.
        match (fringe, shares.copied()) {
            (0, None) => strip::blend(vectors, rows, inkings(0), coverage, None),
            (0, Some(shares)) => strip::blend(vectors, rows, inkings(0), coverage, Some(&shares)),
            (_, None) => strip::blend(vectors, rows, inkings(fringe), coverage, None),
            (_, Some(shares)) => {
                strip::blend(vectors, rows, inkings(fringe), coverage, Some(&shares))
            }
        }
    }

    /// The same for a light, which has no fringe.
    #[inline(always)]
    pub fn lay(
        &mut self,
        (x, y): (i32, i32),
        ink: [u8; 3],
        coverage: &[Lanes],
        shares: Option<&Lanes>,
    ) {
        let column = self.column(x);
        let inking = |channel: usize| Inking { channel, column, level: ink[channel] };
        let (vectors, rows) = (self.vectors, self.rows_from(y, coverage.len()));
        strip::blend(vectors, rows, [inking(0), inking(1), inking(2)], coverage, shares);
    }

    pub fn rows(&self) -> &[PixelRow] {
        self.rows
    }

    /// Where one of the screen's tiles is in a line, in tiles.
    pub fn place(&self, tile: usize) -> usize {
        (tile as i32 - self.origin / TILE) as usize
    }
}
