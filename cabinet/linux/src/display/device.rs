//! What the display needs from the kernel, as traits, so that tests can stand in for it.

use std::io;

use super::geometry::VideoMode;
use crate::node::Node;

/// Asks a framebuffer for its present mode, while another thread draws on it.
pub type ModeReader = Box<dyn Fn() -> io::Result<VideoMode> + Send>;

/// An open, mapped framebuffer.
pub trait Device {
    /// The mode that it had when it was mapped.
    fn mode(&self) -> VideoMode;

    fn mode_reader(&self) -> io::Result<ModeReader>;

    fn memory(&mut self) -> &mut [u8];

    /// Hands over what has been drawn. A driver that shows a copy of the memory, as a Pi 5's
    /// composite does, would otherwise renew the copy only 20 times a second.
    fn flush(&mut self);

    /// Shows the page whose first row is `top`. Under DRM this also switches the output on.
    fn pan(&mut self, top: u32) -> io::Result<()>;
}

/// A framebuffer that exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FramebufferInfo {
    pub node: Node,
    /// Its driver's name for it, such as `vc4drmfb`.
    pub name: String,
}

/// The framebuffers of a machine.
pub trait Framebuffers {
    type Device: Device;

    /// Lowest number first.
    fn candidates(&self) -> Vec<FramebufferInfo>;

    fn open(&self, node: &Node) -> io::Result<Self::Device>;
}
