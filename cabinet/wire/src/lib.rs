//! The JSON that the King List server and its cabinets exchange. The server's README describes it.
//!
//! Ids and text are checked as they are read, so a value of one of these types is well formed.
//! Replies may gain fields; a posted [`Run`] may not. With the `openapi` feature, the types' doc
//! comments become the descriptions in the server's OpenAPI document.

mod boards;
mod card;
mod hiding;
mod ids;
mod post;
mod run;
#[cfg(feature = "openapi")]
pub mod schemas;
mod text;

pub use boards::{BoardPage, Entry, Overview};
pub use card::{BadCardId, CardId};
pub use hiding::{Hiding, HidingAck};
pub use ids::{BadId, CabinetId, HouseId, Revision, RunId};
pub use naqbu_records::{Board, Measure, Period};
pub use naqbu_rules::Impossible;
pub use post::{Ack, Acks, Batch, CabinetInfo, Outcome, Problem, Rank, Ranks};
pub use run::{Class, Run};
pub use text::{BadText, HeroName, HiddenName, Venue};

/// Runs in the largest [`Batch`].
pub const MAX_BATCH: usize = 100;
/// Bytes in the largest request body. Any [`Batch`] fits.
pub const MAX_REQUEST_BYTES: usize = 64 * 1024;
/// Bytes in the largest reply that a cabinet needs to read.
pub const MAX_REPLY_BYTES: usize = 512 * 1024;
/// Names that an operator may hide, which keeps an [`Overview`] within [`MAX_REPLY_BYTES`].
pub const MAX_HIDDEN_NAMES: usize = 10_000;
/// Names that a cabinet may hide among its own runs.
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
    /// `POST` a [`Hiding`](crate::Hiding) with a token: [`HidingAck`](crate::HidingAck).
    pub const HIDING: &str = "/v1/hiding";
    /// `POST` a [`Batch`](crate::Batch) with a token: [`Acks`](crate::Acks).
    pub const RUNS: &str = "/v1/runs";
    /// `GET` with a token: [`CabinetInfo`](crate::CabinetInfo).
    pub const CABINET: &str = "/v1/cabinet";
    /// `GET`, with optional `venue`, `period` and token: [`Overview`](crate::Overview).
    pub const OVERVIEW: &str = "/v1/boards";
    /// `GET`, with optional `venue`, `period`, `self_made` and `limit`:
    /// [`BoardPage`](crate::BoardPage).
    pub const BOARD: &str = "/v1/boards/{board}";
}
