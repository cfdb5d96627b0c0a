//! The requests that need nothing from any part, and the Flood's writes.

use naqbu_records::{
    FloodBegin, FloodRequest, HouseUpdate, OpenHouse, Request, RunId, ServiceRequest, TakingsDelta,
};

use super::{BookedBy, FloodPurchase, PendingRequest, RunResult, Shared};

impl Shared {
    /// Builds the request, unless a part has to or there is nothing to send.
    pub(crate) fn request(&mut self, pending: PendingRequest) -> Option<Request> {
        match pending {
            PendingRequest::Summary => Some(Request::Summary),
            PendingRequest::Override => self.unstored_override().map(Request::Override),
            PendingRequest::UnsavedResult => {
                let RunResult { house, new_seal, run, posting, .. } =
                    self.unsaved_results.oldest()?.clone();
                let update = HouseUpdate { house, new_seal, takings: TakingsDelta::default() };
                Some(Request::End(update, run, posting))
            }
            PendingRequest::Houses(query) => Some(Request::Houses(query)),
            PendingRequest::Open(house, seal) => {
                Some(Request::Open(OpenHouse { house, seal, now: self.now }))
            }
            PendingRequest::CheckName(name) => Some(Request::CheckName(name)),
            PendingRequest::Board(query) => Some(Request::Board(query)),
            PendingRequest::BeginFlood(purchase) => {
                let FloodPurchase { credit, payment, event, .. } = purchase;
                let (event, takings) = (event.map(|(id, _)| id), self.send_takings());
                let begin = FloodBegin { credit, payment, event, takings };
                Some(Request::Flood(FloodRequest::Begin(begin)))
            }
            PendingRequest::Replay(game) => Some(Request::Flood(FloodRequest::Replay(game))),
            PendingRequest::FloodWrite => self.flood_writes.send_oldest().map(Request::Flood),
            PendingRequest::EndGuide => Some(Request::Service(ServiceRequest::EndGuide)),
            PendingRequest::Bank
            | PendingRequest::Save
            | PendingRequest::Park(_)
            | PendingRequest::End
            | PendingRequest::Online
            | PendingRequest::System
            | PendingRequest::Wiring(_)
            | PendingRequest::ServiceTask
            | PendingRequest::ServiceReading(_) => None,
        }
    }

    /// It is sent again and again until the store has it.
    pub(crate) fn write_flood(&mut self, request: FloodRequest) {
        self.flood_writes.add(request);
        self.store.ask(PendingRequest::FloodWrite);
    }

    /// Gives back the credit of play that was cut off.
    pub(crate) fn return_credit(&mut self, purchase: FloodPurchase, booked_by: BookedBy) {
        match booked_by {
            BookedBy::Store => self.write_flood(FloodRequest::Abandon(purchase.credit)),
            BookedBy::Machine => self.credits.count(purchase.payment.returned()),
        }
        self.store.ask(PendingRequest::Bank);
    }

    /// The store has taken the oldest of the Flood's writes. Gives its game, if it was an end.
    pub(crate) fn settle_flood_write(&mut self) -> Option<RunId> {
        self.store.ask(PendingRequest::FloodWrite);
        self.store.ask(PendingRequest::Summary);
        self.flood_writes.settle()
    }
}
