//! Frames as pictures in memory, and as PNG files.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use naqbu_fonts::PainterSlot;
use naqbu_machine::{Monitor, PointingDevice};
use naqbu_render::{FramePage, Mounting, PixelFormat, Scene, Surface};

/// A screen's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// As narrow as an upright 640x480 monitor, and as low as a composite one.
    pub const SMALLEST: Self = Self::new(480, 240);
    pub const LARGEST: Self = Self::new(7680, 7680);

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The nearest size that can be drawn.
    pub fn drawable(self) -> Self {
        Self::new(
            self.width.clamp(Self::SMALLEST.width, Self::LARGEST.width),
            self.height.clamp(Self::SMALLEST.height, Self::LARGEST.height),
        )
    }

    pub const fn monitor(self, pointer: PointingDevice) -> Monitor {
        Monitor { width: self.width, height: self.height, pointer }
    }

    pub const fn pixels(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl From<Monitor> for Size {
    fn from(monitor: Monitor) -> Self {
        Self::new(monitor.width, monitor.height)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::new(1280, 720)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some(Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
        });
        let size = sides.ok_or("write a size as WIDTHxHEIGHT, such as 1920x1080")?;
        if size != size.drawable() {
            let (least, most) = (Self::SMALLEST, Self::LARGEST);
            return Err(format!(
                "sizes run from {}x{} to {}x{}",
                least.width, least.height, most.width, most.height
            ));
        }
        Ok(size)
    }
}

/// Pixels and the painters that keep them up to date.
pub struct FrameCanvas {
    painters: PainterSlot,
    format: PixelFormat,
    size: Size,
    bytes: Vec<u8>,
}

impl FrameCanvas {
    pub fn new(size: Size, format: PixelFormat) -> Self {
        let painters = PainterSlot::default();
        Self { painters, format, size, bytes: vec![0; size.pixels() * format.bytes_per_pixel()] }
    }

    /// Makes the letters for a mounting, unless it has them.
    pub fn fit(&mut self, mounting: Mounting) {
        self.painters.fit(self.size.width, self.size.height, mounting);
    }

    /// Draws the scene if it has the letters, and says whether any pixel was written.
    pub fn paint(&mut self, scene: &Scene) -> Result<bool> {
        let Size { width, height } = self.size;
        let stride = width as usize * self.format.bytes_per_pixel();
        let mut surface = Surface::new(&mut self.bytes, width, height, stride, self.format)?;
        let written = self.painters.draw(scene, &mut surface, FramePage::default());
        Ok(written.is_some_and(|pixels| pixels > 0))
    }

    #[cfg(feature = "window")]
    pub const fn size(&self) -> Size {
        self.size
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Red, green and blue bytes, row by row.
#[derive(Clone)]
pub struct Picture {
    pub size: Size,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn black(size: Size) -> Self {
        Self { size, pixels: vec![[0; 3]; size.pixels()] }
    }

    pub fn of(scene: &Scene, size: Size) -> Result<Self> {
        let mut canvas = FrameCanvas::new(size, PixelFormat::RGB_BYTES);
        canvas.fit(scene.mounting());
        canvas.paint(scene)?;
        Ok(Self { size, pixels: canvas.bytes().as_chunks().0.to_vec() })
    }

    /// Copies `other` in with its top left corner here. What does not fit is left out.
    pub fn paste(&mut self, other: &Self, left: u32, top: u32) {
        let rows = self.pixels.chunks_mut(self.size.width as usize).skip(top as usize);
        for (row, source) in rows.zip(other.pixels.chunks(other.size.width as usize)) {
            row.iter_mut().skip(left as usize).zip(source).for_each(|(pixel, new)| *pixel = *new);
        }
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        write_file(file, &png)
    }
}

pub fn write_file(file: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}
