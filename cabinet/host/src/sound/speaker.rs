//! The frame's end of the sound thread.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use naqbu_machine::{Announcement, Heard, Narration};
use naqbu_sound::Ambience;

#[cfg(not(any(windows, target_os = "macos")))]
use super::Alsa as SystemOutput;
#[cfg(any(windows, target_os = "macos"))]
use super::desktop::DesktopOutput as SystemOutput;
use super::worker::{self, Order};
use super::{Output, SoundSettings};
use crate::speech::{Espeak, Pace, Speech, VoiceSettings, VoiceState};
use crate::{Engine, log};

/// Orders that the sound thread has yet to take. Any more are dropped.
const BACKLOG: usize = 96;

/// Plays what an engine gives to be heard. Nothing here allocates or waits once it has started, and
/// dropping it does not wait for the device either.
pub struct Speaker {
    orders: SyncSender<(Instant, Order)>,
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
        let (orders, inbox) = sync_channel(BACKLOG);
        let espeak = Espeak::new(voice.clone(), Pace::RealTime);
        let voice = espeak.state();
        let work = move || worker::work(output(), Speech::new(espeak), &inbox);
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(work) {
            log(format_args!("sound: silent, because its thread would not start: {error}"));
        }
        Self { orders, ambience: Ambience::default(), voice }
    }

    /// Passes on a frame's sound. A `transcript` is given every announcement, spoken or not.
    pub fn attend(
        &mut self,
        engine: &mut Engine,
        mut transcript: Option<&mut dyn FnMut(Announcement)>,
    ) {
        let now = Instant::now();
        let send = |order| self.orders.try_send((now, order)).is_ok();
        engine.set_has_voice(self.voice.is_working());
        let ambience = engine.machine().ambience();
        if ambience != self.ambience && send(Order::Ambience(ambience)) {
            self.ambience = ambience;
        }
        let narration = transcript.as_ref().map_or(Narration::WhenSpoken, |_| Narration::Always);
        engine.listen(narration, |heard| match heard {
            Heard::Cue(cue) => _ = send(Order::Cue(cue)),
            Heard::Hush => _ = send(Order::Hush),
            Heard::Announcement(words) => {
                transcript.iter_mut().for_each(|transcript| transcript(words));
                if let (true, Ok(text)) = (words.aloud, words.text.try_into()) {
                    send(Order::Say(words.urgency, text));
                }
            }
        });
    }
}
