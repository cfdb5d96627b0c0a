//! What the service menu has asked of the store, and the answers so far. No page waits for them.

use naqbu_records::{
    HousePage, HouseQuery, Millis, Reply, Request, ServiceReply, ServiceRequest, StickJob, Wiring,
};

use crate::shared::{PendingRequest, Serial, StoreClient};

/// How soon the store is asked again about the USB stick.
const FOLLOW_AFTER: Millis = Millis(50);

/// What a page needs in order to be drawn.
#[derive(Clone, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub(super) enum Question {
    Service(ServiceRequest),
    Houses(HouseQuery),
}

#[derive(Clone, Default)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub(super) enum Answer {
    #[default]
    Awaited,
    Failed,
    Service(ServiceReply),
    Houses(HousePage),
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Service(reply) => Self::Service(reply),
            Reply::Houses(page) => Self::Houses(page),
            _ => Self::Failed,
        }
    }
}

impl Answer {
    pub(super) fn is_done(&self) -> bool {
        matches!(self, Self::Service(ServiceReply::Done))
    }
}

/// Wiring that is in force, and not yet on disk.
struct UnstoredWiring {
    wiring: Wiring,
    has_failed: bool,
}

/// A task or a reading that waits for the USB stick.
#[derive(Clone, Copy)]
struct StickWait {
    job: StickJob,
    /// None while the store is being asked.
    next_ask: Option<Millis>,
}

#[derive(Default)]
pub(super) struct Exchange {
    asked: Option<Question>,
    is_reading: bool,
    reading: Answer,
    reading_serial: Serial,
    reading_wait: Option<StickWait>,
    /// A change that the operator has asked for. It goes ahead even if its page is closed.
    task: Option<ServiceRequest>,
    outcome: Answer,
    task_wait: Option<StickWait>,
    wiring: Option<UnstoredWiring>,
    wiring_serial: Serial,
}

impl Exchange {
    /// Asks afresh. An earlier answer to the same question stays up meanwhile.
    pub(super) fn read(&mut self, ask: Question, store: &mut StoreClient) {
        if self.asked.as_ref() != Some(&ask) {
            self.stop_reading();
        }
        (self.asked, self.is_reading, self.reading_wait) = (Some(ask), true, None);
        store.ask(PendingRequest::ServiceReading(self.reading_serial.advance()));
    }

    pub(super) fn stop_reading(&mut self) {
        (self.asked, self.is_reading, self.reading) = (None, false, Answer::Awaited);
    }

    pub(super) fn is_reading(&self) -> bool {
        self.is_reading
    }

    pub(super) fn reading(&self) -> &Answer {
        &self.reading
    }

    pub(super) fn take_reading(&mut self, answer: Answer) {
        (self.reading, self.is_reading) = (answer, false);
    }

    /// Says whether it was taken, which it is not while the last task is unanswered.
    pub(super) fn begin(&mut self, task: ServiceRequest, store: &mut StoreClient) -> bool {
        let is_free = !self.awaits(PendingRequest::ServiceTask);
        if is_free {
            (self.task, self.outcome, self.task_wait) = (Some(task), Answer::Awaited, None);
            store.ask(PendingRequest::ServiceTask);
        }
        is_free
    }

    pub(super) fn task(&self) -> Option<(&ServiceRequest, &Answer)> {
        self.task.as_ref().map(|task| (task, &self.outcome))
    }

    /// Gives the task if it has changed anything.
    pub(super) fn take_outcome(&mut self, answer: Answer) -> Option<&ServiceRequest> {
        self.outcome = answer;
        self.task.as_ref().filter(|_| self.outcome.is_done())
    }

    pub(super) fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Answer::Awaited => "working",
            Answer::Service(
                ServiceReply::Done | ServiceReply::Written(_) | ServiceReply::Collected(_),
            ) => "done",
            _ => "failed",
        }
    }

    /// The store has left this request with the USB stick.
    pub(super) fn wait_for_stick(&mut self, pending: PendingRequest, job: StickJob, now: Millis) {
        let wait = Some(StickWait { job, next_ask: Some(now + FOLLOW_AFTER) });
        match pending {
            PendingRequest::ServiceTask => self.task_wait = wait,
            _ => self.reading_wait = wait,
        }
    }

    pub(super) fn has_stick_task(&self) -> bool {
        use ServiceRequest::{Backup, Export, Import};
        matches!(self.task(), Some((Backup | Export(_) | Import(..), Answer::Awaited)))
    }

    pub(super) fn is_reading_stick(&self) -> bool {
        self.is_reading && self.reading_wait.is_some()
    }

    /// Asks again about whatever waits for the USB stick.
    pub(super) fn follow_stick(
        &mut self,
        is_menu_open: bool,
        now: Millis,
        store: &mut StoreClient,
    ) {
        let is_due = |wait: &mut Option<StickWait>| {
            wait.as_mut().is_some_and(|wait| wait.next_ask.take_if(|at| now >= *at).is_some())
        };
        if is_due(&mut self.reading_wait) {
            store.ask(PendingRequest::ServiceReading(self.reading_serial));
        }
        if is_due(&mut self.task_wait) {
            match self.task {
                // It would end the game of whoever has begun one since.
                Some(ServiceRequest::Import(..)) if !is_menu_open => self.outcome = Answer::Failed,
                _ => store.ask(PendingRequest::ServiceTask),
            }
        }
    }

    /// It holds at once, and even while the store cannot keep it.
    pub(super) fn keep_wiring(&mut self, wiring: Wiring, store: &mut StoreClient) {
        self.wiring = Some(UnstoredWiring { wiring, has_failed: false });
        store.ask(PendingRequest::Wiring(self.wiring_serial.advance()));
    }

    pub(super) fn unstored_wiring(&self) -> Option<&Wiring> {
        self.wiring.as_ref().map(|unstored| &unstored.wiring)
    }

    /// Whether the store has yet to say if it could keep the wiring.
    pub(super) fn wiring_is_pending(&self) -> bool {
        self.wiring.as_ref().is_some_and(|unstored| !unstored.has_failed)
    }

    pub(super) fn retry_wiring(&mut self, store: &mut StoreClient) {
        if let Some(failed) = self.wiring.take_if(|unstored| unstored.has_failed) {
            self.keep_wiring(failed.wiring, store);
        }
    }

    /// Gives the wiring if the store now has it.
    pub(super) fn take_stored_wiring(&mut self, answer: Answer) -> Option<Wiring> {
        self.wiring.as_mut()?.has_failed = !answer.is_done();
        self.wiring.take_if(|unstored| !unstored.has_failed).map(|stored| stored.wiring)
    }

    /// Whether the request is one of the service menu's, and no newer one has taken its place.
    pub(super) fn awaits(&self, pending: PendingRequest) -> bool {
        match pending {
            PendingRequest::Wiring(serial) => serial == self.wiring_serial,
            PendingRequest::ServiceTask => matches!(self.task(), Some((_, Answer::Awaited))),
            PendingRequest::ServiceReading(serial) => {
                self.is_reading && serial == self.reading_serial
            }
            _ => false,
        }
    }

    pub(super) fn request(&self, pending: PendingRequest) -> Option<Request> {
        let follow = |wait: StickWait| ServiceRequest::Follow(wait.job);
        Some(Request::Service(match pending {
            _ if !self.awaits(pending) => return None,
            PendingRequest::Wiring(_) => ServiceRequest::Wire(self.unstored_wiring()?.clone()),
            PendingRequest::ServiceTask => {
                self.task_wait.map(follow).or_else(|| self.task.clone())?
            }
            _ => match self.asked.clone()? {
                Question::Service(request) => self.reading_wait.map_or(request, follow),
                Question::Houses(query) => return Some(Request::Houses(query)),
            },
        }))
    }
}
