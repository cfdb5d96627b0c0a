//! Starts the changes that the operator asks of the store, and hears how they went.

use naqbu_records::{
    EventPlan, FileKind, HouseId, Reply, Request, Reset, ServiceReply, ServiceRequest,
};

use super::action::{HouseTask, ServicePage};
use super::exchange::Answer;
use super::state::{Operator, Subject};
use crate::effect::Effect;
use crate::shared::{PendingRequest, Shared};

impl Operator {
    /// For the mirror's player, who has no service menu open.
    pub(crate) fn export_house(&mut self, house: Option<HouseId>, shared: &mut Shared) {
        match house {
            Some(house) => self.begin_task(ServiceRequest::Export(house), shared),
            None => self.open_page(HouseTask::Export.page(), shared),
        }
    }

    /// Also for the mirror's player.
    pub(crate) fn load_house(&mut self, shared: &mut Shared) {
        self.open_page(ServicePage::Files(FileKind::House), shared);
    }

    /// Builds the request, if it is one of the service menu's and is still wanted.
    pub(crate) fn request(&self, pending: PendingRequest) -> Option<Request> {
        self.exchange.request(pending)
    }

    pub(crate) fn reply(
        &mut self,
        pending: PendingRequest,
        reply: Reply,
        shared: &mut Shared,
    ) -> Option<Effect> {
        if !self.exchange.awaits(pending) {
            return None;
        }
        if let Reply::Service(ServiceReply::Working(job)) = reply {
            self.exchange.wait_for_stick(pending, job, shared.now);
            return None;
        }
        match pending {
            PendingRequest::ServiceTask => return self.take_outcome(reply, shared),
            PendingRequest::Wiring(_) => {
                shared.summary.wiring = self.exchange.take_stored_wiring(reply.into())?;
                reread(shared);
            }
            _ => self.take_reading(reply, shared),
        }
        None
    }

    /// One millisecond, whether or not the menu is open.
    pub(crate) fn follow_stick(&mut self, shared: &mut Shared) {
        self.exchange.follow_stick(self.is_open(), shared.now, &mut shared.store);
    }

    /// The page on top has its answer.
    pub(crate) fn take_reading(&mut self, reply: Reply, shared: &mut Shared) {
        self.exchange.take_reading(reply.into());
        if self.menus.top() == Some(ServicePage::Code) {
            self.code_entry.answered_at = shared.now;
            if self.exchange.reading().is_done() {
                self.admit(shared);
            }
        }
    }

    /// The code was right. Any page under it is one that had been left unattended.
    fn admit(&mut self, shared: &mut Shared) {
        if self.menus.all().len() > 1 {
            self.exchange.stop_reading();
            return self.close_page(shared);
        }
        self.menus.clear();
        let first = self.paused_guide.take().map_or(ServicePage::Home, ServicePage::Guide);
        self.open_page(first, shared);
    }

    /// The task has its answer.
    pub(crate) fn take_outcome(&mut self, reply: Reply, shared: &mut Shared) -> Option<Effect> {
        let task = self.exchange.take_outcome(reply.into())?;
        reread(shared);
        match task {
            ServiceRequest::SetCode(code) => shared.summary.has_code = code.is_some(),
            ServiceRequest::StartEvent(_) => self.event = EventPlan::default(),
            ServiceRequest::Reset(Reset::Choices) => shared.forget_overrides(),
            // A house in hand would be saved over what has just been put in its place.
            ServiceRequest::Import(..) | ServiceRequest::Reset(Reset::Houses) => {
                return Some(Effect::ToTitle);
            }
            _ => {}
        }
        None
    }

    pub(super) fn begin_task(&mut self, task: ServiceRequest, shared: &mut Shared) {
        let is_taken = self.exchange.begin(task, &mut shared.store);
        self.show_task(if is_taken { ServicePage::Outcome } else { ServicePage::Busy }, shared);
    }

    /// Opens `page` in place of the steps that led to the task.
    pub(super) fn show_task(&mut self, page: ServicePage, shared: &mut Shared) {
        while self.menus.top().is_some_and(ServicePage::leads_to_task) {
            self.menus.pop();
        }
        self.read_for_page(shared);
        self.open_page(page, shared);
    }

    /// Takes up this row of the list that the store gave.
    pub(super) fn pick(&mut self, row: usize, shared: &mut Shared) {
        let picked = match self.exchange.reading() {
            Answer::Service(ServiceReply::Entries(page)) => {
                page.rows.get(row).map(|&(entry, visibility)| Subject::Entry(entry, visibility))
            }
            Answer::Service(ServiceReply::Files(folder)) => {
                folder.files.get(row).cloned().map(Subject::File)
            }
            Answer::Houses(page) => page.rows.get(row).copied().map(Subject::House),
            _ => None,
        };
        self.subject = picked.unwrap_or_default();
        match (self.menus.top(), &self.subject) {
            (_, Subject::Entry(..)) => self.open_page(ServicePage::Entry, shared),
            (Some(ServicePage::Files(kind)), Subject::File(_)) => {
                self.open_page(ServicePage::Import(kind), shared)
            }
            (Some(ServicePage::Houses { task, .. }), Subject::House(listing)) => match task {
                HouseTask::Reseal => self.open_page(ServicePage::NewSeal, shared),
                HouseTask::Recall => self.begin_task(ServiceRequest::Recall(listing.house), shared),
                HouseTask::Export => self.begin_task(ServiceRequest::Export(listing.house), shared),
            },
            _ => {}
        }
    }
}

/// After a change, nothing that was read before it can be trusted.
fn reread(shared: &mut Shared) {
    (shared.board, shared.houses) = (None, None);
    shared.store.ask(PendingRequest::Summary);
}
