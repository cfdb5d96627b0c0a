//! A small picture made of flat rectangles, finer than the cells: a minimap.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{
    Dimensions, DrawTarget, OriginDimensions, Pixel, Point, Size, Transform,
};
use embedded_graphics::primitives::Rectangle;
use heapless::Vec;

use super::Area;

pub(crate) const MOST_PATCHES: usize = 768;

/// One rectangle, in the chart's own dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Its left edge, top edge, width and height.
    pub bounds: [u8; 4],
    /// Its colour.
    pub colour: Rgb888,
}

/// It is stretched over its cells, above the text. When it is full the earliest patches go, so
/// what matters most is drawn last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chart {
    area: Area,
    dots: (u8, u8),
    patches: Vec<Patch, MOST_PATCHES>,
}

impl Chart {
    pub(super) const fn new() -> Self {
        Self { area: Area::new(0, 0, 0, 0), dots: (0, 0), patches: Vec::new() }
    }

    /// Starts it afresh, with so many dots across and down `area`, which may be in a wing.
    pub fn begin(&mut self, area: Area, dots: (u8, u8)) {
        (self.area, self.dots) = (area, dots);
        self.patches.clear();
    }

    /// Keeps only the dots in `window`, which may reach past its edges, and puts them on `paper`.
    pub fn crop(&mut self, window: Rectangle, paper: Rgb888) {
        self.dots = (window.size.width as u8, window.size.height as u8);
        self.patches.retain_mut(|patch| {
            let [x, y, width, height] = patch.bounds;
            let (corner, size) =
                (Point::new(x.into(), y.into()), Size::new(width.into(), height.into()));
            let kept = Rectangle::new(corner, size).intersection(&window);
            patch.bounds = bounds_of(kept.translate(-window.top_left));
            !kept.is_zero_sized()
        });
        if self.patches.is_full() {
            self.patches.remove(0);
        }
        let bounds = bounds_of(self.bounding_box());
        self.patches.insert(0, Patch { bounds, colour: paper }).ok();
    }

    /// Leaves nothing to draw.
    pub fn clear(&mut self) {
        self.begin(Area::default(), (0, 0));
    }

    /// The cells that it covers.
    pub const fn area(&self) -> Area {
        self.area
    }

    /// Every patch's colour, for grading the whole screen.
    pub fn colours_mut(&mut self) -> impl Iterator<Item = &mut Rgb888> {
        self.patches.iter_mut().map(|patch| &mut patch.colour)
    }

    /// From the back.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }
}

impl OriginDimensions for Chart {
    fn size(&self) -> Size {
        Size::new(self.dots.0.into(), self.dots.1.into())
    }
}

impl DrawTarget for Chart {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb888>>,
    {
        pixels.into_iter().try_for_each(|Pixel(point, colour)| {
            self.fill_solid(&Rectangle::new(point, Size::new_equal(1)), colour)
        })
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if area.is_zero_sized() {
            return Ok(());
        }
        if self.patches.is_full() {
            self.patches.remove(0);
        }
        self.patches.push(Patch { bounds: bounds_of(area), colour }).ok();
        Ok(())
    }
}

fn bounds_of(Rectangle { top_left, size }: Rectangle) -> [u8; 4] {
    [top_left.x as u8, top_left.y as u8, size.width as u8, size.height as u8]
}
