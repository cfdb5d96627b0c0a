//! The time that a credit buys: counting it down, and offering more.

use naqbu_records::{Admission, Millis, Tier};

use super::Session;
use crate::action::Menu;
use crate::play::LAST_MINUTE;
use crate::player::{Player, may_spend};
use crate::shared::{ParkReason, PendingRequest, Shared};
use crate::words::Note;

const SECOND: Millis = Millis(1000);
/// The time limit is spoken of when so many seconds are left.
pub(crate) const WARNINGS: [(u32, &str); 2] = [
    (LAST_MINUTE, "One minute left on this credit. Another credit adds more time."),
    (15, "Fifteen seconds left. Then the game waits, for a credit to play on."),
];

/// How long a player has for the next coin of an offer, which spending a credit would end.
const NEXT_COIN: Millis = Millis(5000);

/// Coins that went in while more time was on offer.
#[derive(Clone, Copy)]
pub(super) struct CoinsForTime {
    credits_before: u32,
    latest: Millis,
}

impl CoinsForTime {
    fn are_ready_to_spend(self, shared: &Shared) -> bool {
        let purse = shared.credit_status().purse;
        let is_ahead =
            |offer: Tier| offer.credits.get() > 1 && purse.streak < offer.coins.get().into();
        purse.credits > self.credits_before
            && (shared.now >= self.latest + NEXT_COIN
                || !shared.policy.prices().offers().any(is_ahead))
    }
}

/// How long the frozen game goes on waiting for a credit.
pub(super) fn time_to_pay(player: &Player, now: Millis) -> Option<Millis> {
    let Some(Menu::PlayOn { until }) = player.menus.top() else { return None };
    Some(until - now)
}

impl Session {
    /// Whether a credit would go to this hero.
    pub(super) fn is_offering_time(&self, player: &Player, shared: &Shared) -> bool {
        self.play.is_short_of_time(shared.policy)
            && (shared.credit_status().trouble().is_none()
                || time_to_pay(player, shared.now).is_some())
    }

    /// A free hour lifts the limit for the rest of this sitting, so that its end charges nobody.
    pub(super) fn note_free_hour(&mut self, shared: &Shared) {
        self.play.is_untimed |= shared.admission() == Admission::Free;
    }

    pub(super) fn tick_time_limit(&mut self, player: &mut Player, shared: &mut Shared) {
        self.note_free_hour(shared);
        if self.play.is_untimed && time_to_pay(player, shared.now).is_some() {
            self.play.world.remark(Note::Said("Play is free now."));
            player.close_menus(Some(&self.play), shared);
        }
        if let Some(coins) = self.coins_for_time {
            if !self.is_offering_time(player, shared) {
                self.coins_for_time = None;
            } else if coins.are_ready_to_spend(shared) {
                self.coins_for_time = None;
                return self.buy_time(player, shared);
            }
        }
        match time_to_pay(player, shared.now) {
            Some(Millis(0)) => return shared.store.ask(PendingRequest::Park(ParkReason::TimeUp)),
            None if !self.play.coach.recap => self.unmetered += Millis(1),
            _ => return,
        }
        if self.unmetered < SECOND {
            return;
        }
        self.count_played_second(shared);
        // A hero who cannot be saved plays on, since the time limit must never cost a life.
        if !shared.store.is_failing {
            self.ask_for_time(player, shared);
        }
        if time_to_pay(player, shared.now).is_some() {
            shared.controls.interrupt_fight(shared.now);
        }
    }

    /// Freezes the game and asks for a credit, if the hero has no time left.
    pub(crate) fn ask_for_time(&mut self, player: &mut Player, shared: &mut Shared) {
        if self.play.seconds_left(shared.policy) != Some(0) {
            return;
        }
        self.play.interrupt();
        self.play.world.remark(Note::Said("Time is up."));
        player.menus.clear();
        player.menus.push(play_on(shared), shared.now);
        shared.last_input = shared.now;
        shared.store.ask(PendingRequest::Save);
    }

    /// A coin that goes in under the offer is for this hero, once it makes a credit.
    pub(crate) fn note_coin(&mut self, player: &mut Player, shared: &Shared) {
        if self.is_offering_time(player, shared) {
            let earlier = self.coins_for_time.map(|coins| coins.credits_before);
            let credits_before = earlier.unwrap_or(shared.credit_status().purse.credits);
            self.coins_for_time = Some(CoinsForTime { credits_before, latest: shared.now });
        }
        if time_to_pay(player, shared.now).is_some() {
            player.menus.swap(play_on(shared), shared.now);
        }
    }

    /// Spends a credit on more time.
    pub(super) fn buy_time(&mut self, player: &mut Player, shared: &mut Shared) {
        let Some(left) = self.play.seconds_left(shared.policy) else { return };
        let Some(more) = shared.policy.seconds_a_credit() else { return };
        if !self.is_offering_time(player, shared) || !may_spend(shared) {
            return;
        }
        shared.credits.spend(shared.now);
        self.play.header.account.seconds_left = Some(left + more);
        self.coins_for_time = None;
        self.play.saving.bring_forward(shared.now);
        self.play.world.remark(Note::Said("A credit has bought you more time."));
        if matches!(player.menus.top(), Some(Menu::PlayOn { .. } | Menu::More)) {
            player.close_menus(Some(&self.play), shared);
        }
    }

    fn count_played_second(&mut self, shared: &mut Shared) {
        self.unmetered = Millis(0);
        shared.credits.count_second();
        let left = self.play.seconds_left(shared.policy).map(|left| left.saturating_sub(1));
        let account = &mut self.play.header.account;
        account.seconds_played = account.seconds_played.saturating_add(1);
        account.seconds_left = left.or(account.seconds_left);
        if let Some((_, warning)) = WARNINGS.iter().find(|(at, _)| Some(*at) == left) {
            self.play.world.remark(Note::Said(warning));
        }
    }
}

fn play_on(shared: &Shared) -> Menu {
    Menu::PlayOn { until: shared.now + shared.setup.timings.countdown }
}
