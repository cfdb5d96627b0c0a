//! Backups, exported houses and the good copy.

pub mod archive;
pub mod backup;
pub mod exports;
pub mod items;
