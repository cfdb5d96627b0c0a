//! The raw waves, before any envelope.

use crate::fixed::{LowPass, Noise, ONE, PER_SAMPLE, decay, percent, sine, times};
use crate::{BLOCK, MixBlock};

const HALF_TURN: u32 = 1 << 31;
/// Long enough for one period of the lowest string, 47 Hz.
const STRING: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    /// High for so many sixteenths of its period; eight is a square.
    Pulse(u8),
    /// Rises and falls evenly.
    Triangle,
    /// Rises evenly, and drops at once.
    Saw,
    /// A sine whose phase is bent by another, of `quarters` / 4 times its frequency. The bend
    /// starts at `depth` hundredths of a turn and halves every `half_life` milliseconds.
    Fm { quarters: u8, depth: u8, half_life: u16 },
    /// Noise that rings around the pitch.
    Breath,
    /// A Karplus-Strong string, plucked so many sixteenths of the way along.
    String(u8),
}

pub(crate) struct Oscillator {
    wave: Wave,
    phase: u32,
    bend_phase: u32,
    bend: i32,
    noise: Noise,
    /// The two integrators of the breath's band-pass filter.
    resonance: (i32, i32),
    string: [i16; STRING],
    finger: LowPass,
    age: usize,
}

impl Oscillator {
    pub(crate) fn new(wave: Wave, noise: Noise) -> Self {
        Self {
            wave,
            phase: 0,
            bend_phase: 0,
            bend: if let Wave::Fm { depth, .. } = wave { percent(depth) } else { 0 },
            noise,
            resonance: (0, 0),
            string: [0; STRING],
            finger: LowPass::new(3000),
            age: 0,
        }
    }

    /// The next millisecond, with the phase turning by `step` each sample.
    pub(crate) fn block(&mut self, step: u32) -> MixBlock {
        let mut block = [0; BLOCK];
        for sample in &mut block {
            *sample = self.sample(step);
            self.phase = self.phase.wrapping_add(step);
        }
        if let Wave::Fm { half_life, .. } = self.wave {
            self.bend = times(self.bend, decay(half_life));
        }
        block
    }

    fn sample(&mut self, step: u32) -> i32 {
        let phase = self.phase;
        match self.wave {
            // The difference of two saws has no DC, however narrow it is.
            Wave::Pulse(width) => {
                saw(phase.wrapping_sub(u32::from(width) << 28), step) - saw(phase, step)
            }
            Wave::Triangle => (phase.wrapping_add(HALF_TURN / 2) as i32 >> 7).abs() - ONE,
            Wave::Saw => saw(phase.wrapping_add(HALF_TURN), step),
            Wave::Fm { quarters, .. } => {
                let bend_step = (step / 4).wrapping_mul(quarters.into());
                self.bend_phase = self.bend_phase.wrapping_add(bend_step);
                sine(phase.wrapping_add((times(sine(self.bend_phase), self.bend) as u32) << 9))
            }
            Wave::Breath => self.breathe(step),
            Wave::String(place) => self.ring(step, place),
        }
    }

    fn breathe(&mut self, step: u32) -> i32 {
        let tuning = 2 * sine(step / 2);
        let (low, band) = &mut self.resonance;
        *low += times(*band, tuning);
        *band += times(self.noise.next() - *low - *band / 2, tuning);
        *band * 2
    }

    fn ring(&mut self, step: u32, place: u8) -> i32 {
        // In 256ths of a sample.
        let period = ((1 << 40) / u64::from(step)) as usize;
        let (whole, part) = (period / 256, (period % 256) as i32);
        let past = |delay: usize| i32::from(self.string[self.age.wrapping_sub(delay) % STRING]);
        let softened = |delay: usize| past(delay - 1) + 2 * past(delay) + past(delay + 1);
        let echo = (softened(whole) * (256 - part) + softened(whole + 1) * part) / 4;
        let pluck = match self.age {
            age if age >= whole => 0,
            age if age < whole * usize::from(place) / 16 => ONE / 16 * i32::from(16 - place),
            _ => -ONE / 16 * i32::from(place),
        };
        let nail = if self.age < whole { self.noise.next() / 3 } else { 0 };
        let sample = echo + self.finger.pass(pluck + nail) / 2;
        self.string[self.age % STRING] = (sample / PER_SAMPLE) as i16;
        self.age += 1;
        sample * 4
    }
}

/// A rising ramp whose drop is spread over two samples, which keeps it from aliasing.
fn saw(phase: u32, step: u32) -> i32 {
    let rounding = |distance: u32| {
        let nearness = ONE - (u64::from(distance) * ONE as u64 / u64::from(step)) as i32;
        times(nearness, nearness)
    };
    let ramp = (phase >> 8) as i32 - ONE;
    match (phase < step, !phase < step) {
        (true, _) => ramp + rounding(phase),
        (_, true) => ramp - rounding(!phase),
        _ => ramp,
    }
}
