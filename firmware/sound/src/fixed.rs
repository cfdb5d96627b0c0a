//! The arithmetic of signals and gains.

use crate::{BLOCK, SAMPLE_RATE};

const BITS: u32 = 23;
/// Full scale and unity gain: eight bits finer than a sample, and eight short of overflow.
pub(crate) const ONE: i32 = 1 << BITS;
/// A bus value is so many times a sample.
pub(crate) const PER_SAMPLE: i32 = ONE >> 15;

/// Rounds towards zero, so that whatever feeds back on itself dies away to nothing.
pub(crate) const fn times(signal: i32, gain: i32) -> i32 {
    (signal as i64 * gain as i64 / ONE as i64) as i32
}

pub(crate) const fn percent(share: u8) -> i32 {
    ONE / 100 * share as i32
}

/// The gain of each sample of a block that glides from one gain to another, and stays between them.
pub(crate) fn ramp(from: i32, to: i32) -> impl Iterator<Item = i32> {
    let step = (to - from) / BLOCK as i32;
    (0..BLOCK as i32).map(move |index| from + step * index)
}

/// What is left after a millisecond, of something that halves in `half_life` of them.
pub(crate) const fn decay(half_life: u16) -> i32 {
    const LN_2: i64 = ONE as i64 * 693 / 1000;
    (ONE as i64 * ONE as i64 / (ONE as i64 + LN_2 / half_life as i64)) as i32
}

/// A whole turn of `phase` is 2^32. The error is about a thousandth.
pub(crate) const fn sine(phase: u32) -> i32 {
    let half_turns = phase as i32 >> (31 - BITS);
    let parabola = 4 * times(half_turns, ONE - half_turns.abs());
    parabola + times(times(parabola, parabola.abs()) - parabola, ONE / 40 * 9)
}

/// A one-pole low-pass filter.
#[derive(Clone, Copy)]
pub(crate) struct LowPass {
    share: i32,
    level: i32,
}

impl LowPass {
    pub(crate) const fn new(hertz: u16) -> Self {
        let radians = ONE as i64 * 710 / 113 * hertz as i64 / SAMPLE_RATE as i64;
        Self { share: (radians * ONE as i64 / (ONE as i64 + radians)) as i32, level: 0 }
    }

    pub(crate) fn pass(&mut self, signal: i32) -> i32 {
        self.level = signal + times(self.level - signal, ONE - self.share);
        self.level
    }
}

/// White noise, and the sequencer's random choices. It is separate from the game's random numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Noise(u32);

impl Noise {
    /// From `-ONE` to `ONE`.
    pub(crate) fn next(&mut self) -> i32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 >> (31 - BITS)
    }

    pub(crate) fn below(&mut self, count: u8) -> u8 {
        times(self.next().abs().min(ONE - 1), count.into()) as u8
    }

    /// Another stream, so that two noises at once do not add up as one.
    pub(crate) fn fork(&mut self) -> Self {
        Self((self.next() as u32).rotate_left(13))
    }
}
