//! Turns the mix down just before it would be too loud, so that no wave is ever cut flat.

use crate::fixed::{ONE, PER_SAMPLE, ramp, times};
use crate::{BLOCK, MixBlock};

/// No sample is further from zero than this, which is 1 dB under full scale.
pub const CEILING: i16 = 29_200;
/// How much gain comes back each millisecond.
const RECOVERY: i32 = ONE / 400;

pub(crate) struct Limiter {
    held: MixBlock,
    /// At the start of the held block, and low enough for all of it.
    gain: i32,
}

impl Limiter {
    pub(crate) const fn new() -> Self {
        Self { held: [0; BLOCK], gain: ONE }
    }

    /// Takes a block and gives the one before it.
    pub(crate) fn pass(&mut self, next: MixBlock) -> MixBlock {
        let gain = (self.gain + RECOVERY).min(most_gain(&self.held)).min(most_gain(&next));
        let mut block = core::mem::replace(&mut self.held, next);
        for (sample, gain) in block.iter_mut().zip(ramp(self.gain, gain)) {
            *sample = times(*sample, gain);
        }
        self.gain = gain;
        block
    }
}

fn most_gain(block: &MixBlock) -> i32 {
    let ceiling = i32::from(CEILING) * PER_SAMPLE;
    let peak = block.iter().fold(ceiling, |peak, sample| peak.max(sample.abs()));
    (i64::from(ceiling) * i64::from(ONE) / i64::from(peak)) as i32
}
