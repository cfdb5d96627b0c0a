//! Replays, kept as the bytes that the rules wrote, whichever version of them that was.

use naqbu_records::{ReplayState, RunId};
use naqbu_rules::Replay;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::record::Flaw;
use crate::transaction::{TableRecord, Transaction, key};

#[derive(Serialize, Deserialize)]
pub(crate) struct ReplayRecord {
    game: RunId,
    bytes: Vec<u8>,
}

impl TableRecord for ReplayRecord {
    const TABLE: &str = "replays";
    const KEYS: &[&str] = &["run"];

    fn keys(&self) -> Vec<Value> {
        vec![key(self.game.0)]
    }

    fn check(&self) -> Result<(), Flaw> {
        let fits = self.bytes.len() <= Replay::MOST_BYTES;
        if fits { Ok(()) } else { Err(Flaw::impossible("the replay is too long")) }
    }
}

impl ReplayRecord {
    pub fn new(game: RunId, replay: &Replay) -> Self {
        Self { game, bytes: replay.to_bytes().to_vec() }
    }
}

/// A game's replay as it was written, if it is kept.
pub(crate) fn bytes(tx: &Transaction<'_>, game: RunId) -> Result<Option<Vec<u8>>> {
    Ok(tx.find::<ReplayRecord>(key(game.0))?.map(|record| record.bytes))
}

/// A game's replay, if it is kept and these rules can read it.
pub(crate) fn load(tx: &Transaction<'_>, game: RunId) -> Result<Option<Replay>> {
    Ok(bytes(tx, game)?.and_then(|bytes| Replay::read(&bytes).ok()))
}

pub(crate) fn state(tx: &Transaction<'_>, game: RunId) -> Result<ReplayState> {
    Ok(match tx.find::<ReplayRecord>(key(game.0))? {
        None => ReplayState::Missing,
        Some(record) if Replay::read(&record.bytes).is_ok() => ReplayState::Watchable,
        Some(_) => ReplayState::Unverified,
    })
}
