//! The buffer in which one row of cells is painted. Each row of pixels is a line of red, one of
//! green and one of blue, so sixteen pixels blend in three vectors whatever the display's format.

use core::mem::replace;
use core::ops::Range;

use super::wide::{RowGroups, WideStrip};
use crate::draw::damage::ChangedTiles;
use crate::draw::lanes::PAIR;
use crate::draw::lookahead::Lookahead;
use crate::draw::map_grid::MapGrid;
use crate::draw::metrics::{CACHE_LINE, Metrics, TILE};
use crate::draw::sprite::Sprite;
use crate::draw::strip::{Column, MARGIN, PixelRow};
use crate::draw::vectors::Vectors;

/// One panel's width of it.
pub struct Band<'a, V> {
    rows: &'a mut [PixelRow],
    /// Where on the screen a line starts.
    origin: i32,
    /// Doubled rows are counted from this edge of the map's squares, which is the only one that can
    /// be inside the band, so that no two lie on either side of it.
    edge: i32,
    /// The columns of the widest run of changed tiles, which answer most questions quickly.
    widest: Range<i32>,
    /// Whatever is painted outside these columns will be covered.
    seen: Range<i32>,
    lookahead: &'a mut Lookahead,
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
        lookahead: &'a mut Lookahead,
    ) -> Self {
        // Lines start on cache lines, so that no run of four tiles straddles two.
        let skipped = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let rows = bytes[skipped..].as_chunks_mut().0.as_chunks_mut().0;
        let origin = changed.panel().start as i32 * TILE - MARGIN as i32;
        let edge = map.y(map.rows_under(row, metrics).end - 1);
        let widest = changed.runs().max_by_key(Range::len).unwrap_or_default();
        let widest = widest.start as i32 * TILE..widest.end as i32 * TILE;
        let (top, seen) = (metrics.y(row), i32::MIN..i32::MAX);
        lookahead.aim::<V>(row, &widest, metrics);
        Self { rows, origin, edge, widest, seen, lookahead, vectors, metrics, row, top, changed }
    }

    /// Lets `paint` leave out whatever is not in some columns, since that will be covered.
    #[inline(always)]
    pub fn seen_only_in(&mut self, columns: Range<i32>, paint: impl FnOnce(&mut Self)) {
        let widest = self.widest.start.max(columns.start)..self.widest.end.min(columns.end);
        let before = (replace(&mut self.widest, widest), replace(&mut self.seen, columns));
        paint(self);
        (self.widest, self.seen) = before;
    }

    /// Fetches a little more of the surface.
    #[inline(always)]
    pub fn look_ahead(&mut self) {
        self.lookahead.advance(self.vectors);
    }

    /// Whether any of these columns of pixels will be written.
    #[inline(always)]
    pub fn needs(&self, columns: Range<i32>) -> bool {
        let meets = |others: &Range<i32>| columns.start < others.end && others.start < columns.end;
        meets(&self.widest)
            || meets(&self.seen) && self.changed.any(self.metrics.tiles_under(columns))
    }

    #[inline(always)]
    pub fn needs_pair(&self, x: i32) -> bool {
        self.needs(x..x + PAIR as i32)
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

    /// The same, for a loop that looks ahead as it goes.
    #[inline(always)]
    pub fn rows_and_lookahead(
        &mut self,
        y: i32,
        height: usize,
    ) -> (&mut [PixelRow], &mut Lookahead) {
        (&mut self.rows[(y - self.top) as usize..][..height], self.lookahead)
    }

    /// The screen's column `x`, which is within a tile or two of the panel.
    #[inline(always)]
    pub fn column(&self, x: i32) -> Column {
        Column((x - self.origin) as u32)
    }

    /// Those of some `rows` that are in the band, in the groups that a sprite is drawn in.
    #[inline(always)]
    pub fn groups(&self, sprite: &Sprite, rows: Range<i32>) -> RowGroups {
        let (rows, doubling) = (self.clip(rows), i32::from(sprite.is_doubled));
        let top = rows.start - ((rows.start - self.edge) & doubling);
        RowGroups { rows, step: 1 + doubling, top }
    }

    /// Some of those groups, from the screen's column `x` on.
    #[inline(always)]
    pub fn wide(&mut self, x: i32, groups: &RowGroups, some: Range<usize>) -> WideStrip<'_, V> {
        self.look_ahead();
        let (vectors, column, whole) = (self.vectors, self.column(x), groups.y(some.start));
        let end = groups.y(some.end).min(groups.rows.end).max(groups.rows.start);
        let start = whole.max(groups.rows.start).min(end);
        let singles = if groups.step == 1 { usize::MAX } else { usize::from(whole < start) };
        let rows = &mut self.rows[(start - self.top) as usize..(end - self.top) as usize];
        WideStrip { vectors, rows, column, singles, first_group: some.start }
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
