//! Whether anybody is still there, and how a hero is parked.

use naqbu_looks::Transition;
use naqbu_records::Millis;

use super::attract::FIRST_WAIT;
use super::clerk::Errand;
use super::{Machine, Screen};
use crate::menus::{Menu, Naming};

/// Why a hero is being parked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parting {
    Chosen,
    WalkedAway,
    TimeUp,
    Service,
}

impl Machine {
    /// How long until an idle player's hero is parked, once the countdown has begun.
    pub(super) fn countdown(&self) -> Option<Millis> {
        self.screen.play().filter(|play| play.ending.is_none() && self.time_to_pay().is_none())?;
        let timings = &self.setup.timings;
        let patience = if self.menus.top().is_some() { timings.idle_reading } else { timings.idle };
        let begins = self.last_input + patience;
        (self.now >= begins).then(|| begins + timings.countdown - self.now)
    }

    /// One millisecond with a living hero on screen.
    pub(super) fn tick_presence(&mut self) {
        if self.clerk.is_holding_the_screen() {
            return;
        }
        if self.countdown() == Some(Millis(0)) {
            return self.park_for(Parting::WalkedAway);
        }
        let was_frozen = self.time_to_pay().is_some();
        self.tick_time_limit();
        if !was_frozen && self.time_to_pay().is_some() {
            // The player's hands are still in the fight.
            self.controls.change_screen(self.now, self.setup.timings.ending_screen);
        }
    }

    /// The player's own wish. A guest is first asked for a name, and offered a seal.
    pub(super) fn park(&mut self) {
        match self.screen.play() {
            Some(play) if play.header.guest => self.ask_name(Naming::Parking),
            Some(play) if play.house.name.is_none() => self.open(Menu::Parking),
            _ => self.park_for(Parting::Chosen),
        }
    }

    /// Saves the hero and, once that is done, leaves for the title.
    pub(crate) fn park_for(&mut self, parting: Parting) {
        self.clerk.ask(Errand::Park(parting));
    }

    pub(super) fn parked(&mut self, parting: Parting) {
        let hero = self.screen.play().map(|play| (play.house.id, play.world.game.hero().name));
        self.leave_for_title();
        if let (Parting::TimeUp, Some((house, name))) = (parting, hero) {
            self.open(Menu::TimeUp(house, name));
            self.last_input = self.now;
        }
    }

    pub(super) fn not_parked(&mut self, parting: Parting) {
        match parting {
            Parting::Chosen => self.open(Menu::NotParked),
            // The house cannot stand open for whoever comes next.
            Parting::WalkedAway => self.leave_for_title(),
            Parting::TimeUp => self.close_menus(),
            Parting::Service => {}
        }
    }

    /// Forgets the player, settings and all.
    pub(crate) fn leave_for_title(&mut self) {
        self.screen = Screen::Title { attract_at: self.now + FIRST_WAIT };
        self.forget_player();
        self.clerk.ask(Errand::Bank);
        self.clerk.ask(Errand::Summary);
        self.curtain.raise(Transition::TabletClose, self.now);
        self.change_screen();
    }

    pub(super) fn forget_player(&mut self) {
        self.menus.clear();
        (self.preferences, self.open_house, self.sealing) = (self.setup.preferences, None, None);
    }
}
