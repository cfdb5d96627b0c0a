//! The window's pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use naqbu_render::{Mounting, PixelFormat, Scene};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::{self, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::output::WindowOutput;
#[cfg(target_os = "linux")]
use super::x11::X11Output;
use crate::picture::{FrameCanvas, Size};

/// A window, and a copy of its picture: softbuffer does not promise to keep the last one.
pub struct WindowScreen {
    output: Box<dyn WindowOutput>,
    window: Rc<Window>,
    canvas: FrameCanvas,
    /// Whether the window lacks the canvas's picture.
    is_stale: bool,
    /// What the last scene asked for.
    mounting: Option<Mounting>,
}

/// softbuffer's errors cannot cross threads, which `anyhow` requires.
fn drawing_error(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

impl WindowScreen {
    pub fn open(event_loop: &ActiveEventLoop, size: Option<Size>) -> Result<Self> {
        let inner_size: dpi::Size = match (size, Size::default()) {
            (Some(Size { width, height }), _) => PhysicalSize::new(width, height).into(),
            (None, Size { width, height }) => dpi::LogicalSize::new(width, height).into(),
        };
        let attributes = Window::default_attributes()
            .with_inner_size(inner_size)
            .with_min_inner_size(PhysicalSize::new(Size::SMALLEST.width, Size::SMALLEST.height));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let output = output_for(&window)?;
        let canvas = FrameCanvas::new(size_of(&window).drawable(), output.format());
        Ok(Self { output, window, canvas, is_stale: true, mounting: None })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// Makes new letters if the window's size or the scene's mounting has changed, and returns
    /// the size. It runs between frames.
    pub fn fit(&mut self) -> Size {
        let size = size_of(self.window()).drawable();
        if size != self.canvas.size() {
            self.canvas = FrameCanvas::new(size, self.output.format());
            self.is_stale = true;
        }
        if let Some(mounting) = self.mounting {
            self.canvas.fit(mounting);
        }
        size
    }

    pub fn paint(&mut self, scene: &Scene) -> Result<()> {
        self.mounting = Some(scene.mounting());
        self.is_stale |= self.canvas.paint(scene)?;
        if std::mem::take(&mut self.is_stale) {
            self.output.update(&self.canvas, size_of(&self.window))?;
        }
        Ok(())
    }

    pub fn present(&mut self) -> Result<()> {
        self.output.present(&self.canvas, size_of(&self.window))
    }
}

fn output_for(window: &Rc<Window>) -> Result<Box<dyn WindowOutput>> {
    #[cfg(target_os = "linux")]
    if let Some(images) = X11Output::where_needed(window)? {
        return Ok(Box::new(images));
    }
    let context = Context::new(window.clone()).map_err(drawing_error)?;
    Ok(Box::new(Surface::new(&context, window.clone()).map_err(drawing_error)?))
}

impl WindowOutput for Surface<Rc<Window>, Rc<Window>> {
    fn format(&self) -> PixelFormat {
        PixelFormat::XRGB8888
    }

    fn update(&mut self, _: &FrameCanvas, _: Size) -> Result<()> {
        self.window().request_redraw();
        Ok(())
    }

    fn present(&mut self, canvas: &FrameCanvas, size: Size) -> Result<()> {
        let sides = [size.width, size.height].map(NonZeroU32::new);
        let [Some(width), Some(height)] = sides else { return Ok(()) };
        self.resize(width, height).map_err(drawing_error)?;
        let mut buffer = self.buffer_mut().map_err(drawing_error)?;
        if size != canvas.size() {
            buffer.fill(0);
        }
        let (pixels, _) = canvas.bytes().as_chunks();
        let picture = pixels.chunks(canvas.size().width as usize);
        for (row, source) in buffer.chunks_mut(size.width as usize).zip(picture) {
            row.iter_mut().zip(source).for_each(|(pixel, new)| *pixel = u32::from_le_bytes(*new));
        }
        buffer.present().map_err(drawing_error)
    }
}

fn size_of(window: &Window) -> Size {
    let PhysicalSize { width, height } = window.inner_size();
    Size::new(width, height)
}
