//! What a cabinet has exactly one of.

pub mod events;
pub mod flood_credits;
pub mod locks;
pub mod money;
pub mod settings;
pub mod table;
