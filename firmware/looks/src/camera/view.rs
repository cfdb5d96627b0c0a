//! Where a floor's squares are in one frame.

use naqbu_render::{Area, Projection};
use naqbu_rules::{Game, Pos, Rect};

use super::framing::reach;
use crate::maths::WHOLE;

/// Where a floor's squares are on the map's grid, and that grid on the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(crate) view: View,
    /// `None` in the whole view, where the map's grid is the terminal's.
    pub projection: Option<Projection>,
}

impl Placement {
    /// The part of the map's grid that is painted.
    pub const fn painted(&self) -> Area {
        self.view.viewport
    }

    /// Where a square is on the map's grid, as (column, row).
    pub const fn grid_cell(&self, square: Pos) -> (i16, i16) {
        self.view.cell(square)
    }

    /// The square at a cell of the map's grid.
    pub const fn square_at(&self, (column, row): (i16, i16)) -> Pos {
        let (left, top) = self.view.cell(Pos::new(0, 0));
        Pos::new(column - left, row - top)
    }

    /// The square under the middle of one of the terminal's cells.
    pub(crate) fn square_under(&self, (column, row): (i16, i16)) -> Pos {
        self.square_at(self.projection.map_or((column, row), |it| it.square_under(column, row)))
    }

    /// Whether one of the terminal's cells lies over plain floor, wall or dark, creatures aside.
    pub fn is_bare_under(&self, game: &Game, cell: (i16, i16)) -> bool {
        let square = game.square(self.square_under(cell));
        let has_thing =
            square.item.is_some() || square.gold.is_some() || square.last_seen.is_some();
        !has_thing && matches!(square.terrain.glyph(), '.' | '#')
    }

    /// The terminal's cell that holds the middle of a square. It may be outside the viewport.
    pub fn terminal_cell(&self, square: Pos) -> (i16, i16) {
        let (column, row) = self.view.cell(square);
        self.projection.map_or((column, row), |projection| projection.cell_of(column, row))
    }

    /// Whether at least three quarters of a square's width and height are on the screen.
    pub fn shows(&self, square: Pos) -> bool {
        let (column, row) = self.view.cell(square);
        let Some(Projection { viewport, magnification, centre }) = self.projection else {
            return self.view.viewport.contains(column, row);
        };
        let way = Area::new(column, row, 1, 1).middle() - centre;
        let reach = reach(viewport, magnification);
        way.x.abs() <= reach.x + WHOLE / 4 && way.y.abs() <= reach.y + WHOLE / 4
    }

    /// The squares at the viewport's corners and between them. More than these may be painted.
    pub(crate) fn seen(&self) -> Rect {
        let Some(projection) = self.projection else { return self.view.squares() };
        let viewport = projection.viewport;
        let first = self.square_at(projection.square_under(viewport.column, viewport.row));
        let last =
            self.square_at(projection.square_under(viewport.right() - 1, viewport.bottom() - 1));
        Rect { left: first.x, top: first.y, right: last.x, bottom: last.y }
    }
}

/// The squares that are painted, and which cells of the map's grid they have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    corner: Pos,
    pub(crate) viewport: Area,
}

impl View {
    pub(super) const fn new(corner: Pos, viewport: Area) -> Self {
        Self { corner, viewport }
    }

    /// Where a square is on the map's grid, as (column, row); it may be outside the viewport.
    #[inline]
    pub(crate) const fn cell(self, square: Pos) -> (i16, i16) {
        let column = square.x.saturating_add(self.viewport.column - self.corner.x);
        (column, square.y.saturating_add(self.viewport.row - self.corner.y))
    }

    #[inline]
    pub(crate) const fn squares(self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.viewport.columns, self.viewport.rows)
    }

    /// Where a square comes among those shown, in reading order.
    #[inline]
    pub(crate) const fn index(self, square: Pos) -> Option<usize> {
        let (east, south) =
            (square.x.wrapping_sub(self.corner.x), square.y.wrapping_sub(self.corner.y));
        let Area { columns, rows, .. } = self.viewport;
        let inside = (east as u16) < columns as u16 && (south as u16) < rows as u16;
        if inside { Some(south as usize * columns as usize + east as usize) } else { None }
    }
}
