//! The buffer in which one row of cells is painted. Each row of pixels is a line of red, one of
//! green and one of blue, so sixteen pixels blend in three vectors whatever the display's format.

use core::ops::Range;

use super::doubled::DoubledRows;
use crate::draw::damage::ChangedTiles;
use crate::draw::lanes::{LANES, Lanes};
use crate::draw::map_grid::MapGrid;
use crate::draw::metrics::{CACHE_LINE, Metrics, TILE};
use crate::draw::sprite::Sprite;
use crate::draw::strip::{self, Column, Inking, MARGIN, PixelRow};
use crate::draw::vectors::{Vectors, out_of_line};

/// One panel's width of it.
pub struct Band<'a, V> {
    rows: &'a mut [PixelRow],
    /// Where on the screen a line starts.
    origin: i32,
    /// Doubled rows are counted from this edge of the map's squares, which is the only one that can
    /// be inside the band, so that no two lie on either side of it.
    edge: i32,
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
        map: &MapGrid,
        row: i16,
        changed: ChangedTiles<'a>,
    ) -> Self {
        // Lines start on cache lines, so that no run of four tiles straddles two.
        let skipped = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let rows = bytes[skipped..].as_chunks_mut().0.as_chunks_mut().0;
        let origin = changed.panel().start as i32 * TILE - MARGIN as i32;
        let edge = map.y(map.rows_under(row, metrics).end - 1);
        Self { rows, origin, edge, vectors, metrics, row, top: metrics.y(row), changed }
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

    /// The same for a light, which has no fringe, over some of the screen's `rows`. `coverage` has
    /// an item for each or, if the light is doubled, for every two.
    #[inline(always)]
    pub fn lay(
        &mut self,
        x: i32,
        rows: Range<i32>,
        sprite: &Sprite,
        coverage: &[Lanes],
        shares: Option<&Lanes>,
    ) {
        let (vectors, column, ink) = (self.vectors, self.column(x), sprite.ink);
        if sprite.is_doubled {
            return self.doubled(x, rows).lay(ink, coverage, shares.copied());
        }
        let rows = self.rows_from(rows.start, coverage.len());
        let inking = |channel: usize| Inking { channel, column, level: ink[channel] };
        let inkings = || [inking(0), inking(1), inking(2)];
        match shares.copied() {
            shares if ink == [0; 3] && sprite.opacity < u8::MAX => {
                let shares = shares.unwrap_or([u8::MAX; LANES]);
                out_of_line!(vectors, column.darken(vectors, rows, coverage, shares));
            }
            None => out_of_line!(vectors, strip::blend(vectors, rows, inkings(), coverage, None)),
            Some(shares) => out_of_line!(
                vectors,
                strip::blend(vectors, rows, inkings(), coverage, Some(&shares))
            ),
        }
    }

    /// Lays the same `amounts` of the sprite's ink over some rows of a strip.
    #[inline(always)]
    pub fn tint(&mut self, x: i32, rows: Range<i32>, sprite: &Sprite, amounts: Lanes) {
        if sprite.is_doubled {
            return self.doubled(x, rows).tint(sprite.ink, amounts);
        }
        let (vectors, column) = (self.vectors, self.column(x));
        let (rows, ink) =
            (self.rows_from(rows.start, rows.len()), strip::colours(vectors, sprite.ink));
        column.tint(vectors, rows, &ink, vectors.join(&amounts, &amounts));
    }

    #[inline(always)]
    fn doubled(&mut self, x: i32, rows: Range<i32>) -> DoubledRows<'_, V> {
        let (vectors, column, starts_low) =
            (self.vectors, self.column(x), (rows.start - self.edge) % 2 != 0);
        DoubledRows { vectors, rows: self.rows_from(rows.start, rows.len()), column, starts_low }
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [PixelRow] {
        self.rows
    }

    #[inline(always)]
    pub fn rows(&self) -> &[PixelRow] {
        self.rows
    }

    /// Where one of the screen's tiles is in a line, in tiles.
    pub fn place(&self, tile: usize) -> usize {
        (tile as i32 - self.origin / TILE) as usize
    }
}

/// Those of some `rows` that these `items` of a sprite's coverage are for.
#[inline(always)]
pub fn rows_of(items: Range<usize>, rows: &Range<i32>, sprite: &Sprite) -> Range<i32> {
    let row = |item: usize| rows.end.min(rows.start + item as i32 * sprite.row_step());
    row(items.start)..row(items.end)
}
