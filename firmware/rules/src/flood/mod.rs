//! The Flood: ten small floors, rising water and one score.
//!
//! It is played on a [`crate::Game`], with the Descent's hero, monsters, items and events. What the
//! Descent has no place for is in [`state::Flood`], which is never stored: a game is its replay.

mod chain;
mod command;
mod event;
mod layout;
mod pattern;
mod play;
mod populate;
mod replay;
mod score;
mod squares;
mod state;
mod temper;
mod tuning;
mod view;
mod water;

pub use chain::Chain;
pub use command::{BoonSlot, FloodCommand};
pub use event::FloodEvent;
pub use pattern::{Mark, Pattern};
pub use replay::{BadReplay, Replay, replay, replay_watching};
pub use score::{FloodResult, Points, Tally};
pub use squares::{FLOOD_FLOOR, Squares};
pub use state::{EnkiPhase, FloodStage};
pub use tuning::{CHOICE_TICKS, MOST_DRAUGHTS, MOST_TICKS, TICK_MS};
pub use view::{FloodView, Prayer, Shooter, Shots};
pub use water::{Water, WaterPhase, Wetness};

pub(crate) use state::Flood;
