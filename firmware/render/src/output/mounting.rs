//! How a scene sits on a screen: turned, inset, and fitted with its wings.

use embedded_graphics::prelude::{Point, Size, Transform};
use embedded_graphics::primitives::Rectangle;

use super::Layout;
use crate::{Framing, GridSize, Inset, Projection, Rotation, Scene, UNIT};

/// All that decides the size of a scene's letters and which way up they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mounting {
    /// How the picture is turned on the screen.
    pub rotation: Rotation,
    /// The room left round the picture, as the player sees it.
    pub inset: Inset,
    /// The terminal.
    pub grid: GridSize,
    /// How many columns must fit on either side of it.
    pub wings: i16,
}

impl Mounting {
    /// Where the cells are, the way up that the player sees them, on a screen of this size.
    pub fn layout(self, screen: Size) -> Layout {
        let picture = self.inset.window(self.rotation.turned(screen), 0).size;
        Layout::within(picture, screen.height, self.grid, self.wings, self.rotation)
    }

    /// The screen's own pixels that show one of the map's squares.
    pub fn square_bounds(
        self,
        screen: Size,
        drift: u16,
        projection: &Projection,
        (column, row): (i16, i16),
    ) -> Rectangle {
        let picture = self.inset.window(self.rotation.turned(screen), drift);
        let square = self.layout(screen).square_bounds(projection, column, row);
        self.rotation.on_screen(square.translate(picture.top_left), screen)
    }

    /// The map's square at one of the screen's pixels; it may be off the grid.
    pub fn square_at(
        self,
        screen: Size,
        drift: u16,
        projection: &Projection,
        pixel: Point,
    ) -> (i16, i16) {
        let first = self.layout(screen).square_bounds(projection, 0, 0);
        let Point { x, y } = self.fine_steps(first, screen, drift, pixel);
        let whole = |fine: i32| fine.div_euclid(UNIT.into()).clamp(-1000, 1000) as i16;
        (whole(x), whole(y))
    }

    /// Where one of the screen's pixels is on the grid, in 256ths of a cell; it may be outside.
    pub fn locate(self, screen: Size, drift: u16, pixel: Point) -> Point {
        self.fine_steps(self.layout(screen).cell_bounds(0, 0), screen, drift, pixel)
    }

    /// How far a pixel is from the corner of `first`, in 256ths of its size.
    fn fine_steps(self, first: Rectangle, screen: Size, drift: u16, pixel: Point) -> Point {
        let picture = self.inset.window(self.rotation.turned(screen), drift);
        let from_first = self.rotation.as_seen(pixel, screen) - picture.top_left - first.top_left;
        let fine =
            |pixels: i32, cell: u32| pixels.saturating_mul(UNIT.into()).div_euclid(cell as i32);
        Point::new(fine(from_first.x, first.size.width), fine(from_first.y, first.size.height))
    }
}

impl Scene {
    /// How it sits on a screen.
    pub const fn mounting(&self) -> Mounting {
        let Framing { rotation, inset, .. } = self.framing;
        Mounting { rotation, inset, grid: self.size(), wings: self.wings.columns() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_cell_is_in_the_corner_that_the_rotation_says() {
        let corners = [
            (Rotation::None, Size::new(1080, 1920), Point::new(0, 0)),
            (Rotation::Quarter, Size::new(1920, 1080), Point::new(1919, 0)),
            (Rotation::Half, Size::new(1080, 1920), Point::new(1079, 1919)),
            (Rotation::ThreeQuarters, Size::new(1920, 1080), Point::new(0, 1079)),
        ];
        for (rotation, screen, corner) in corners {
            let mounting =
                Mounting { rotation, grid: GridSize::new(45, 40).unwrap(), ..Mounting::default() };
            let opposite = Point::zero() + screen - Point::new(1, 1) - corner;
            // Past the margin that an upright grid has.
            let inward = (opposite - corner) / 40;
            let (corner, opposite) = (corner + inward, opposite - inward);
            let cell = |pixel| mounting.locate(screen, 0, pixel) / i32::from(UNIT);
            assert_eq!(cell(corner), Point::new(0, 0), "{rotation:?}");
            assert_eq!(cell(opposite), Point::new(44, 39), "{rotation:?}");
        }
    }

    #[test]
    fn wings_shrink_the_cells_only_where_the_screen_has_no_room_for_them() {
        let cell = |width, height, wings| {
            Mounting { wings, ..Mounting::default() }.layout(Size::new(width, height)).cell()
        };
        assert_eq!(cell(1920, 1080, 13), Size::new(18, 36));
        assert_eq!(cell(1024, 768, 11), Size::new(10, 20));
    }
}
