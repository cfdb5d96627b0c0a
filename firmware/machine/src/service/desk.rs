//! The service menu's business with the store. No page ever waits for it.

use naqbu_records::{HousePage, HouseQuery, Reply, Request, ServiceReply, ServiceRequest, Wiring};

/// What a page needs in order to be drawn.
#[derive(Clone, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub(crate) enum Ask {
    Service(ServiceRequest),
    Houses(HouseQuery),
}

#[derive(Clone, Default)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub(crate) enum Answer {
    #[default]
    Awaited,
    Failed,
    Service(ServiceReply),
    Houses(HousePage),
}

/// What an answer has settled, beyond filling a page.
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub(crate) enum Settled {
    Nothing,
    /// The page on top has its answer.
    Reading,
    Done(ServiceRequest),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sent {
    Reading,
    /// Its page has closed.
    Abandoned,
    Task,
    Wiring,
    /// The wizard has been taught again since.
    OldWiring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lesson {
    Unsent,
    Sent,
    Failed,
}

#[derive(Default)]
pub(crate) struct Desk {
    asked: Option<Ask>,
    must_read: bool,
    reading: Answer,
    /// A change that the operator has asked for. It goes ahead even if its page is closed.
    task: Option<ServiceRequest>,
    must_send_task: bool,
    outcome: Answer,
    /// Wiring that is in force, and not yet on disk.
    wiring: Option<(Wiring, Lesson)>,
    sent: Option<Sent>,
}

impl Desk {
    /// Asks afresh. An earlier answer to the same question stays up meanwhile.
    pub(crate) fn read(&mut self, ask: Ask) {
        if self.asked.as_ref() != Some(&ask) {
            self.stop_reading();
        }
        (self.asked, self.must_read) = (Some(ask), true);
    }

    pub(crate) fn stop_reading(&mut self) {
        (self.asked, self.must_read, self.reading) = (None, false, Answer::Awaited);
        self.supersede(Sent::Reading, Sent::Abandoned);
    }

    fn supersede(&mut self, fresh: Sent, stale: Sent) {
        if self.sent == Some(fresh) {
            self.sent = Some(stale);
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.must_read || self.sent == Some(Sent::Reading)
    }

    pub(crate) fn reading(&self) -> &Answer {
        &self.reading
    }

    /// Says whether it was taken, which it is not while the last task is unanswered.
    pub(crate) fn begin(&mut self, task: ServiceRequest) -> bool {
        let is_free = !self.must_send_task && self.sent != Some(Sent::Task);
        if is_free {
            (self.task, self.must_send_task, self.outcome) = (Some(task), true, Answer::Awaited);
        }
        is_free
    }

    pub(crate) fn task(&self) -> Option<(&ServiceRequest, &Answer)> {
        self.task.as_ref().map(|task| (task, &self.outcome))
    }

    pub(crate) fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Answer::Awaited => "working",
            Answer::Service(ServiceReply::Done | ServiceReply::Written(_)) => "done",
            _ => "failed",
        }
    }

    pub(crate) fn keep_wiring(&mut self, wiring: Wiring) {
        self.wiring = Some((wiring, Lesson::Unsent));
        self.supersede(Sent::Wiring, Sent::OldWiring);
    }

    pub(crate) fn unstored_wiring(&self) -> Option<&Wiring> {
        self.wiring.as_ref().map(|(wiring, _)| wiring)
    }

    /// Whether the store has yet to say if it could keep the wiring.
    pub(crate) fn wiring_is_pending(&self) -> bool {
        matches!(self.wiring, Some((_, Lesson::Unsent | Lesson::Sent)))
    }

    /// Lets wiring that could not be stored be sent again.
    pub(crate) fn retry(&mut self) {
        if let Some((_, lesson @ Lesson::Failed)) = &mut self.wiring {
            *lesson = Lesson::Unsent;
        }
    }

    /// Changes go first, so that what is then read includes them.
    pub(crate) fn request(&mut self) -> Option<Request> {
        let (sent, ask) = if let Some((wiring, lesson @ Lesson::Unsent)) = &mut self.wiring {
            *lesson = Lesson::Sent;
            (Sent::Wiring, Ask::Service(ServiceRequest::Wire(wiring.clone())))
        } else if core::mem::take(&mut self.must_send_task) {
            (Sent::Task, Ask::Service(self.task.clone()?))
        } else if core::mem::take(&mut self.must_read) {
            (Sent::Reading, self.asked.clone()?)
        } else {
            return None;
        };
        self.sent = Some(sent);
        Some(match ask {
            Ask::Service(request) => Request::Service(request),
            Ask::Houses(query) => Request::Houses(query),
        })
    }

    pub(crate) fn reply(&mut self, reply: Reply) -> Settled {
        let answer = match reply {
            Reply::Service(reply) => Answer::Service(reply),
            Reply::Houses(page) => Answer::Houses(page),
            _ => Answer::Failed,
        };
        let is_done = matches!(answer, Answer::Service(ServiceReply::Done));
        let done = match self.sent.take() {
            Some(Sent::Reading) => {
                self.reading = answer;
                return Settled::Reading;
            }
            Some(Sent::Task) => {
                self.outcome = answer;
                self.task.clone().filter(|_| is_done)
            }
            Some(Sent::Wiring) if is_done => {
                self.wiring.take().map(|(wiring, _)| ServiceRequest::Wire(wiring))
            }
            Some(Sent::Wiring) => {
                self.wiring.iter_mut().for_each(|(_, lesson)| *lesson = Lesson::Failed);
                None
            }
            Some(Sent::Abandoned | Sent::OldWiring) | None => None,
        };
        done.map_or(Settled::Nothing, Settled::Done)
    }
}
