//! Sizes and rectangles, in cells.

use core::ops::Range;

use embedded_graphics::prelude::Point;

use super::UNIT;

/// How many cells the screen has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSize {
    columns: i16,
    rows: i16,
}

impl GridSize {
    /// The most cells that a grid of any shape can have.
    pub const MAX_CELLS: usize = 2400;
    /// The longest side, which keeps any cell within an [`Offset`](crate::Offset) of any other.
    pub const MAX_SIDE: i16 = 120;
    /// 80 by 30.
    pub const STANDARD: Self = Self { columns: 80, rows: 30 };

    /// `None` if the grid would be empty or too large.
    pub const fn new(columns: i16, rows: i16) -> Option<Self> {
        let size = Self { columns, rows };
        let sides_fit =
            0 < columns && columns <= Self::MAX_SIDE && 0 < rows && rows <= Self::MAX_SIDE;
        if sides_fit && size.cells() <= Self::MAX_CELLS { Some(size) } else { None }
    }

    /// Cells across.
    pub const fn columns(self) -> i16 {
        self.columns
    }

    /// Cells down.
    pub const fn rows(self) -> i16 {
        self.rows
    }

    /// The whole grid.
    pub const fn area(self) -> Area {
        Area::new(0, 0, self.columns, self.rows)
    }

    pub(crate) const fn cells(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// Empty for a row outside the grid.
    pub(crate) fn row_indices(self, row: i16) -> Range<usize> {
        self.index(0, row).map_or(0..0, |start| start..start + self.columns as usize)
    }

    #[inline]
    pub(crate) const fn index(self, column: i16, row: i16) -> Option<usize> {
        if (column as u16) < self.columns as u16 && (row as u16) < self.rows as u16 {
            Some(row as usize * self.columns as usize + column as usize)
        } else {
            None
        }
    }
}

impl Default for GridSize {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// The leftmost column.
    pub column: i16,
    /// The top row.
    pub row: i16,
    /// Cells across.
    pub columns: i16,
    /// Cells down.
    pub rows: i16,
}

impl Area {
    /// From its top left cell and its size.
    pub const fn new(column: i16, row: i16, columns: i16, rows: i16) -> Self {
        Self { column, row, columns, rows }
    }

    /// The first column past the right edge.
    pub const fn right(self) -> i16 {
        self.column.saturating_add(self.columns)
    }

    /// The first row past the bottom edge.
    pub const fn bottom(self) -> i16 {
        self.row.saturating_add(self.rows)
    }

    /// The middle cell, as (column, row).
    pub const fn centre(self) -> (i16, i16) {
        (self.column + self.columns / 2, self.row + self.rows / 2)
    }

    /// Its exact middle, in 256ths of a cell.
    pub const fn middle(self) -> Point {
        let half = UNIT as i32 / 2;
        let across = 2 * self.column as i32 + self.columns as i32;
        Point::new(across * half, (2 * self.row as i32 + self.rows as i32) * half)
    }

    /// Whether the cell is inside.
    #[inline]
    pub const fn contains(self, column: i16, row: i16) -> bool {
        self.column <= column && column < self.right() && self.row <= row && row < self.bottom()
    }

    /// Whether the two have a cell in common.
    pub fn overlaps(self, other: Self) -> bool {
        self.column.max(other.column) < self.right().min(other.right())
            && self.row.max(other.row) < self.bottom().min(other.bottom())
    }

    /// What is left inside a border this many cells thick.
    pub const fn inset(self, border: i16) -> Self {
        let (columns, rows) = (self.columns - 2 * border, self.rows - 2 * border);
        Self::new(self.column + border, self.row + border, columns, rows)
    }

    /// The same size, so far right and down.
    pub const fn shifted(self, columns: i16, rows: i16) -> Self {
        Self::new(self.column + columns, self.row + rows, self.columns, self.rows)
    }

    /// Every (column, row), in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (i16, i16)> {
        let (right, mut next) = (self.right(), (self.column, self.row));
        let bottom = if self.column < right { self.bottom() } else { self.row };
        core::iter::from_fn(move || {
            let cell @ (column, row) = Some(next).filter(|next| next.1 < bottom)?;
            next = if column + 1 < right { (column + 1, row) } else { (self.column, row + 1) };
            Some(cell)
        })
    }
}
