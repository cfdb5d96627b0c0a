//! What the window needs from a way of drawing.

use anyhow::Result;
use naqbu_render::PixelFormat;

use crate::picture::{FrameCanvas, Size};

/// A way to put pixels in a window.
pub trait WindowOutput {
    fn format(&self) -> PixelFormat;

    /// Shows the whole picture in a window of this size, which a tiling desktop may choose freely.
    fn present(&mut self, canvas: &FrameCanvas, size: Size) -> Result<()>;

    /// Shows a picture that has changed, now or by asking to `present` it.
    fn update(&mut self, canvas: &FrameCanvas, size: Size) -> Result<()>;
}
