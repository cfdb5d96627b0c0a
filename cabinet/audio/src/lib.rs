//! Sound and speech, mixed into one stream: for a device in real time, or for a file.

mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
mod mixer;
mod output;
#[cfg(any(windows, target_os = "macos", test))]
mod queue;
mod recorder;
mod resample;
mod speaker;
mod speech;
mod worker;

pub use self::alsa::{Alsa, sound_cards};
pub use self::output::Output;
pub use self::recorder::{RecordingError, WavRecorder};
pub use self::speaker::{SoundSettings, Speaker};
pub use self::speech::{VoiceSettings, try_voice};
