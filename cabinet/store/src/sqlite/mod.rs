//! The database file: opening, migrating, checking and rebuilding it.

pub mod database;
pub mod maintenance;
pub mod migration;
pub mod recovery;
