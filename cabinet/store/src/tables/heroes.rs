//! Living heroes. Each has a snapshot, and the one before it to fall back on.

use std::panic::catch_unwind;

use naqbu_records::{HouseId, Ranking, Run, RunHeader, RunId, ScoredRun};
use naqbu_rules::{Fate, Game};
use rusqlite::OptionalExtension;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::{Failure, Result};
use crate::record::{Flaw, crc_of, decode, encode};
use crate::system::entropy::entropy;
use crate::transaction::{TableRecord, Transaction, bytes, key};

const SNAPSHOTS_KEPT: usize = 2;

/// A run as separate records: its hero, then each floor.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct EncodedRun {
    pub header: RunHeader,
    parts: Vec<Vec<u8>>,
}

impl EncodedRun {
    pub fn of(Run { header, game }: &Run) -> Result<Self> {
        let parts = [encode(game.run_record())].into_iter().chain(game.floor_records().map(encode));
        Ok(Self { header: *header, parts: parts.collect::<Result<_, _>>()? })
    }

    /// A hero from a file may have been played on since, and even ended. So they go unranked, under
    /// a new id that cannot replace that score.
    pub fn into_restored(mut self) -> Result<Self> {
        self.header.id = RunId(entropy()?);
        if self.header.ranking == Ranking::Ranked {
            self.header.ranking = Ranking::Restored;
        }
        Ok(self)
    }

    /// Checks every part, and puts them together.
    pub fn run(&self) -> Result<Run, Flaw> {
        let game = catch_unwind(|| self.game())
            .unwrap_or_else(|_| Err(Flaw::impossible("reading it crashes the rules")))?;
        Ok(Run { header: self.header, game })
    }

    fn game(&self) -> Result<Game, Flaw> {
        let [hero, floors @ ..] = &self.parts[..] else { return Err(Flaw::Missing) };
        // They are decoded one at a time, so that a file cannot choose how much memory they take.
        let mut flaw = None;
        let floors =
            floors.iter().map_while(|floor| decode(floor).map_err(|f| flaw = Some(f)).ok());
        let game = Game::restore(decode(hero)?, floors);
        flaw.map_or(Ok(()), Err)?;
        let game = game.map_err(Flaw::impossible)?;
        match game.fate() {
            Fate::Alive | Fate::Won => Ok(game),
            Fate::Dead(_) => Err(Flaw::impossible("its hero is dead")),
        }
    }
}

/// One save: its header, and which rows of `parts` hold the run.
#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    version: i64,
    pub header: RunHeader,
    pub run: ScoredRun,
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Part {
    id: i64,
    /// SQLite reuses the ids of deleted rows, so the id alone could name some other record.
    crc: u32,
}

impl TableRecord for Snapshot {
    const TABLE: &str = "snapshots";
    const KEYS: &[&str] = &["version", "house"];

    fn keys(&self) -> Vec<Value> {
        vec![self.version.into(), key(self.header.house.0)]
    }
}

impl Snapshot {
    pub fn is_latest(&self, tx: &Transaction<'_>) -> Result<bool> {
        let own = (key(self.header.house.0), self.version);
        Ok(tx.count("snapshots WHERE house = ? AND version > ?", own)? == 0)
    }

    /// Its parts, which [`EncodedRun::run`] has yet to check.
    pub fn read_parts(&self, tx: &Transaction<'_>) -> Result<EncodedRun> {
        let part = |part: &Part| match stored(tx, part.id)? {
            Some(record) if crc_of(&record) == part.crc => Ok(record),
            _ => Err(Failure::flawed("parts", &Flaw::Missing)),
        };
        let parts = self.parts.iter().map(part).collect::<Result<_>>()?;
        Ok(EncodedRun { header: self.header, parts })
    }
}

fn stored(tx: &Transaction<'_>, part: i64) -> Result<Option<Vec<u8>>> {
    let mut query = tx.prepare_cached("SELECT record FROM parts WHERE id = ?")?;
    Ok(query.query_row([part], |row| Ok(bytes(row, 0).to_vec())).optional()?)
}

/// A house's snapshots, newest first.
pub(crate) fn snapshots(tx: &Transaction<'_>, house: HouseId) -> Result<Vec<Snapshot>> {
    tx.all("WHERE house = ? ORDER BY version DESC", [key(house.0)])
}

pub(crate) fn load(tx: &Transaction<'_>, house: HouseId) -> Result<Run> {
    let latest = snapshots(tx, house)?.into_iter().next();
    let latest = latest.ok_or_else(|| Failure::flawed(Snapshot::TABLE, &Flaw::Missing))?;
    latest.read_parts(tx)?.run().map_err(|flaw| Failure::flawed("parts", &flaw))
}

/// Writes a snapshot and those of its parts that changed; nothing at all if none did.
pub(crate) fn save(tx: &Transaction<'_>, run: &Run) -> Result<()> {
    let (EncodedRun { header, parts }, house) = (EncodedRun::of(run)?, run.header.house);
    let mut kept = snapshots(tx, house)?;
    if kept.iter().any(|snapshot| snapshot.header.id != header.id) {
        discard(tx, house)?;
        kept.clear();
    }
    let shared = kept.first().map_or(&[][..], |latest| &latest.parts);
    let parts = parts.iter().map(|record| keep_part(tx, house, record, shared));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    if kept.first().is_some_and(|latest| latest.header == header && latest.parts == parts) {
        return Ok(());
    }
    let version = tx.ids("SELECT ifnull(max(version), 0) + 1 FROM snapshots", [])?[0];
    kept.insert(0, Snapshot { version, header, run: run.scored(), parts });
    tx.put(&kept[0])?;
    for old in kept.drain(SNAPSHOTS_KEPT.min(kept.len())..) {
        tx.run("DELETE FROM snapshots WHERE version = ?", [old.version])?;
    }
    drop_unused_parts(tx, house, &kept)
}

fn keep_part(tx: &Transaction<'_>, house: HouseId, record: &[u8], shared: &[Part]) -> Result<Part> {
    let crc = crc_of(record);
    for part in shared.iter().filter(|part| part.crc == crc) {
        // Comparing with the stored bytes also repairs a part that has since been damaged.
        if stored(tx, part.id)?.as_deref() == Some(record) {
            return Ok(*part);
        }
    }
    tx.run("INSERT INTO parts (house, record) VALUES (?, ?)", (key(house.0), record))?;
    Ok(Part { id: tx.last_insert_rowid(), crc })
}

fn drop_unused_parts(tx: &Transaction<'_>, house: HouseId, kept: &[Snapshot]) -> Result<()> {
    let is_used = |id| kept.iter().flat_map(|snapshot| &snapshot.parts).any(|part| part.id == id);
    let mut parts = tx.ids("SELECT id FROM parts WHERE house = ?", [key(house.0)])?;
    parts.retain(|&id| !is_used(id));
    parts.into_iter().try_for_each(|id| tx.run("DELETE FROM parts WHERE id = ?", [id]))
}

/// Moves the latest snapshot out of the way, and gives the hero's score in the one before it.
pub(crate) fn set_latest_aside(
    tx: &Transaction<'_>,
    house: HouseId,
    reason: &str,
) -> Result<Option<ScoredRun>> {
    let snapshots = snapshots(tx, house)?;
    let [latest, earlier @ ..] = &snapshots[..] else { return Ok(None) };
    tx.set_aside(Snapshot::TABLE, reason, &encode(&latest.read_parts(tx)?)?)?;
    tx.run("DELETE FROM snapshots WHERE version = ?", [latest.version])?;
    drop_unused_parts(tx, house, earlier)?;
    Ok(earlier.first().map(|snapshot| snapshot.run))
}

/// Forgets a house's hero.
pub(crate) fn discard(tx: &Transaction<'_>, house: HouseId) -> Result<()> {
    tx.run("DELETE FROM parts WHERE house = ?", [key(house.0)])?;
    tx.run("DELETE FROM snapshots WHERE house = ?", [key(house.0)])
}
