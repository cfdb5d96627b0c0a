//! What a cabinet has exactly one of.

pub mod events;
pub mod flood_credits;
pub mod locks;
pub mod membership;
pub mod money;
pub mod names;
pub mod server_clock;
pub mod settings;
pub mod table;
