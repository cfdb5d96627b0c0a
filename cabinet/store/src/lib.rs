//! Everything the machine keeps, in one SQLite file.

mod archive;
mod backup;
mod boards;
mod books;
mod calendar;
mod censor;
#[cfg(target_os = "linux")]
mod clock;
mod crashes;
mod database;
mod disk;
mod error;
mod exports;
mod folder;
mod format_1;
mod heroes;
mod houses;
mod inspection;
mod items;
mod keeper;
mod locks;
mod media;
mod migration;
mod outbox;
mod players;
mod record;
mod recovery;
mod restore;
mod scores;
mod service;
mod session;
mod settings;
mod singles;
mod start;
mod upkeep;
mod versions;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use naqbu_records::{HouseUpdate, Millis, Policy, Reply, Request, StoreFault, Takings};
use naqbu_words::WordFilter;

pub use backup::{Backup, Contents};
pub use books::Ledger;
pub use calendar::{Calendar, Day};
#[cfg(target_os = "linux")]
pub use clock::{CabinetClock, ClockSource};
pub use crashes::CrashMarker;
pub use disk::disk_health;
pub use error::{ArchiveError, Problem, StoreError};
use error::{Failure, Result};
use folder::Folder;
pub use folder::is_running;
pub use inspection::{Counts, Inspection};
use keeper::Keeper;
pub use media::Media;
pub use outbox::OutboxEntry;
pub use outbox::{StoreHandle, Unavailable};
use settings::RestoredSettings;
pub use settings::{CabinetLabel, SavedSettings};
pub use singles::CabinetId;
pub use start::Start;

/// For a thread that reads a run, which is moved by value several times. Only the pages touched
/// take memory.
pub const STACK_SIZE: usize = 16 << 20;

/// What a store is told besides its directory.
#[derive(Clone, Default)]
pub struct StoreOptions {
    /// Which names may be entered and shown.
    pub words: WordFilter,
    /// Where the service menu's files go.
    pub media: Media,
    /// What dates the books.
    pub calendar: Calendar,
    /// Whether a disk that forgets at power-off is a fault, as it is on a cabinet.
    pub warn_if_volatile: bool,
    /// The config file's policy, before the service menu's choices.
    pub configured: Policy,
}

/// An open state directory, which no other process can open meanwhile.
pub struct Store(Arc<Mutex<Keeper>>);

impl Store {
    /// Opens the store in `directory`, making both if need be.
    pub fn open(directory: &Path) -> Result<Self, StoreError> {
        Self::open_with(directory, StoreOptions::default())
    }

    /// The same, with options. A damaged database is mended, and a disk that is full or read-only
    /// opens too.
    pub fn open_with(directory: &Path, options: StoreOptions) -> Result<Self, StoreError> {
        Ok(Self(Arc::new(Mutex::new(Keeper::open(Folder(directory.to_owned()), options)?))))
    }

    /// Meets one request, and returns once it is on disk.
    pub fn serve(&mut self, request: &Request) -> Reply {
        let keeper = &mut hold(&self.0);
        let writes = keeper.writes;
        let reply = players::answer(keeper, request);
        if !is_autosave(request) {
            keeper.checkpoint(writes);
        }
        reply.unwrap_or(Reply::Failed(StoreFault::Unavailable))
    }

    /// What a restored backup has brought, unless the store cannot be read.
    pub fn restored_settings(&self) -> Option<SavedSettings> {
        let restored = hold(&self.0).transact(|session, _| session.single::<RestoredSettings>());
        restored.ok().map(|restored| restored.0)
    }

    /// Says what the game is starting on, which backups carry from now on.
    pub fn start_on(&mut self, start: Start, options: StoreOptions) {
        let keeper = &mut hold(&self.0);
        let writes = keeper.writes;
        // On a disk that cannot be written, the next start tries again.
        if keeper.health().can_store() {
            keeper.transact(|session, _| start.store(session)).ok();
        }
        if keeper.writes > writes {
            keeper.upkeep.note_change();
        }
        (keeper.start, keeper.options) = (Some(start), options);
    }

    /// Says how long the machine has been on, by which the good copy is timed.
    pub fn set_uptime(&mut self, now: Millis) {
        hold(&self.0).uptime = now;
    }

    /// Checks the whole database if it has not yet, renews the good copy if that is due, and mends
    /// whatever those find.
    pub fn tend(&mut self) {
        hold(&self.0).tend(true);
    }

    /// The same without waiting. A later call acts on the outcome.
    pub fn tend_in_background(&mut self) {
        hold(&self.0).tend(false);
    }

    /// Brings the good copy up to date, as before a shutdown.
    pub fn finish(&mut self) {
        hold(&self.0).finish();
    }

    /// A file to which a dying process adds a byte, so that the next knows of the crash. An engine
    /// does so for a panic; a signal needs a handler.
    pub fn crash_file(&self) -> Option<File> {
        hold(&self.0).playing.file()
    }

    /// A way in for another thread.
    pub fn handle(&self) -> StoreHandle {
        StoreHandle(Arc::downgrade(&self.0))
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when nobody is listening.
pub fn log(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "naqbu: {message}").ok();
}

/// These are too frequent to write twice, and carry no money.
fn is_autosave(request: &Request) -> bool {
    let Request::Save(HouseUpdate { new_seal: None, tally, .. }, _) = request else { return false };
    Takings { seconds_played: 0, free_starts: 0, ..tally.takings }.is_empty()
}

/// A panic rolls its transaction back, so it leaves nothing half done.
fn hold(keeper: &Mutex<Keeper>) -> MutexGuard<'_, Keeper> {
    keeper.lock().unwrap_or_else(PoisonError::into_inner)
}

fn entropy() -> Result<u128> {
    let mut bytes = [0; size_of::<u128>()];
    let refused = StoreError::io(Path::new("the random number generator"));
    getrandom::fill(&mut bytes).map_err(|error| refused(io::Error::other(error.to_string())))?;
    Ok(u128::from_le_bytes(bytes))
}
