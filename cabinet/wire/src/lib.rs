//! The JSON that the King List server and its cabinets exchange. The server's README describes it.
//!
//! Ids and text are checked as they are read, so a value of one of these types is well formed.
//! Replies may gain fields; a posted [`Run`] may not. With the `openapi` feature, the types' doc
//! comments become the descriptions in the server's OpenAPI document.

mod boards;
mod card;
mod events;
mod fleet;
mod flood;
mod hiding;
mod ids;
mod pairing;
mod post;
pub mod receipts;
mod report;
mod run;
#[cfg(feature = "openapi")]
pub mod schemas;
mod text;
mod time;

pub use boards::{BoardPage, Entry, Overview};
pub use card::{BadCardId, CardId};
pub use events::{
    CabinetEvent, CabinetStatus, Event, EventId, EventKind, EventState, Events, MAX_CABINET_EVENTS,
    Seed, Standings,
};
pub use fleet::{FleetCabinet, FleetStatus, Health, HealthCounts, LastReport, VenueTakings};
pub use flood::{FloodPage, FloodRanks, FloodRun, FloodScore, MAX_FLOOD_BATCH, ReplayBytes};
pub use hiding::{Hiding, HidingAck};
pub use ids::{BadId, CabinetId, HouseId, Revision, RunId};
pub use naqbu_records::{Board, Measure, Period};
pub use naqbu_rules::Impossible;
pub use pairing::{
    BadPairingCode, Pairing, PairingCode, PairingPoll, PairingRequest, PairingStatus, Secret,
};
pub use post::{Ack, Acks, Batch, CabinetInfo, Outcome, Problem, Rank, Ranks};
pub use receipts::{MAX_LISTED_RUNS, Receipt, Receipts, RunLabel, RunList};
pub use report::{
    BadReport, Condition, DayTakings, Fault, FaultKind, Plays, Report, ReportAck, Takings,
};
pub use run::{Class, Run};
pub use text::{BadText, HeroName, HiddenName, Venue};
pub use time::{BadDay, Day, UnixTime};

/// Runs in the largest [`Batch`].
pub const MAX_BATCH: usize = 100;
/// Bytes in the largest request body. Any [`Batch`] fits.
pub const MAX_REQUEST_BYTES: usize = 64 * 1024;
/// Bytes in the largest reply that a cabinet needs to read.
pub const MAX_REPLY_BYTES: usize = 512 * 1024;
/// Names that an operator may hide, which keeps an [`Overview`] within [`MAX_REPLY_BYTES`].
pub const MAX_HIDDEN_NAMES: usize = 10_000;
/// Names that a cabinet may hide among its own runs, and likewise a venue.
pub const MAX_OWN_HIDDEN_NAMES: usize = 1000;
/// Rows on each board of an [`Overview`].
pub const OVERVIEW_ROWS: usize = 10;

/// Paths below the server's URL. A token goes in `Authorization: Bearer TOKEN`, and any status
/// but 200 comes with a [`Problem`].
pub mod routes {
    /// `GET`: the public page.
    pub const PAGE: &str = "/";
    /// `GET`: a run's own page. See [`CardId::path`](crate::CardId::path).
    pub const CARD: &str = "/r/{card}";
    /// `POST` a [`PairingRequest`](crate::PairingRequest): [`Pairing`](crate::Pairing).
    pub const PAIRINGS: &str = "/v1/pairings";
    /// `POST` a [`PairingPoll`](crate::PairingPoll): [`PairingStatus`](crate::PairingStatus).
    pub const PAIRING_POLL: &str = "/v1/pairings/poll";
    /// `POST` with a token, which is then revoked: [`CabinetInfo`](crate::CabinetInfo).
    pub const LEAVE: &str = "/v1/leave";
    /// `POST` a [`Hiding`](crate::Hiding) with a token: [`HidingAck`](crate::HidingAck).
    pub const HIDING: &str = "/v1/hiding";
    /// `POST` a [`Batch`](crate::Batch) with a token: [`Acks`](crate::Acks).
    pub const RUNS: &str = "/v1/runs";
    /// `POST` a [`Batch`](crate::Batch) of [`FloodRun`](crate::FloodRun)s with a token:
    /// [`Acks`](crate::Acks).
    pub const FLOODS: &str = "/v1/floods";
    /// `POST` a [`RunList`](crate::RunList) with a token: those that the server lacks.
    pub const MISSING: &str = "/v1/missing";
    /// `POST` a [`Report`](crate::Report) with a token: [`ReportAck`](crate::ReportAck).
    pub const REPORT: &str = "/v1/report";
    /// `GET`, with optional `venue`: [`Events`](crate::Events).
    pub const EVENTS: &str = "/v1/events";
    /// `GET`, with optional `limit`: [`Standings`](crate::Standings).
    pub const EVENT: &str = "/v1/events/{event}";
    /// `GET`, with optional `venue`, `period` and `limit`: [`FloodPage`](crate::FloodPage).
    pub const FLOOD_BOARD: &str = "/v1/boards/flood";
    /// `GET` with an operator's key: [`FleetStatus`](crate::FleetStatus).
    pub const FLEET: &str = "/v1/fleet";
    /// `GET` with a token: [`CabinetStatus`](crate::CabinetStatus), which can also be read as a
    /// [`CabinetInfo`](crate::CabinetInfo).
    pub const CABINET: &str = "/v1/cabinet";
    /// `GET`, with optional `venue`, `period` and token: [`Overview`](crate::Overview).
    pub const OVERVIEW: &str = "/v1/boards";
    /// `GET`, with optional `venue`, `period`, `self_made` and `limit`:
    /// [`BoardPage`](crate::BoardPage).
    pub const BOARD: &str = "/v1/boards/{board}";
}
