//! The store as sync uses it, from another thread.

mod hidings;
mod outbox;
mod world;

use std::sync::{Mutex, Weak};

use naqbu_records::{Millis, Takings};

pub use self::hidings::Hidings;
pub use self::outbox::{Answered, UnsentGame};
pub use self::world::ServerEvent;
use crate::error::Failure;
use crate::open::inner::{StoreInner, Work, lock_store};
use crate::singletons::membership::{Membership, ServerToken};
use crate::singletons::settings::CabinetId;
use crate::singletons::table::{Notices, Receipt};
use crate::system::calendar::Day;
use crate::tables::books;

/// The store has closed, or has failed and logged why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the cabinet's storage cannot be used")]
pub struct Unavailable;

/// A weak reference to a store, for another thread. Each call is one transaction,
/// and waits for the disk.
#[derive(Clone)]
pub struct StoreHandle(pub(crate) Weak<Mutex<StoreInner>>);

/// What the store adds to a report.
#[derive(Clone, Debug, Default)]
pub struct StoreReport {
    /// Whether the operator has yet to read of some damage.
    pub has_damage: bool,
    /// The business day. None while the clock is unset.
    pub today: Option<Day>,
    /// The latest days that had takings, newest first.
    pub days: Vec<(Day, Takings)>,
}

impl StoreHandle {
    fn locked<T>(&self, work: impl FnOnce(&mut StoreInner) -> T) -> Result<T, Unavailable> {
        let store = self.0.upgrade().ok_or(Unavailable)?;
        Ok(work(&mut lock_store(&store)))
    }

    fn transact<T>(&self, work: impl Work<T>) -> Result<T, Unavailable> {
        self.locked(|store| store.transact(work))?.map_err(|_| Unavailable)
    }

    /// Says how long the machine has been on. It never goes back, whichever thread says so last.
    pub fn set_uptime(&self, now: Millis) {
        self.locked(|store| store.uptime = store.uptime.max(now)).ok();
    }

    /// The cabinet's identity.
    pub fn cabinet_id(&self) -> Result<CabinetId, Unavailable> {
        self.transact(|tx, _| tx.singleton())
    }

    /// The cabinet's name, from the service menu or else the config.
    pub fn cabinet_name(&self) -> Result<Option<String>, Unavailable> {
        self.transact(|tx, _| Ok(tx.label()?.name))
    }

    /// The server that the cabinet has joined by a code.
    pub fn membership(&self) -> Result<Option<ServerToken>, Unavailable> {
        self.transact(|tx, _| Ok(tx.singleton::<Membership>()?.server))
    }

    /// The same, unless its token came with a backup, and so may be in use on another cabinet.
    pub fn own_membership(&self) -> Result<Option<ServerToken>, Unavailable> {
        let Membership { server, is_restored } = self.transact(|tx, _| tx.singleton())?;
        Ok(server.filter(|_| !is_restored))
    }

    /// Keeps that server, or forgets it.
    pub fn set_membership(&self, server: Option<&ServerToken>) -> Result<(), Unavailable> {
        let stored = self.locked(|store| {
            let writes = store.writes;
            store.write(|tx, _| {
                tx.set(Membership { server: server.cloned(), is_restored: false })
            })?;
            store.checkpoint(writes);
            store.maintenance.renew_copy();
            Ok(())
        });
        stored?.map_err(|_: Failure| Unavailable)
    }

    /// The server's receipt, as it was last stored with an acknowledgement.
    pub fn receipt(&self) -> Result<u64, Unavailable> {
        self.transact(|tx, _| Ok(tx.singleton::<Receipt>()?.0))
    }

    /// With the takings of so many days at most.
    pub fn report(&self, days: u32) -> Result<StoreReport, Unavailable> {
        self.transact(|tx, options| {
            Ok(StoreReport {
                has_damage: !tx.singleton::<Notices>()?.0.is_empty(),
                today: options.calendar.business_day(),
                days: books::latest_days(tx, days)?,
            })
        })
    }
}
