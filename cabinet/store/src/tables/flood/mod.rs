//! The Flood's credits, games, boards and replays.

pub mod boards;
pub mod credits;
pub mod game_record;
pub mod games;
pub mod outbox;
pub mod replays;
pub mod retention;
pub mod summary;
