//! What the caller says about the frame it wants.

use naqbu_records::{Millis, Zoom};
use naqbu_render::Area;
use naqbu_rules::Pos;

use crate::Budget;

/// The player's display settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Nothing flashes, shakes or flies, and nothing changes while nothing happens.
    pub reduced_motion: bool,
    /// Flat, steady letters with no screen treatment, bloom or perspective.
    pub clean_display: bool,
}

impl Style {
    /// Whether letters may glide, sway and pulse.
    pub(crate) const fn moves_letters(self) -> bool {
        !self.reduced_motion && !self.clean_display
    }
}

/// What the player is pointing at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pointer {
    /// Nothing.
    #[default]
    None,
    /// The Look cursor.
    Look(Pos),
    /// A shot being lined up, which shows its path.
    Aim {
        /// The square aimed at.
        target: Pos,
    },
}

impl Pointer {
    pub(crate) const fn square(self) -> Option<Pos> {
        match self {
            Self::None => None,
            Self::Look(square) | Self::Aim { target: square } => Some(square),
        }
    }
}

/// One frame's request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The time that it shows.
    pub now: Millis,
    /// The cells that the map may use.
    pub viewport: Area,
    /// How large its squares are.
    pub zoom: Zoom,
    /// The player's settings.
    pub style: Style,
    /// How much decoration the hardware can afford.
    pub budget: Budget,
    /// The cursor, if any.
    pub pointer: Pointer,
}

impl Frame {
    /// The map's place on the 80x30 terminal.
    pub const VIEWPORT: Area = Area::new(22, 2, 58, 26);

    /// Its place in the close view, on a screen with wings.
    pub const CLOSE_VIEWPORT: Area = Area::new(6, 3, 68, 25);

    /// Every effect, in the whole view, with no cursor.
    pub fn at(now: Millis) -> Self {
        let (style, pointer) = (Style::default(), Pointer::None);
        Self {
            now,
            viewport: Self::VIEWPORT,
            zoom: Zoom::Whole,
            style,
            budget: Budget::FULL,
            pointer,
        }
    }
}
