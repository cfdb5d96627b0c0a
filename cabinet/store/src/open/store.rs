//! The store as its owner uses it.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use naqbu_records::{
    HouseUpdate, Millis, Reply, Request, ServiceReply, StoreFault, Takings, TakingsDelta,
};

use crate::error::{Result, StoreError};
use crate::open::handle::StoreHandle;
use crate::open::inner::{StoreInner, lock_store};
use crate::open::start::StartSettings;
use crate::open::{requests, stick};
use crate::options::StoreOptions;
use crate::singletons::settings::{RestoredSettings, SavedSettings};
use crate::system::state_dir::StateDir;
use crate::trial::{self, TrialBooks};

/// An open state directory, which no other process can open meanwhile.
pub struct Store(Arc<Mutex<StoreInner>>);

impl Store {
    /// Opens the store in `directory`, making both if need be.
    pub fn open(directory: &Path) -> Result<Self, StoreError> {
        Self::open_with(directory, StoreOptions::default())
    }

    /// The same, with options. A damaged database is repaired, and a disk that is full or read-only
    /// opens too.
    pub fn open_with(directory: &Path, options: StoreOptions) -> Result<Self, StoreError> {
        Ok(Self(Arc::new(Mutex::new(StoreInner::open(StateDir(directory.to_owned()), options)?))))
    }

    /// Answers one request, and returns once it is on disk. It waits for a USB stick, however long
    /// that takes.
    pub fn serve(&mut self, request: &Request) -> Reply {
        self.answer(request, |store| match requests::answer(store, request)? {
            Reply::Service(ServiceReply::Working(job)) => {
                stick::wait_for(store, job).map(Reply::Service)
            }
            reply => Ok(reply),
        })
    }

    /// The same, but whatever needs the USB stick is answered by [`ServiceReply::Working`].
    pub fn serve_without_waiting(&mut self, request: &Request) -> Reply {
        self.answer(request, |store| requests::answer(store, request))
    }

    fn answer(
        &mut self,
        request: &Request,
        work: impl FnOnce(&mut StoreInner) -> Result<Reply>,
    ) -> Reply {
        let store = &mut lock_store(&self.0);
        let writes = store.writes;
        let reply = work(store);
        if !is_autosave(request) {
            store.checkpoint(writes);
        }
        reply.unwrap_or(Reply::Failed(StoreFault::Unavailable))
    }

    /// Books what a failed update did: all that is in its `books_file`, if it left one, and then
    /// whatever more was `tallied`. No backup that it made can then replace these books.
    pub fn book_trial(
        &mut self,
        books_file: Option<&Path>,
        tallied: TakingsDelta,
    ) -> Result<(), StoreError> {
        let trial = books_file.and_then(TrialBooks::read).unwrap_or_default();
        let store = &mut lock_store(&self.0);
        let writes = store.writes;
        // The trial may have spent them.
        let booked = store.return_cut_off_credits().and_then(|()| {
            store.write(|tx, options| trial::book(tx, &trial, tallied, &options.calendar))
        });
        store.checkpoint(writes);
        booked.map_err(|failure| failure.in_database(&store.folder.database()))
    }

    /// What a restored backup has brought, unless the store cannot be read.
    pub fn restored_settings(&self) -> Option<SavedSettings> {
        let restored = lock_store(&self.0).transact(|tx, _| tx.singleton::<RestoredSettings>());
        restored.ok().map(|restored| restored.0)
    }

    /// Records the settings that the game starts with, which backups carry from now on.
    pub fn start_on(&mut self, start: StartSettings, options: StoreOptions) {
        let store = &mut lock_store(&self.0);
        let writes = store.writes;
        // On a disk that cannot be written, the next start tries again.
        if store.health().can_store() {
            store.transact(|tx, _| start.store(tx)).ok();
        }
        if store.writes > writes {
            store.maintenance.note_change();
        }
        (store.start, store.options) = (Some(start), options);
    }

    /// Says how long the machine has been on, by which the good copy is timed.
    pub fn set_uptime(&mut self, now: Millis) {
        self.handle().set_uptime(now);
    }

    /// Checks the whole database if it has not yet, renews the good copy and makes the daily
    /// backup if those are due, and repairs whatever they find.
    pub fn maintain(&mut self) {
        lock_store(&self.0).maintain(true);
    }

    /// The same without waiting. A later call acts on the outcome.
    pub fn maintain_in_background(&mut self) {
        lock_store(&self.0).maintain(false);
    }

    /// Brings the good copy up to date, as before a shutdown.
    pub fn finish(&mut self) {
        lock_store(&self.0).finish();
    }

    /// A file to which a dying process adds a byte, so that the next knows of the crash. An engine
    /// does so for a panic; a signal needs a handler.
    pub fn crash_file(&self) -> Option<File> {
        lock_store(&self.0).crash_file.file()
    }

    /// A handle for another thread.
    pub fn handle(&self) -> StoreHandle {
        StoreHandle(Arc::downgrade(&self.0))
    }
}

/// These are too frequent to write twice, and carry no money.
fn is_autosave(request: &Request) -> bool {
    let Request::Save(HouseUpdate { new_seal: None, takings, .. }, _) = request else {
        return false;
    };
    Takings { seconds_played: 0, free_starts: 0, ..takings.takings }.is_empty()
}
