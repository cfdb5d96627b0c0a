//! Which kind of driver is behind a framebuffer.

/// The kinds that are treated differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// Every Pi's HDMI, and the other outputs of a Pi 4 or earlier.
    Vc4,
    /// A Pi 5's composite, DPI and DSI outputs.
    Rp1,
    /// Any other of the kernel's DRM drivers.
    OtherDrm,
    /// The boot firmware's framebuffer, or a driver from before DRM, such as an SPI panel's.
    Plain,
}

impl Driver {
    /// DRM adds `drmfb` to its driver's name, and cuts the whole to 15 letters: `drm-rp1-vecdrmf`.
    pub fn of(framebuffer_name: &str) -> Self {
        match framebuffer_name {
            "vc4drmfb" => Self::Vc4,
            name if name.starts_with("drm-rp1-") => Self::Rp1,
            name if name.contains("drm") => Self::OtherDrm,
            _ => Self::Plain,
        }
    }

    /// Lowest first. A Pi's own outputs are numbered in the order that their drivers load.
    pub fn preference(self) -> u8 {
        match self {
            Self::Vc4 => 0,
            Self::Rp1 => 1,
            Self::OtherDrm | Self::Plain => 2,
        }
    }

    pub fn is_drm(self) -> bool {
        self != Self::Plain
    }
}
