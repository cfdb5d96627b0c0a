//! The time that a credit buys: counting it down, and offering more.

use naqbu_records::Millis;

use super::clerk::Errand;
use super::presence::Parting;
use super::{Machine, Screen};
use crate::menus::Menu;
use crate::play::Play;
use crate::world::Note;

const SECOND: Millis = Millis(1000);
/// With no more seconds than these left, more time is on offer.
const OFFER_FROM: u32 = 60;
/// The time limit is spoken of when so many seconds are left.
pub(super) const WARNINGS: [(u32, &str); 2] = [
    (OFFER_FROM, "One minute left on this credit. Another credit adds more time."),
    (15, "Fifteen seconds left. Then the game waits, for a credit to play on."),
];

impl Machine {
    /// What is left of the time limit, while one applies.
    pub(super) fn seconds_left(&self) -> Option<u32> {
        let limit = self.seconds_a_credit()?;
        let play = self.screen.play().filter(|play| play.ending.is_none())?;
        Some(play.header.meter.seconds_left.map_or(limit, |left| left.min(limit + OFFER_FROM)))
    }

    fn seconds_a_credit(&self) -> Option<u32> {
        self.credits().minutes().map(|minutes| u32::from(minutes) * 60)
    }

    /// Whether a credit would go to the hero in play.
    pub(super) fn is_offering_time(&self) -> bool {
        let is_short = self.seconds_left().is_some_and(|left| left <= OFFER_FROM);
        is_short && (self.credits().trouble().is_none() || self.time_to_pay().is_some())
    }

    /// How long the frozen game goes on waiting for a credit.
    pub(super) fn time_to_pay(&self) -> Option<Millis> {
        let Some(Menu::PlayOn { until }) = self.menus.top() else { return None };
        Some(until - self.now)
    }

    /// One millisecond with a living hero on screen.
    pub(super) fn tick_time_limit(&mut self) {
        let (left, credits) = (self.seconds_left(), self.purse().credits);
        let (is_offering, time_to_pay) = (self.is_offering_time(), self.time_to_pay());
        let Screen::Play(play) = &mut self.screen else { return };
        if play.credits_before_coin.take_if(|before| credits > *before || !is_offering).is_some()
            && is_offering
        {
            return self.buy_time();
        }
        match time_to_pay {
            Some(Millis(0)) => return self.park_for(Parting::TimeUp),
            None if !play.coach.recap => play.unmetered += Millis(1),
            _ => return,
        }
        if play.unmetered < SECOND {
            return;
        }
        meter_second(play, left);
        self.till.count_second();
        // A hero who cannot be saved plays on, since the time limit must never cost a life.
        if !self.clerk.is_failing() {
            self.ask_for_time();
        }
    }

    /// Freezes the game and asks for a credit, if the hero in play has no time left.
    pub(super) fn ask_for_time(&mut self) {
        let (Some(0), Screen::Play(play)) = (self.seconds_left(), &mut self.screen) else { return };
        play.interrupt();
        play.world.remark(Note::Said("Time is up."));
        self.menus.clear();
        self.menus.push(Menu::PlayOn { until: self.now + self.setup.timings.countdown }, self.now);
        self.last_input = self.now;
        self.clerk.ask(Errand::Save);
    }

    /// A coin that goes in under the offer is for the hero in play, once it makes a credit.
    pub(super) fn offer_coin_for_time(&mut self) {
        let (is_offering, credits) = (self.is_offering_time(), self.purse().credits);
        if let (true, Screen::Play(play)) = (is_offering, &mut self.screen) {
            play.credits_before_coin.get_or_insert(credits);
        }
        if self.time_to_pay().is_some() {
            let until = self.now + self.setup.timings.countdown;
            self.menus.swap(Menu::PlayOn { until }, self.now);
        }
    }

    /// Spends a credit on more time.
    pub(super) fn buy_time(&mut self) {
        let (Some(left), Some(more)) = (self.seconds_left(), self.seconds_a_credit()) else {
            return;
        };
        if !self.is_offering_time() || !self.credits().can_play() {
            return;
        }
        self.spend_credit();
        if let Screen::Play(play) = &mut self.screen {
            (play.header.meter.seconds_left, play.save_at) = (Some(left + more), Some(self.now));
            play.credits_before_coin = None;
            play.world.remark(Note::Said("A credit has bought you more time."));
        }
        if matches!(self.menus.top(), Some(Menu::PlayOn { .. } | Menu::More)) {
            self.close_menus();
        }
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
