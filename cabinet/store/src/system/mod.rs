//! The file system, the clocks and the random number generator. Nothing here knows the database.

pub mod calendar;
#[cfg(target_os = "linux")]
pub mod clock;
pub mod disk;
pub mod entropy;
pub mod media;
pub mod state_dir;
