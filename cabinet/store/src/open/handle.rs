//! The store as sync uses it, from another thread.

use std::sync::{Mutex, Weak};

use naqbu_records::{RunId, WorldPage};
use naqbu_rules::Name;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::open::inner::{StoreInner, Work, lock_store};
use crate::record::{decode, encode};
use crate::singletons::settings::CabinetId;
use crate::singletons::table::{HiddenByServer, Overrides, SyncCache};
use crate::tables::censor::Censor;
use crate::tables::outbox::{Cached, OutboxEntry, take};
use crate::tables::scores;
use crate::transaction::TableRecord;

/// The store has closed, or has failed and logged why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the cabinet's storage cannot be used")]
pub struct Unavailable;

/// A weak reference to a store, for another thread. Each call is one transaction,
/// and waits for the disk.
#[derive(Clone)]
pub struct StoreHandle(pub(crate) Weak<Mutex<StoreInner>>);

impl StoreHandle {
    fn transact<T>(&self, work: impl Work<T>) -> Result<T, Unavailable> {
        let store = self.0.upgrade().ok_or(Unavailable)?;
        lock_store(&store).transact(work).map_err(|_| Unavailable)
    }

    /// The cabinet's identity.
    pub fn cabinet_id(&self) -> Result<CabinetId, Unavailable> {
        self.transact(|tx, _| tx.singleton())
    }

    /// The oldest runs whose positions come after `after`, each with its position. None may
    /// leave while the operator has posting off.
    pub fn outbox(&self, after: i64, limit: u32) -> Result<Vec<(i64, OutboxEntry)>, Unavailable> {
        self.transact(|tx, options| {
            match options.configured.with(&tx.singleton::<Overrides>()?.0).allow_posting {
                true => tx.rows("WHERE id > ? ORDER BY id LIMIT ?", (after, limit)),
                false => Ok(Vec::new()),
            }
        })
    }

    /// How many runs wait to be sent.
    pub fn outbox_len(&self) -> Result<u32, Unavailable> {
        self.transact(|tx, _| tx.count("outbox", []))
    }

    /// Takes these revisions of these runs out of the outbox.
    pub fn acknowledge(&self, runs: &[(RunId, u32)]) -> Result<(), Unavailable> {
        self.transact(|tx, _| {
            runs.iter().try_for_each(|&(run, revision)| take(tx, run, revision).map(drop))
        })
    }

    /// Sets aside a run that the server will never take.
    pub fn reject(&self, run: RunId, revision: u32, why: &str) -> Result<(), Unavailable> {
        self.transact(|tx, _| match take(tx, run, revision)? {
            Some(entry) => tx.set_aside(OutboxEntry::TABLE, why, &encode(&entry)?),
            None => Ok(()),
        })
    }

    /// What [`Self::write_cache`] last wrote, if that was a `T`.
    pub fn read_cache<T: Serialize + DeserializeOwned>(&self) -> Result<Option<T>, Unavailable> {
        self.transact(|tx, _| {
            Ok(decode(&tx.singleton::<SyncCache>()?.0).ok().map(|Cached(cached)| cached))
        })
    }

    /// Keeps one value for sync, in place of the last.
    pub fn write_cache(&self, value: impl Serialize + DeserializeOwned) -> Result<(), Unavailable> {
        let cached = Cached(value);
        self.transact(|tx, _| tx.set(SyncCache(encode(&cached)?)))
    }

    /// Replaces the names that the server's moderator has hidden.
    pub fn set_hidden_by_server(&self, names: &[Name]) -> Result<(), Unavailable> {
        let folded = || names.iter().map(|name| name.as_str().to_lowercase()).collect();
        self.transact(|tx, _| tx.set(HiddenByServer(folded())))
    }

    /// The page without the names that may not be shown here, and the runs hidden here.
    pub fn censor(&self, page: WorldPage) -> Result<WorldPage, Unavailable> {
        self.transact(|tx, options| {
            let censor = Censor::new(tx, &options.words)?;
            let mut shown = WorldPage { query: page.query, rows: Default::default() };
            for &(place, score) in &page.rows {
                if censor.allows(score.name.as_str()) && !scores::is_hidden(tx, &score)? {
                    shown.rows.extend([(place, score)]);
                }
            }
            Ok(shown)
        })
    }
}
