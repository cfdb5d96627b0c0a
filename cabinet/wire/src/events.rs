//! Today's Flood and tournaments.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{CabinetInfo, Entry, Receipt, UnixTime, Venue};

/// Events in the largest [`CabinetStatus`].
pub const MAX_CABINET_EVENTS: usize = 8;

/// Names an event on one server. Each day's Flood has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventId(pub u32);

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who made an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    /// The server, for one day in UTC.
    Daily,
    /// An operator.
    Tournament,
}

/// How far an event has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum EventState {
    /// A game that begins now counts.
    Running,
    /// It has ended, but games that began in time may still arrive.
    Closing,
    /// It has not begun.
    Coming,
    /// No more games count.
    Final,
}

impl EventState {
    /// As in JSON.
    pub fn word(self) -> &'static str {
        ["running", "closing", "coming", "final"][self as usize]
    }
}

/// One seed, played between two moments, with a board of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Event {
    /// Its id.
    pub id: EventId,
    /// Up to 40 visible characters, in any alphabet: escape it.
    pub name: String,
    /// Who made it.
    pub kind: EventKind,
    /// How far it had got when the server answered.
    pub state: EventState,
    /// When it begins.
    pub starts: UnixTime,
    /// A game must begin before this.
    pub ends: UnixTime,
    /// A game must arrive before this.
    pub closes: UnixTime,
    /// Where it is held; everywhere if empty.
    pub venues: Vec<Venue>,
}

/// The events that are running, coming or lately over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Events {
    /// When the server answered.
    pub now: UnixTime,
    /// In the order of their states, and then tournaments before the daily Flood.
    pub events: Vec<Event>,
}

/// An event and the top of its board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Standings {
    /// The event.
    pub event: Event,
    /// Each player's best game, best first.
    pub entries: Vec<Entry>,
}

/// A Flood's seed, sent as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed(pub u64);

impl TryFrom<String> for Seed {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let seed = u64::from_str_radix(&text, 16).ok().map(Self);
        seed.filter(|&seed| String::from(seed) == text).ok_or("a seed is 16 hexadecimal digits")
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        format!("{:016x}", seed.0)
    }
}

/// An event in which a cabinet takes part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CabinetEvent {
    /// The event and its top ten. Its `venues` are left empty.
    #[serde(flatten)]
    pub standings: Standings,
    /// Given only while it is running.
    pub seed: Option<Seed>,
}

/// What the server tells one cabinet alone.
///
/// To time an event, a cabinet adds the time that has passed on its monotonic clock to `now`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CabinetStatus {
    /// Whom the token belongs to.
    #[serde(flatten)]
    pub info: CabinetInfo,
    /// When the server answered.
    pub now: UnixTime,
    /// If this is not the last that you were given, ask `/v1/missing` what to send again.
    pub receipt: Receipt,
    /// The top ten of the world's all-time Flood board.
    pub flood: Vec<Entry>,
    /// In the order of `/v1/events`. Today's Flood is always among them.
    #[cfg_attr(feature = "openapi", schema(max_items = 8))]
    pub events: Vec<CabinetEvent>,
}
