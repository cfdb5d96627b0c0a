//! The runs that the server has yet to acknowledge, and the sync worker's way in to the store.

use std::sync::{Mutex, Weak};

use naqbu_records::{RunId, Score, WorldPage};
use naqbu_rules::Name;
use rusqlite::types::Value;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::censor::Censor;
use super::keeper::Keeper;
use super::record::{decode, encode};
use super::session::{Filed, Session, key};
use super::singles::{CabinetId, Choices, HiddenByServer, SyncNote};
use super::{Result, StoreOptions, hold, scores};

/// A run as it is to be posted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutboxEntry {
    /// Its result.
    pub score: Score,
    /// Whether it competes with its house's other runs, or with the other guests' of its name.
    pub of_sealed_house: bool,
    /// Counts from 1, and rises whenever the run is changed.
    pub revision: u32,
}

impl Filed for OutboxEntry {
    const TABLE: &str = "outbox";
    const KEYS: &[&str] = &["run"];

    fn keys(&self) -> Vec<Value> {
        vec![key(self.score.run.0)]
    }
}

/// What the sync worker remembers between boots.
#[derive(Serialize, Deserialize)]
pub(super) struct Note<T>(T);

pub(super) fn withdraw(session: &Session<'_>, run: RunId) -> Result<()> {
    session.run("DELETE FROM outbox WHERE run = ?", [key(run.0)])
}

/// Takes a run out of the outbox, unless it has been revised since it was sent.
fn take(session: &Session<'_>, run: RunId, revision: u32) -> Result<Option<OutboxEntry>> {
    let queued =
        session.find::<OutboxEntry>(key(run.0))?.filter(|queued| queued.revision == revision);
    queued.map(|queued| withdraw(session, run).map(|()| queued)).transpose()
}

/// The store has closed, or has failed and logged why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the cabinet's storage cannot be used")]
pub struct Unavailable;

/// Another thread's way in to a store, which does not keep it open. Each call is one transaction,
/// and waits for the disk.
#[derive(Clone)]
pub struct StoreHandle(pub(super) Weak<Mutex<Keeper>>);

impl StoreHandle {
    fn transact<T>(
        &self,
        work: impl Fn(&Session<'_>, &StoreOptions) -> Result<T>,
    ) -> Result<T, Unavailable> {
        let keeper = self.0.upgrade().ok_or(Unavailable)?;
        hold(&keeper).transact(work).map_err(|_| Unavailable)
    }

    /// The cabinet's identity.
    pub fn cabinet_id(&self) -> Result<CabinetId, Unavailable> {
        self.transact(|session, _| session.single())
    }

    /// The oldest runs whose positions come after `after`, each with its position. None may
    /// leave while the operator has posting off.
    pub fn outbox(&self, after: i64, limit: u32) -> Result<Vec<(i64, OutboxEntry)>, Unavailable> {
        self.transact(|session, options| {
            match options.configured.with(&session.single::<Choices>()?.0).allow_posting {
                true => session.rows("WHERE id > ? ORDER BY id LIMIT ?", (after, limit)),
                false => Ok(Vec::new()),
            }
        })
    }

    /// How many runs wait to be sent.
    pub fn outbox_len(&self) -> Result<u32, Unavailable> {
        self.transact(|session, _| session.count("outbox", []))
    }

    /// Takes these revisions of these runs out of the outbox.
    pub fn acknowledge(&self, runs: &[(RunId, u32)]) -> Result<(), Unavailable> {
        self.transact(|session, _| {
            runs.iter().try_for_each(|&(run, revision)| take(session, run, revision).map(drop))
        })
    }

    /// Sets aside a run that the server will never take.
    pub fn reject(&self, run: RunId, revision: u32, why: &str) -> Result<(), Unavailable> {
        self.transact(|session, _| match take(session, run, revision)? {
            Some(parcel) => session.set_aside(OutboxEntry::TABLE, why, &encode(&parcel)?),
            None => Ok(()),
        })
    }

    /// What [`Self::write_note`] last wrote, if that was a `T`.
    pub fn read_note<T>(&self) -> Result<Option<T>, Unavailable>
    where
        T: Serialize + DeserializeOwned,
    {
        self.transact(|session, _| {
            Ok(decode(&session.single::<SyncNote>()?.0).ok().map(|Note(note)| note))
        })
    }

    /// Keeps one value for sync, in place of the last.
    pub fn write_note<T>(&self, note: T) -> Result<(), Unavailable>
    where
        T: Serialize + DeserializeOwned,
    {
        let note = Note(note);
        self.transact(|session, _| session.set(SyncNote(encode(&note)?)))
    }

    /// Replaces the names that the server's moderator has hidden.
    pub fn set_hidden_by_server(&self, names: &[Name]) -> Result<(), Unavailable> {
        let folded = || names.iter().map(|name| name.as_str().to_lowercase()).collect();
        self.transact(|session, _| session.set(HiddenByServer(folded())))
    }

    /// The page without the names that may not be shown here, and the runs hidden here.
    pub fn censor(&self, page: WorldPage) -> Result<WorldPage, Unavailable> {
        self.transact(|session, options| {
            let censor = Censor::new(session, &options.words)?;
            let mut shown = WorldPage { query: page.query, rows: Default::default() };
            for &(place, board_row) in &page.rows {
                if censor.allows(board_row.name.as_str())
                    && !scores::is_hidden(session, &board_row)?
                {
                    shown.rows.extend([(place, board_row)]);
                }
            }
            Ok(shown)
        })
    }
}
