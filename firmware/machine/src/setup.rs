//! Everything the machine is told at power-on.

use naqbu_records::{Policy, Preferences, Rotate};
use naqbu_render::{Layout, Rotation, Size};
use naqbu_rules::Depth;

use crate::controls::Timings;

/// The machine's fixed configuration.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// Host entropy from which house and run ids are counted.
    pub id_entropy: u128,
    /// Where each new run's seed comes from.
    pub seeding: Seeding,
    /// New runs start on this floor, suitably equipped and unranked.
    pub floor: Option<Depth>,
    /// What the machine does from power-on.
    pub mode: Mode,
    /// The stick's restrictor gate.
    pub gate: Gate,
    /// How the stick and buttons are timed.
    pub timings: Timings,
    /// The operator's settings as configured.
    pub policy: Policy,
    /// The settings of the title, and so of each new guest.
    pub preferences: Preferences,
    /// Whose machine it is.
    pub shell: Shell,
}

/// Where the machine runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shell {
    /// Among strangers, with an operator.
    #[default]
    Cabinet,
    /// On a desktop, where the inheritance rules, export and load are the player's.
    Mirror,
}

/// Where each new run's seed comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    /// Each run draws its own seed from this entropy, and is ranked.
    Drawn(u64),
    /// Every run has this seed, ignores inheritance and is unranked.
    Shared(u64),
}

impl Default for Seeding {
    fn default() -> Self {
        Self::Drawn(0)
    }
}

/// What the machine does from power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Title, attract and play.
    #[default]
    Arcade,
    /// The bot plays whole runs, which are never stored, until Start is pressed.
    Watch,
}

/// How many directions the stick can point in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gate {
    /// No diagonals: left and right turn the wheel.
    FourWay,
    /// Diagonals too.
    #[default]
    EightWay,
}

/// What the player's hands are on, so that the screen can name the right keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyLayout {
    /// A real stick and buttons.
    #[default]
    Cabinet,
    /// A keyboard standing in for the panel: arrows, Z X C V A S and Enter.
    Panel,
    /// A keyboard with a key for every command.
    Roguelike,
}

/// The screen that the machine is shown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// Its own pixels across, whichever way the picture is turned.
    pub width: u32,
    /// Its own pixels down.
    pub height: u32,
    /// What can point at it.
    pub pointer: PointingDevice,
}

impl Monitor {
    /// One that nothing points at.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height, pointer: PointingDevice::None }
    }

    pub(crate) const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub(crate) const fn has_square_pixels(self) -> bool {
        self.height >= Layout::SQUARE_PIXEL_LINES
    }
}

impl Default for Monitor {
    fn default() -> Self {
        Self::new(640, 480)
    }
}

/// The better of what is plugged in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PointingDevice {
    /// Nothing.
    #[default]
    None,
    /// A mouse or a trackball.
    Mouse,
    /// A touchscreen, which brings keys onto the screen.
    Touch,
}

/// Which way a wheel or a pinch went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zooming {
    /// Larger letters.
    In,
    /// Smaller.
    Out,
}

/// The renderer's word for the operator's setting.
pub fn rotation_of(rotate: Rotate) -> Rotation {
    [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters][rotate as usize]
}
