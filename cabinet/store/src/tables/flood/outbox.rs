//! The games of the Flood that the server has yet to acknowledge.

use naqbu_records::{FloodGame, RunId};
use naqbu_rules::Name;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::singletons::server_clock::EventMoment;
use crate::tables::flood::game_record::{GameRecord, place_of};
use crate::tables::outbox::Queued;
use crate::transaction::{TableRecord, key};

/// It stands by itself, so that it outlasts a restore as the Descent's entries do.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct QueuedGame {
    pub game: FloodGame,
    pub began: Option<EventMoment>,
    pub revision: u32,
}

impl QueuedGame {
    /// A game as it would be posted, if it would be.
    pub fn of(record: &GameRecord) -> Option<Self> {
        Some(Self { game: record.published()?, began: record.began.at, revision: record.revision })
    }
}

impl TableRecord for QueuedGame {
    const TABLE: &str = "flood_outbox";
    const KEYS: &[&str] = &["run", "place"];

    fn keys(&self) -> Vec<Value> {
        vec![key(self.game.id.0), place_of(&self.game).into()]
    }
}

impl Queued for QueuedGame {
    fn label(&self) -> (RunId, u32) {
        (self.game.id, self.revision)
    }

    fn name(&self) -> Name {
        self.game.name
    }
}
