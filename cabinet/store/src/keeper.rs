//! Runs transactions, and deals with whatever goes wrong under them.

use std::fs;
use std::time::Duration;

use naqbu_records::{Denial, Health, Millis, Seal};

use rusqlite::ErrorCode;

use super::archive::{self, Heading, Kind};
use super::crashes::{self, Playing};
use super::database::{Access, Database};
use super::folder::{Folder, FolderLock};
use super::items::Item;
use super::locks::{Door, Locks, Secret};
use super::session::Session;
use super::settings::RestoredSettings;
use super::singles::{Probe, Single};
use super::start::Start;
use super::upkeep::Upkeep;
use super::{Failure, Result, StoreError, StoreOptions, disk, recovery};
use crate::log;

/// A try that fails may have cost a whole rebuild.
const BETWEEN_THAWS: Millis = Millis(60_000);
/// How long a coin or a death waits for another program to finish reading.
const READER_PATIENCE: Duration = Duration::from_secs(2);

/// The fields are dropped in order, and the lock must be the last to go.
pub(super) struct Keeper {
    pub folder: Folder,
    pub options: StoreOptions,
    pub uptime: Millis,
    pub playing: Playing,
    pub upkeep: Upkeep,
    /// How many transactions have changed something.
    pub writes: u64,
    /// What the game started on, once it has said.
    pub start: Option<Start>,
    /// Whether a restore or a reset has changed what it would start on.
    pub has_new_settings: bool,
    /// Whether the log holds more than a hero's latest moves.
    is_checkpoint_due: bool,
    /// How many writes there had been at the last checkpoint.
    checkpointed: Option<u64>,
    /// None only after it could not be reopened; the next transaction tries again.
    database: Option<Database>,
    next_thaw: Millis,
    locks: Option<Locks>,
    /// Why the last write failed, until one succeeds.
    trouble: Option<Health>,
    /// Keeps a full disk from filling the journal with one line too.
    last_report: Option<String>,
    lock: Option<FolderLock>,
}

impl Keeper {
    pub fn open(folder: Folder, options: StoreOptions) -> Result<Self, StoreError> {
        fs::create_dir_all(&folder.0).map_err(StoreError::io(&folder.0))?;
        let mut keeper = Self {
            lock: folder.lock()?,
            folder,
            options,
            uptime: Millis(0),
            playing: Playing::default(),
            upkeep: Upkeep::default(),
            writes: 0,
            start: None,
            has_new_settings: false,
            is_checkpoint_due: false,
            checkpointed: None,
            database: None,
            next_thaw: Millis(0),
            locks: None,
            trouble: None,
            last_report: None,
        };
        let file = keeper.folder.database();
        keeper.connect().map_err(|failure| failure.in_database(&file))?;
        let crashed;
        (keeper.playing, crashed) = Playing::take_over(&keeper.folder.playing());
        if let Some(house) = crashed
            && keeper.transact(|session, _| crashes::blame(session, house)).is_ok()
        {
            keeper.upkeep.renew_copy();
        }
        Ok(keeper)
    }

    fn connect(&mut self) -> Result<&mut Database> {
        if let Some(database) = self.database.take() {
            return Ok(self.database.insert(database));
        }
        if self.lock.is_none() {
            self.lock = self.folder.lock()?;
        }
        let (database, was_mended) = recovery::open(&self.folder)?;
        if was_mended {
            self.upkeep.renew_copy();
        }
        Ok(self.database.insert(database))
    }

    /// Does the work in one transaction, and returns once it is on disk. After damage or a full
    /// log it is tried once more.
    pub fn transact<T>(
        &mut self,
        work: impl Fn(&Session<'_>, &StoreOptions) -> Result<T>,
    ) -> Result<T> {
        self.thaw();
        let outcome = match self.attempt(&work) {
            Err(damage) if damage.is_damage() => {
                self.mend(&damage).and_then(|()| self.attempt(&work))
            }
            Err(failure) if failure.code() == Some(ErrorCode::DiskFull) => {
                self.database.iter().for_each(Database::reuse_log);
                self.attempt(&work)
            }
            outcome => outcome,
        };
        outcome.inspect_err(|failure| self.note(failure))
    }

    fn attempt<T>(&mut self, work: impl Fn(&Session<'_>, &StoreOptions) -> Result<T>) -> Result<T> {
        let options = self.options.clone();
        let database = self.connect()?;
        let changes = database.connection.total_changes();
        let session = database.session()?;
        let value = work(&session, &options)?;
        let settings = session.changed_settings.get().then(|| session.all("", [])).transpose()?;
        session.commit()?;
        if database.connection.total_changes() != changes {
            self.writes += 1;
            self.trouble = None;
        }
        if let Some(singles) = settings {
            self.write_spare_settings(singles);
        }
        Ok(value)
    }

    /// Moves what has been written from the log into the file itself. SQLite drops a log from its
    /// first damaged byte onwards and tells nobody, so nothing that is shown may rest on it alone.
    /// If there have been more than `writes`, it is worth waiting for readers.
    pub fn checkpoint(&mut self, writes: u64) {
        let Some(database) = self.database.as_ref().filter(|it| it.access != Access::Frozen) else {
            return;
        };
        let mut is_done =
            self.checkpointed == Some(self.writes) || database.checkpoint(Duration::ZERO);
        if !is_done && self.writes > writes {
            self.upkeep.interrupt();
            is_done = database.checkpoint(READER_PATIENCE);
        }
        self.is_checkpoint_due = !is_done;
        self.checkpointed = is_done.then_some(self.writes);
    }

    /// Notes whether the game must start again to take up the restored settings.
    pub fn review_settings(&mut self) -> Result<()> {
        let RestoredSettings(restored) = self.transact(|session, _| session.single())?;
        self.has_new_settings =
            self.start.as_ref().is_some_and(|start| start.differs_with(&restored));
        Ok(())
    }

    fn write_spare_settings(&mut self, singles: Vec<Single>) {
        let (file, heading) = (self.folder.spare_settings(), Heading::new(Kind::Settings, None));
        let settings = singles.into_iter().filter(Single::is_setting).map(Item::Single);
        if let Err(failure) =
            archive::write(&file, heading, |append| { settings }.try_for_each(append))
        {
            self.report(&failure);
            // Stale, it would overrule a newer good copy.
            fs::remove_file(file).ok();
            self.upkeep.renew_copy();
        }
    }

    fn mend(&mut self, damage: &Failure) -> Result<()> {
        self.upkeep.join(self.uptime).ok();
        self.database.take().into_iter().for_each(Database::close_untouched);
        self.database = Some(recovery::rebuild(&self.folder, Some(&damage.to_string()))?);
        self.upkeep.renew_copy();
        Ok(())
    }

    /// Gives up a makeshift connection once the disk is well again.
    fn thaw(&mut self) {
        if self.access().is_some_and(|access| access != Access::Shared)
            && self.uptime >= self.next_thaw
            && disk::is_writable(&self.folder.0)
            && disk::has_room(&self.folder.0, 0)
        {
            self.next_thaw = self.uptime + BETWEEN_THAWS;
            self.disconnect();
        }
    }

    fn disconnect(&mut self) {
        self.upkeep.join(self.uptime).ok();
        self.database = None;
    }

    fn access(&self) -> Option<Access> {
        self.database.as_ref().map(|database| database.access)
    }

    fn note(&mut self, failure: &Failure) {
        if let Failure::Archive(_) = failure {
            return;
        }
        self.trouble = Some(match failure.code() {
            Some(ErrorCode::DiskFull) => Health::Full,
            Some(ErrorCode::ReadOnly) => Health::ReadOnly,
            _ => Health::Unusable,
        });
        self.report(failure);
        // The file may be another by now, as when a card has been mounted again.
        if matches!(failure.code(), Some(ErrorCode::SystemIoFailure | ErrorCode::ReadOnly))
            && self.access() == Some(Access::Shared)
        {
            self.disconnect();
        }
    }

    fn report(&mut self, failure: &Failure) {
        let message = format!("{}: {failure}", self.folder.0.display());
        if self.last_report.as_ref() != Some(&message) {
            log(&message);
            self.last_report = Some(message);
        }
    }

    /// It writes only after a write has failed, to learn whether the next would.
    pub fn health(&mut self) -> Health {
        let disk = disk::disk_health(&self.folder.0);
        if matches!(disk, Health::Full | Health::ReadOnly) {
            return disk;
        }
        if self.trouble.is_some() {
            self.transact(|session, _| session.change(|Probe(flag)| *flag = !*flag)).ok();
        }
        match (self.trouble, self.access()) {
            (Some(trouble), _) => trouble,
            (None, Some(Access::Frozen)) => Health::ReadOnly,
            (None, _) if self.options.warn_if_volatile => disk,
            (None, _) => Health::Sound,
        }
    }

    /// Changes the locks, which hold even if the change cannot be stored.
    pub fn with_locks<T>(&mut self, change: impl FnOnce(&mut Locks) -> T) -> Result<T> {
        let mut locks = match self.locks.take() {
            Some(locks) => locks,
            None => Locks::new(self.transact(|session, _| session.single())?),
        };
        let before = locks.tries.clone();
        let outcome = change(&mut locks);
        if locks.tries != before {
            self.transact(|session, _| session.set(locks.tries.clone())).ok();
        }
        self.locks = Some(locks);
        Ok(outcome)
    }

    /// Says why the door stays shut, if it does.
    pub fn try_seal(
        &mut self,
        door: Door,
        secret: Option<Secret>,
        seal: Option<Seal>,
        now: Millis,
    ) -> Result<Option<Denial>> {
        let Some(secret) = secret else { return Ok(None) };
        self.with_locks(|locks| locks.try_seal(door, secret, seal, now).err())
    }

    /// Starts the chores that are due, and acts on those that are done.
    pub fn tend(&mut self, wait: bool) {
        if self.is_checkpoint_due {
            self.checkpoint(self.writes);
        }
        if !self.upkeep.has_work() || self.access() != Some(Access::Shared) {
            return;
        }
        self.upkeep.start(&self.folder, self.uptime, || self.options.calendar.today());
        if !wait && !self.upkeep.is_finished() {
            return;
        }
        let outcome = match self.upkeep.join(self.uptime) {
            Err(damage) if damage.is_damage() => self.mend(&damage),
            outcome => outcome,
        };
        if let Err(failure) = outcome {
            self.report(&failure);
        }
    }

    /// Brings the good copy up to date, as before a shutdown.
    pub fn finish(&mut self) {
        let now = self.uptime;
        self.with_locks(|locks| locks.release_expired(now)).ok();
        // The first round may only end a chore that was running.
        for _ in 0..2 {
            self.upkeep.wind_down();
            self.tend(true);
        }
    }
}
