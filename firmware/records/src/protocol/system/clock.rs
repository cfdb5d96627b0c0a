//! The computer's clock, and the time zones to choose from.

use core::fmt;

use heapless::{String, Vec};

use crate::LocalTime;

/// How many regions or zones a page holds.
pub const ZONE_ROWS: usize = 14;

/// A time zone such as `Europe/London`, or the start of one such as `Europe`.
pub type ZoneName = String<48>;

/// The date, time and zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SystemClock {
    /// As far as it is known.
    pub time: LocalTime,
    /// With none the time is a guess, and takings are not dated.
    pub source: Option<ClockSource>,
    /// Empty if the system's zone has no name.
    pub zone: ZoneName,
}

/// What confirms the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockSource {
    /// A time server has set the clock since boot, so the operator cannot.
    TimeSync,
    /// A clock with a battery agrees with the system's.
    HardwareClock,
    /// The operator has given the time since boot.
    Operator,
}

impl fmt::Display for ClockSource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::TimeSync => "time sync",
            Self::HardwareClock => "the hardware clock",
            Self::Operator => "the operator's word",
        })
    }
}

/// Which page of time zones to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ZoneQuery {
    /// Empty for the list of regions.
    pub region: ZoneName,
    /// How many to pass over.
    pub skip: u32,
}

/// One page of regions, or of one region's zones, in alphabetical order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZonePage {
    /// What was asked.
    pub query: ZoneQuery,
    /// How many the whole list holds.
    pub total: u32,
    /// Regions such as `Europe`, or whole names such as `Europe/Isle_of_Man`.
    pub rows: Vec<ZoneName, ZONE_ROWS>,
}
