//! A game of the Flood, its credits, and the events that it can be played in.

use heapless::String;
use naqbu_rules::{FloodResult, Name};
use serde::{Deserialize, Serialize};

use crate::{GameTakings, RunId, Takings};

/// A game of the Flood as the boards keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FloodGame {
    /// Names it, everywhere.
    pub id: RunId,
    /// Its player's, or a suggested one until they give theirs.
    pub name: Name,
    /// What its first credit achieved.
    pub result: FloodResult,
    /// An event's seed can be learnt, so a game that has one is on that event's board alone.
    pub event: Option<EventId>,
    /// Whether it appears on a board. It does not if the operator has fixed the seed.
    pub ranked: bool,
}

/// Names one event, and says who holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventId {
    /// Set up in the service menu.
    Cabinet(u64),
    /// By the server's own number.
    Server(u64),
}

/// What an event is called.
pub type EventName = String<40>;

/// Names one stretch of play that costs a credit: a game's start, or one of its continues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloodCredit {
    /// The game.
    pub game: RunId,
    /// 0 for its start, 1 for its first continue, and so on.
    pub continues: u32,
}

impl FloodCredit {
    /// The start of a game.
    pub fn first(game: RunId) -> Self {
        Self { game, continues: 0 }
    }

    /// The continue that follows.
    #[must_use]
    pub fn next(self) -> Self {
        Self { continues: self.continues.saturating_add(1), ..self }
    }

    /// What the books count for it.
    pub fn takings(self, payment: Payment) -> Takings {
        Takings::of_flood(GameTakings {
            free_starts: (payment == Payment::Free).into(),
            paid_starts: (payment == Payment::Credit).into(),
            continues: (self.continues > 0).into(),
            ..GameTakings::default()
        })
    }
}

/// What a start or a continue costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Payment {
    /// Nothing, in free play.
    Free,
    /// One credit.
    Credit,
}

impl Payment {
    /// What the books count when play that cost this is cut off.
    pub fn returned(self) -> Takings {
        let returned_credits = (self == Self::Credit).into();
        Takings::of_flood(GameTakings { returned_credits, ..GameTakings::default() })
    }
}
