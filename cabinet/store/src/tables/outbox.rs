//! The runs that the server has yet to acknowledge.

use std::collections::HashSet;

use naqbu_records::{RunId, ScoredRun};
use naqbu_rules::Name;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::record::{decode, encode};
use crate::transaction::{TableRecord, Transaction, bytes, key};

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

/// How many runs of both games wait to be sent.
pub(crate) fn count(tx: &Transaction<'_>) -> Result<u32> {
    Ok(tx.count("outbox", [])? + tx.count("flood_outbox", [])?)
}

/// A row of either game's outbox.
pub(crate) trait Queued: TableRecord {
    fn label(&self) -> (RunId, u32);
    fn name(&self) -> Name;
}

impl Queued for OutboxEntry {
    fn label(&self) -> (RunId, u32) {
        (self.run.id, self.revision)
    }

    fn name(&self) -> Name {
        self.run.score.name
    }
}

/// Takes a run out of its outbox, unless it has been revised since it was sent. One that the server
/// has refused is set aside, with the reason.
pub(crate) fn take<T: Queued>(
    tx: &Transaction<'_>,
    label @ (run, _): (RunId, u32),
    refusal: Option<&str>,
) -> Result<()> {
    let Some(queued) = tx.find::<T>(key(run.0))?.filter(|queued| queued.label() == label) else {
        return Ok(());
    };
    tx.run(&format!("DELETE FROM {} WHERE run = ?", T::TABLE), [key(run.0)])?;
    refusal.map_or(Ok(()), |why| tx.set_aside(T::TABLE, why, &encode(&queued)?))
}

/// The oldest that `may_go` and whose positions come after `after`, each with its position.
pub(crate) fn oldest<T: Queued>(
    tx: &Transaction<'_>,
    mut after: i64,
    limit: usize,
    may_go: impl Fn(&T) -> bool,
) -> Result<Vec<(i64, T)>> {
    let mut found = Vec::new();
    loop {
        let room = (limit - found.len()) as i64;
        let rows = tx.rows::<T>("WHERE id > ? ORDER BY id LIMIT ?", (after, room))?;
        let Some(&(last, _)) = rows.last() else { return Ok(found) };
        found.extend(rows.into_iter().filter(|(_, queued)| may_go(queued)));
        after = last;
    }
}

/// Whether a run of either game is waiting.
pub(crate) fn has(tx: &Transaction<'_>, run: RunId) -> Result<bool> {
    let waiting = |table| tx.count(&format!("{table} WHERE run = ?"), [key(run.0)]);
    Ok(waiting("outbox")? + waiting("flood_outbox")? > 0)
}

/// The runs and revisions that have been set aside from one outbox.
pub(crate) fn refused<T: Queued>(tx: &Transaction<'_>) -> Result<HashSet<(u128, u32)>> {
    let mut query = tx.prepare_cached("SELECT record FROM set_aside WHERE source = ?")?;
    let labels = query.query_map([T::TABLE], |row| Ok(decode::<T>(bytes(row, 0)).ok()))?;
    let labels = labels.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().map(|it| it.label());
    Ok(labels.map(|(run, revision)| (run.0, revision)).collect())
}
