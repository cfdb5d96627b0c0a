//! What the controls do in the service menu.

use naqbu_records::{
    Schedule, ServiceRequest, SettingOverride, SyncOrder, SystemOrder, Takings, Wiring,
};
use naqbu_ui::input::{Key, PlayerInput, Turning};
use naqbu_ui::seal::SealInput;

use super::action::{Confirmation, ServiceAction, ServicePage};
use super::exchange::Question;
use super::pages;
use super::state::{Operator, Subject};
use crate::draft::NameAction;
use crate::effect::Effect;
use crate::shared::Shared;

impl Operator {
    /// A finger has landed on this row.
    pub(crate) fn focus_row(&mut self, row: usize) {
        self.menus.focus(row);
    }

    /// A finger has landed on this place of the letter grid.
    pub(crate) fn focus_letter(&mut self, place: usize) {
        match self.menus.top() {
            Some(ServicePage::Typing(_)) => self.keyboard.focus(place),
            _ => self.draft.cursor = place,
        }
    }

    pub(crate) fn steer(&mut self, input: PlayerInput, shared: &mut Shared) -> Option<Effect> {
        if self.challenge_if_unattended(shared) {
            return None;
        }
        let is_escape = input == PlayerInput::Key(Key::Escape);
        let is_back = is_escape || input == PlayerInput::B;
        let action = match self.menus.top() {
            None => None,
            Some(id @ (ServicePage::Code | ServicePage::NewCode | ServicePage::NewSeal)) => {
                self.steer_code(id, input, shared);
                None
            }
            Some(ServicePage::Typing(field)) => {
                self.steer_typing(field, input, shared);
                None
            }
            Some(ServicePage::Hours) => self.hours.steer(input),
            Some(id @ (ServicePage::Rename | ServicePage::EventName)) => {
                match self.draft.steer(input, || shared.seeds.name()) {
                    Some(NameAction::Accept) if id == ServicePage::EventName => {
                        self.event.name =
                            self.draft.letters.as_str().try_into().unwrap_or_default();
                        Some(ServiceAction::Back)
                    }
                    Some(NameAction::Accept) => {
                        self.rename_entry(shared);
                        None
                    }
                    Some(NameAction::Back) => Some(ServiceAction::Back),
                    _ => None,
                }
            }
            Some(ServicePage::SwitchTest) => {
                let was_leaving = core::mem::replace(&mut self.is_leaving_test, is_back);
                (is_back && was_leaving).then_some(ServiceAction::Back)
            }
            Some(ServicePage::Wizard) if !self.wizard.is_over() => {
                (is_escape && !self.wizard.is_teaching()).then_some(ServiceAction::Back)
            }
            Some(id) => {
                let page = pages::build(id, self.menus.cursor(), &self.context(shared));
                self.menus.steer(&page, input)
            }
        };
        self.perform(action?, shared)
    }

    pub(crate) fn perform(&mut self, action: ServiceAction, shared: &mut Shared) -> Option<Effect> {
        match action {
            ServiceAction::Open(page) => self.open_page(page, shared),
            ServiceAction::Back => self.close_page(shared),
            ServiceAction::Swap(page) => self.turn_to(page, self.menus.cursor().tab, shared),
            ServiceAction::Tab(tab) => {
                let page = self.menus.top().map(ServicePage::first_page);
                page.into_iter().for_each(|page| self.turn_to(page, tab, shared));
            }
            ServiceAction::Turn(row, way) => shared.override_setting(row.turn(shared.policy, way)),
            ServiceAction::Choose(setting) if shared.policy.with(&[setting]) == shared.policy => {}
            ServiceAction::Choose(setting) => shared.override_setting(setting),
            ServiceAction::Keep(setting) => self.keep(setting, shared),
            ServiceAction::Accept(Confirmation::ClearHours) => {
                self.keep(SettingOverride::Schedule(Schedule::default()), shared)
            }
            ServiceAction::Sync(order @ SyncOrder::CancelJoin) => self.end_with(order, shared),
            ServiceAction::Sync(order @ SyncOrder::LeaveAndRevoke) => {
                shared.order_sync(order);
                self.show_task(ServicePage::Leaving, shared);
            }
            ServiceAction::Accept(Confirmation::LeaveServer) => {
                self.end_with(SyncOrder::Leave, shared)
            }
            ServiceAction::Sync(order) => shared.order_sync(order),
            ServiceAction::System(action) => self.perform_on_computer(action, shared),
            ServiceAction::Accept(Confirmation::Restart) => {
                self.order(SystemOrder::Restart, shared)
            }
            ServiceAction::Accept(Confirmation::ShutDown) => {
                self.order(SystemOrder::ShutDown, shared)
            }
            ServiceAction::Step(step) => {
                self.paused_guide = None;
                self.menus.pop();
                self.open_page(ServicePage::Guide(step), shared);
            }
            ServiceAction::FinishGuide | ServiceAction::SkipGuide => {
                self.paused_guide = None;
                self.end_guide(shared);
                self.close_page(shared);
            }
            ServiceAction::GiveCredit => {
                shared.receive(Takings { service_credits: 1, ..Takings::default() })
            }
            ServiceAction::TurnDigit(place, way) => self.seed = turn_digit(self.seed, place, way),
            ServiceAction::FixSeed(is_fixed) => {
                self.keep(SettingOverride::FixedSeed(is_fixed.then_some(self.seed)), shared)
            }
            ServiceAction::SeedEvent => {
                self.event.seed = self.seed;
                self.close_page(shared);
            }
            ServiceAction::TurnEventLength(way) => pages::turn_length(&mut self.event, way),
            ServiceAction::TurnClock(field, way) => {
                self.time = self.time_on_page().map(|it| field.turn(it, way))
            }
            ServiceAction::Pick(row) => self.pick(row.into(), shared),
            ServiceAction::Accept(Confirmation::Wiring) => {
                self.exchange.keep_wiring(Wiring::default(), &mut shared.store);
                self.close_page(shared);
            }
            _ => self.task_for(action).into_iter().for_each(|task| self.begin_task(task, shared)),
        }
        (action == ServiceAction::SkipGuide).then_some(Effect::ChooseGame)
    }

    fn keep(&mut self, setting: SettingOverride, shared: &mut Shared) {
        shared.override_setting(setting);
        self.hours.unmark();
        self.close_page(shared);
    }

    fn end_with(&mut self, order: SyncOrder, shared: &mut Shared) {
        shared.order_sync(order);
        self.close_page(shared);
    }

    /// The change in the store that an action asks for.
    fn task_for(&self, action: ServiceAction) -> Option<ServiceRequest> {
        use ServiceAction::{Accept, Backup, ClearDamageNotices, Collect, Hide, Import};
        Some(match (action, &self.subject) {
            (Collect, _) => ServiceRequest::Collect,
            (Hide(visibility), Subject::Entry(entry, _)) => {
                ServiceRequest::Hide(entry.id(), visibility)
            }
            (ServiceAction::RemoveName, Subject::Entry(entry, _)) => {
                ServiceRequest::RemoveName(entry.name())
            }
            (ServiceAction::AllowName, Subject::Entry(entry, _)) => {
                ServiceRequest::AllowName(entry.name())
            }
            (Backup, _) => ServiceRequest::Backup,
            (Import(kind), Subject::File(name)) => ServiceRequest::Import(kind, name.clone()),
            (Accept(Confirmation::Reset(reset)), _) => ServiceRequest::Reset(reset),
            (Accept(Confirmation::Code), _) => ServiceRequest::SetCode(None),
            (ServiceAction::StartEvent, _) => ServiceRequest::StartEvent(self.event.clone()),
            (Accept(Confirmation::EndEvent), _) => ServiceRequest::EndEvent,
            (Accept(Confirmation::RemoveEvent), _) => ServiceRequest::RemoveEvent,
            (ClearDamageNotices, _) => ServiceRequest::ClearDamageNotices,
            _ => return None,
        })
    }

    fn turn_to(&mut self, page: ServicePage, tab: usize, shared: &mut Shared) {
        self.menus.swap(page, shared.now);
        self.menus.turn_to(tab, shared.now);
        self.read_for_page(shared);
    }

    fn steer_code(&mut self, id: ServicePage, input: PlayerInput, shared: &mut Shared) {
        let seal = match self.code_entry.entry.steer(input) {
            SealInput::Unfinished => return,
            SealInput::Cancelled if id == ServicePage::Code => return self.abandon(shared),
            SealInput::Cancelled => return self.close_page(shared),
            SealInput::Entered(code) if id == ServicePage::Code => {
                let request = ServiceRequest::TryCode(self.entrance, code, shared.now);
                return self.exchange.read(Question::Service(request), &mut shared.store);
            }
            SealInput::Entered(seal) => self.code_entry.confirm(seal),
        };
        match (seal, id, &self.subject) {
            (Some(seal), ServicePage::NewSeal, Subject::House(listing)) => {
                self.begin_task(ServiceRequest::Reseal(listing.house, seal), shared);
            }
            (Some(_), ServicePage::NewCode, _) => {
                if self.is_first_code() {
                    self.menus.swap(ServicePage::Home, shared.now);
                }
                self.begin_task(ServiceRequest::SetCode(seal), shared);
            }
            _ => {}
        }
    }

    fn rename_entry(&mut self, shared: &mut Shared) {
        if let (Subject::Entry(entry, _), Some(name)) = (&self.subject, self.draft.name()) {
            self.begin_task(ServiceRequest::Rename(entry.id(), name), shared);
        }
    }
}

/// A digit wraps without carrying, and skips what would overflow.
fn turn_digit(seed: u64, place: u8, turning: Turning) -> u64 {
    let unit = 10u64.pow(place.into());
    let digit = seed / unit % 10;
    let digits =
        core::iter::successors(Some(digit as usize), |&digit| Some(turning.from(digit, 10)));
    let with = |other: usize| (seed - digit * unit).checked_add(unit.checked_mul(other as u64)?);
    digits.skip(1).find_map(with).unwrap_or(seed)
}
