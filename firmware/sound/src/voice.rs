//! Notes, and the fixed pools of voices that sound them.

use crate::MixBlock;
use crate::fixed::{LowPass, Noise, ONE, decay, percent, ramp, sine, times};
use crate::instruments::Instrument;
use crate::oscillator::Oscillator;
use crate::pitch::Pitch;

/// A turn in 190 ms.
const VIBRATO_STEP: u32 = u32::MAX / 190;
/// Vibrato grows over so many milliseconds, as a player's does.
const VIBRATO_ONSET: i32 = 500;

/// Times are in milliseconds.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub instrument: &'static Instrument,
    pub delay: u16,
    /// Until the instrument's release begins.
    pub length: u16,
    pub pitch: Pitch,
    /// Where the pitch has slid to by the end of its length.
    pub slide_to: Pitch,
    /// In percent of the instrument's own.
    pub loudness: u8,
}

struct Voice {
    note: Note,
    /// Negative until it begins.
    age: i32,
    oscillator: Oscillator,
    tone: [LowPass; 2],
    /// What the decay has left of its loudness.
    strength: i32,
    gain: i32,
    last_sample: i32,
}

impl Voice {
    fn new(note: Note, noise: Noise) -> Self {
        let instrument = note.instrument;
        Self {
            note,
            age: -i32::from(note.delay),
            oscillator: Oscillator::new(instrument.wave, noise),
            tone: [LowPass::new(instrument.cutoff); 2],
            strength: times(percent(instrument.level), percent(note.loudness)),
            gain: 0,
            last_sample: 0,
        }
    }

    fn time_left(&self) -> i32 {
        i32::from(self.note.length) + i32::from(self.note.instrument.release) - self.age
    }

    fn step(&self) -> u32 {
        let (from, to) = (i64::from(self.note.pitch.step()), i64::from(self.note.slide_to.step()));
        let length = i64::from(self.note.length.max(1));
        let step = (from + (to - from) * i64::from(self.age).min(length) / length) as i32;
        let depth = ONE / 1000 * i32::from(self.note.instrument.vibrato) / VIBRATO_ONSET
            * self.age.min(VIBRATO_ONSET);
        let sway = times(sine(VIBRATO_STEP.wrapping_mul(self.age as u32)), depth);
        (step + times(step, sway)) as u32
    }

    fn add_to(&mut self, bus: &mut MixBlock) {
        self.age += 1;
        if self.age <= 0 {
            return;
        }
        let Instrument { attack, half_life, release, .. } = *self.note.instrument;
        let share = |part: i32, whole: u16| ONE / i32::from(whole) * part.min(whole.into());
        let fade = share(self.time_left(), release);
        self.strength = times(self.strength, decay(half_life));
        let gain = times(times(self.strength, share(self.age, attack)), times(fade, fade));
        let wave = self.oscillator.block(self.step());
        for ((sum, sample), gain) in bus.iter_mut().zip(wave).zip(ramp(self.gain, gain)) {
            let sample = self.tone.iter_mut().fold(sample, |sample, filter| filter.pass(sample));
            self.last_sample = times(sample, gain);
            *sum += self.last_sample;
        }
        self.gain = gain;
    }
}

/// A fixed number of voices. When all are in use, a new note replaces the one nearest its end.
pub(crate) struct VoicePool<const VOICES: usize> {
    voices: [Option<Voice>; VOICES],
    /// The last samples of the voices that were cut off. Their sum fades to zero, so that they do
    /// not click.
    remnant: i32,
    noise: Noise,
}

impl<const VOICES: usize> VoicePool<VOICES> {
    pub(crate) fn new() -> Self {
        Self { voices: [const { None }; VOICES], remnant: 0, noise: Noise::default() }
    }

    pub(crate) fn play(&mut self, note: Note) {
        let spare = self.voices.iter_mut().min_by_key(|voice| voice.as_ref().map(Voice::time_left));
        let cut = spare.and_then(|spare| spare.replace(Voice::new(note, self.noise.fork())));
        self.remnant += cut.map_or(0, |cut| cut.last_sample);
    }

    pub(crate) fn silence(&mut self) {
        (self.voices, self.remnant) = ([const { None }; VOICES], 0);
    }

    pub(crate) fn block(&mut self) -> MixBlock {
        let mut bus = core::array::from_fn(|_| {
            self.remnant = times(self.remnant, ONE - ONE / 128);
            self.remnant
        });
        for slot in &mut self.voices {
            slot.iter_mut().for_each(|voice| voice.add_to(&mut bus));
            slot.take_if(|voice| voice.time_left() <= 0);
        }
        bus
    }
}
