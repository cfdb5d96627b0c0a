//! Runs transactions, and deals with whatever goes wrong under them.

use std::collections::HashSet;
use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use naqbu_records::{Denial, Health, HouseId, Millis, RunId, Seal};
use naqbu_text::log;
use rusqlite::ErrorCode;

use crate::archives::archive::{self, ArchiveHeader, ArchiveKind};
use crate::archives::items::Item;
use crate::error::{Failure, Result, StoreError};
use crate::open::daily_backup::{DailyBackups, Plan};
use crate::open::start::StartSettings;
use crate::open::stick_jobs::StickJobs;
use crate::options::StoreOptions;
use crate::singletons::locks::{LockId, Locks, SealHash};
use crate::singletons::settings::RestoredSettings;
use crate::singletons::table::{Singleton, WriteProbe};
use crate::sqlite::database::{Access, Database};
use crate::sqlite::maintenance::Maintenance;
use crate::sqlite::recovery;
use crate::system::calendar::{UnixTime, Uptime};
use crate::system::disk;
use crate::system::entropy::entropy;
use crate::system::media::Media;
use crate::system::state_dir::{StateDir, StateDirLock};
use crate::tables::censor::Censor;
use crate::tables::crashes::{self, CrashFile};
use crate::tables::flood::credits;
use crate::transaction::Transaction;
use crate::trial;

/// A try that fails may have cost a whole rebuild.
const ACCESS_RETRY_INTERVAL: Millis = Millis(60_000);
/// How long a coin or a death waits for another program to finish reading.
const READER_TIMEOUT: Duration = Duration::from_secs(2);

/// What one transaction does. It may be run twice.
pub(crate) trait Work<T>: Fn(&Transaction<'_>, &StoreOptions) -> Result<T> {}
impl<T, F: Fn(&Transaction<'_>, &StoreOptions) -> Result<T>> Work<T> for F {}

/// The same without its type, so that the code around over a hundred callers is compiled once.
type AnyWork<'a> = dyn FnMut(&Transaction<'_>, &StoreOptions) -> Result<()> + 'a;

/// The fields are dropped in order, and the lock must be the last to go.
#[derive(Default)]
pub(crate) struct StoreInner {
    pub folder: StateDir,
    pub options: StoreOptions,
    pub uptime: Millis,
    /// Tells this start's uptime from another's.
    start_id: u64,
    /// The server's time when the uptime was zero, once it has answered.
    pub server_epoch: Option<UnixTime>,
    /// The game of the Flood that may not be posted yet, because its player may still name it.
    pub unsettled: Option<RunId>,
    pub crash_file: CrashFile,
    pub maintenance: Maintenance,
    pub daily_backups: DailyBackups,
    pub stick_jobs: StickJobs,
    /// How many transactions have changed something.
    pub writes: u64,
    /// What the game started on, once it has said.
    pub start: Option<StartSettings>,
    /// Whether a restore or a reset has changed what it would start on.
    pub has_new_settings: bool,
    /// Kept only on a cabinet's overlay: the houses whose heroes have been saved since it started.
    pub saved_on_overlay: Option<HashSet<HouseId>>,
    /// Whether the credits that the last process left open have been returned.
    has_returned_credits: bool,
    /// Whether the log holds more than a hero's latest moves.
    is_checkpoint_due: bool,
    /// How many writes there had been at the last checkpoint.
    checkpointed: Option<u64>,
    /// None only after it could not be reopened; the next transaction tries again.
    database: Option<Database>,
    next_access_retry: Millis,
    locks: Option<Locks>,
    /// Why the last write failed, until one succeeds.
    write_failure: Option<Health>,
    /// The last failure logged, so that it is not logged over and over.
    last_report: Option<String>,
    lock: Option<StateDirLock>,
}

impl StoreInner {
    pub fn open(folder: StateDir, options: StoreOptions) -> Result<Self, StoreError> {
        fs::create_dir_all(&folder.0).map_err(StoreError::io(&folder.0))?;
        let is_on_overlay = options.warn_if_volatile && disk::is_on_overlay(&folder.0);
        let mut store = Self { lock: folder.lock()?, folder, options, ..Self::default() };
        store.start_id = entropy().unwrap_or_default() as u64;
        store.saved_on_overlay = is_on_overlay.then(HashSet::new);
        let file = store.folder.database();
        store.connect().map_err(|failure| failure.in_database(&file))?;
        let crashed;
        (store.crash_file, crashed) = CrashFile::take_over(&store.folder.crash_file());
        if let Some(house) = crashed
            && store.transact(|tx, _| crashes::record_crash(tx, house)).is_ok()
        {
            store.maintenance.renew_copy();
        }
        // If the disk cannot take this now, it is tried again with each summary.
        store.return_cut_off_credits().ok();
        Ok(store)
    }

    /// Returns the credit of any game of the Flood that the last process left open.
    pub fn return_cut_off_credits(&mut self) -> Result<()> {
        if !self.has_returned_credits {
            self.write(|tx, options| credits::give_back(tx, |_| true, &options.calendar))?;
            self.has_returned_credits = true;
            self.record_trial();
        }
        Ok(())
    }

    /// The older version returns its own open credits, so the record begins only after those. If it
    /// cannot be written, the next write makes up for that.
    fn record_trial(&mut self) {
        let is_due = |_: &_| self.has_returned_credits && self.options.is_on_trial();
        let Some(file) = self.options.trial_books.clone().filter(is_due) else { return };
        if let Err(failure) = self.attempt(&mut |tx, _| trial::record(tx, &file)) {
            self.report(&failure);
        }
    }

    fn connect(&mut self) -> Result<&mut Database> {
        if let Some(database) = self.database.take() {
            return Ok(self.database.insert(database));
        }
        if self.lock.is_none() {
            self.lock = self.folder.lock()?;
        }
        let (database, was_repaired) = recovery::open(&self.folder)?;
        if was_repaired {
            self.maintenance.renew_copy();
        }
        Ok(self.database.insert(database))
    }

    /// Does the work in one transaction, and returns once it is on disk. After damage or a full
    /// log it is tried once more.
    pub fn transact<T>(&mut self, work: impl Work<T>) -> Result<T> {
        let mut value = None;
        self.transact_or_retry(&mut |tx, options| work(tx, options).map(|it| value = Some(it)))?;
        Ok(value.expect("a transaction that succeeds has done its work"))
    }

    fn transact_or_retry(&mut self, work: &mut AnyWork) -> Result<()> {
        self.retry_shared_access();
        let writes = self.writes;
        let outcome = match self.attempt(work) {
            Err(damage) if damage.is_damage() => {
                self.repair(&damage).and_then(|()| self.attempt(work))
            }
            Err(failure) if failure.code() == Some(ErrorCode::DiskFull) => {
                self.database.iter().for_each(Database::reuse_log);
                self.attempt(work)
            }
            outcome => outcome,
        };
        if self.writes != writes {
            self.record_trial();
        }
        outcome.inspect_err(|failure| self.note_failure(failure))
    }

    /// A transaction that counts as play if it changes anything.
    pub fn write<T>(&mut self, work: impl Work<T>) -> Result<T> {
        let (writes, now) = (self.writes, self.uptime);
        let value = self.transact(work)?;
        if self.writes != writes {
            self.maintenance.note_play(now);
            // An idle cabinet writes nothing, so an expired lock is stored as open only now.
            self.with_locks(|locks| locks.release_expired(now)).ok();
        }
        Ok(value)
    }

    /// A transaction that reads names for the screen.
    pub fn read_names<T>(
        &mut self,
        read: impl Fn(&Transaction<'_>, &Censor<'_>) -> Result<T>,
    ) -> Result<T> {
        self.transact(|tx, options| read(tx, &Censor::new(tx, &options.words)?))
    }

    pub fn uptime_seconds(&self) -> i64 {
        (self.uptime.0 / 1000).cast_signed()
    }

    fn attempt(&mut self, work: &mut AnyWork) -> Result<()> {
        let mut options = self.options.clone();
        options.calendar.uptime = Uptime { start: self.start_id, seconds: self.uptime_seconds() };
        options.calendar.server_epoch = self.server_epoch;
        let database = self.connect()?;
        let changes = database.connection.total_changes();
        let tx = database.tx()?;
        options.calendar.day_ends = tx.policy(&options)?.day_ends;
        work(&tx, &options)?;
        let settings = tx.changed_settings.get().then(|| tx.all("", [])).transpose()?;
        tx.commit()?;
        if database.connection.total_changes() != changes {
            self.writes += 1;
            self.write_failure = None;
        }
        if let Some(singletons) = settings {
            self.write_spare_settings(singletons);
        }
        Ok(())
    }

    /// Moves what has been written from the log into the file itself. SQLite drops a log from its
    /// first damaged byte onwards and tells nobody, so nothing that is shown may rest on it alone.
    /// It waits for readers only if the count of writes has gone past `writes`.
    pub fn checkpoint(&mut self, writes: u64) {
        let writable = self.database.as_ref().filter(|it| it.access != Access::ReadOnly);
        let Some(database) = writable else { return };
        let mut is_done =
            self.checkpointed == Some(self.writes) || database.checkpoint(Duration::ZERO);
        if !is_done && self.writes > writes {
            self.maintenance.interrupt();
            is_done = database.checkpoint(READER_TIMEOUT);
        }
        self.is_checkpoint_due = !is_done;
        self.checkpointed = is_done.then_some(self.writes);
    }

    /// Notes whether the game must start again to take up the restored settings.
    pub fn review_settings(&mut self) -> Result<()> {
        let RestoredSettings(restored) = self.transact(|tx, _| tx.singleton())?;
        self.has_new_settings =
            self.start.as_ref().is_some_and(|start| start.differs_with(&restored));
        Ok(())
    }

    fn write_spare_settings(&mut self, singletons: Vec<Singleton>) {
        let file = self.folder.spare_settings();
        let header = ArchiveHeader::new(ArchiveKind::Settings, None);
        let mut items = singletons.into_iter().filter(Singleton::is_setting).map(Item::Singleton);
        if let Err(failure) = archive::write(&file, header, |append| items.try_for_each(append)) {
            self.report(&failure);
            // A stale one would overrule a newer good copy.
            fs::remove_file(file).ok();
            self.maintenance.renew_copy();
        }
    }

    fn repair(&mut self, damage: &Failure) -> Result<()> {
        self.maintenance.join(self.uptime).ok();
        self.database.take().into_iter().for_each(Database::close_untouched);
        self.database = Some(recovery::rebuild(&self.folder, Some(&damage.to_string()))?);
        self.maintenance.renew_copy();
        // Before any new takings can hide what was lost.
        self.record_trial();
        Ok(())
    }

    /// Drops an exclusive or read-only connection once the disk can be written again.
    fn retry_shared_access(&mut self) {
        if self.access().is_some_and(|access| access != Access::Shared)
            && self.uptime >= self.next_access_retry
            && disk::is_writable(&self.folder.0)
            && disk::has_room(&self.folder.0, 0)
        {
            self.next_access_retry = self.uptime + ACCESS_RETRY_INTERVAL;
            self.disconnect();
        }
    }

    fn disconnect(&mut self) {
        self.maintenance.join(self.uptime).ok();
        self.database = None;
    }

    fn access(&self) -> Option<Access> {
        self.database.as_ref().map(|database| database.access)
    }

    fn note_failure(&mut self, failure: &Failure) {
        if let Failure::Archive(_) = failure {
            return;
        }
        self.write_failure = Some(match failure.code() {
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
        if self.write_failure.is_some() {
            self.transact(|tx, _| tx.change(|WriteProbe(flag)| *flag = !*flag)).ok();
        }
        match (self.write_failure, self.access()) {
            (Some(write_failure), _) => write_failure,
            (None, Some(Access::ReadOnly)) => Health::ReadOnly,
            (None, _) if self.options.warn_if_volatile => disk,
            (None, _) => Health::Sound,
        }
    }

    /// Changes the locks, which hold even if the change cannot be stored.
    pub fn with_locks<T>(&mut self, change: impl FnOnce(&mut Locks) -> T) -> Result<T> {
        let mut locks = match self.locks.take() {
            Some(locks) => locks,
            None => Locks::new(self.transact(|tx, _| tx.singleton())?),
        };
        let before = locks.tries.clone();
        let outcome = change(&mut locks);
        if locks.tries != before {
            self.transact(|tx, _| tx.set(locks.tries.clone())).ok();
        }
        self.locks = Some(locks);
        Ok(outcome)
    }

    /// Says why the seal is refused, if it is.
    pub fn try_seal(
        &mut self,
        lock_id: LockId,
        seal_hash: Option<SealHash>,
        seal: Option<Seal>,
        now: Millis,
    ) -> Result<Option<Denial>> {
        let Some(seal_hash) = seal_hash else { return Ok(None) };
        self.with_locks(|locks| locks.try_seal(lock_id, seal_hash, seal, now).err())
    }

    /// Starts the jobs that are due, and acts on those that are done.
    pub fn maintain(&mut self, wait: bool) {
        let now = self.uptime;
        self.stick_jobs.drop_unwanted(now);
        if self.options.media != Media::BesideState && self.daily_backups.is_time_to_look(now) {
            let folder = self.folder.clone();
            let plan = self.transact(|tx, options| Plan::new(tx, options, folder.clone()));
            self.daily_backups.look(plan.ok(), now);
        }
        loop {
            self.maintain_database(wait);
            let can_copy = self.access() == Some(Access::Shared);
            if !self.daily_backups.advance(can_copy.then_some(&mut self.maintenance), now, wait) {
                return;
            }
        }
    }

    fn maintain_database(&mut self, wait: bool) {
        if self.is_checkpoint_due {
            self.checkpoint(self.writes);
        }
        if !self.maintenance.has_work() || self.access() != Some(Access::Shared) {
            return;
        }
        self.maintenance.start(&self.folder, self.uptime, || self.options.calendar.today());
        if !wait && !self.maintenance.is_finished() {
            return;
        }
        let outcome = match self.maintenance.join(self.uptime) {
            Err(damage) if damage.is_damage() => self.repair(&damage),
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
        // The first round may only end a job that was running.
        for _ in 0..2 {
            self.maintenance.prepare_shutdown();
            self.maintain_database(true);
        }
    }
}

/// A panic rolls its transaction back, so it leaves nothing half done.
pub(crate) fn lock_store(store: &Mutex<StoreInner>) -> MutexGuard<'_, StoreInner> {
    store.lock().unwrap_or_else(PoisonError::into_inner)
}
