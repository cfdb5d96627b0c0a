//! Where a script's sound and speech go: to a WAV file, a transcript, both or neither.

use std::io::Write;

use anyhow::Result;
use naqbu_audio::{VoiceSettings, WavRecorder};
use naqbu_host::Engine;
use naqbu_machine::{Heard, Narration};
use naqbu_records::Millis;

use crate::cli::AudioOptions;

pub(super) struct AudioCapture {
    recorder: Option<WavRecorder>,
    narration: Narration,
}

impl AudioCapture {
    pub fn new(options: &AudioOptions, length: Millis, voice: &VoiceSettings) -> Result<Self> {
        let recorder = options.wav.as_deref().map(|file| WavRecorder::create(file, length, voice));
        let narration = if options.announce { Narration::Always } else { Narration::WhenSpoken };
        Ok(Self { recorder: recorder.transpose()?, narration })
    }

    /// After each frame.
    pub fn record_frame(
        &mut self,
        engine: &mut Engine,
        now: Millis,
        out: &mut impl Write,
    ) -> Result<()> {
        let (prints, mut printed) = (self.narration == Narration::Always, Ok(()));
        match &mut self.recorder {
            Some(recorder) => engine.record_until(recorder, now)?,
            None if prints => {}
            None => return Ok(()),
        }
        engine.listen(self.narration, |heard| {
            self.recorder.iter_mut().for_each(|recorder| recorder.play(heard));
            if let (Heard::Announcement(words), true, Ok(())) = (heard, prints, &printed) {
                printed = writeln!(out, "{words}");
            }
        });
        Ok(printed?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.recorder.map_or(Ok(()), WavRecorder::finish)?)
    }
}
