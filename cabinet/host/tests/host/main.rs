//! The config file and the engine, through their public interfaces.

mod config;
mod config_folder;
mod engine;
mod last_good;
mod prices_and_hours;
mod restored_settings;
mod sound;
#[cfg(target_os = "linux")]
mod stalled_stick;
mod system;
#[expect(dead_code, reason = "the store's own tests use the rest")]
#[path = "../../../store/tests/store/test_store.rs"]
mod test_store;
mod words;
