//! A display of one page, in memory.

use std::hint::black_box;
use std::time::Duration;

use naqbu_fonts::PainterSlot;
use naqbu_machine::Monitor;
use naqbu_render::{FramePage, PixelFormat, Rotation, Scene, Surface};

use super::timed;

pub struct MemoryScreen {
    pub painters: PainterSlot,
    pub pixels: Vec<u8>,
    size: (u32, u32),
    format: PixelFormat,
    rotation: Rotation,
    /// Two 32-bit frames, to copy between.
    spare: [Vec<u8>; 2],
}

impl MemoryScreen {
    pub fn new(size: (u32, u32), format: PixelFormat, rotation: Rotation) -> Self {
        // Not zeros, so that the memory is really there before anything is timed.
        let frame =
            |format: PixelFormat| vec![1; (size.0 * size.1) as usize * format.bytes_per_pixel()];
        let spare = [PixelFormat::XRGB8888; 2].map(frame);
        Self {
            painters: PainterSlot::default(),
            pixels: frame(format),
            size,
            format,
            rotation,
            spare,
        }
    }

    /// The screen as the player sees it.
    pub fn monitor(&self) -> Monitor {
        let seen = self.rotation.turned(self.size.into());
        Monitor::new(seen.width, seen.height)
    }

    /// Turns the scene and makes its letters, which on the cabinet is no part of a frame.
    pub fn prepare(&mut self, scene: &mut Scene) {
        scene.framing.rotation = self.rotation;
        self.painters.fit(self.size.0, self.size.1, scene.mounting());
    }

    /// Returns how many pixels it wrote.
    pub fn draw(&mut self, scene: &Scene) -> u64 {
        let (width, height) = self.size;
        let stride = width as usize * self.format.bytes_per_pixel();
        let mut surface = Surface::new(&mut self.pixels, width, height, stride, self.format)
            .expect("the pixels were allocated for this size");
        self.painters.draw(scene, &mut surface, FramePage::First).expect("the scene was prepared")
    }

    pub fn area(&self) -> f64 {
        f64::from(self.size.0 * self.size.1)
    }

    pub fn time_a_copy(&mut self) -> Duration {
        let [from, to] = &mut self.spare;
        timed(|| black_box(to).copy_from_slice(black_box(from)))
    }
}
