//! Coins and credits, from the slot to the store. A coin is shown once the store has counted it,
//! or at once if the store cannot.

use core::mem::take;

use naqbu_records::{Health, Millis, Purse, Takings, TakingsDelta};

use super::Machine;
use super::clerk::Errand;
use crate::action::Action;
use crate::hud::credits::Credits;
use crate::menus::{Menu, Purchase};

/// How long a change of credits is announced over a screen that has no place for them.
const ANNOUNCEMENT: Millis = Millis(2500);

#[derive(Default)]
pub(super) struct Till {
    /// What has come in since the last write.
    receipts: Takings,
    /// What has been played since. It waits for its hero's save, to share one transaction.
    outgoings: Takings,
    /// The two as they were handed to the request in flight.
    sent: (Takings, Takings),
    announced_until: Millis,
}

impl Till {
    /// Takes what has come in, for a request.
    pub(super) fn send_receipts(&mut self) -> Takings {
        self.sent = (take(&mut self.receipts), Takings::default());
        self.sent.0
    }

    /// Takes everything, for a request.
    pub(super) fn send_all(&mut self) -> Takings {
        self.sent = (take(&mut self.receipts), take(&mut self.outgoings));
        self.sent.0.and(self.sent.1)
    }

    /// The request failed and changed nothing, so the next one carries it all again.
    pub(super) fn take_back(&mut self) {
        let (receipts, outgoings) = take(&mut self.sent);
        self.receipts = self.receipts.and(receipts);
        self.outgoings = self.outgoings.and(outgoings);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.receipts.and(self.outgoings).is_empty()
    }

    pub(super) fn count_second(&mut self) {
        self.outgoings.seconds_played = self.outgoings.seconds_played.saturating_add(1);
    }

    pub(super) fn count_free_start(&mut self) {
        self.outgoings.free_starts = self.outgoings.free_starts.saturating_add(1);
    }
}

impl Machine {
    pub(super) fn take_coin(&mut self) {
        self.receive(Takings { coins: 1, ..Takings::default() });
    }

    pub(crate) fn give_service_credit(&mut self) {
        self.receive(Takings { service_credits: 1, ..Takings::default() });
    }

    fn receive(&mut self, takings: Takings) {
        self.till.receipts = self.till.receipts.and(takings);
        self.till.announced_until = self.now + ANNOUNCEMENT;
        self.clerk.ask(Errand::Bank);
    }

    /// The store has counted what the last request carried.
    pub(super) fn settle_till(&mut self, tally: TakingsDelta) {
        if !take(&mut self.till.sent).0.is_empty() {
            self.till.announced_until = self.now + ANNOUNCEMENT;
        }
        self.summary.purse = self.summary.purse.after(tally);
    }

    pub(super) fn tally(&self, takings: Takings) -> TakingsDelta {
        TakingsDelta { takings, coins_per_credit: self.policy.coins_per_credit }
    }

    /// What the player can spend.
    pub(crate) fn purse(&self) -> Purse {
        let Till { receipts, outgoings, sent, .. } = self.till;
        let honoured =
            if self.clerk.is_failing() { receipts.and(sent.0) } else { Takings::default() };
        self.summary.purse.after(self.tally(honoured.and(outgoings).and(sent.1)))
    }

    /// Whether what is played now can be stored.
    pub fn health(&self) -> Health {
        match self.summary.health {
            Health::Sound | Health::Volatile if self.clerk.is_failing() => Health::Unusable,
            health => health,
        }
    }

    pub(super) fn credits(&self) -> Credits {
        Credits { purse: self.purse(), policy: self.policy, health: self.health() }
    }

    pub(super) fn is_announcing_credits(&self) -> bool {
        self.now < self.till.announced_until
    }

    /// Whether the purchase can go ahead. If not, the player is asked for a coin.
    pub(super) fn can_afford(&mut self, purchase: Purchase) -> bool {
        let affordable = self.credits().can_play();
        if !affordable && self.menus.top() != Some(Menu::Fare(purchase)) {
            self.perform(Action::Open(Menu::Fare(purchase)));
        }
        affordable
    }

    pub(super) fn spend_credit(&mut self) {
        self.till.outgoings.paid_starts = self.till.outgoings.paid_starts.saturating_add(1);
        self.till.announced_until = self.now + ANNOUNCEMENT;
    }
}
