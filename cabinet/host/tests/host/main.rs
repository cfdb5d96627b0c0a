//! The config file and the store, through their public interfaces.

mod backups;
mod boards;
mod books;
mod config;
mod damage;
#[cfg(target_os = "linux")]
mod disks;
mod houses;
mod last_good;
#[cfg(unix)]
mod log;
mod restored_settings;
mod restores;
mod saves;
mod sound;
mod vault;
mod words;
