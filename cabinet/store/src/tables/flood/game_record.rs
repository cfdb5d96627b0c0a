//! An ended game of the Flood, as it is stored.

use naqbu_records::{Entry, EventId, FloodBoard, FloodGame, Visibility};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::singletons::flood_credits::Began;
use crate::tables::score_record::RankState;
use crate::transaction::{TableRecord, key};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub game: FloodGame,
    pub began: Began,
    /// Whether a player gave or accepted its name.
    pub is_named: bool,
    pub hidden: bool,
    /// Whether its player lets it go to the server.
    pub posting: bool,
    /// How many times it has been put in the outbox.
    pub revision: u32,
}

impl TableRecord for GameRecord {
    const TABLE: &str = "flood_games";
    const KEYS: &[&str] = &["run", "player", "showing", "named", "event", "day", "place"];

    fn keys(&self) -> Vec<Value> {
        vec![
            key(self.game.id.0),
            self.player().into_bytes().into(),
            (RankState::of(self.game.ranked, self.hidden) as u8).into(),
            self.is_named.into(),
            event_key(self.game.event),
            self.began.day.key().into(),
            self.place().into(),
        ]
    }
}

impl GameRecord {
    /// A name counts once in any letter case.
    pub fn player(&self) -> String {
        self.game.name.as_str().to_lowercase()
    }

    /// Bytes that sort a board, best first.
    pub fn place(&self) -> Vec<u8> {
        place_of(&self.game)
    }

    /// What the server should have of it. It would take a game of the cabinet's own event, whose
    /// seed can be learnt, for an ordinary one.
    pub fn published(&self) -> Option<FloodGame> {
        let is_of_own_event = matches!(self.game.event, Some(EventId::Cabinet(_)));
        (self.posting && self.game.ranked && !self.hidden && !is_of_own_event).then_some(self.game)
    }

    pub fn entry(self) -> (Entry, Visibility) {
        (Entry::Flood(self.game), if self.hidden { Visibility::Hidden } else { Visibility::Shown })
    }
}

/// The `place` column.
pub(crate) fn place_of(game: &FloodGame) -> Vec<u8> {
    FloodBoard::sort_key(&game.result).words().flat_map(u64::to_be_bytes).collect()
}

/// The `event` column.
pub(crate) fn event_key(event: Option<EventId>) -> Value {
    Value::Blob(match event {
        None => Vec::new(),
        Some(EventId::Cabinet(id)) => [&[0][..], &id.to_be_bytes()].concat(),
        Some(EventId::Server(id)) => [&[1][..], &id.to_be_bytes()].concat(),
    })
}
