//! The chain that multiplies kills and gold.

use super::tuning::{CHAIN_TICKS, LINKS_PER_KILL, MOST_MULTIPLIER};
use crate::Meter;

/// The chain as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    /// What kills and gold are multiplied by, from 1 to [`Self::MOST`].
    pub multiplier: u8,
    /// The way to the next multiplier; full at the last.
    pub progress: Meter,
    /// The ticks left until it falls by one; empty when there is nothing to lose.
    pub time: Meter,
}

impl Chain {
    /// The highest multiplier.
    pub const MOST: u8 = MOST_MULTIPLIER;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChainState {
    /// Steps above ×1.
    steps: u8,
    /// Towards the next step.
    count: u32,
    ticks_left: u32,
}

impl ChainState {
    const fn at(steps: u8) -> Self {
        Self { steps, count: 0, ticks_left: CHAIN_TICKS[steps as usize] }
    }

    pub const fn multiplier(self) -> u8 {
        1 + self.steps
    }

    const fn needed(self) -> u32 {
        LINKS_PER_KILL * self.multiplier() as u32
    }

    /// Adds at most a kill's links, and restarts the time.
    pub fn add(&mut self, links: u32) {
        let count = self.count + links;
        *self = match count.checked_sub(self.needed()) {
            _ if self.multiplier() == MOST_MULTIPLIER => Self::at(self.steps),
            Some(count) => Self { count, ..Self::at(self.steps + 1) },
            None => Self { count, ..Self::at(self.steps) },
        };
    }

    pub fn restart_timer(&mut self) {
        self.add(0);
    }

    /// The hero has been hit.
    pub fn cut(&mut self, keeps_half: bool) {
        *self = Self::at(if keeps_half { self.steps / 2 } else { 0 });
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            *self = Self::at(self.steps.saturating_sub(1));
        }
    }

    pub const fn view(self) -> Chain {
        let (multiplier, max) = (self.multiplier(), self.needed());
        let now = if multiplier == MOST_MULTIPLIER { max } else { self.count };
        let left = if self.steps > 0 || self.count > 0 { self.ticks_left } else { 0 };
        Chain {
            multiplier,
            progress: Meter { now, max },
            time: Meter { now: left, max: CHAIN_TICKS[self.steps as usize] },
        }
    }
}
