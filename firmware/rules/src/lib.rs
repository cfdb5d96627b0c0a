//! The world: a [`Command`] goes in, [`Event`]s come out.
//!
//! A [`Game`] is one plain value. Its methods tell only what the hero knows, so whatever is built
//! on them (screens, pathfinding, the bot) cannot cheat.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod bounds;
mod command;
mod content;
mod event;
mod flood;
mod game;
mod generate;
mod geometry;
mod grade;
mod item_view;
mod name;
mod navigate;
mod play;
mod random;
mod replay;
mod sight;
pub mod stage;
mod state;
mod terrain;
pub mod tuning;
mod units;
mod view;

pub use bounds::{Doubt, Impossible};
pub use command::{Command, Refusal, Service, ShelfSlot, Slot};
pub use content::*;
pub use event::{Arrival, Disturbance, Event, Strike};
pub use flood::*;
pub use game::{Game, InheritanceRules, Start};
pub use geometry::{Direction, MAP_HEIGHT, MAP_WIDTH, Pos, Rect};
pub use grade::{Grade, Might};
pub use item_view::{ItemVerb, ItemView};
pub use name::{BadName, Name, Numeral};
pub use navigate::{DistanceMap, Explore, Landmark, LandmarkKind, Route};
pub use replay::{BadReplay, Replay, replay, replay_watching};
pub use state::{
    Bonus, CreatureId, Family, Fate, Figure, FloorRecord, GearSlot, Harm, Hunger, Invalid, Lot,
    RunRecord, RunTotals,
};
pub use terrain::Terrain;
pub use units::{Depth, Dice, Gold, Meter, Turn};
pub use view::*;
