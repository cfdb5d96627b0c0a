//! Where the map's squares are on the screen, in drawn pixels.

use core::ops::Range;

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::metrics::Metrics;
use crate::{Projection, Rotation};

/// A rectangle of pixels, which leaves out its right and bottom edges.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// Where a turned screen has it. `whole` is the screen's size as the player sees it.
    fn turned(self, rotation: Rotation, (width, height): (i32, i32)) -> Self {
        let Self { left, top, right, bottom } = self;
        let [left, top, right, bottom] = match rotation {
            Rotation::None => [left, top, right, bottom],
            Rotation::Quarter => [height - bottom, left, height - top, right],
            Rotation::Half => [width - right, height - bottom, width - left, height - top],
            Rotation::ThreeQuarters => [top, width - right, bottom, width - left],
        };
        Self { left, top, right, bottom }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MapGrid {
    /// All the squares, seen or not.
    pub squares: Bounds,
    pub square_width: i32,
    pub square_height: i32,
    /// The part of the screen that shows them. Its edges are those of the terminal's cells.
    pub window: Bounds,
}

impl MapGrid {
    /// As the player sees it.
    pub fn new(projection: &Projection, seen: &Metrics) -> Self {
        let cell = Size::new(seen.cell_width as u32, seen.cell_height as u32);
        let first = projection.first_square(Rectangle::new(Point::new(seen.left, seen.top), cell));
        let (Point { x, y }, size) = (first.top_left, Point::zero() + first.size);
        let (right, bottom) =
            (x + size.x * i32::from(seen.columns), y + size.y * i32::from(seen.rows));
        let viewport = projection.viewport;
        let across = |column: i16| seen.x(column.clamp(0, seen.columns));
        let down = |row: i16| seen.y(row.clamp(0, seen.rows));
        Self {
            squares: Bounds { left: x, top: y, right, bottom },
            square_width: size.x,
            square_height: size.y,
            window: Bounds {
                left: across(viewport.column),
                top: down(viewport.row),
                right: across(viewport.right()),
                bottom: down(viewport.bottom()),
            },
        }
    }

    /// The same in the screen's own rows and columns.
    pub fn turned(self, seen: &Metrics, screen: &Metrics) -> Self {
        let (square_width, square_height) = screen.as_seen(self.square_width, self.square_height);
        let [squares, window] =
            [self.squares, self.window].map(|it| it.turned(screen.rotation, seen.whole()));
        Self { squares, square_width, square_height, window }
    }

    /// The screen's metrics, with these squares in place of the terminal's cells.
    pub fn as_cells(&self, screen: &Metrics) -> Metrics {
        let mut metrics = *screen;
        (metrics.left, metrics.top) = (self.squares.left, self.squares.top);
        (metrics.cell_width, metrics.cell_height) = (self.square_width, self.square_height);
        metrics
    }

    #[inline]
    pub fn x(&self, column: i32) -> i32 {
        self.squares.left + column * self.square_width
    }

    #[inline]
    pub fn y(&self, row: i32) -> i32 {
        self.squares.top + row * self.square_height
    }

    /// The columns under some columns of pixels. They may be off the grid.
    #[inline]
    pub fn columns_under(&self, pixels: Range<i32>) -> Range<i32> {
        under(pixels, self.squares.left, self.square_width)
    }

    /// The columns whose smooth paper reaches those pixels: the two nearest to each.
    #[inline]
    pub fn columns_affecting(&self, pixels: Range<i32>) -> Range<i32> {
        let between = under(pixels, self.squares.left + self.square_width / 2, self.square_width);
        between.start..between.end + 1
    }

    /// The same for rows.
    #[inline]
    pub fn rows_affecting(&self, pixels: Range<i32>) -> Range<i32> {
        let between = under(pixels, self.squares.top + self.square_height / 2, self.square_height);
        between.start..between.end + 1
    }

    /// The rows that are seen in one band. They may be off the grid.
    #[inline]
    pub fn rows_under(&self, band: i16, metrics: &Metrics) -> Range<i32> {
        let seen =
            metrics.y(band).max(self.window.top)..metrics.y(band + 1).min(self.window.bottom);
        under(seen, self.squares.top, self.square_height)
    }
}

#[inline]
fn under(pixels: Range<i32>, start: i32, pitch: i32) -> Range<i32> {
    if pixels.is_empty() {
        return 0..0;
    }
    (pixels.start - start).div_euclid(pitch)..(pixels.end - 1 - start).div_euclid(pitch) + 1
}
