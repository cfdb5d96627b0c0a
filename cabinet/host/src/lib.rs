//! What the cabinet and the desktop mirror share: config, pacing, and the engine that joins the
//! machine to its store, sync, sound and computer.

mod config;
mod engine;
mod governor;
mod pacer;
mod playback;
mod router;
mod stack;
mod state_dir;
mod status_line;
mod storage;
mod system;

pub use config::{
    Analogue, Config, ConfigError, ConfigFile, ConfigTexts, Controls, Display, EntropyError,
    Keyboard, TouchPanel,
};
pub use engine::{Engine, Missing};
pub use pacer::Pacer;
pub use playback::Playback;
pub use stack::on_large_stack;
pub use state_dir::{NoStateDir, default_state_dir};
pub use status_line::StatusLine;
pub use storage::Storage;
pub use system::{SimulatedSystem, System, WifiRefusal, check_password, zone_page};
