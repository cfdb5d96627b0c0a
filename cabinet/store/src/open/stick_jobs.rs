//! The threads that touch the USB stick for the service menu. None takes the store's lock.

use std::thread::{self, JoinHandle};

use naqbu_records::{Listing, Millis, ServiceReply, StickJob, fitted};

use crate::archives::backup::{Backup, BackupContents};
use crate::archives::exports::HouseExport;
use crate::error::Result;
use crate::sqlite::maintenance::STACK_SIZE;

pub(crate) const STALLED: &str =
    "The USB stick has stopped answering. Pull it out, and try another.";
const BUSY: &str = "The USB stick is still busy. Try again in a moment.";
const STALLED_AFTER: Millis = Millis(60_000);
/// The operator may leave one page after another without waiting for it.
const MOST_RUNNING: usize = 4;

/// What a job leaves for the store's thread to finish.
pub(crate) enum Outcome {
    Reply(Box<ServiceReply>),
    CheckedBackup(BackupContents),
    CheckedHouse(Listing),
    FetchedBackup(Box<Backup>),
    FetchedHouse(Box<HouseExport>),
}

impl Outcome {
    pub fn reply(reply: ServiceReply) -> Self {
        Self::Reply(Box::new(reply))
    }

    pub fn refusal(why: &str) -> Self {
        Self::reply(ServiceReply::Refused(fitted(why)))
    }
}

struct Job {
    id: StickJob,
    /// An uptime.
    deadline: Millis,
    thread: JoinHandle<Result<Outcome>>,
}

#[derive(Default)]
pub(crate) struct StickJobs {
    jobs: Vec<Job>,
    latest: StickJob,
}

impl StickJobs {
    /// A thread that hangs cannot be ended, so no more are started behind it.
    pub fn start(
        &mut self,
        now: Millis,
        work: impl FnOnce() -> Result<Outcome> + Send + 'static,
    ) -> ServiceReply {
        self.drop_unwanted(now);
        if self.jobs.iter().any(|job| now >= job.deadline) {
            return ServiceReply::Refused(fitted(STALLED));
        }
        let running = self.jobs.iter().filter(|job| !job.thread.is_finished()).count();
        let builder = thread::Builder::new().name("stick".into()).stack_size(STACK_SIZE);
        let Some(Ok(thread)) = (running < MOST_RUNNING).then(|| builder.spawn(work)) else {
            return ServiceReply::Refused(fitted(BUSY));
        };
        self.latest.0 += 1;
        self.jobs.push(Job { id: self.latest, deadline: now + STALLED_AFTER, thread });
        ServiceReply::Working(self.latest)
    }

    /// Frees what nobody has come for in time, which may be a whole backup.
    pub fn drop_unwanted(&mut self, now: Millis) {
        self.jobs.retain(|job| now < job.deadline || !job.thread.is_finished());
    }

    /// How the job stands now.
    pub fn follow(&mut self, id: StickJob, now: Millis) -> Result<Outcome> {
        match self.jobs.iter().find(|job| job.id == id) {
            Some(job) if job.thread.is_finished() => self.wait_for(id),
            Some(job) if now < job.deadline => Ok(Outcome::reply(ServiceReply::Working(id))),
            _ => Ok(Outcome::refusal(STALLED)),
        }
    }

    /// However long that takes.
    pub fn wait_for(&mut self, id: StickJob) -> Result<Outcome> {
        let job = self.jobs.extract_if(.., |job| job.id == id).next();
        let outcome = job.and_then(|job| job.thread.join().ok());
        outcome.unwrap_or_else(|| Ok(Outcome::refusal("The work on the USB stick stopped short.")))
    }
}
