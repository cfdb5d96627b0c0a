//! The long chores: checking the whole database, and renewing the last good copy. They read on a
//! connection and a thread of their own, so that no coin or save waits for them.

use std::fs;
use std::io;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use naqbu_records::Millis;

use rusqlite::{Connection, InterruptHandle};

use super::archive::{Heading, Kind};
use super::calendar::Day;
use super::error::Problem;
use super::folder::Folder;
use super::session::Session;
use super::{Result, STACK_SIZE, backup, database, disk, items};

const BETWEEN_COPIES: Millis = Millis(24 * 60 * 60 * 1000);
const AFTER_A_FAILURE: Millis = Millis(10 * 60 * 1000);

#[derive(Default)]
pub(super) struct Upkeep {
    is_checked: bool,
    is_copy_behind: bool,
    is_copy_due: bool,
    /// The uptime from which play makes a copy due. A cabinet that is switched on each morning thus
    /// makes one a day, as does one that stays on, whatever their clocks say.
    next_copy: Millis,
    running: Option<Chore>,
}

struct Chore {
    thread: JoinHandle<Result<()>>,
    reader: Option<InterruptHandle>,
    is_copying: bool,
}

impl Upkeep {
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
    pub fn wind_down(&mut self) {
        (self.is_checked, self.is_copy_due) = (true, self.is_copy_behind);
    }

    pub fn has_work(&self) -> bool {
        !self.is_checked || self.is_copy_due || self.running.is_some()
    }

    /// Starts whatever is due, unless something is running.
    pub fn start(&mut self, folder: &Folder, now: Millis, today: impl FnOnce() -> Option<Day>) {
        if self.running.is_some() || !self.has_work() {
            return;
        }
        let copy = self.is_copy_due.then(|| Heading::new(Kind::GoodCopy, today()));
        if copy.is_some() {
            (self.is_copy_behind, self.is_copy_due) = (false, false);
            self.next_copy = now + BETWEEN_COPIES;
        }
        self.is_checked = true;
        let (folder, connection) = (folder.clone(), database::read_shared(folder));
        let reader = connection.as_ref().ok().map(Connection::get_interrupt_handle);
        let thread = thread::Builder::new().name("upkeep".into()).stack_size(STACK_SIZE);
        let thread = thread.spawn(move || chore(connection?, &folder, copy));
        self.running =
            thread.ok().map(|thread| Chore { thread, reader, is_copying: copy.is_some() });
    }

    pub fn is_finished(&self) -> bool {
        self.running.as_ref().is_none_or(|chore| chore.thread.is_finished())
    }

    /// Stops what is running, whose reading holds up a checkpoint. It starts again later.
    pub fn interrupt(&mut self) {
        let Some(chore) = self.running.take_if(|chore| !chore.thread.is_finished()) else { return };
        // An interruption that falls between two statements is not heard.
        while !chore.thread.is_finished() {
            chore.reader.iter().for_each(InterruptHandle::interrupt);
            thread::sleep(Duration::from_millis(1));
        }
        if !matches!(chore.thread.join(), Ok(Ok(()))) {
            self.is_checked = false;
            if chore.is_copying {
                self.renew_copy();
            }
        }
    }

    /// Waits for what is running, and says how it went.
    pub fn join(&mut self, now: Millis) -> Result<()> {
        let outcome = self.running.take().and_then(|chore| chore.thread.join().ok());
        let outcome = outcome.unwrap_or(Ok(()));
        if outcome.is_err() {
            self.is_copy_behind = true;
            self.next_copy = now + AFTER_A_FAILURE;
        }
        outcome
    }
}

/// The lock on the state directory must outlast its last write.
impl Drop for Upkeep {
    fn drop(&mut self) {
        self.join(Millis(0)).ok();
    }
}

fn chore(mut connection: Connection, folder: &Folder, copy: Option<Heading>) -> Result<()> {
    database::identify(&connection, folder)?;
    let session = Session::reading(&mut connection)?;
    let Some(heading) = copy else { return items::verify(&session, |_| Ok(())) };
    // A copy is smaller than its database. It must not take the room that play needs.
    if !disk::has_room(&folder.0, fs::metadata(folder.database()).map_or(0, |found| found.len())) {
        items::verify(&session, |_| Ok(()))?;
        let full = Problem::Unwritable(io::ErrorKind::StorageFull.into());
        return Err(full.of(&folder.good_copy()).into());
    }
    backup::write(&session, &folder.good_copy(), heading).map(drop)
}
