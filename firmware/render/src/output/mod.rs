//! Where pixels go.

mod format;
mod layout;
mod mounting;
mod pattern;
mod surface;

pub use format::{Bitfield, FormatError, PixelFormat};
pub use layout::Layout;
pub(crate) use layout::MAX_CELL;
pub use mounting::Mounting;
pub use pattern::draw_test_pattern;
pub use surface::{Surface, SurfaceError};

/// Which of a display's two pages a surface is. A display with one always uses the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "ordinals")]
pub enum FramePage {
    #[default]
    First,
    Second,
}

impl FramePage {
    /// The page to draw while this one is shown.
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}
