//! Sound on a virtual clock, into a WAV file.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};
use naqbu_records::Millis;
use naqbu_sound::{Ambience, Heard, SAMPLE_RATE};

use crate::mixer::Mixer;
use crate::speech::{Espeak, Speech, VoiceSettings, VoiceState, WhenLate};

/// A WAV file holds 4 GiB, which is a little more than this.
const LONGEST: Millis = Millis(12 * 3_600_000);

/// Records all that a cabinet would play. It waits for speech, so one script gives one file.
pub struct WavRecorder {
    file: PathBuf,
    wav: WavWriter<BufWriter<File>>,
    mixer: Mixer,
    voice: VoiceState,
    recorded: Millis,
}

/// Why a recording could not be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", file.display())]
pub struct RecordingError {
    file: PathBuf,
    cause: String,
}

fn failure(file: &Path, cause: impl ToString) -> RecordingError {
    RecordingError { file: file.to_owned(), cause: cause.to_string() }
}

impl WavRecorder {
    /// Begins a recording that will be `length` long.
    pub fn create(
        file: &Path,
        length: Millis,
        voice: &VoiceSettings,
    ) -> Result<Self, RecordingError> {
        if length > LONGEST {
            return Err(failure(file, "a WAV file holds no more than twelve hours"));
        }
        let (sample_rate, sample_format) = (SAMPLE_RATE, SampleFormat::Int);
        let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format };
        let wav = WavWriter::create(file, spec).map_err(|cause| failure(file, cause))?;
        let espeak = Espeak::new(voice.clone(), WhenLate::Wait);
        let (voice, mixer) = (espeak.state(), Mixer::new(Speech::new(espeak)));
        Ok(Self { file: file.to_owned(), wav, mixer, voice, recorded: Millis(0) })
    }

    /// Records up to `now`, then sets the music and the volume.
    pub fn catch_up(&mut self, now: Millis, ambience: Ambience) -> Result<(), RecordingError> {
        while self.recorded < now {
            for sample in self.mixer.block() {
                self.wav.write_sample(sample).map_err(|cause| failure(&self.file, cause))?;
            }
            self.recorded += Millis(1);
        }
        self.mixer.synth.set(ambience);
        Ok(())
    }

    /// Whether the last announcement could be spoken.
    pub fn has_voice(&self) -> bool {
        self.voice.is_working()
    }

    /// Sounds or speaks something, from the time that it has caught up to.
    pub fn play(&mut self, heard: Heard) {
        match heard {
            Heard::Cue(cue) => self.mixer.synth.play(cue),
            Heard::Hush => self.mixer.speech.hush(),
            Heard::Announcement(words) if words.aloud => {
                self.mixer.speech.say(words.urgency, words.text)
            }
            Heard::Announcement(_) => {}
        }
    }

    /// Completes the file.
    pub fn finish(self) -> Result<(), RecordingError> {
        self.wav.finalize().map_err(|cause| failure(&self.file, cause))
    }
}
