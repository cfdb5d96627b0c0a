//! Backups, exported houses and the good copy.

pub mod archive;
pub mod backup;
pub mod daily;
pub mod exports;
pub mod items;
