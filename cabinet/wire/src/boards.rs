//! Reading the boards.

use naqbu_records::{Measure, Period, Score};
use serde::{Deserialize, Serialize};

use crate::run::score_from;
use crate::{CardId, Class, FloodScore, HeroName, HiddenName, Venue};

/// All that a cabinet shows. It replaces the cabinet's copy whole, which is how hiding reaches it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Overview {
    /// Each board, with and without heirs.
    pub boards: Vec<BoardPage>,
    /// Names to keep off the cabinet's own boards too. Empty unless a cabinet's token was sent.
    #[cfg_attr(feature = "openapi", schema(max_items = 11000))]
    pub hidden_names: Vec<HiddenName>,
}

/// The top of one board: each player's best run, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BoardPage {
    /// The ordering.
    #[cfg_attr(feature = "openapi", schema(value_type = crate::schemas::Board))]
    pub board: Measure,
    /// Whether runs that began with an estate are left out.
    pub self_made: bool,
    /// All time, or this month.
    #[cfg_attr(feature = "openapi", schema(value_type = crate::schemas::Period))]
    pub period: Period,
    /// One venue, or the world.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub venue: Option<Venue>,
    /// The rows.
    pub entries: Vec<Entry>,
}

/// A row of a board: a `Run` without its private ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[expect(missing_docs, reason = "as in `Run`")]
pub struct Entry {
    /// From 1.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 100))]
    pub rank: u32,
    pub name: HeroName,
    pub class: Class,
    #[cfg_attr(feature = "openapi", schema(maximum = 2147483646))]
    pub depth: u32,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 30))]
    pub level: u8,
    pub kills: u64,
    pub turns: u64,
    pub gold: u64,
    pub won: bool,
    pub inherited: bool,
    /// Where its cabinet stands.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub venue: Option<Venue>,
    /// Its own page is `/r/{card}`.
    #[serde(default)]
    pub card: Option<CardId>,
    /// Only on the Flood's boards, where `level`, `turns`, `gold` and `inherited` say nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flood: Option<FloodScore>,
}

impl Entry {
    /// Its result, in the game's own types.
    pub fn score(&self) -> Score {
        score_from!(self)
    }
}
