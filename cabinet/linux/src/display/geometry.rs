//! What a framebuffer reports, and where that puts the pixels.

use anyhow::{Result, ensure};
use naqbu_render::{Bitfield, PixelFormat, Surface, SurfaceError};

/// A framebuffer's description of itself, unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VideoMode {
    pub width: u32,
    pub height: u32,
    pub virtual_height: u32,
    /// The first visible column and row of its memory.
    pub offset: (u32, u32),
    /// Bytes from one row to the next.
    pub stride: u32,
    /// How much of the mapping is backed by memory; touching the rest would be fatal.
    pub memory_length: u32,
    /// It pans by multiples of this many rows; zero if it cannot.
    pub pan_step: u32,
    pub true_colour: bool,
    pub bits_per_pixel: u32,
    /// Red, green, blue and alpha.
    pub channels: [Bitfield; 4],
}

/// A mode that is safe to draw in.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub mode: VideoMode,
    format: PixelFormat,
}

impl Geometry {
    /// Checks that the visible page is in a known format and lies within `memory`.
    pub fn check(mode: VideoMode, memory: &mut [u8]) -> Result<Self> {
        ensure!(mode.width > 0 && mode.height > 0, "it has no pixels");
        let [red, green, blue, alpha] = mode.channels;
        let format = PixelFormat::from_bitfields(mode.bits_per_pixel, red, green, blue, alpha)?;
        ensure!(mode.true_colour, "it is not in a true-colour mode");
        let columns = u64::from(mode.offset.0) + u64::from(mode.width);
        let needed = columns * format.bytes_per_pixel() as u64;
        let stride = mode.stride as usize;
        ensure!(needed <= mode.stride.into(), SurfaceError::Stride { stride, needed });
        let geometry = Self { mode, format };
        geometry.page(memory, mode.offset.1)?;
        Ok(geometry)
    }

    /// The top row of a second page that does not overlap the visible one, if there is room.
    pub fn spare_page(&self, memory: &mut [u8]) -> Option<u32> {
        let VideoMode { height, virtual_height, offset: (_, visible), pan_step, .. } = self.mode;
        let top = if visible >= height {
            0
        } else {
            visible.checked_add(height)?.checked_next_multiple_of(pan_step)?
        };
        let reachable = pan_step > 0 && top.checked_add(height)? <= virtual_height;
        (reachable && self.page(memory, top).is_ok()).then_some(top)
    }

    /// The page whose first row is `top`.
    pub fn page<'a>(&self, memory: &'a mut [u8], top: u32) -> Result<Surface<'a>, SurfaceError> {
        let VideoMode { width, height, stride, offset: (left, _), memory_length, .. } = self.mode;
        let end = memory.len().min(memory_length as usize);
        let start = (top as usize)
            .saturating_mul(stride as usize)
            .saturating_add(left as usize * self.format.bytes_per_pixel());
        Surface::new(&mut memory[start.min(end)..end], width, height, stride as usize, self.format)
    }
}
