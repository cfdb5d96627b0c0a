//! A scene's cells and background colours, by the rows of the screen, which may be turned.

use embedded_graphics::prelude::{Point, Size};

use super::map_grid::MapGrid;
use super::metrics::Metrics;
use crate::{Cell, Paper, Rotation, Scene};

#[derive(Clone, Copy)]
pub struct SceneRows<'a> {
    /// Where the papers are on the screen.
    pub map: MapGrid,
    cells: &'a [Option<Cell>],
    papers: &'a [Paper],
    columns: usize,
    /// How many bands come before its first row.
    first_row: i16,
}

impl<'a> SceneRows<'a> {
    /// How many cells and papers `new` needs room for.
    pub fn room_needed(metrics: &Metrics) -> usize {
        let rows = metrics.rows - 2 * metrics.wing_rows;
        if metrics.rotation == Rotation::None { 0 } else { (metrics.columns * rows) as usize }
    }

    /// The scene's own rows, or on a turned screen a turned copy of them.
    pub fn new(
        scene: &'a Scene,
        map: MapGrid,
        metrics: &Metrics,
        cells: &'a mut [Option<Cell>],
        papers: &'a mut [Paper],
    ) -> Self {
        if metrics.rotation == Rotation::None {
            let (cells, papers) = (scene.terminal.cells(), scene.map.papers());
            let columns = scene.size().columns() as usize;
            return Self { map, cells, papers, columns, first_row: 0 };
        }
        let columns = metrics.columns as usize;
        let grid = Size::new(columns as u32, (cells.len() / columns) as u32);
        let seen = |x, y| {
            let at = metrics.rotation.as_seen(Point::new(x, y), grid);
            (at.y * i32::from(scene.size().columns()) + at.x) as isize
        };
        let step = seen(1, 0) - seen(0, 0);
        let (seen_cells, seen_papers) = (scene.terminal.cells(), scene.map.papers());
        let rows = cells.chunks_exact_mut(columns).zip(papers.chunks_exact_mut(columns));
        for (row, (cells, papers)) in (0..).zip(rows) {
            let mut at = seen(0, row);
            for (cell, paper) in cells.iter_mut().zip(papers) {
                *cell = seen_cells.get(at as usize).copied().flatten();
                *paper = seen_papers.get(at as usize).copied().unwrap_or(Paper::BLACK);
                at += step;
            }
        }
        Self { map, cells, papers, columns, first_row: metrics.wing_rows }
    }

    /// The terminal's cells in one band; none outside the grid.
    #[inline]
    pub fn cells(&self, band: i16) -> &'a [Option<Cell>] {
        self.row(self.cells, (band - self.first_row).into())
    }

    /// The terminal's cells that lie exactly over the map's squares in one band, if any do.
    #[inline]
    pub fn cells_over_squares(&self, band: i16) -> &'a [Option<Cell>] {
        if self.map.is_magnified { &[] } else { self.cells(band) }
    }

    /// The background colours of one of the map's rows; none outside the grid.
    #[inline]
    pub fn papers(&self, row: i32) -> &'a [Paper] {
        self.row(self.papers, row)
    }

    #[inline]
    fn row<T>(&self, all: &'a [T], row: i32) -> &'a [T] {
        let row = usize::try_from(row).ok();
        row.and_then(|row| all.get(row * self.columns..(row + 1) * self.columns)).unwrap_or(&[])
    }
}
