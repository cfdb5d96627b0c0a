//! Finished runs.

use naqbu_records::{HouseId, RunId, Score};

use crate::error::Result;
use crate::tables::outbox::OutboxEntry;
use crate::tables::score_record::{RankState, ScoreRecord};
use crate::tables::{boards, withdrawals};
use crate::transaction::{Transaction, key};

pub(crate) fn find(tx: &Transaction<'_>, run: RunId) -> Result<Option<ScoreRecord>> {
    tx.find(key(run.0))
}

/// Whether this is a run that the operator has hidden. The server gives no ids, so it is known by
/// its figures.
pub(crate) fn is_hidden(tx: &Transaction<'_>, score: &Score) -> Result<bool> {
    let clauses = "WHERE player IN (SELECT ?1 UNION SELECT house FROM houses WHERE name = ?2)
                   AND showing = ?3";
    let name = score.name.as_str();
    let parameters =
        (name.to_lowercase().into_bytes(), name.to_uppercase(), RankState::Hidden as u8);
    let hidden = tx.all::<ScoreRecord>(clauses, parameters)?;
    Ok(hidden.iter().any(|record| record.run.score == *score))
}

/// A finished run as it would be posted, if it would be.
pub(crate) fn outbox_entry(tx: &Transaction<'_>, run: RunId) -> Result<Option<OutboxEntry>> {
    Ok(find(tx, run)?.and_then(|record| {
        let (run, of_sealed_house) = record.published()?;
        Some(OutboxEntry { run, of_sealed_house, revision: record.revision })
    }))
}

/// Adds or changes a finished run, and its entry in the outbox with it.
pub(crate) fn enter(tx: &Transaction<'_>, mut record: ScoreRecord) -> Result<()> {
    let published = find(tx, record.run.id)?.and_then(|former| former.published());
    match record.published() {
        same if same == published => {}
        Some((run, of_sealed_house)) => {
            record.revision = record.revision.saturating_add(1);
            tx.put(&OutboxEntry { run, of_sealed_house, revision: record.revision })?;
            withdrawals::put_back(tx, run.id)?;
        }
        None => withdrawals::withdraw(tx, record.run.id)?,
    }
    put(tx, &record)
}

/// Stores the record as it is, and keeps the standings true.
pub(crate) fn put(tx: &Transaction<'_>, record: &ScoreRecord) -> Result<()> {
    let former = find(tx, record.run.id)?;
    if !tx.put(record)? {
        return Ok(());
    }
    let Some(former) = former else {
        return boards::add_standings(tx, tx.last_insert_rowid(), record);
    };
    if former.player() != record.player() {
        boards::rank_player(tx, &former.player())?;
    }
    boards::rank_player(tx, &record.player())
}

/// A guest has sealed their house, so its runs no longer compete by name.
pub(crate) fn move_to_sealed_house(tx: &Transaction<'_>, house: HouseId) -> Result<()> {
    for record in tx.all::<ScoreRecord>("WHERE house = ?", [key(house.0)])? {
        enter(tx, ScoreRecord { of_sealed_house: true, ..record })?;
    }
    Ok(())
}
