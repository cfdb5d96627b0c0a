//! Everything that is stored. `postcard` is not self-describing, so a change to a field or to the
//! order of variants here, or in an id type used here, is a new save format.

mod family;
mod floor;
mod grid;
mod hero;
mod invalid;
mod item;
mod monster;
mod run;
mod validate;

pub use family::Family;
pub use floor::{FloorRecord, Lot};
pub use hero::{GearSlot, Hunger};
pub use invalid::Invalid;
pub use item::Bonus;
pub use monster::{CreatureId, Figure};
pub use run::{Fate, Harm, RunRecord, RunTotals};

pub(crate) use family::Lore;
pub(crate) use floor::{FloorCache, GoldPile, Loot, MOST_IN_PILE, MOST_MONSTERS, Sighting};
pub(crate) use grid::{Grid, Ground, Tile};
pub(crate) use hero::Hero;
pub(crate) use item::{Item, MOST_IN_STACK};
pub(crate) use monster::Monster;
pub(crate) use run::Stock;
