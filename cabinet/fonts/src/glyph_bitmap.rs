//! One letter's pixels while it is being drawn.

use std::convert::Infallible;
use std::ops::Range;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Size};

pub const SOLID: u8 = u8::MAX;

/// Coverage in reading order. Outside it there is no ink, and writing does nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlyphBitmap {
    pub width: i32,
    pub height: i32,
    pub levels: Vec<u8>,
}

impl GlyphBitmap {
    pub fn blank(width: i32, height: i32) -> Self {
        Self { width, height, levels: vec![0; (width * height) as usize] }
    }

    pub fn from_fn(width: i32, height: i32, level: impl Fn(i32, i32) -> u8) -> Self {
        let mut canvas = Self::blank(width, height);
        for (y, row) in (0..).zip(canvas.levels.chunks_exact_mut(width as usize)) {
            (0..).zip(row).for_each(|(x, pixel)| *pixel = level(x, y));
        }
        canvas
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.index(x, y).map_or(0, |index| self.levels[index])
    }

    pub fn set(&mut self, x: i32, y: i32, level: u8) {
        if let Some(index) = self.index(x, y) {
            self.levels[index] = level;
        }
    }

    pub fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, level: u8) {
        rows.for_each(|y| columns.clone().for_each(|x| self.set(x, y, level)));
    }

    pub fn map(mut self, change: impl Fn(u8) -> u8) -> Self {
        self.levels.iter_mut().for_each(|level| *level = change(*level));
        self
    }

    /// From the first row with ink to the last.
    pub fn inked_rows(&self) -> Range<i32> {
        let row_of = |index: Option<usize>| index.map_or(0, |index| index as i32 / self.width);
        let inked = |level: &u8| *level > 0;
        row_of(self.levels.iter().position(inked))..row_of(self.levels.iter().rposition(inked)) + 1
    }

    /// Enlarged to `(width, height)` in blocks, at the centre of a `cell`.
    pub fn enlarged(&self, (width, height): (i32, i32), cell: (i32, i32)) -> Self {
        let sources = |cell: i32, length: i32, own: i32| -> Vec<i32> {
            let source =
                |at: i32| ((2 * (at - (cell - length) / 2) + 1) * own).div_euclid(2 * length);
            (0..cell).map(source).collect()
        };
        let (columns, rows) =
            (sources(cell.0, width, self.width), sources(cell.1, height, self.height));
        let (mut canvas, stride) = (Self::blank(cell.0, cell.1), cell.0 as usize);
        for (y, &row) in rows.iter().enumerate().filter(|(_, row)| (0..self.height).contains(row)) {
            if y > 0 && rows[y - 1] == row {
                canvas.levels.copy_within((y - 1) * stride..y * stride, y * stride);
                continue;
            }
            let source = &self.levels[(row * self.width) as usize..][..self.width as usize];
            for (level, &column) in canvas.levels[y * stride..].iter_mut().zip(&columns) {
                *level = source.get(column as usize).copied().unwrap_or(0);
            }
        }
        canvas
    }
}

impl OriginDimensions for GlyphBitmap {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for GlyphBitmap {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(point, colour) in pixels {
            self.set(point.x, point.y, if colour.is_on() { SOLID } else { 0 });
        }
        Ok(())
    }
}
