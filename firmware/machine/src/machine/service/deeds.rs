//! Carries out what the service menu's rows ask for, and hears how the store got on.

use naqbu_records::{
    FileKind, Reply, Reset, ServiceReply, ServiceRequest, SettingOverride, Wiring,
};

use crate::action::Turning;
use crate::machine::Machine;
use crate::machine::clerk::Errand;
use crate::service::{Answer, Deed, HouseErrand, Leaf, Loss, Settled, Subject};

impl Machine {
    pub(in crate::machine) fn do_deed(&mut self, deed: Deed) {
        match (deed, self.service.subject.clone()) {
            (Deed::Turn(dial, turning), _) => self.choose(dial.turn(self.policy, turning)),
            (Deed::Choose(choice), _) if self.policy.with(&[choice]) == self.policy => {}
            (Deed::Choose(choice), _) => self.choose(choice),
            (Deed::Sync(order), _) => self.order_sync(order),
            (Deed::GiveCredit, _) => self.give_service_credit(),
            (Deed::TurnDigit(place, turning), _) => {
                self.service.seed = with_digit_turned(self.service.seed, place, turning);
            }
            (Deed::FixSeed(is_fixed), _) => {
                self.choose(SettingOverride::FixedSeed(is_fixed.then_some(self.service.seed)));
                self.close_leaf();
            }
            (Deed::TurnClock(field, turning), _) => {
                self.service.time = self.service.time.map(|time| field.turn(time, turning));
            }
            (Deed::SetClock, _) => {
                let task = self.service.time.map(ServiceRequest::SetClock);
                task.into_iter().for_each(|task| self.begin_task(task));
            }
            (Deed::Pick(row), _) => self.pick(row.into()),
            (Deed::Hide(visibility), Subject::Entry(score, _)) => {
                self.begin_task(ServiceRequest::Hide(score.run, visibility));
            }
            (Deed::Backup, _) => self.begin_task(ServiceRequest::Backup),
            (Deed::Import(kind), Subject::File(name)) => {
                self.begin_task(ServiceRequest::Import(kind, name))
            }
            (Deed::Hide(_) | Deed::Import(_), _) => {}
            (Deed::Accept(Loss::Reset(reset)), _) => self.begin_task(ServiceRequest::Reset(reset)),
            (Deed::Accept(Loss::Code), _) => self.begin_task(ServiceRequest::SetCode(None)),
            (Deed::Accept(Loss::Wiring), _) => {
                self.rewire(Wiring::default());
                self.close_leaf();
            }
            (Deed::ClearDamageNotices, _) => self.begin_task(ServiceRequest::ClearDamageNotices),
            (Deed::ExportOwn, _) => self.export_own(),
            (Deed::LoadOwn, _) => {
                self.clerk.ask(Errand::Save);
                self.open_leaf(Leaf::Files(FileKind::House));
            }
        }
    }

    fn export_own(&mut self) {
        self.clerk.ask(Errand::Save);
        match self.screen.play().map(|play| &play.house).or(self.open_house.as_ref()) {
            Some(house) => self.begin_task(ServiceRequest::Export(house.id)),
            None => self.open_leaf(Leaf::Houses { errand: HouseErrand::Export, skip: 0 }),
        }
    }

    fn pick(&mut self, row: usize) {
        let picked = match self.service.desk.reading() {
            Answer::Service(ServiceReply::Entries(page)) => {
                page.rows.get(row).map(|&(score, visibility)| Subject::Entry(score, visibility))
            }
            Answer::Service(ServiceReply::Files(folder)) => {
                folder.files.get(row).cloned().map(Subject::File)
            }
            Answer::Houses(page) => page.rows.get(row).copied().map(Subject::House),
            _ => None,
        };
        self.service.subject = picked.unwrap_or_default();
        match (self.service.leaf(), &self.service.subject) {
            (_, Subject::Entry(..)) => self.open_leaf(Leaf::Entry),
            (Some(Leaf::Files(kind)), Subject::File(_)) => self.open_leaf(Leaf::Import(kind)),
            (Some(Leaf::Houses { errand, .. }), Subject::House(listing)) => match errand {
                HouseErrand::Reseal => self.open_leaf(Leaf::NewSeal),
                HouseErrand::Recall => self.begin_task(ServiceRequest::Recall(listing.house)),
                HouseErrand::Export => self.begin_task(ServiceRequest::Export(listing.house)),
            },
            _ => {}
        }
    }

    pub(super) fn rename_entry(&mut self) {
        if let (Subject::Entry(score, _), Some(name)) =
            (&self.service.subject, self.service.draft.name())
        {
            self.begin_task(ServiceRequest::Rename(score.run, name));
        }
    }

    pub(super) fn begin_task(&mut self, task: ServiceRequest) {
        let is_taken = self.service.desk.begin(task);
        while self.service.leaf().is_some_and(Leaf::leads_to_task) {
            self.service.menus.pop();
        }
        self.read_for_leaf();
        self.open_leaf(if is_taken { Leaf::Outcome } else { Leaf::Busy });
        self.clerk.ask(Errand::Service);
    }

    pub(in crate::machine) fn service_reply(&mut self, reply: Reply) {
        match self.service.desk.reply(reply) {
            Settled::Reading if self.service.leaf() == Some(Leaf::Code) => self.code_checked(),
            Settled::Reading | Settled::Nothing => {}
            Settled::Done(task) => self.task_done(task),
        }
        self.clerk.ask(Errand::Service);
    }

    fn code_checked(&mut self) {
        self.service.signet.answered_at = self.now;
        if let Answer::Service(ServiceReply::Done) = self.service.desk.reading() {
            self.service.menus.clear();
            self.open_leaf(Leaf::Home);
        }
    }

    fn task_done(&mut self, task: ServiceRequest) {
        match task {
            ServiceRequest::Wire(wiring) => self.summary.wiring = wiring,
            ServiceRequest::SetCode(code) => self.summary.has_code = code.is_some(),
            ServiceRequest::Reset(Reset::Choices) => {
                self.unstored_choices.clear();
                self.summary.choices.clear();
                self.renew_policy();
            }
            // A house in hand would be saved over what has just been put in its place.
            ServiceRequest::Import(..) | ServiceRequest::Reset(Reset::Houses) => {
                self.leave_for_title()
            }
            _ => {}
        }
        (self.board, self.houses) = (None, None);
        self.clerk.ask(Errand::Summary);
    }
}

/// A digit wraps without carrying, and skips what would overflow.
fn with_digit_turned(seed: u64, place: u8, turning: Turning) -> u64 {
    let unit = 10u64.pow(place.into());
    let digit = seed / unit % 10;
    let digits =
        core::iter::successors(Some(digit as usize), |&digit| Some(turning.from(digit, 10)));
    let with = |other: usize| (seed - digit * unit).checked_add(unit.checked_mul(other as u64)?);
    digits.skip(1).find_map(with).unwrap_or(seed)
}
