//! The runs that the server has yet to acknowledge.

use naqbu_records::{RunId, ScoredRun};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::transaction::{TableRecord, Transaction, key};

/// A run as it is to be posted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutboxEntry {
    /// Its result.
    pub run: ScoredRun,
    /// Whether it competes with its house's other runs, or with the other guests' of its name.
    pub of_sealed_house: bool,
    /// Counts from 1, and rises whenever the run is changed.
    pub revision: u32,
}

impl TableRecord for OutboxEntry {
    const TABLE: &str = "outbox";
    const KEYS: &[&str] = &["run"];

    fn keys(&self) -> Vec<Value> {
        vec![key(self.run.id.0)]
    }
}

/// What the sync worker remembers between boots.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cached<T>(pub T);

pub(crate) fn withdraw(tx: &Transaction<'_>, run: RunId) -> Result<()> {
    tx.run("DELETE FROM outbox WHERE run = ?", [key(run.0)])
}

/// Takes a run out of the outbox, unless it has been revised since it was sent.
pub(crate) fn take(tx: &Transaction<'_>, run: RunId, revision: u32) -> Result<Option<OutboxEntry>> {
    let queued = tx.find::<OutboxEntry>(key(run.0))?.filter(|queued| queued.revision == revision);
    queued.map(|queued| withdraw(tx, run).map(|()| queued)).transpose()
}
