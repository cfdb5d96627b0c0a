//! The chain that multiplies kills.

use super::tuning::{CHAIN_TICKS, LINKS_PER_STEP, MOST_MULTIPLIER};
use crate::Meter;

const MOST_LINKS: u32 = (MOST_MULTIPLIER as u32 - 1) * LINKS_PER_STEP;

/// The chain as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    /// What kills are multiplied by, from 1 to [`Self::MOST`].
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
pub(super) struct Links {
    count: u32,
    ticks_left: u32,
}

impl Links {
    pub const fn multiplier(self) -> u8 {
        1 + (self.count / LINKS_PER_STEP) as u8
    }

    /// Adds links and restarts the time.
    pub fn add(&mut self, links: u32) {
        *self = Self { count: (self.count + links).min(MOST_LINKS), ticks_left: CHAIN_TICKS };
    }

    pub fn snap(&mut self, keeps_half: bool) {
        self.count = if keeps_half { self.count / 2 } else { 0 };
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            *self =
                Self { count: self.count.saturating_sub(LINKS_PER_STEP), ticks_left: CHAIN_TICKS };
        }
    }

    pub const fn view(self) -> Chain {
        let now =
            if self.count == MOST_LINKS { LINKS_PER_STEP } else { self.count % LINKS_PER_STEP };
        Chain {
            multiplier: self.multiplier(),
            progress: Meter { now, max: LINKS_PER_STEP },
            time: Meter { now: if self.count > 0 { self.ticks_left } else { 0 }, max: CHAIN_TICKS },
        }
    }
}
