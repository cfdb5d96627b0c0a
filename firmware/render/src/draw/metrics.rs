//! A layout as the plain numbers that drawing needs, all in drawn pixels. A scene is placed by
//! the numbers as the player sees them, and painted by the [`turned`](Metrics::turned) ones.

use core::ops::Range;

use super::lanes::LANES;
use crate::output::MAX_CELL;
use crate::{Area, Layout, Rotation, UNIT, WingText};

/// The width of a tile, the unit of damage.
pub const TILE: i32 = LANES as i32;
/// A band is drawn in panels of at most this many tiles. A width that is known when compiling
/// saves the loops their checks, and only screens wider than 1080p need a second.
pub const PANEL_TILES: usize = 128;
pub const CACHE_LINE: usize = 64;
/// How many scanlines, lit and dim, cross a cell. They are thick enough to be seen from a step back.
const SCANLINES_PER_CELL: i32 = 9;
/// A cell of fewer lines than this is on a screen that has scanlines of its own.
const FINE_CELL: i32 = 16;
/// From this many lines to a cell, the rows of a soft shape are too fine to be told apart.
const FINE_ROWS: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Metrics {
    pub cell_width: i32,
    pub cell_height: i32,
    pub columns: i16,
    pub rows: i16,
    /// The terminal's left edge.
    pub left: i32,
    /// The terminal's top edge.
    pub top: i32,
    /// The screen's width.
    pub width: i32,
    height: i32,
    pub magnification: i32,
    /// Tiles across the screen.
    pub tiles: usize,
    /// How these differ from what the player sees.
    pub rotation: Rotation,
    /// How many of the rows at each end are not the terminal's, but a wing's on its side.
    pub wing_rows: i16,
}

impl Metrics {
    pub fn new(layout: &Layout) -> Self {
        let width = layout.canvas().width.max(1);
        Self {
            cell_width: layout.cell().width as i32,
            cell_height: layout.cell().height as i32,
            columns: layout.grid().columns(),
            rows: layout.grid().rows(),
            left: layout.origin().x,
            top: layout.origin().y,
            width: width as i32,
            magnification: layout.magnification() as i32,
            height: layout.canvas().height.max(1) as i32,
            tiles: (width as usize).div_ceil(LANES),
            rotation: Rotation::None,
            wing_rows: 0,
        }
    }

    /// The same in the screen's own rows and columns.
    pub fn turned(self, rotation: Rotation) -> Self {
        let (right, foot) = (self.whole().0 - self.right(), self.whole().1 - self.bottom());
        let (left, top) = match rotation {
            Rotation::None => return self,
            Rotation::Quarter => (foot, self.left),
            Rotation::Half => return Self { left: right, top: foot, rotation, ..self },
            Rotation::ThreeQuarters => (self.top, right),
        };
        let wing_rows = (self.left / self.cell_width).min(WingText::MAX_COLUMNS.into());
        Self {
            cell_width: self.cell_height,
            cell_height: self.cell_width,
            columns: self.rows,
            rows: self.columns + 2 * wing_rows as i16,
            left,
            top: top - wing_rows * self.cell_width,
            width: self.height,
            height: self.width,
            magnification: self.magnification,
            tiles: (self.height as usize).div_ceil(LANES),
            rotation,
            wing_rows: wing_rows as i16,
        }
    }

    /// The same with the cell of the large letters, which is twice the size where that is allowed.
    #[inline]
    pub fn with_large_cell(&self) -> Self {
        let cell_width = (2 * self.cell_width).min(MAX_CELL.width as i32);
        Self {
            cell_width,
            cell_height: (2 * self.cell_height).min(MAX_CELL.height as i32),
            ..*self
        }
    }

    /// The bands that cross some cells, as the player sees them.
    pub fn bands_across(&self, cells: Area) -> Range<i16> {
        let (start, end) = match self.rotation.is_sideways() {
            true => (self.wing_rows + cells.column, self.wing_rows + cells.right()),
            false => (cells.row, cells.bottom()),
        };
        let (start, end) = match self.rotation {
            Rotation::None | Rotation::Quarter => (start, end),
            Rotation::Half | Rotation::ThreeQuarters => (self.rows - end, self.rows - start),
        };
        start.max(0)..end.min(self.rows)
    }

    /// The width and height of the screen and of any terminal that overhangs it.
    pub fn whole(&self) -> (i32, i32) {
        (self.width.max(self.right()), self.height.max(self.bottom()))
    }

    /// A width and height of the screen's, as the player sees them.
    #[inline]
    pub fn as_seen(&self, width: i32, height: i32) -> (i32, i32) {
        if self.rotation.is_sideways() { (height, width) } else { (width, height) }
    }

    #[inline]
    pub fn cell_as_seen(&self) -> (i32, i32) {
        self.as_seen(self.cell_width, self.cell_height)
    }

    #[inline]
    pub fn x(&self, column: i16) -> i32 {
        self.left + i32::from(column) * self.cell_width
    }

    #[inline]
    pub fn y(&self, row: i16) -> i32 {
        self.top + i32::from(row) * self.cell_height
    }

    pub fn right(&self) -> i32 {
        self.x(self.columns)
    }

    pub fn bottom(&self) -> i32 {
        self.y(self.rows)
    }

    /// 256ths of a cell's width, to the nearest pixel.
    #[inline]
    pub fn across(&self, distance: i32) -> i32 {
        nearest(distance * self.cell_width)
    }

    /// 256ths of a cell's height, to the nearest pixel.
    #[inline]
    pub fn down(&self, distance: i32) -> i32 {
        nearest(distance * self.cell_height)
    }

    /// The tiles of each panel.
    pub fn panels(&self) -> impl Iterator<Item = Range<usize>> {
        let tiles = self.tiles;
        (0..tiles).step_by(PANEL_TILES).map(move |start| start..tiles.min(start + PANEL_TILES))
    }

    /// The tiles under some pixels; empty if they are all off the screen.
    #[inline]
    pub fn tiles_under(&self, pixels: Range<i32>) -> Range<usize> {
        let end = (pixels.end.min(self.width).max(0) as usize).div_ceil(LANES);
        (pixels.start.max(0) as usize / LANES).min(end)..end
    }

    /// How many rows of pixels make a scanline.
    pub fn scanline(&self) -> i32 {
        (self.cell_as_seen().1 / SCANLINES_PER_CELL).max(1)
    }

    /// How many rows of pixels make one step of a leaning edge.
    pub fn lean_step(&self) -> usize {
        2 * (self.cell_as_seen().1 / FINE_CELL).max(1) as usize
    }

    /// A screen of few lines has real scanlines, and dimming more would make its letters
    /// unreadable.
    pub fn shows_scanlines(&self) -> bool {
        self.cell_as_seen().1 >= FINE_CELL
    }

    /// Whether two rows of a gradient may share a colour, however steep it is.
    #[inline]
    pub fn has_fine_rows(&self) -> bool {
        self.cell_as_seen().1 >= FINE_ROWS
    }

    /// One block of the coarse grid: about six by twelve to a cell, where a cell can spare it.
    pub fn coarse_block(&self) -> (i32, i32) {
        let side = (self.cell_width.min(self.cell_height / 2) / 6).max(1);
        (side, if self.shows_scanlines() { side.max(2) } else { side })
    }
}

/// The bytes in a line of at least so many pixels of one channel. An odd count of cache lines keeps
/// a column of pixels from crowding into a few cache sets.
pub const fn line_length(pixels: usize) -> usize {
    (pixels.div_ceil(CACHE_LINE) | 1) * CACHE_LINE
}

#[inline]
fn nearest(fine: i32) -> i32 {
    (fine + i32::from(UNIT) / 2) >> UNIT.ilog2()
}
