//! How the service menu and its pages open and close.

use naqbu_looks::Transition;
use naqbu_records::{Entrance, EventPlan, Millis, Switch};
use naqbu_rules::Name;
use naqbu_ui::keyboard::Keyboard;

use super::action::{GuideStep, ServicePage};
use super::code_entry::CodeEntry;
use super::hours::HoursEditor;
use super::state::{Operator, Subject};
use super::wizard::{Audience, Wizard};
use crate::action::{Menu, Naming};
use crate::draft::Draft;
use crate::effect::Effect;
use crate::shared::{PendingRequest, Shared};

const CHORD: [Switch; 3] = [Switch::B, Switch::C, Switch::D];
/// With no code the chord is for whoever has just switched on, and must begin by now.
const FIRST_CODE_WINDOW: Millis = Millis(60_000);
const EVENT_NAME: &str = "Tournament";
/// A suggested seed is short enough to give to another cabinet by hand.
const EVENT_SEEDS: u64 = 1_000_000;

impl Operator {
    pub(crate) fn test_switch(&mut self, shared: &mut Shared) -> Option<Effect> {
        let open = Some(Effect::OpenService(Entrance::TestSwitch));
        let is_asking_panel = self.entrance == Entrance::Panel
            && (self.menus.top() == Some(ServicePage::Code) || self.is_first_code());
        match self.menus.top() {
            None | Some(ServicePage::Guide(GuideStep::Welcome)) => return open,
            Some(_) if is_asking_panel => return open,
            Some(ServicePage::SwitchTest) => self.is_leaving_test = false,
            Some(ServicePage::Wizard) if self.wizard.is_teaching() => {}
            Some(_) if self.menus.all()[0].menu == ServicePage::Wizard => return open,
            Some(_) => self.close(shared),
        }
        None
    }

    /// One millisecond while it is closed and no hero is in play. `menu` is the player's top one.
    pub(crate) fn watch_controls(&mut self, menu: Option<Menu>, shared: &Shared) -> Option<Effect> {
        if self.is_chord_held(shared) {
            return Some(Effect::OpenService(Entrance::Panel));
        }
        if menu.is_some() && self.is_guide_on_offer(shared) {
            return Some(Effect::OfferGuide);
        }
        self.watch_for_new_encoders(menu, shared).map(Effect::OfferWizard)
    }

    /// A stuck button counts as held, so that the other two still open the menu.
    fn is_chord_held(&self, shared: &Shared) -> bool {
        let held_since = |switch| shared.controls.closed_since(switch);
        let Some(since) = CHORD.into_iter().filter_map(held_since).max() else { return false };
        let is_down =
            |switch| held_since(switch).is_some() || self.usage.is_stuck(switch, &shared.controls);
        // Whoever has cleared the code has had the card in hand, and may have no Test switch.
        let may_set_code = shared.policy.free_play
            || self.computer.card().is_some_and(|card| card.has_cleared_code);
        since >= self.closed_at
            && shared.now - since >= shared.setup.timings.service_hold
            && CHORD.into_iter().all(is_down)
            && (shared.summary.has_code || may_set_code && since < FIRST_CODE_WINDOW)
    }

    pub(crate) fn open(&mut self, entrance: Entrance, shared: &mut Shared) {
        self.menus.clear();
        self.entrance = entrance;
        // Whoever knows the way in has no need of the offer, and would not want it left standing.
        self.end_guide(shared);
        self.paused_guide.take_if(|_| !shared.summary.has_code);
        let first = match (shared.summary.has_code, entrance) {
            (true, _) => ServicePage::Code,
            (false, Entrance::Panel) => ServicePage::NewCode,
            (false, Entrance::TestSwitch) => ServicePage::Home,
        };
        self.open_page(first, shared);
    }

    pub(super) fn close(&mut self, shared: &mut Shared) {
        self.menus.clear();
        self.exchange.stop_reading();
        // It may hold a password.
        self.keyboard = Keyboard::default();
        (self.closed_at, shared.last_input) = (shared.now, shared.now);
        shared.transition.raise(Transition::TabletClose, shared.now);
        shared.change_screen();
    }

    pub(super) fn open_page(&mut self, page: ServicePage, shared: &mut Shared) {
        match (page, &self.subject) {
            (ServicePage::Code | ServicePage::NewCode | ServicePage::NewSeal, _) => {
                self.code_entry = CodeEntry::default()
            }
            (ServicePage::Rename, Subject::Entry(entry, _)) => {
                self.draft = Draft::new(Naming::Renaming, entry.name())
            }
            // A plan that the store refused is still there to correct.
            (ServicePage::NewEvent, _) if self.event.name.is_empty() => {
                let name = EVENT_NAME.try_into().unwrap_or_default();
                let seed = shared.seeds.demo_seed() % EVENT_SEEDS;
                self.event = EventPlan { name, seed, hours: None };
            }
            (ServicePage::EventName, _) => {
                let name = Name::new(&self.event.name).unwrap_or_default();
                self.draft = Draft::new(Naming::Event, name);
            }
            (ServicePage::Seed(_), _) if self.is_planning_event() => self.seed = self.event.seed,
            (ServicePage::Wizard, _) => self.wizard = Wizard::new(Audience::Operator, shared.now),
            (ServicePage::SwitchTest, _) => {
                self.usage.begin_test();
                self.is_leaving_test = false;
            }
            (ServicePage::Seed(_), _) => self.seed = shared.policy.fixed_seed.unwrap_or(0),
            (ServicePage::Clock(_), _) => self.time = None,
            (ServicePage::Hours, _) => self.hours = HoursEditor::default(),
            (ServicePage::Typing(field), _) => self.begin_typing(field, shared),
            (ServicePage::Wifi | ServicePage::Guide(GuideStep::Wifi), _) => self.scan(shared),
            _ => {}
        }
        if !self.is_open() {
            self.exchange.stop_reading();
            self.is_unattended = false;
        }
        self.menus.push(page, shared.now);
        shared.change_screen();
        self.read_for_page(shared);
    }

    pub(super) fn close_page(&mut self, shared: &mut Shared) {
        self.menus.pop();
        if !self.is_open() {
            return self.close(shared);
        }
        shared.last_input = shared.now;
        shared.change_screen();
        self.read_for_page(shared);
    }

    pub(super) fn read_for_page(&mut self, shared: &mut Shared) {
        let Some(page) = self.menus.top() else { return };
        if let Some(question) = page.question(self.menus.cursor(), &self.subject) {
            self.exchange.read(question, &mut shared.store);
        }
        if page.shows_computer()
            || matches!(page, ServicePage::Regions { .. } | ServicePage::Zones { .. })
        {
            shared.store.ask(PendingRequest::System);
        }
    }
}
