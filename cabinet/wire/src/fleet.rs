//! What an operator's key reads. No cabinet needs any of it.

use serde::{Deserialize, Serialize};

use crate::{Condition, Day, Takings, UnixTime, Venue};

/// The cabinets that one key may see, and their takings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FleetStatus {
    /// When the server answered.
    pub now: UnixTime,
    /// One venue, or all.
    pub venue: Option<Venue>,
    /// How many cabinets there are, on every page.
    pub counts: HealthCounts,
    /// The Mondays of the weeks shown, oldest first. Every `takings` has an item for each.
    pub weeks: Vec<Day>,
    /// All the cabinets' together.
    pub takings: Vec<Takings>,
    /// The 50 venues that took the most coins, best first.
    pub venues: Vec<VenueTakings>,
    /// One page of 50, in the order of their health and then of their names.
    pub cabinets: Vec<FleetCabinet>,
    /// Which page this is, from 1.
    pub page: u32,
    /// How many there are.
    pub pages: u32,
}

/// How a cabinet is, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Health {
    /// Its last report is over five minutes old.
    Down,
    /// Its last report has problems.
    Unwell,
    /// Its last report has none.
    Well,
    /// It has never reported, or its token is revoked.
    Unknown,
}

impl Health {
    /// In order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Unwell, Self::Well, Self::Unknown];

    /// As in JSON.
    pub fn word(self) -> &'static str {
        ["down", "unwell", "well", "unknown"][self as usize]
    }
}

/// How many cabinets are in each state of `Health`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[expect(missing_docs, reason = "as in `Health`")]
pub struct HealthCounts {
    pub down: u32,
    pub unwell: u32,
    pub well: u32,
    pub unknown: u32,
}

impl HealthCounts {
    /// One of the counts.
    pub fn of(self, health: Health) -> u32 {
        [self.down, self.unwell, self.well, self.unknown][health as usize]
    }
}

/// One cabinet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FleetCabinet {
    /// What the server's operator calls it.
    pub name: String,
    /// Where it stands.
    pub venue: Option<Venue>,
    /// How it is.
    pub health: Health,
    /// Null if it has never reported.
    pub report: Option<LastReport>,
    /// By week. With one venue shown, only what it took there.
    pub takings: Vec<Takings>,
}

/// What a cabinet last said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LastReport {
    /// When it arrived.
    pub at: UnixTime,
    /// What it said.
    #[serde(flatten)]
    pub condition: Condition,
}

/// What the cabinets took while they stood at one venue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct VenueTakings {
    /// Null for the cabinets that have none.
    pub venue: Option<Venue>,
    /// By week.
    pub takings: Vec<Takings>,
}
