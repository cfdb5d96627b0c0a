//! The one queue of work for the store. One request is out at a time, and each is built only when
//! the host takes it, so that it carries the newest state.

use core::mem::discriminant;

use heapless::Vec;
use naqbu_records::{
    BoardQuery, FloodRequest, HouseId, HouseQuery, Millis, Request, RunId, Seal, SettingOverride,
    TakingsDelta,
};
use naqbu_rules::Name;
use strum::EnumCount;

use super::FloodPurchase;

/// How often the disk's health is read, and failed writes are tried again.
const CHECK_PERIOD: Millis = Millis(10_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub(crate) enum PendingRequest {
    Summary,
    /// Store a setting that was changed at the cabinet.
    Override,
    Bank,
    Save,
    /// Save, and then leave for the title.
    Park(ParkReason),
    End,
    /// Store an end that failed before.
    UnsavedResult,
    Houses(HouseQuery),
    Open(HouseId, Option<Seal>),
    CheckName(Name),
    Board(BoardQuery),
    Online,
    /// Take the credit for a start or a continue of the Flood.
    BeginFlood(FloodPurchase),
    /// Store the oldest of the Flood's ends and returned credits.
    FloodWrite,
    Replay(RunId),
    /// Store what the wiring wizard was taught.
    Wiring(Serial),
    /// A change that the operator has asked for.
    ServiceTask,
    /// What a page of the service menu shows.
    ServiceReading(Serial),
    /// Pass on an order for the computer, and hear how it stands.
    System,
    /// First boot's guide is not to be offered again.
    EndGuide,
}

/// Why a hero is being parked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParkReason {
    Chosen,
    WalkedAway,
    TimeUp,
    Service,
}

/// Tells a request from an earlier one of its kind, whose answer is no longer wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Serial(u32);

impl Serial {
    pub(crate) fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        *self
    }
}

/// What a request writes, besides a hero or a score.
#[derive(Clone, Copy)]
pub(crate) enum Written {
    Nothing,
    Takings(TakingsDelta),
    /// The seal is that of the house in play.
    TakingsAndSeal(TakingsDelta),
    Override(SettingOverride),
    /// A score or a returned credit of the Flood.
    Flood,
}

impl Written {
    fn by(request: &Request) -> Self {
        match request {
            Request::Bank(delta) => Self::Takings(*delta),
            Request::Save(update, _) | Request::End(update, ..) | Request::Record(update, ..) => {
                match update.new_seal {
                    Some(_) => Self::TakingsAndSeal(update.takings),
                    None => Self::Takings(update.takings),
                }
            }
            Request::Flood(FloodRequest::Begin(begin)) => Self::Takings(begin.takings),
            Request::Flood(FloodRequest::End(_) | FloodRequest::Abandon(_)) => Self::Flood,
            Request::Override(setting) => Self::Override(*setting),
            _ => Self::Nothing,
        }
    }
}

#[derive(Default)]
pub(crate) struct StoreClient {
    /// At most one of each kind, so it cannot fill.
    waiting: Vec<PendingRequest, { PendingRequest::COUNT }>,
    in_flight: Option<(PendingRequest, Written)>,
    /// The last write failed, or the store could not even be read.
    pub is_failing: bool,
    next_check: Millis,
}

impl StoreClient {
    /// A newer request takes the place of one of its kind that is still waiting.
    pub(crate) fn ask(&mut self, request: PendingRequest) {
        // A reading goes to the back, so that it includes the changes asked for before it.
        if let PendingRequest::ServiceReading(_) = request {
            self.waiting.retain(|other| !matches!(other, PendingRequest::ServiceReading(_)));
        }
        match self.waiting.iter_mut().find(|other| discriminant(*other) == discriminant(&request)) {
            Some(waiting) => *waiting = request,
            None => _ = self.waiting.push(request),
        }
    }

    /// The oldest that is waiting, unless one is out.
    pub(crate) fn take_next(&mut self) -> Option<PendingRequest> {
        (self.in_flight.is_none() && !self.waiting.is_empty()).then(|| self.waiting.remove(0))
    }

    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(crate) fn note_sent(&mut self, pending: PendingRequest, request: &Request) {
        self.in_flight = Some((pending, Written::by(request)));
    }

    /// What the reply that has just come is to.
    pub(crate) fn take_answered(&mut self) -> Option<(PendingRequest, Written)> {
        self.in_flight.take()
    }

    /// Whether input must wait, because what comes next is shown only once it is stored.
    pub(crate) fn is_blocking_input(&self) -> bool {
        use PendingRequest::{BeginFlood, CheckName, End, Open, Park};
        let mut all = self.waiting.iter().chain(self.in_flight.iter().map(|(request, _)| request));
        all.any(|request| {
            matches!(request, Park(_) | Open(..) | End | CheckName(_) | BeginFlood(_))
        })
    }

    /// Says, once in each period, that it is time to look at the store again.
    pub(crate) fn is_check_due(&mut self, now: Millis) -> bool {
        let is_due = now >= self.next_check;
        if is_due {
            self.next_check = now + CHECK_PERIOD;
        }
        is_due
    }

    pub(crate) fn retry_writes(&mut self) {
        use PendingRequest::{Bank, FloodWrite, Override, UnsavedResult};
        [UnsavedResult, FloodWrite, Bank, Override]
            .into_iter()
            .for_each(|request| self.ask(request));
    }

    pub(super) fn note_write(&mut self, is_stored: bool) {
        if self.is_failing && is_stored {
            self.retry_writes();
        }
        // The summary says what is wrong with the disk, or that it is well again.
        if self.is_failing == is_stored {
            self.ask(PendingRequest::Summary);
        }
        self.is_failing = !is_stored;
    }
}
