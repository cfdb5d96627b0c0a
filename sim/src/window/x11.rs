//! Drawing on the X servers that softbuffer cannot serve. It knows one pixel format, and without
//! shared memory it sends a picture as one request, which at 4K is more than a server takes.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use naqbu_render::{Bitfield, PixelFormat};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::image::{Image, ImageOrder};
use x11rb::protocol::shm::ConnectionExt as _;
use x11rb::protocol::xproto::{self, ConnectionExt as _, CreateGCAux, Format, VisualClass};
use x11rb::xcb_ffi::XCBConnection;

use super::output::WindowOutput;
use crate::picture::{FrameCanvas, Size};

/// Sends the rows that have changed, in the server's own pixel format.
pub struct X11Output {
    connection: XCBConnection,
    window: xproto::Window,
    context: xproto::Gcontext,
    layout: Format,
    format: PixelFormat,
    size: Size,
    /// What the window shows, with each row padded as the server asks.
    shown: Vec<u8>,
}

impl X11Output {
    /// None under Wayland, and where softbuffer can draw through shared memory.
    pub fn where_needed(window: &Window) -> Result<Option<Self>> {
        let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else {
            return Ok(None);
        };
        let (connection, _) = XCBConnection::connect(None).context("cannot reach the X server")?;
        let window = handle.window as xproto::Window;
        let visual = connection.get_window_attributes(window)?.reply()?.visual;
        let depth = connection.get_geometry(window)?.reply()?.depth;
        let (layout, format) = pixel_format(&connection, visual, depth).ok_or_else(|| {
            anyhow!(
                "cannot open a window: this X display has depth {depth}, without true colour. \
                 Start its server at depth 24 (`-depth 24`), or use `script` and `shot`"
            )
        })?;
        if format == PixelFormat::XRGB8888 && share_memory(&connection).is_ok() {
            return Ok(None);
        }
        let context = connection.generate_id()?;
        let options = CreateGCAux::new().graphics_exposures(0);
        connection.create_gc(context, window, &options)?.check()?;
        let (size, shown) = (Size::new(0, 0), Vec::new());
        Ok(Some(Self { connection, window, context, layout, format, size, shown }))
    }

    fn stride(&self) -> usize {
        let bits = self.size.width as usize * usize::from(self.layout.bits_per_pixel);
        bits.next_multiple_of(self.layout.scanline_pad.into()) / 8
    }

    /// Takes up the picture, and gives each run of rows that it has changed.
    fn copy(&mut self, canvas: &FrameCanvas, size: Size) -> Vec<Range<usize>> {
        let is_resized = std::mem::replace(&mut self.size, size) != size;
        let stride = self.stride();
        if is_resized {
            self.shown = vec![0; stride * size.height as usize];
        }
        let picture =
            canvas.bytes().chunks(canvas.size().width as usize * self.format.bytes_per_pixel());
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (y, (row, new)) in self.shown.chunks_mut(stride.max(1)).zip(picture).enumerate() {
            let length = row.len().min(new.len());
            if is_resized || row[..length] != new[..length] {
                row[..length].copy_from_slice(&new[..length]);
                match runs.last_mut() {
                    Some(run) if run.end == y => run.end += 1,
                    _ => runs.push(y..y + 1),
                }
            }
        }
        runs
    }

    /// `put` splits an image into as many requests as it takes.
    fn send(&self, rows: Range<usize>) -> Result<()> {
        if self.shown.is_empty() {
            return Ok(());
        }
        let image = Image::new(
            self.size.width.try_into()?,
            rows.len().try_into()?,
            self.layout.scanline_pad.try_into()?,
            self.layout.depth,
            self.layout.bits_per_pixel.try_into()?,
            ImageOrder::LsbFirst,
            Cow::Borrowed(&self.shown[rows.start * self.stride()..rows.end * self.stride()]),
        )?;
        let top = rows.start.try_into()?;
        // The window may have just been destroyed, which the event loop is about to hear.
        for request in image.put(&self.connection, self.window, self.context, 0, top)? {
            request.ignore_error();
        }
        Ok(self.connection.flush()?)
    }
}

impl WindowOutput for X11Output {
    fn format(&self) -> PixelFormat {
        self.format
    }

    fn present(&mut self, canvas: &FrameCanvas, size: Size) -> Result<()> {
        self.copy(canvas, size);
        self.send(0..size.height as usize).context("cannot draw in the window")
    }

    fn update(&mut self, canvas: &FrameCanvas, size: Size) -> Result<()> {
        let runs = self.copy(canvas, size);
        runs.into_iter().try_for_each(|rows| self.send(rows)).context("cannot draw in the window")
    }
}

fn pixel_format(
    connection: &XCBConnection,
    visual: xproto::Visualid,
    depth: u8,
) -> Option<(Format, PixelFormat)> {
    let setup = connection.setup();
    let layout = *setup.pixmap_formats.iter().find(|layout| layout.depth == depth)?;
    let depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
    let visual = depths.flat_map(|depth| &depth.visuals).find(|one| one.visual_id == visual)?;
    let [red, green, blue] = [visual.red_mask, visual.green_mask, visual.blue_mask]
        .map(|mask| Bitfield::new(mask.trailing_zeros(), mask.count_ones()));
    let bits = layout.bits_per_pixel.into();
    let format = PixelFormat::from_bitfields(bits, red, green, blue, Bitfield::NONE).ok()?;
    let has_channels = matches!(visual.class, VisualClass::TRUE_COLOR | VisualClass::DIRECT_COLOR);
    has_channels.then_some((layout, format))
}

/// Tries what softbuffer would. A server on another machine lists the extension and yet fails this.
fn share_memory(connection: &XCBConnection) -> Result<()> {
    let memory = tempfile::tempfile_in("/dev/shm")?;
    memory.set_len(4096)?;
    let segment = connection.generate_id()?;
    connection.shm_attach_fd(segment, memory, true)?.check()?;
    Ok(connection.shm_detach(segment)?.check()?)
}
