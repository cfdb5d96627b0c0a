//! Where the map's squares appear on the terminal, and how large.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::{Area, GridSize, UNIT};

const FINE: i32 = UNIT as i32;

/// How many times larger than the terminal's cells the map's squares are, in 256ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Magnification(u16);

impl Magnification {
    /// A square is one cell.
    pub const NONE: Self = Self(UNIT as u16);
    /// Two and a half times.
    pub const MAX: Self = Self(5 * UNIT as u16 / 2);

    /// The nearest to so many 256ths that can be drawn.
    pub const fn new(fine: i32) -> Self {
        match fine {
            ..FINE => Self::NONE,
            _ if fine > Self::MAX.fine() => Self::MAX,
            _ => Self(fine as u16),
        }
    }

    /// In 256ths.
    pub const fn fine(self) -> i32 {
        self.0 as i32
    }

    /// A length on the map, as a length on the terminal.
    pub const fn enlarge(self, length: i32) -> i32 {
        (length * self.fine() + FINE / 2).div_euclid(FINE)
    }

    /// A length on the terminal, as a length on the map.
    pub const fn reduce(self, length: i32) -> i32 {
        (length * FINE).div_euclid(self.fine())
    }
}

/// Which part of the map's grid is seen, and in which of the terminal's cells.
///
/// Places are in 256ths of a cell or a square, from the grid's top left corner. A square is drawn a
/// whole number of pixels wide, so only a [`Layout`](crate::Layout) can be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    /// The cells that show the map. Nothing of it is drawn outside them.
    pub viewport: Area,
    /// How large the squares are.
    pub magnification: Magnification,
    /// The place on the map that is in the middle of the viewport.
    pub centre: Point,
}

impl Projection {
    /// Each square is the terminal's cell of the same column and row.
    pub const fn flat(grid: GridSize) -> Self {
        let viewport = grid.area();
        Self { viewport, magnification: Magnification::NONE, centre: viewport.middle() }
    }

    /// Whether the map's grid is other than the terminal's.
    pub fn is_magnified(&self) -> bool {
        self.magnification != Magnification::NONE
    }

    /// Where the middle of a square is on the terminal.
    pub fn on_terminal(&self, column: i16, row: i16) -> Point {
        let Point { x, y } = Area::new(column, row, 1, 1).middle() - self.centre;
        let enlarge = |length: i32| self.magnification.enlarge(length.clamp(-1 << 20, 1 << 20));
        self.viewport.middle() + Point::new(enlarge(x), enlarge(y))
    }

    /// The terminal's cell that holds the middle of a square.
    pub fn cell_of(&self, column: i16, row: i16) -> (i16, i16) {
        whole(self.on_terminal(column, row))
    }

    /// The square under the middle of one of the terminal's cells.
    pub fn square_under(&self, column: i16, row: i16) -> (i16, i16) {
        let Point { x, y } = Area::new(column, row, 1, 1).middle() - self.viewport.middle();
        let reduce = |length: i32| self.magnification.reduce(length.clamp(-1 << 20, 1 << 20));
        whole(self.centre + Point::new(reduce(x), reduce(y)))
    }

    /// The squares that are at least partly in the viewport.
    pub fn squares_shown(&self) -> Area {
        let viewport = self.viewport;
        let (left, top) = self.square_under(viewport.column - 1, viewport.row - 1);
        let (right, bottom) = self.square_under(viewport.right(), viewport.bottom());
        Area::new(left, top, right + 1 - left, bottom + 1 - top)
    }

    /// The pixels of the map's top left square, given those of the terminal's top left cell.
    pub(crate) fn first_square(&self, first_cell: Rectangle) -> Rectangle {
        let cell = Point::zero() + first_cell.size;
        let side = |pixels| self.magnification.enlarge(pixels);
        let square = Point::new(side(cell.x), side(cell.y));
        let centre = self.centre.component_max(Point::new_equal(-1 << 20));
        let centre = centre.component_min(Point::new_equal(1 << 20));
        let fine = self.viewport.middle().component_mul(cell) - centre.component_mul(square);
        let corner = Point::new(fine.x.div_euclid(FINE), fine.y.div_euclid(FINE));
        Rectangle::new(first_cell.top_left + corner, Size::new(square.x as u32, square.y as u32))
    }
}

fn whole(Point { x, y }: Point) -> (i16, i16) {
    (x.div_euclid(FINE) as i16, y.div_euclid(FINE) as i16)
}
