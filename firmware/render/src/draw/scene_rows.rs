//! A scene's cells and background colours, by the rows of the screen, which may be turned.

use core::ops::Range;

use embedded_graphics::prelude::{Point, Size};

use super::map_grid::MapGrid;
use super::metrics::Metrics;
use crate::{Cell, Paper, Rgb888, RgbColor, Rotation, Scene};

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
                match seen_cells.get(at as usize).zip(seen_papers.get(at as usize)) {
                    Some((seen_cell, seen_paper)) => (*cell, *paper) = (*seen_cell, *seen_paper),
                    None => (*cell, *paper) = (None, Paper::BLACK),
                }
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

    /// The map's columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.columns as i32, (self.papers.len() / self.columns) as i32)
    }

    /// Divides some columns of pixels in one band into spans of one paper, from left to right. The
    /// map shows in those that have none.
    #[inline(always)]
    pub fn each_span(
        &self,
        band: i16,
        pixels: Range<i32>,
        metrics: &Metrics,
        mut visit: impl FnMut(Range<i32>, Option<Rgb888>),
    ) {
        let (window, cells) = (self.map.window, self.cells(band));
        let crosses = (window.top..window.bottom).contains(&metrics.y(band));
        let open = if crosses { window.left..window.right } else { 0..0 };
        let column =
            |x: i32| (((x - metrics.left).max(0) / metrics.cell_width) as usize).min(cells.len());
        let (first, end) = (column(pixels.start), column(pixels.end + metrics.cell_width - 1));
        let (mut cells, mut x) = (&cells[first..end.max(first)], metrics.x(first as i16));
        let mut start = pixels.start;
        while start < pixels.end {
            // How far the cells that are alike go. There are none on either side of the grid.
            let (length, paper) = match cells.first().filter(|_| start >= x) {
                Some(Some(Cell { paper, .. })) => {
                    let differs =
                        |cell: &Option<Cell>| !matches!(cell, Some(cell) if cell.paper == *paper);
                    (cells.iter().position(differs), Some(*paper))
                }
                Some(None) => {
                    let edge = if x < open.start {
                        open.start
                    } else if x < open.end {
                        open.end
                    } else {
                        i32::MAX
                    };
                    let within = &cells
                        [..cells.len().min((edge.saturating_sub(x) / metrics.cell_width) as usize)];
                    let length = within.iter().position(Option::is_some).unwrap_or(within.len());
                    (Some(length), (!open.contains(&x)).then_some(Rgb888::BLACK))
                }
                None => (Some(0), Some(Rgb888::BLACK)),
            };
            let length = length.unwrap_or(cells.len());
            x = if cells.is_empty() { pixels.end } else { x + length as i32 * metrics.cell_width };
            visit(start..x.min(pixels.end), paper);
            (start, cells) = (x, &cells[length..]);
        }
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
