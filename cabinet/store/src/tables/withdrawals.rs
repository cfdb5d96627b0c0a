//! The runs that have been taken off the server, or put back. A row outlasts its acknowledgement,
//! because a server that is restored from a backup must be told again.

use naqbu_records::RunId;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::singletons::names::Hiding;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::score_record::{RankState, ScoreRecord};
use crate::transaction::{TableRecord, Transaction, key};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Withdrawal {
    pub run: RunId,
    pub hiding: Hiding,
}

impl TableRecord for Withdrawal {
    const TABLE: &str = "withdrawals";
    const KEYS: &[&str] = &["run", "hidden", "told"];

    fn keys(&self) -> Vec<Value> {
        vec![key(self.run.0), self.hiding.is_hidden.into(), self.hiding.is_told.into()]
    }
}

/// For a run that has ever been queued. One that is still waiting may have reached the server too,
/// if an answer was lost.
pub(crate) fn withdraw(tx: &Transaction<'_>, run: RunId) -> Result<()> {
    tx.run("DELETE FROM outbox WHERE run = ?", [key(run.0)])?;
    tx.run("DELETE FROM flood_outbox WHERE run = ?", [key(run.0)])?;
    set(tx, run, true)
}

/// Undoes a withdrawal, if there was one.
pub(crate) fn put_back(tx: &Transaction<'_>, run: RunId) -> Result<()> {
    set(tx, run, false)
}

fn set(tx: &Transaction<'_>, run: RunId, is_hidden: bool) -> Result<()> {
    if tx.find::<Withdrawal>(key(run.0))?.is_some_and(|known| known.hiding.is_hidden) != is_hidden {
        tx.put(&Withdrawal { run, hiding: Hiding::untold(is_hidden) })?;
    }
    Ok(())
}

/// Withdraws every run that has been queued, before the scores are erased.
pub(crate) fn withdraw_all(tx: &Transaction<'_>) -> Result<()> {
    withdraw_queued(tx, "")?;
    tx.clear(&["outbox", "flood_outbox"])
}

fn withdraw_queued(tx: &Transaction<'_>, filter: &str) -> Result<()> {
    let scores = tx.all::<ScoreRecord>(filter, [])?.into_iter().map(|it| (it.run.id, it.revision));
    let games = tx.all::<GameRecord>(filter, [])?.into_iter().map(|it| (it.game.id, it.revision));
    let mut queued = scores.chain(games).filter(|&(_, revision)| revision > 0);
    queued.try_for_each(|(run, _)| withdraw(tx, run))
}

/// Makes the withdrawals agree with the scores, when they may have come from different days.
pub(crate) fn reconcile(tx: &Transaction<'_>) -> Result<()> {
    withdraw_queued(tx, &format!("WHERE showing = {}", RankState::Hidden as u8))?;
    for Withdrawal { run, .. } in tx.all("WHERE hidden", [])? {
        let score = tx.find::<ScoreRecord>(key(run.0))?.and_then(|it| it.published());
        let game = tx.find::<GameRecord>(key(run.0))?.and_then(|it| it.published());
        if score.is_some() || game.is_some() { put_back(tx, run) } else { withdraw(tx, run) }?;
    }
    Ok(())
}
