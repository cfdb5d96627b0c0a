//! When a daily backup is made.
//!
//! Only a thread of its own touches the stick, and that reads the good copy, not the database. So a
//! slow or vanished stick holds up no coin, and no shutdown.

use std::mem::take;
use std::thread::{self, JoinHandle};

use naqbu_records::{DailyBackup, Millis, fitted};
use naqbu_text::log;

use crate::archives::daily::{self, DailyFile};
use crate::error::Result;
use crate::open::stick_jobs::STALLED;
use crate::options::StoreOptions;
use crate::singletons::settings::CabinetLabel;
use crate::sqlite::maintenance::{Maintenance, STACK_SIZE};
use crate::system::calendar::Day;
use crate::system::media::Media;
use crate::system::state_dir::StateDir;
use crate::transaction::Transaction;

const BETWEEN_LOOKS: Millis = Millis(20_000);
/// A stick that comes for an update or a restore is gone by then.
const SETTLING: Millis = Millis(10 * 60_000);
/// A stick that takes longer than this is reported, though it is still waited for.
const STALLED_AFTER: Millis = Millis(10 * 60_000);
const AFTER_A_FAILURE: Millis = Millis(60 * 60_000);
const DAY: Millis = Millis(24 * 60 * 60_000);

/// What a backup made now would go by.
#[derive(Clone)]
pub(crate) struct Plan {
    folder: StateDir,
    media: Media,
    cabinet: CabinetLabel,
    day: Option<Day>,
    kept: u8,
}

impl Plan {
    pub fn new(tx: &Transaction<'_>, options: &StoreOptions, folder: StateDir) -> Result<Self> {
        let (media, day) = (options.media.clone(), options.calendar.business_day());
        Ok(Self {
            folder,
            media,
            cabinet: tx.label()?,
            day,
            kept: tx.policy(options)?.daily_backups,
        })
    }
}

#[derive(Default)]
pub(crate) struct DailyBackups {
    pub status: DailyBackup,
    /// Today's backup lacks something that must not wait for tomorrow's.
    is_outdated: bool,
    next_look: Millis,
    last_look: Millis,
    stick: Option<Stick>,
    step: Step,
}

/// The stick that was there at the last look. Its times are uptimes.
struct Stick {
    files: Vec<DailyFile>,
    next_try: Millis,
    written: Option<Millis>,
    failure: Option<String>,
}

#[derive(Default)]
enum Step {
    #[default]
    Idle,
    Looking(Plan, JoinHandle<Option<Vec<DailyFile>>>),
    /// The good copy is being renewed.
    Copying(Plan),
    Writing(Plan, JoinHandle<Result<Vec<DailyFile>, String>>),
}

impl DailyBackups {
    pub fn is_time_to_look(&self, now: Millis) -> bool {
        matches!(self.step, Step::Idle) && now >= self.next_look
    }

    /// Has another made today.
    pub fn renew(&mut self) {
        (self.is_outdated, self.next_look) = (true, Millis(0));
    }

    pub fn look(&mut self, plan: Option<Plan>, now: Millis) {
        (self.last_look, self.next_look) = (now, now + BETWEEN_LOOKS);
        let Some(plan) = plan.filter(|plan| plan.kept > 0) else {
            (self.status, self.stick) = (DailyBackup::Off, None);
            return;
        };
        let job = spawn(&plan, |plan| Some(daily::list(&plan.media.stick()?, &plan.cabinet)));
        self.step = job.map_or(Step::Idle, |job| Step::Looking(plan, job));
    }

    /// Goes on to the next step if this one is over, and says whether it did. With no
    /// `maintenance`, the good copy cannot be renewed.
    pub fn advance(
        &mut self,
        maintenance: Option<&mut Maintenance>,
        now: Millis,
        wait: bool,
    ) -> bool {
        match (take(&mut self.step), maintenance) {
            (Step::Looking(plan, job), maintenance) if wait || job.is_finished() => {
                self.see(job.join().ok().flatten(), now);
                self.status = self.standing(&plan, now);
                let is_due = !matches!(self.status, DailyBackup::Done { .. });
                if is_due && self.stick.as_ref().is_some_and(|stick| now >= stick.next_try) {
                    maintenance.into_iter().for_each(Maintenance::renew_copy);
                    self.is_outdated = false;
                    (self.status, self.step) = (DailyBackup::Writing, Step::Copying(plan));
                }
            }
            (Step::Copying(plan), copier) if copier.as_ref().is_none_or(|it| !it.has_work()) => {
                let is_fresh = copier.is_some_and(|copier| !copier.has_failed);
                match is_fresh.then(|| spawn(&plan, write)).flatten() {
                    Some(job) => self.step = Step::Writing(plan, job),
                    None => self.finish(
                        &plan,
                        Err("the cabinet's own disk is faulty or full".into()),
                        now,
                    ),
                }
            }
            (Step::Writing(plan, job), _) if wait || job.is_finished() => {
                self.finish(&plan, job.join().unwrap_or(Err("it stopped short".into())), now);
            }
            (step, _) => {
                let is_on_stick = matches!(step, Step::Looking(..) | Step::Writing(..));
                if is_on_stick && now >= self.last_look + STALLED_AFTER {
                    self.status = DailyBackup::Failed(fitted(STALLED));
                }
                self.step = step;
                return false;
            }
        }
        true
    }

    /// Other files than last time mean another stick.
    fn see(&mut self, files: Option<Vec<DailyFile>>, now: Millis) {
        if self.stick.as_ref().map(|stick| &stick.files) != files.as_ref() {
            let next_try = now + SETTLING;
            self.stick = files.map(|files| Stick { files, next_try, written: None, failure: None });
        }
    }

    fn finish(&mut self, plan: &Plan, outcome: Result<Vec<DailyFile>, String>, now: Millis) {
        let Some(stick) = &mut self.stick else { return };
        match outcome {
            Ok(files) => {
                *stick =
                    Stick { files, next_try: now + SETTLING, written: Some(now), failure: None }
            }
            Err(why) => {
                let failure = format!("The daily backup failed: {why}.");
                log(&failure);
                self.is_outdated = true;
                (stick.next_try, stick.failure) = (now + AFTER_A_FAILURE, Some(failure));
            }
        }
        self.status = self.standing(plan, now);
    }

    /// With no clock, a day is one start of the program, or 24 hours of it.
    fn standing(&self, plan: &Plan, now: Millis) -> DailyBackup {
        let Some(stick) = &self.stick else { return DailyBackup::NoStick };
        let is_done = match plan.day {
            Some(_) => stick.files.iter().any(|file| file.day == plan.day),
            None => stick.written.is_some_and(|then| now - then < DAY),
        };
        let (day, kept) = (plan.day.map(Into::into), stick.files.len() as u32);
        match &stick.failure {
            _ if is_done && !self.is_outdated => DailyBackup::Done { day, kept },
            Some(failure) => DailyBackup::Failed(fitted(failure)),
            None => DailyBackup::Waiting,
        }
    }
}

fn spawn<T: Send + 'static>(plan: &Plan, work: fn(&Plan) -> T) -> Option<JoinHandle<T>> {
    let (plan, thread) = (plan.clone(), thread::Builder::new().name("stick".into()));
    thread.stack_size(STACK_SIZE).spawn(move || work(&plan)).ok()
}

fn write(plan: &Plan) -> Result<Vec<DailyFile>, String> {
    let stick = plan.media.stick().ok_or("the stick was pulled out")?;
    daily::add(&stick, &plan.folder.good_copy(), (&plan.cabinet, plan.day), plan.kept)
        .map_err(|failure| failure.to_string())?;
    Ok(daily::list(&stick, &plan.cabinet))
}
