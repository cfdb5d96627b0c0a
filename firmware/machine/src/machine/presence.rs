//! Whether anybody is still there, and has time left; and how a hero is parked.

use naqbu_looks::Millis;

use super::attract::FIRST_WAIT;
use super::clerk::Errand;
use super::{Machine, Screen};
use crate::menus::{Menu, Naming, Purchase};
use crate::play::Play;
use crate::records::Minutes;
use crate::world::Note;
use naqbu_looks::Transition;

const SECOND: Millis = Millis(1000);
/// The time limit is spoken of when so many seconds are left.
pub(super) const WARNINGS: [(u32, &str); 2] = [
    (60, "One minute left on this credit. Then your hero is parked, unharmed."),
    (15, "Fifteen seconds left. Then Continue, with a credit, resumes from here."),
];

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
        self.screen.play().filter(|play| play.ending.is_none())?;
        let timings = &self.setup.timings;
        let patience = if self.menus.top().is_some() { timings.idle_reading } else { timings.idle };
        let begins = self.last_input + patience;
        (self.now >= begins).then(|| begins + timings.countdown - self.now)
    }

    /// What is left of the time limit, while one applies.
    pub(super) fn seconds_left(&self) -> Option<u32> {
        let limit = self.time_limit()?;
        let play = self.screen.play().filter(|play| play.ending.is_none())?;
        Some(play.header.meter.seconds_left.map_or(limit, |left| left.min(limit)))
    }

    fn time_limit(&self) -> Option<u32> {
        let Minutes(minutes) = self.policy.time_limit.filter(|_| !self.policy.free_play)?;
        Some(u32::from(minutes.get()) * 60)
    }

    /// One millisecond with a living hero on screen.
    pub(super) fn tick_presence(&mut self) {
        if self.clerk.is_holding_the_screen() {
            return;
        }
        if self.countdown() == Some(Millis(0)) {
            return self.park_for(Parting::WalkedAway);
        }
        let left = self.seconds_left();
        let paying = self.menus.top() == Some(Menu::Fare(Purchase::Time));
        let Screen::Play(play) = &mut self.screen else { return };
        if play.coach.recap || paying {
            return;
        }
        play.unmetered += Millis(1);
        if play.unmetered < SECOND {
            return;
        }
        meter_second(play, left);
        self.till.count_second();
        // A hero who cannot be saved plays on, since the time limit must never cost a life.
        if left.is_some_and(|left| left <= 1) && !self.clerk.is_failing() {
            self.park_for(Parting::TimeUp);
        }
    }

    /// Spends a credit on a hero who has no time left.
    pub(super) fn buy_time(&mut self) {
        if !self.can_afford(Purchase::Time) {
            return;
        }
        self.spend_credit();
        let limit = self.time_limit();
        if let Screen::Play(play) = &mut self.screen {
            (play.header.meter.seconds_left, play.save_at) = (limit, Some(self.now));
        }
        self.close_menus();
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
        let name = self.game().map(|game| game.hero().name);
        self.leave_for_title();
        if let (Parting::TimeUp, Some(name)) = (parting, name) {
            self.open(Menu::TimeUp(name));
            self.last_input = self.now;
            // The player's hands are still in the fight.
            self.controls.change_screen(self.now, self.setup.timings.ending_screen);
        }
    }

    pub(super) fn not_parked(&mut self, parting: Parting) {
        match parting {
            Parting::Chosen => self.open(Menu::NotParked),
            // The house cannot stand open for whoever comes next.
            Parting::WalkedAway => self.leave_for_title(),
            Parting::TimeUp | Parting::Service => {}
        }
    }

    /// Forgets the player, settings and all.
    pub(crate) fn leave_for_title(&mut self) {
        self.screen = Screen::Title { attract_at: self.now + FIRST_WAIT };
        self.forget_player();
        self.clerk.ask(Errand::Bank);
        self.clerk.ask(Errand::Lobby);
        self.curtain.raise(Transition::TabletClose, self.now);
        self.change_screen();
    }

    pub(super) fn forget_player(&mut self) {
        self.menus.clear();
        (self.preferences, self.open_house, self.sealing) = (self.setup.preferences, None, None);
    }
}

fn meter_second(play: &mut Play, left: Option<u32>) {
    play.unmetered = Millis(0);
    let meter = &mut play.header.meter;
    meter.seconds_played = meter.seconds_played.saturating_add(1);
    let Some(left) = left.map(|left| left.saturating_sub(1)) else { return };
    meter.seconds_left = Some(left);
    if let Some((_, warning)) = WARNINGS.iter().find(|(at, _)| *at == left) {
        play.world.remark(Note::Said(warning));
    }
}
