//! Fitting the grid of cells to a screen.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::{GridSize, Projection, Rotation};

/// From this many lines up the picture is drawn at half size and doubled.
const DOUBLING_LINES: u32 = 2160;
/// Larger screens get a border, which bounds the memory for letters.
pub(crate) const MAX_CELL: Size = Size::new(48, 96);

/// Where the cells are on a screen, the way up that the player sees it. Any size will do: one
/// too small for the grid shows a corner of it, at a pixel a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    screen: Size,
    grid: GridSize,
    cell: Size,
    magnification: u32,
    pub(crate) rotation: Rotation,
}

impl Layout {
    /// Below this many lines pixels are taken not to be square, and cells stretch to fill the screen.
    pub const SQUARE_PIXEL_LINES: u32 = 480;

    /// For a screen of this many pixels.
    pub fn new(width: u32, height: u32, grid: GridSize) -> Self {
        Self::within(Size::new(width, height), height, grid, 0, Rotation::None)
    }

    /// For a part of a screen of so many `lines`, with room for `wings` columns on either side.
    /// The layout treats that part as the whole screen.
    pub(super) fn within(
        Size { width, height }: Size,
        lines: u32,
        grid: GridSize,
        wings: i16,
        rotation: Rotation,
    ) -> Self {
        let magnification = if lines >= DOUBLING_LINES { 2 } else { 1 };
        // An upright grid would fill the screen exactly, so it keeps a cell spare each way.
        let spare = i16::from(height > width && grid.columns() < GridSize::STANDARD.columns());
        let widest = width / magnification / (grid.columns() + 2 * wings.max(0) + spare) as u32;
        let tallest = height / magnification / (grid.rows() + spare) as u32;
        let cell = if lines < Self::SQUARE_PIXEL_LINES {
            Size::new(widest, tallest)
        } else {
            Size::new(1, 2) * widest.min(tallest / 2)
        };
        let cell = cell.component_max(Size::new_equal(1)).component_min(MAX_CELL);
        Self { screen: Size::new(width, height), grid, cell, magnification, rotation }
    }

    /// The screen, in its own pixels.
    pub const fn screen(&self) -> Size {
        self.screen
    }

    /// The grid that was fitted.
    pub const fn grid(&self) -> GridSize {
        self.grid
    }

    /// A cell as it is drawn, before any doubling.
    pub const fn cell(&self) -> Size {
        self.cell
    }

    /// 2 when each drawn pixel becomes four, else 1.
    pub const fn magnification(&self) -> u32 {
        self.magnification
    }

    /// The screen's pixels that show one cell.
    pub fn cell_bounds(&self, column: i16, row: i16) -> Rectangle {
        let size = self.cell * self.magnification;
        let within = Point::new(column.into(), row.into()).component_mul(Point::zero() + size);
        Rectangle::new(self.origin() * self.magnification as i32 + within, size)
    }

    /// The screen's pixels that show one of the map's squares.
    pub fn square_bounds(&self, projection: &Projection, column: i16, row: i16) -> Rectangle {
        let first = projection.first_square(Rectangle::new(self.origin(), self.cell));
        let within =
            Point::new(column.into(), row.into()).component_mul(Point::zero() + first.size);
        let corner = (first.top_left + within) * self.magnification as i32;
        Rectangle::new(corner, first.size * self.magnification)
    }

    /// The screen, in drawn pixels.
    pub(crate) fn canvas(&self) -> Size {
        let drawn = |length: u32| length.div_ceil(self.magnification);
        Size::new(drawn(self.screen.width), drawn(self.screen.height))
    }

    /// The terminal's top left corner, in drawn pixels.
    pub(crate) fn origin(&self) -> Point {
        let cells = Size::new(self.grid.columns() as u32, self.grid.rows() as u32);
        Point::zero() + self.canvas().saturating_sub(self.cell.component_mul(cells)) / 2
    }
}
