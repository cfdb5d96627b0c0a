//! The frame loop's handle to the sound thread.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use naqbu_sound::{Ambience, Heard};
use naqbu_text::log;

#[cfg(not(any(windows, target_os = "macos")))]
use crate::alsa::Alsa as SystemOutput;
#[cfg(any(windows, target_os = "macos"))]
use crate::desktop::DesktopOutput as SystemOutput;
use crate::output::Output;
use crate::speech::{Espeak, Speech, VoiceSettings, VoiceState, WhenLate};
use crate::worker::{self, Message};

/// Messages that the sound thread has yet to take. Any more are dropped.
const BACKLOG: usize = 96;

/// The device and the voice, from the config's `[sound]` section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoundSettings {
    /// A device's name. Without one the default is used, or under ALSA any card that works.
    pub device: Option<String>,
    /// How speech sounds.
    pub voice: VoiceSettings,
}

/// Plays the machine's sound on a thread. Nothing here allocates or waits once it has started, and
/// dropping it does not wait for the device either.
pub struct Speaker {
    messages: SyncSender<(Instant, Message)>,
    /// What the sound thread has been told.
    ambience: Ambience,
    voice: VoiceState,
}

impl Speaker {
    /// Plays through the system's sound, whenever there is a device.
    pub fn start(settings: &SoundSettings) -> Self {
        let device = settings.device.clone();
        Self::through(move || SystemOutput::new(device), &settings.voice)
    }

    /// Plays through an output, which is made on the sound thread.
    pub fn through<O: Output>(
        output: impl FnOnce() -> O + Send + 'static,
        voice: &VoiceSettings,
    ) -> Self {
        let (messages, inbox) = sync_channel(BACKLOG);
        let espeak = Espeak::new(voice.clone(), WhenLate::PlaySilence);
        let voice = espeak.state();
        let work = move || worker::work(output(), Speech::new(espeak), &inbox);
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(work) {
            log(format_args!("sound: silent, because its thread would not start: {error}"));
        }
        Self { messages, ambience: Ambience::default(), voice }
    }

    /// Whether the last announcement could be spoken.
    pub fn has_voice(&self) -> bool {
        self.voice.is_working()
    }

    /// Sets the music and the volume.
    pub fn set_ambience(&mut self, ambience: Ambience) {
        if ambience != self.ambience && self.send(Message::Ambience(ambience)) {
            self.ambience = ambience;
        }
    }

    /// Sounds or speaks something.
    pub fn play(&self, heard: Heard) {
        match heard {
            Heard::Cue(cue) => _ = self.send(Message::Cue(cue)),
            Heard::Hush => _ = self.send(Message::Hush),
            Heard::Announcement(words) => {
                if let (true, Ok(text)) = (words.aloud, words.text.try_into()) {
                    self.send(Message::Say(words.urgency, text));
                }
            }
        }
    }

    fn send(&self, message: Message) -> bool {
        self.messages.try_send((Instant::now(), message)).is_ok()
    }
}
