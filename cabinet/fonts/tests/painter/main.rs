//! The renderer with real letters, on scenes made for the purpose.

mod damage;
mod formats;
mod framing;
mod pictures;
mod scenes;
mod soft;
mod turning;

use naqbu_fonts::Painter;
use naqbu_render::{FramePage, Paper, PixelFormat, Rgb888, RgbColor, Scene, Surface};

/// Bytes between rows, which nothing may write.
const PADDING: usize = 5;
/// What a new screen holds, so that an unwritten pixel shows.
const STALE: u8 = 0xa5;

/// Gives every square the paper for its column and row.
fn set_papers(scene: &mut Scene, paper: impl Fn(u32, u32) -> Paper) {
    for (column, row) in scene.size().area().cells() {
        scene.map.set_paper(column, row, paper(column as u32, row as u32));
    }
}

/// The most that a channel of one colour differs from the other's.
fn difference((a, b): (Rgb888, Rgb888)) -> u8 {
    a.r().abs_diff(b.r()).max(a.g().abs_diff(b.g())).max(a.b().abs_diff(b.b()))
}

struct Screen {
    bytes: Vec<u8>,
    size: (u32, u32),
    format: PixelFormat,
}

impl Screen {
    fn new(size: (u32, u32), format: PixelFormat) -> Self {
        let mut screen = Self { bytes: Vec::new(), size, format };
        screen.bytes = vec![STALE; screen.stride() * size.1 as usize];
        screen
    }

    fn showing(scene: &Scene, size: (u32, u32), format: PixelFormat) -> Self {
        let mut screen = Self::new(size, format);
        screen.draw(&mut Painter::new(size.0, size.1), scene, FramePage::First);
        screen
    }

    fn stride(&self) -> usize {
        self.size.0 as usize * self.format.bytes_per_pixel() + PADDING
    }

    fn surface(&mut self) -> Surface<'_> {
        let (stride, (width, height)) = (self.stride(), self.size);
        Surface::new(&mut self.bytes, width, height, stride, self.format).unwrap()
    }

    fn draw(&mut self, painter: &mut Painter, scene: &Scene, page: FramePage) -> u64 {
        painter.draw(scene, &mut self.surface(), page)
    }

    fn pixel(&self, x: u32, y: u32) -> Rgb888 {
        let start = y as usize * self.stride() + x as usize * self.format.bytes_per_pixel();
        self.format.decode(&self.bytes[start..])
    }

    fn pixels(&self) -> impl Iterator<Item = Rgb888> {
        (0..self.size.1).flat_map(move |y| (0..self.size.0).map(move |x| self.pixel(x, y)))
    }

    /// The leftmost, top, rightmost and bottom pixels of those that are `wanted`.
    fn bounds(&self, wanted: impl Fn(Rgb888) -> bool) -> [u32; 4] {
        let found = (0u32..).zip(self.pixels()).filter(|(_, pixel)| wanted(*pixel));
        found.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (index, _)| {
            let (x, y) = (index % self.size.0, index / self.size.0);
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        })
    }

    fn padding_is_untouched(&self) -> bool {
        self.bytes.chunks(self.stride()).all(|row| row.ends_with(&[STALE; PADDING]))
    }
}
