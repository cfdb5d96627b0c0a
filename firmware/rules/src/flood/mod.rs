//! What the Flood is made of: ten small floors, rising water and one score.
//!
//! It is played on a [`crate::Game`], with the Descent's hero, monsters, items and events. What the
//! Descent has no place for is in [`state::Flood`], which is never stored: a game is its replay.
//! Its turns are in `play/flood`, and what can be seen of it is in `view/flood.rs`.

mod chain;
mod command;
mod event;
pub(crate) mod fighting_style;
pub(crate) mod layout;
mod pattern;
pub(crate) mod populate;
mod score;
pub(crate) mod squares;
pub(crate) mod state;
pub(crate) mod tuning;
pub(crate) mod water;

pub use chain::Chain;
pub use command::{BoonSlot, FloodCommand};
pub use event::FloodEvent;
pub use pattern::{Mark, Pattern};
pub use score::{FloodResult, Points, Tally};
pub use squares::{FLOOD_FLOOR, Squares, paces};
pub use state::{EnkiPhase, FloodStage};
pub use tuning::{CHOICE_TICKS, MOST_DRAUGHTS, MOST_TICKS, TICK_MS, TICKS_PER_SECOND};
pub use water::{Water, WaterPhase, Wetness};
