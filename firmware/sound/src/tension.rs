//! How a theme is played against the clock: faster, with no rests, over drums that thicken.

use crate::instruments::{BLIP, DRUM, FM_BASS, Instrument, SCUFF};
use crate::pitch::{OCTAVE, Pitch};
use crate::voice::Note;

/// Milliseconds to a beat, at the least tension and at the most.
const SLOWEST: u16 = 240;
const FASTEST: u16 = 140;

/// How hard the music presses, from 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tension(u8);

impl Tension {
    /// Anything over 100 counts as 100.
    pub fn new(percent: u32) -> Self {
        Self(percent.min(100) as u8)
    }

    /// Milliseconds to a beat. It is the same for every theme, so that a pace always means the same.
    pub(crate) fn beat(self) -> u16 {
        SLOWEST - (SLOWEST - FASTEST) * u16::from(self.0) / 100
    }

    /// What is added to this beat of a bar. Each part comes in at its own tension.
    pub(crate) fn drums(self, beat: usize, root: Pitch) -> impl Iterator<Item = Note> {
        let (is_strong, half) = (beat.is_multiple_of(2), self.beat() / 2);
        let [kick, floor, snare, hat] = ["A3", "A1", "A5", "A7"].map(Pitch::named);
        let (bass, alarm) = (root.up(-2 * OCTAVE), root.up(OCTAVE + i8::from(!is_strong)));
        let parts = [
            (0, is_strong, Note { slide_to: floor, ..hit(DRUM, kick, 0, 70, 70) }),
            (0, !is_strong, hit(SCUFF, hat, 0, 12, 44)),
            (25, true, hit(FM_BASS, bass, 0, half, 50)),
            (50, !is_strong, hit(SCUFF, snare, 0, 45, 90)),
            (50, true, hit(SCUFF, hat, half, 12, 40)),
            (75, true, hit(BLIP, alarm, half, 40, 64)),
        ];
        parts.into_iter().filter(move |part| self.0 >= part.0 && part.1).map(|part| part.2)
    }
}

fn hit(
    instrument: &'static Instrument,
    pitch: Pitch,
    delay: u16,
    length: u16,
    loudness: u8,
) -> Note {
    Note { instrument, delay, length, pitch, slide_to: pitch, loudness }
}
