//! Points, and what they are given for at the end of a floor and of a game.

use core::fmt;
use core::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use super::tuning;
use crate::{Class, Depth};

/// The Flood's score. Its arithmetic saturates.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Points(pub u32);

impl Add for Points {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a finished floor added to the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Which floor.
    pub depth: Depth,
    /// Whole seconds until the water would have filled it.
    pub seconds_left: u32,
    /// For those seconds.
    pub time: Points,
    /// For losing no health on it.
    pub unhurt: Option<Points>,
    /// For killing everything on it.
    pub cleared: Option<Points>,
}

impl Tally {
    pub(crate) fn new(depth: Depth, ticks_left: u32, unhurt: bool, cleared: bool) -> Self {
        let (seconds_left, point_scale) =
            (ticks_left / tuning::TICKS_PER_SECOND, tuning::point_scale(depth));
        Self {
            depth,
            seconds_left,
            time: Points(seconds_left * tuning::POINTS_PER_SECOND_LEFT * point_scale),
            unhurt: unhurt.then_some(Points(tuning::UNHURT_POINTS * point_scale)),
            cleared: cleared.then_some(Points(tuning::CLEARED_POINTS * point_scale)),
        }
    }

    /// All three together.
    pub fn total(&self) -> Points {
        self.time + self.unhurt.unwrap_or_default() + self.cleared.unwrap_or_default()
    }
}

/// What a game's first credit came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FloodResult {
    /// The score.
    pub points: Points,
    /// The floor reached.
    pub depth: Depth,
    /// How long it lasted.
    pub ticks: u32,
    /// Monsters killed.
    pub kills: u32,
    /// Who played.
    pub class: Class,
    /// Enki fell.
    pub won: bool,
}

impl FloodResult {
    /// How long it lasted, in whole seconds.
    pub const fn seconds(&self) -> u32 {
        self.ticks / tuning::TICKS_PER_SECOND
    }
}
