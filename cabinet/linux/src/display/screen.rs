//! A framebuffer with everything needed to draw on it.

use std::fmt;
use std::io::{self, ErrorKind};
use std::sync::mpsc::SyncSender;

use naqbu_fonts::{Painter, PainterSlot};
use naqbu_render::{FramePage, Mounting, Scene};

use super::device::Device;
use super::geometry::{Geometry, VideoMode};

/// One page: its first row in the device's memory, and the painter's name for it.
#[derive(Clone, Copy)]
struct VideoPage {
    top: u32,
    page: FramePage,
}

/// Making one allocates and rasterises the letters; drawing on it does neither.
pub struct Screen<D> {
    pub(super) device: D,
    geometry: Geometry,
    painters: PainterSlot,
    /// Where to ask for other letters, and those that are on their way.
    requests: SyncSender<Mounting>,
    awaited: Option<Mounting>,
    /// Whether a picture has been drawn since the last flip.
    is_drawn: bool,
    shown: VideoPage,
    hidden: Option<VideoPage>,
}

impl<D: Device> Screen<D> {
    /// Also switches the output on. It fails while another program, such as a boot splash, has that.
    pub fn new(
        mut device: D,
        page_flip: bool,
        requests: SyncSender<Mounting>,
        mounting: Mounting,
    ) -> io::Result<Self> {
        let mode = device.mode();
        let geometry = Geometry::check(mode, device.memory()).map_err(io::Error::other)?;
        let shown = VideoPage { top: mode.offset.1, page: FramePage::First };
        // The kernel leaves a new DRM output off while the console is in graphics mode. Drivers
        // that cannot pan at all are always on.
        if let Err(error) = device.pan(shown.top)
            && error.kind() == ErrorKind::ResourceBusy
        {
            return Err(error);
        }
        let spare = geometry.spare_page(device.memory()).filter(|_| page_flip);
        let hidden = spare.map(|top| VideoPage { top, page: FramePage::Second });
        let mut painters = PainterSlot::default();
        painters.fit(mode.width, mode.height, mounting);
        let (awaited, is_drawn) = (None, false);
        Ok(Self { device, geometry, painters, requests, awaited, is_drawn, shown, hidden })
    }

    /// Its own width and height, whichever way the picture is turned.
    pub fn size(&self) -> (u32, u32) {
        (self.geometry.mode.width, self.geometry.mode.height)
    }

    pub(super) fn receive(&mut self, painter: Box<Painter>) {
        self.awaited.take_if(|mounting| painter.suits(*mounting));
        self.painters.replace(painter);
    }

    pub fn flips(&self) -> bool {
        self.hidden.is_some()
    }

    /// Draws on the hidden page, or on the visible one if that is all there is. A scene that needs
    /// other letters asks for them, and the last picture stays until they come.
    pub fn draw(&mut self, scene: &Scene) {
        let target = self.hidden.unwrap_or(self.shown);
        let surface = self.geometry.page(self.device.memory(), target.top);
        let surface = &mut surface.expect("both pages were checked");
        self.is_drawn = self.painters.draw(scene, surface, target.page).is_some();
        let mounting = scene.mounting();
        if !self.is_drawn
            && self.awaited != Some(mounting)
            && self.requests.try_send(mounting).is_ok()
        {
            self.awaited = Some(mounting);
        }
    }

    /// Shows what was drawn, which may wait for the vertical blank. A driver that refuses to show
    /// the hidden page is not asked again. Says whether there was anything to show.
    pub fn flip(&mut self) -> bool {
        if !std::mem::take(&mut self.is_drawn) {
            return false;
        }
        self.device.flush();
        if let Some(hidden) = self.hidden.take()
            && self.device.pan(hidden.top).is_ok()
        {
            self.hidden = Some(std::mem::replace(&mut self.shown, hidden));
        }
        true
    }
}

impl<D: Device> fmt::Display for Screen<D> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let VideoMode { width, height, bits_per_pixel, .. } = self.geometry.mode;
        let pages = if self.flips() { "two pages" } else { "one page" };
        write!(out, "{width}x{height}, {bits_per_pixel} bits, {pages}")
    }
}
