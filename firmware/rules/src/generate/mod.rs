//! Making floors, the town, and what is found and sold in them.

mod builder;
mod corridors;
mod dungeon;
mod loot;
mod monsters;
mod plan;
mod rooms;
mod stock;
mod town;
mod wonders;

pub(crate) use builder::put_gold;
pub(crate) use dungeon::{Growth, arena, dungeon};
pub(crate) use loot::{gift, outfit};
pub(crate) use monsters::{draw_helper, draw_monster, group_size, natives, spawn};
pub(crate) use stock::stock;
pub(crate) use town::{TOWN, doorstep, raise_obelisk, town};
pub(crate) use wonders::wonder_at;
