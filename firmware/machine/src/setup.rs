//! Everything the machine is told at power-on.

use naqbu_records::{GameMode, Policy, Preferences, Rotate};
use naqbu_render::Rotation;
use naqbu_rules::Depth;

use crate::controls::Timings;
use crate::input::Gate;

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
    /// Comes first on the title, whatever the operator's settings say.
    pub first_game: Option<GameMode>,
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
    /// Whether a new store is met with the set-up guide.
    pub offers_guide: bool,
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

/// The renderer's word for the operator's setting.
pub fn rotation_of(rotate: Rotate) -> Rotation {
    [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters][rotate as usize]
}
