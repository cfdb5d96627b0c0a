//! What the hero knows, as plain values.

mod advice;
mod creatures;
mod flood;
mod hero;
mod items;
mod map;
mod memory;
mod town;

pub use advice::{ContextAction, FireChoice, ShotOutlook};
pub use creatures::{Creature, Creatures};
pub use flood::{FloodView, Prayer, Shooter, Shots};
pub use hero::{HeroView, Melee, Score};
pub use items::{Carried, Tab};
pub use map::{ShotPath, Sight, Square};
pub use memory::Recollection;
pub use town::{BankView, Offer, ShopView, Ware};
