//! How the service menu opens, is steered and closes. While it is open, play and attract stand still.

mod deeds;
mod drawing;
mod wiring;

use naqbu_looks::Transition;
use naqbu_records::{Entrance, Millis, Seal, ServiceReply, ServiceRequest, Switch};

use super::attract::FIRST_WAIT;
use super::clerk::Errand;
use super::{Machine, Parting, Screen};
use crate::action::Action;
use crate::controls::{Button, Gesture};
use crate::input::Key;
use crate::menus::{Cue, Draft, Menu, Naming};
use crate::service::{Answer, Ask, Audience, Leaf, Signet, Subject, Trouble, Wizard};
use crate::ui::seal::SealInput;

const CHORD: [Switch; 3] = [Switch::B, Switch::C, Switch::D];
/// With no code the chord is for whoever has just switched on, and must begin by now.
const FIRST_CODE_WINDOW: Millis = Millis(60_000);
/// A player who has come upon the code's page is soon rid of it.
const CODE_PATIENCE: Millis = Millis(20_000);
/// A monitor takes a while to adjust, with no hand on the stick.
const PATTERN_PATIENCE: Millis = Millis(600_000);

impl Machine {
    /// Puts a trouble on the service menu's first page, in these words, or with none takes it off.
    pub fn tell_operator(&mut self, trouble: Trouble, words: Option<&str>) {
        self.service.troubles.set(trouble, words);
    }

    pub(super) fn test_switch(&mut self) {
        let is_asking_panel = self.service.entrance == Entrance::Panel
            && (self.service.leaf() == Some(Leaf::Code) || self.service.is_first_code());
        match self.service.leaf() {
            None => self.open_service(Entrance::TestSwitch),
            Some(_) if is_asking_panel => self.open_service(Entrance::TestSwitch),
            Some(Leaf::SwitchTest) => self.service.is_leaving_test = false,
            Some(Leaf::Wizard) if self.service.wizard.is_teaching() => {}
            Some(_) if self.service.menus.all()[0].menu == Menu::Service(Leaf::Wizard) => {
                self.open_service(Entrance::TestSwitch)
            }
            Some(_) => self.close_service(),
        }
    }

    pub(super) fn tick_service(&mut self) {
        let patience = match self.service.leaf() {
            None => {
                self.watch_for_chord();
                return self.watch_for_strangers();
            }
            Some(Leaf::Wizard) => return self.tick_wizard(),
            Some(Leaf::Code) => CODE_PATIENCE,
            Some(_) if self.service.is_first_code() => CODE_PATIENCE,
            Some(Leaf::Pattern) => PATTERN_PATIENCE,
            Some(_) => self.setup.timings.idle_reading,
        };
        if self.now >= self.last_input + patience {
            self.close_service();
        }
    }

    /// A stuck button counts as held, so that the other two still open the menu.
    fn watch_for_chord(&mut self) {
        let held_since = |switch| self.controls.closed_since(switch);
        let Some(since) = CHORD.into_iter().filter_map(held_since).max() else { return };
        let is_down = |switch| {
            held_since(switch).is_some() || self.service.usage.is_stuck(switch, &self.controls)
        };
        if since >= self.service.closed_at
            && self.now - since >= self.setup.timings.service_hold
            && CHORD.into_iter().all(is_down)
            && self.screen.play().is_none()
            && (self.summary.has_code || self.policy.free_play && since < FIRST_CODE_WINDOW)
        {
            self.open_service(Entrance::Panel);
        }
    }

    pub(super) fn open_service(&mut self, entrance: Entrance) {
        self.stand_aside();
        self.service.entrance = entrance;
        if self.screen.play().is_some_and(|play| play.ending.is_none()) {
            self.park_for(Parting::Service);
        }
        self.open_leaf(match (self.summary.has_code, entrance) {
            (true, _) => Leaf::Code,
            (false, Entrance::Panel) => Leaf::NewCode,
            (false, Entrance::TestSwitch) => Leaf::Home,
        });
    }

    /// A run stays where it is, in case it cannot be parked.
    fn stand_aside(&mut self) {
        self.service.menus.clear();
        self.last_input = self.now;
        self.curtain.skip(self.now);
        match &mut self.screen {
            Screen::Play(play) => _ = play.interrupt(),
            _ => {
                self.screen = Screen::Title { attract_at: self.now };
                self.forget_player();
            }
        }
    }

    fn close_service(&mut self) {
        self.service.menus.clear();
        self.service.desk.stop_reading();
        (self.service.closed_at, self.last_input) = (self.now, self.now);
        if let Screen::Title { attract_at } = &mut self.screen {
            *attract_at = self.now + FIRST_WAIT;
        }
        self.curtain.raise(Transition::TabletClose, self.now);
        self.change_screen();
    }

    pub(super) fn open_leaf(&mut self, leaf: Leaf) {
        let service = &mut self.service;
        match (leaf, &service.subject) {
            (Leaf::Code | Leaf::NewCode | Leaf::NewSeal, _) => service.signet = Signet::default(),
            (Leaf::Rename, Subject::Entry(score, _)) => {
                service.draft = Draft::new(Naming::Renaming, score.name)
            }
            (Leaf::Wizard, _) => service.wizard = Wizard::new(Audience::Operator, self.now),
            (Leaf::SwitchTest, _) => {
                service.usage.begin_test();
                service.is_leaving_test = false;
            }
            (Leaf::Seed(_), _) => service.seed = self.policy.fixed_seed.unwrap_or(0),
            (Leaf::Clock(_), _) => {
                if let Answer::Service(ServiceReply::Books(books)) = service.desk.reading() {
                    service.time = books.clock;
                }
            }
            _ => {}
        }
        if !service.is_open() {
            service.desk.stop_reading();
        }
        service.menus.push(Menu::Service(leaf), self.now);
        self.change_screen();
        self.read_for_leaf();
    }

    fn close_leaf(&mut self) {
        self.service.menus.pop();
        if !self.service.is_open() {
            return self.close_service();
        }
        self.last_input = self.now;
        self.change_screen();
        self.read_for_leaf();
    }

    fn read_for_leaf(&mut self) {
        let service = &self.service;
        if let Some(ask) =
            service.leaf().and_then(|leaf| leaf.need(service.menus.cursor(), &service.subject))
        {
            self.read(ask);
        }
    }

    fn read(&mut self, ask: Ask) {
        self.service.desk.read(ask);
        self.clerk.ask(Errand::Service);
    }

    pub(super) fn steer_service(&mut self, leaf: Leaf, cue: Cue) {
        let is_back =
            matches!(cue, Cue::Gesture(Gesture::Button(Button::B)) | Cue::Key(Key::Escape));
        let service = &mut self.service;
        let action = match leaf {
            Leaf::Code | Leaf::NewCode | Leaf::NewSeal => return self.steer_signet(leaf, cue),
            Leaf::Rename => service.draft.steer(cue, || self.lots.name()),
            Leaf::SwitchTest => {
                let was_leaving = core::mem::replace(&mut service.is_leaving_test, is_back);
                (is_back && was_leaving).then_some(Action::Back)
            }
            Leaf::Wizard if !service.wizard.is_over() => {
                let is_escape = cue == Cue::Key(Key::Escape) && !service.wizard.is_teaching();
                is_escape.then_some(Action::Back)
            }
            _ => {
                let page = self.page(Menu::Service(leaf), self.service.menus.cursor());
                self.service.menus.steer(&page, cue)
            }
        };
        action.into_iter().for_each(|action| self.perform_service(action));
    }

    fn steer_signet(&mut self, leaf: Leaf, cue: Cue) {
        let seal = match self.service.signet.entry.steer(cue) {
            SealInput::Unfinished => return,
            SealInput::Cancelled => return self.close_leaf(),
            SealInput::Entered(seal) if leaf == Leaf::Code => return self.try_code(seal),
            SealInput::Entered(seal) => self.service.signet.confirm(seal),
        };
        match (seal, leaf, &self.service.subject) {
            (Some(seal), Leaf::NewSeal, Subject::House(listing)) => {
                self.begin_task(ServiceRequest::Reseal(listing.house, seal));
            }
            (Some(_), Leaf::NewCode, _) => {
                if self.service.is_first_code() {
                    self.service.menus.swap(Menu::Service(Leaf::Home), self.now);
                }
                self.begin_task(ServiceRequest::SetCode(seal));
            }
            _ => {}
        }
    }

    pub(super) fn try_code(&mut self, code: Seal) {
        self.read(Ask::Service(ServiceRequest::TryCode(self.service.entrance, code, self.now)));
    }

    pub(super) fn perform_service(&mut self, action: Action) {
        let (menus, now) = (&mut self.service.menus, self.now);
        match (action, menus.top()) {
            (Action::Open(Menu::Service(leaf)), _) => self.open_leaf(leaf),
            (Action::Back, _) => self.close_leaf(),
            (Action::Swap(menu), _) => {
                let tab = menus.cursor().tab;
                menus.swap(menu, now);
                menus.turn_to(tab, now);
                self.read_for_leaf();
            }
            (Action::Tab(tab), Some(Menu::Service(leaf))) => {
                menus.swap(Menu::Service(leaf.first_page()), now);
                menus.turn_to(tab, now);
                self.read_for_leaf();
            }
            (Action::AcceptName, _) => self.rename_entry(),
            (Action::Service(deed), _) => self.do_deed(deed),
            _ => {}
        }
    }
}
