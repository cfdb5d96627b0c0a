//! Posting runs, and what the server answers.

use serde::{Deserialize, Serialize};

use crate::{Board, CardId, FloodRanks, Receipts, Revision, Run, RunId, Venue};

/// Runs to post. The server reads them one by one, so that one bad run does not spoil the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(bound = ""))]
#[serde(deny_unknown_fields)]
pub struct Batch<R = Run> {
    /// The runs, oldest first: ties go to the earlier.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Run>, max_items = 100))]
    pub runs: Vec<R>,
}

/// The answer to a `Batch`, sent once it is on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Acks {
    /// One for each run, in the order posted.
    pub acks: Vec<Ack>,
    /// By these a cabinet notices a restored backup.
    #[serde(default)]
    pub receipts: Receipts,
}

/// The server's final answer for one revision of one run. There is no need to send it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Ack {
    /// The run, as posted.
    pub run: RunId,
    /// The revision, as posted.
    pub revision: Revision,
    /// Its own page is `/r/{card}`. Absent if it is rejected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<CardId>,
    /// What became of it.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// What became of a posted run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Outcome {
    /// It is new, or its revision is.
    Stored {
        /// Where its player now stands.
        ranks: Ranks,
    },
    /// The server already had this revision or a higher one.
    Duplicate {
        /// Where its player now stands.
        ranks: Ranks,
    },
    /// It is not stored.
    Rejected {
        /// Why, for the operator.
        reason: String,
    },
}

/// A player's places on the world's all-time boards. A hidden player has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[expect(missing_docs, reason = "one for each board")]
pub struct Ranks {
    #[cfg_attr(feature = "openapi", schema(required))]
    pub deepest: Option<Rank>,
    #[cfg_attr(feature = "openapi", schema(required))]
    pub swiftest: Option<Rank>,
    #[cfg_attr(feature = "openapi", schema(required))]
    pub kills: Option<Rank>,
    #[cfg_attr(feature = "openapi", schema(required))]
    pub richest: Option<Rank>,
    /// Only for a Flood game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flood: Option<FloodRanks>,
}

impl Ranks {
    /// Asks for each board's rank.
    pub fn from_fn(rank: impl FnMut(Board) -> Option<Rank>) -> Self {
        let [deepest, swiftest, kills, richest] = Board::ALL.map(rank);
        Self { deepest, swiftest, kills, richest, flood: None }
    }

    /// The rank on one board.
    pub fn on(&self, board: Board) -> Option<Rank> {
        [self.deepest, self.swiftest, self.kills, self.richest][board.index()]
    }
}

/// A player's place on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rank {
    /// From 1.
    #[cfg_attr(feature = "openapi", schema(minimum = 1))]
    pub rank: u32,
    /// Whether the posted run holds the place, and not a better one by the same player.
    pub this_run: bool,
}

/// Whom a token belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CabinetInfo {
    /// What the server's operator calls the cabinet.
    pub name: String,
    /// Where it stands.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub venue: Option<Venue>,
    /// Whether its runs are kept off the boards.
    pub hidden: bool,
}

/// Why a whole request was refused. Nothing in it is acknowledged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Problem {
    /// A fixed word for programs, such as `bad_token` or `too_many_requests`.
    #[cfg_attr(feature = "openapi", schema(schema_with = crate::schemas::error_code))]
    pub error: String,
    /// A sentence for people.
    pub message: String,
}
