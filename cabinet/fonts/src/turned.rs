//! Drawing the test pattern on a turned screen.

use std::convert::Infallible;

use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Size};
use embedded_graphics::primitives::Rectangle;
use naqbu_render::{Rgb888, Rotation, Surface};

/// A surface as the player sees it.
pub struct Turned<'a, 'pixels>(pub &'a mut Surface<'pixels>, pub Rotation);

impl OriginDimensions for Turned<'_, '_> {
    fn size(&self) -> Size {
        self.1.turned(self.0.size())
    }
}

impl DrawTarget for Turned<'_, '_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let (dot, screen, rotation) = (Size::new_equal(1), self.0.size(), self.1);
        let place = |point| rotation.on_screen(Rectangle::new(point, dot), screen).top_left;
        self.0.draw_iter(pixels.into_iter().map(|Pixel(point, colour)| Pixel(place(point), colour)))
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        self.0.fill_solid(&self.1.on_screen(*area, self.0.size()), colour)
    }
}
