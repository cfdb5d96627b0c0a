//! Carrying out what one part asks of the others.

use naqbu_looks::Transition;

use super::Machine;
use crate::action::{Action, Menu};
use crate::attract::Attract;
use crate::effect::Effect;
use crate::flood::ask_to_begin;
use crate::screen::Screen;
use crate::session::Session;
use crate::shared::{ParkReason, PendingRequest};

impl Machine {
    pub(super) fn perform(&mut self, action: Action) {
        let effect = match &mut self.screen {
            Screen::Attract(_) => self.player.perform(action, None, &mut self.shared),
            Screen::Session(session) => session.perform(action, &mut self.player, &mut self.shared),
            Screen::Flood(_) | Screen::Replay(_) => None,
        };
        self.apply(effect);
    }

    /// Nearly every millisecond has no effect, and must not pay for the room that one needs.
    pub(super) fn apply(&mut self, effect: Option<Effect>) {
        if let Some(effect) = effect {
            self.carry_out(effect);
        }
    }

    #[inline(never)]
    pub(super) fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Start(hero) => {
                self.screen =
                    Screen::Session(Session::start(hero, &mut self.player, &mut self.shared))
            }
            Effect::StartFlood(game) => ask_to_begin(game, &mut self.shared),
            Effect::Watch(replay) => self.watch(replay),
            Effect::ToTitle => self.leave_for_title(),
            Effect::TimeUp(house, name) => {
                self.leave_for_title();
                self.player.open(Menu::TimeUp(house, name), None, &mut self.shared);
                self.shared.last_input = self.shared.now;
            }
            Effect::OpenService(entrance) => {
                self.make_way_for_operator();
                self.operator.open(entrance, &mut self.shared);
            }
            Effect::OfferWizard(start) => {
                self.make_way_for_operator();
                self.operator.offer_wizard(start, &mut self.shared);
            }
            Effect::OfferGuide => {
                self.make_way_for_operator();
                self.operator.offer_guide(&mut self.shared);
            }
            Effect::ChooseGame => self.player.open(Menu::Title, None, &mut self.shared),
            Effect::ExportHouse(house) => {
                self.shared.store.ask(PendingRequest::Save);
                self.operator.export_house(house, &mut self.shared);
            }
            Effect::LoadHouse => {
                self.shared.store.ask(PendingRequest::Save);
                self.operator.load_house(&mut self.shared);
            }
        }
    }

    pub(super) fn leave_for_title(&mut self) {
        self.show_title();
        self.shared.store.ask(PendingRequest::Bank);
        self.shared.store.ask(PendingRequest::Summary);
        self.shared.transition.raise(Transition::TabletClose, self.shared.now);
        self.shared.change_screen();
    }

    fn show_title(&mut self) {
        if let Some(flood) = self.screen.flood_mut() {
            flood.cut_off(&mut self.shared);
            self.last_replay = Some(flood.replay().clone());
        }
        self.screen = Screen::Attract(Attract::title(self.shared.now));
        self.player.forget(&self.shared);
    }

    /// A session stays until its hero is parked, in case that fails.
    fn make_way_for_operator(&mut self) {
        self.shared.last_input = self.shared.now;
        self.shared.transition.skip(self.shared.now);
        let Screen::Session(session) = &mut self.screen else { return self.show_title() };
        session.interrupt();
        if !session.has_ended() {
            self.shared.store.ask(PendingRequest::Park(ParkReason::Service));
        }
    }
}
