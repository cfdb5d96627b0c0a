//! A finished run, as it is stored.

use naqbu_records::{Entry, ScoredRun, Visibility};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::transaction::{TableRecord, key};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScoreRecord {
    pub run: ScoredRun,
    /// Whether it competes with its house's other runs, or with the other guests' of its name.
    pub of_sealed_house: bool,
    pub hidden: bool,
    /// Whether its hero had won and was still alive.
    pub lives_on: bool,
    /// Whether its player lets it go to the server.
    pub posting: bool,
    /// How many times it has been put in the outbox.
    pub revision: u32,
}

/// The `showing` column.
pub(crate) enum RankState {
    Unranked,
    Shown,
    Hidden,
}

impl RankState {
    pub fn of(is_ranked: bool, is_hidden: bool) -> Self {
        match (is_ranked, is_hidden) {
            (false, _) => Self::Unranked,
            (true, false) => Self::Shown,
            (true, true) => Self::Hidden,
        }
    }
}

impl TableRecord for ScoreRecord {
    const TABLE: &str = "scores";
    const KEYS: &[&str] = &["run", "house", "player", "showing"];

    fn keys(&self) -> Vec<Value> {
        let rank_state = RankState::of(self.run.ranked, self.hidden);
        vec![key(self.run.id.0), key(self.run.house.0), self.player(), (rank_state as u8).into()]
    }
}

impl ScoreRecord {
    pub fn new(run: ScoredRun) -> Self {
        let (of_sealed_house, hidden, lives_on, posting) = Default::default();
        Self { run, of_sealed_house, hidden, lives_on, posting, revision: 0 }
    }

    /// A name is shorter than an id, so the two cannot be confused.
    pub fn player(&self) -> Value {
        if self.of_sealed_house {
            key(self.run.house.0)
        } else {
            Value::Blob(self.run.score.name.as_str().to_lowercase().into_bytes())
        }
    }

    /// What the server should have of it.
    pub fn published(&self) -> Option<(ScoredRun, bool)> {
        let is_public = self.posting && self.run.ranked && !self.hidden;
        is_public.then_some((self.run, self.of_sealed_house))
    }

    pub fn entry(self) -> (Entry, Visibility) {
        (Entry::Descent(self.run), if self.hidden { Visibility::Hidden } else { Visibility::Shown })
    }
}
