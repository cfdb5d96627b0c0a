//! The slow jobs: checking the whole database, and renewing the last good copy. They read on a
//! connection and a thread of their own, so that no coin or save waits for them.

use std::fs;
use std::io;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use naqbu_records::Millis;
use rusqlite::{Connection, InterruptHandle};

use crate::archives::archive::{ArchiveHeader, ArchiveKind};
use crate::archives::{backup, items};
use crate::error::{FileProblem, Result};
use crate::sqlite::database;
use crate::system::calendar::Day;
use crate::system::disk;
use crate::system::state_dir::StateDir;
use crate::transaction::Transaction;

/// For a thread that reads a run, which is moved by value several times. Only the pages touched
/// take memory.
pub const STACK_SIZE: usize = 16 << 20;

const BETWEEN_COPIES: Millis = Millis(24 * 60 * 60 * 1000);
const AFTER_A_FAILURE: Millis = Millis(10 * 60 * 1000);

#[derive(Default)]
pub(crate) struct Maintenance {
    /// Whether the last job that ended had failed.
    pub has_failed: bool,
    is_checked: bool,
    is_copy_behind: bool,
    is_copy_due: bool,
    /// The uptime from which play makes a copy due. A cabinet that is switched on each morning thus
    /// makes one a day, as does one that stays on, whatever their clocks say.
    next_copy: Millis,
    running: Option<Job>,
}

struct Job {
    thread: JoinHandle<Result<()>>,
    reader: Option<InterruptHandle>,
    is_copying: bool,
}

impl Maintenance {
    pub fn note_play(&mut self, now: Millis) {
        self.is_copy_behind = true;
        self.is_copy_due |= now >= self.next_copy;
    }

    /// Something has changed that can wait for the next copy.
    pub fn note_change(&mut self) {
        self.is_copy_behind = true;
    }

    /// Falling back on the present copy would undo something that was meant to last.
    pub fn renew_copy(&mut self) {
        (self.is_copy_behind, self.is_copy_due) = (true, true);
    }

    /// Leaves only the work that is worth delaying a shutdown for.
    pub fn prepare_shutdown(&mut self) {
        (self.is_checked, self.is_copy_due) = (true, self.is_copy_behind);
    }

    pub fn has_work(&self) -> bool {
        !self.is_checked || self.is_copy_due || self.running.is_some()
    }

    /// Starts whatever is due, unless something is running.
    pub fn start(&mut self, folder: &StateDir, now: Millis, today: impl FnOnce() -> Option<Day>) {
        if self.running.is_some() || !self.has_work() {
            return;
        }
        let copy = self.is_copy_due.then(|| ArchiveHeader::new(ArchiveKind::GoodCopy, today()));
        if copy.is_some() {
            (self.is_copy_behind, self.is_copy_due) = (false, false);
            self.next_copy = now + BETWEEN_COPIES;
        }
        self.is_checked = true;
        let (folder, connection) = (folder.clone(), database::read_shared(folder));
        let reader = connection.as_ref().ok().map(Connection::get_interrupt_handle);
        let thread = thread::Builder::new().name("upkeep".into()).stack_size(STACK_SIZE);
        let thread = thread.spawn(move || job(connection?, &folder, copy));
        self.running = thread.ok().map(|thread| Job { thread, reader, is_copying: copy.is_some() });
    }

    pub fn is_finished(&self) -> bool {
        self.running.as_ref().is_none_or(|job| job.thread.is_finished())
    }

    /// Stops what is running, whose reading holds up a checkpoint. It starts again later.
    pub fn interrupt(&mut self) {
        let Some(job) = self.running.take_if(|job| !job.thread.is_finished()) else { return };
        // An interruption that falls between two statements has no effect.
        while !job.thread.is_finished() {
            job.reader.iter().for_each(InterruptHandle::interrupt);
            thread::sleep(Duration::from_millis(1));
        }
        self.has_failed = !matches!(job.thread.join(), Ok(Ok(())));
        if self.has_failed {
            self.is_checked = false;
            if job.is_copying {
                self.renew_copy();
            }
        }
    }

    /// Waits for what is running, and says how it went.
    pub fn join(&mut self, now: Millis) -> Result<()> {
        let Some(job) = self.running.take() else { return Ok(()) };
        let outcome = job.thread.join().unwrap_or(Ok(()));
        self.has_failed = outcome.is_err();
        if self.has_failed {
            self.is_copy_behind = true;
            self.next_copy = now + AFTER_A_FAILURE;
        }
        outcome
    }
}

/// The lock on the state directory must outlast its last write.
impl Drop for Maintenance {
    fn drop(&mut self) {
        self.join(Millis(0)).ok();
    }
}

fn job(mut connection: Connection, folder: &StateDir, copy: Option<ArchiveHeader>) -> Result<()> {
    database::identify(&connection, folder)?;
    let tx = Transaction::reading(&mut connection)?;
    let Some(header) = copy else { return items::verify(&tx, |_| Ok(())) };
    // A copy is smaller than its database. It must not take the room that play needs.
    if !disk::has_room(&folder.0, fs::metadata(folder.database()).map_or(0, |found| found.len())) {
        items::verify(&tx, |_| Ok(()))?;
        let full = FileProblem::Unwritable(io::ErrorKind::StorageFull.into());
        return Err(full.of(&folder.good_copy()).into());
    }
    backup::write(&tx, &folder.good_copy(), header).map(drop)
}
