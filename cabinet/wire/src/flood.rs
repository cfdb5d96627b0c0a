//! Flood games, which are posted with their replays.

use base64::prelude::{BASE64_STANDARD, Engine};
use naqbu_rules::{Depth, FloodResult, Points};
use serde::{Deserialize, Serialize};

use crate::{CabinetId, Class, Entry, EventId, HeroName, Period, Rank, Revision, RunId, Venue};

/// Games in the largest batch. It must also fit [`MAX_REQUEST_BYTES`](crate::MAX_REQUEST_BYTES),
/// as any two games do.
pub const MAX_FLOOD_BATCH: usize = 10;

/// A finished Flood game. Its player is its name, in any case, on its cabinet.
///
/// It names no event: the server knows its events' games by their seeds, and puts them on that
/// event's board alone. A game of a cabinet's own event or with a fixed seed is not to be posted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct FloodRun {
    /// Its id.
    pub run: RunId,
    /// Higher each time the cabinet changes the name, which is all that may change.
    pub revision: Revision,
    /// Where it was played.
    pub cabinet: CabinetId,
    /// The player's name.
    pub name: HeroName,
    /// What the cabinet made of it. The game is rejected if the replay gives anything else.
    pub result: FloodScore,
    /// The first credit's replay. It may be empty in a revision of a game that the server has.
    pub replay: ReplayBytes,
    /// How long before this request the game began, worked out afresh for each request. It is a
    /// span so that a clock which is set wrong does no harm. Null if the cabinet cannot tell, as
    /// after a restart with no clock: the game is then taken to have ended just now.
    #[serde(default)]
    pub began_seconds_ago: Option<u32>,
}

/// How a Flood game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct FloodScore {
    /// The score.
    pub points: u32,
    /// The hero's class.
    pub class: Class,
    /// The floor on which it ended.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 10))]
    pub depth: u32,
    /// Monsters killed.
    pub kills: u32,
    /// Its length, in tenths of a second.
    pub ticks: u32,
    /// Whether Enki fell.
    pub won: bool,
}

impl From<FloodResult> for FloodScore {
    fn from(FloodResult { points, depth, ticks, kills, class, won }: FloodResult) -> Self {
        Self { points: points.0, class: class.into(), depth: depth.0, kills, ticks, won }
    }
}

impl From<FloodScore> for FloodResult {
    fn from(FloodScore { points, class, depth, kills, ticks, won }: FloodScore) -> Self {
        Self { points: Points(points), depth: Depth(depth), ticks, kills, class: class.into(), won }
    }
}

/// A replay as it is written to a file, sent as Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ReplayBytes(pub Vec<u8>);

impl TryFrom<String> for ReplayBytes {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(Self).map_err(|_| "a replay is sent as padded Base64")
    }
}

impl From<ReplayBytes> for String {
    fn from(replay: ReplayBytes) -> Self {
        BASE64_STANDARD.encode(replay.0)
    }
}

/// Where a Flood game's player stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FloodRanks {
    /// False if another version of the rules made the replay. It is kept, but is on no board.
    pub verified: bool,
    /// On the world's all-time board. Null for a game with an event's seed.
    pub all_time: Option<Rank>,
    /// The event in which the game counts. Null if it had no event's seed, or was too late.
    pub event: Option<EventId>,
    /// On that event's board.
    pub in_event: Option<Rank>,
}

/// The top of the Flood's board: each player's best game outside an event, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FloodPage {
    /// All time, or this month.
    #[cfg_attr(feature = "openapi", schema(value_type = crate::schemas::Period))]
    pub period: Period,
    /// One venue, or the world.
    pub venue: Option<Venue>,
    /// The rows.
    pub entries: Vec<Entry>,
}
