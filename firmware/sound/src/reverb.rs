//! Reverberation: four damped echoes side by side, blurred by two all-pass filters.

use crate::fixed::{LowPass, ONE, times};

const FEEDBACK: i32 = ONE / 100 * 84;

struct Delay<const LENGTH: usize> {
    past: [i32; LENGTH],
    at: usize,
    wall: LowPass,
}

impl<const LENGTH: usize> Delay<LENGTH> {
    const fn new() -> Self {
        Self { past: [0; LENGTH], at: 0, wall: LowPass::new(3600) }
    }

    fn push(&mut self, sample: i32) {
        self.past[self.at] = sample;
        self.at = (self.at + 1) % LENGTH;
    }

    fn echo(&mut self, sample: i32) -> i32 {
        let echo = self.wall.pass(self.past[self.at]);
        self.push(sample + times(echo, FEEDBACK));
        echo
    }

    fn blur(&mut self, sample: i32) -> i32 {
        let delayed = self.past[self.at];
        let fed = sample + delayed / 2;
        self.push(fed);
        delayed - fed / 2
    }
}

/// The lengths are primes, so that the echoes do not fall together.
pub(crate) struct Reverb {
    echoes: (Delay<1693>, Delay<1949>, Delay<2243>, Delay<2579>),
    blurs: (Delay<241>, Delay<613>),
}

impl Reverb {
    pub(crate) const fn new() -> Self {
        Self {
            echoes: (Delay::new(), Delay::new(), Delay::new(), Delay::new()),
            blurs: (Delay::new(), Delay::new()),
        }
    }

    /// The reverberation of one sample.
    pub(crate) fn process(&mut self, sample: i32) -> i32 {
        let (sample, (a, b, c, d)) = (sample / 4, &mut self.echoes);
        let echoes = a.echo(sample) - b.echo(sample) + c.echo(sample) - d.echo(sample);
        self.blurs.1.blur(self.blurs.0.blur(echoes))
    }
}
