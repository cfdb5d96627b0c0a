//! Who listens to a script: a WAV file, a transcript, both or nobody.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use naqbu_audio::{VoiceSettings, WavRecorder};
use naqbu_host::Engine;
use naqbu_machine::{Heard, Narration};
use naqbu_records::Millis;

#[derive(Args, Default)]
pub struct Listening {
    /// Write the sound, with any speech, to this WAV file
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Print what spoken mode would say, whether or not it is on
    #[arg(long)]
    announce: bool,
}

pub(super) struct Audience {
    recorder: Option<WavRecorder>,
    narration: Narration,
}

impl Audience {
    pub fn new(options: &Listening, length: Millis, voice: &VoiceSettings) -> Result<Self> {
        let recorder = options.wav.as_deref().map(|file| WavRecorder::create(file, length, voice));
        let narration = if options.announce { Narration::Always } else { Narration::WhenSpoken };
        Ok(Self { recorder: recorder.transpose()?, narration })
    }

    /// After each frame.
    pub fn attend(&mut self, engine: &mut Engine, now: Millis, out: &mut impl Write) -> Result<()> {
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
