//! Sound and speech, mixed into one stream: for a device in real time, or for a file.

mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
mod mixer;
#[cfg(any(windows, target_os = "macos", test))]
mod queue;
mod recorder;
mod speaker;
mod worker;

pub use self::alsa::{Alsa, sound_cards};
pub use self::recorder::{Recorder, RecordingError};
pub use self::speaker::Speaker;
use crate::speech::VoiceSettings;

/// The host's part of the `[sound]` section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoundSettings {
    /// A device's name. Without one the default is used, or under ALSA any card that works.
    pub device: Option<String>,
    /// How speech sounds.
    pub voice: VoiceSettings,
}

/// Somewhere to play. Only the sound thread calls it, so it may take as long as it likes.
pub trait Output {
    /// Takes up a device and gives its name, or says why there is none.
    fn open(&mut self) -> Result<String, String>;

    /// Plays one channel at the synthesiser's rate, waiting until the device has room. After an
    /// error the device is closed.
    fn play(&mut self, samples: &[i16]) -> Result<(), String>;
}
