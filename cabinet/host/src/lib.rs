//! What the cabinet and the desktop mirror share: config, pacing, storage, and the engine that
//! joins the machine to them.

mod config;
mod engine;
mod governor;
mod link;
mod pacer;
mod playback;
mod sound;
mod speech;
mod stack;
mod state_dir;
mod status_line;
mod sync;
mod text_file;

pub use config::{
    Analogue, Config, ConfigError, ConfigFile, ConfigTexts, Controls, Display, EntropyError,
    Keyboard, SyncSettings, Token, TouchPanel,
};
pub use engine::Engine;
pub use link::Storage;
pub use naqbu_store::log;
pub use pacer::Pacer;
pub use playback::Playback;
pub use sound::{Alsa, Output, Recorder, RecordingError, SoundSettings, Speaker, sound_cards};
pub use speech::{VoiceSettings, try_voice};
pub use stack::on_large_stack;
pub use state_dir::{NoStateDir, default_state_dir};
pub use status_line::StatusLine;
pub use sync::{Server, ServerError, Synced, Trouble, sync_once};
pub use text_file::{TextError, Undecodable, nearest, read_text};
