//! Coins and credits, from the slot to the store. A coin is shown once the store has counted it,
//! or at once if the store cannot.

use core::mem::take;

use naqbu_records::{Millis, Takings};

/// How long a change of credits is announced over a screen that has no place for them.
const ANNOUNCEMENT: Millis = Millis(2500);

#[derive(Default)]
pub(crate) struct Credits {
    /// What has come in since the last write.
    received: Takings,
    /// What has been played since. It waits for its hero's save, to share one transaction.
    spent: Takings,
    /// The two as they were handed to the request in flight.
    sent: (Takings, Takings),
    announced_until: Millis,
    received_since_power_on: Takings,
}

impl Credits {
    pub(super) fn receive(&mut self, takings: Takings, now: Millis) {
        self.received = self.received.and(takings);
        self.received_since_power_on = self.received_since_power_on.and(takings);
        self.announced_until = now + ANNOUNCEMENT;
    }

    pub(crate) fn received_since_power_on(&self) -> Takings {
        self.received_since_power_on
    }

    pub(crate) fn spend(&mut self, now: Millis) {
        self.spent.paid_starts = self.spent.paid_starts.saturating_add(1);
        self.announced_until = now + ANNOUNCEMENT;
    }

    /// Play that the store has yet to count.
    pub(crate) fn count(&mut self, takings: Takings) {
        self.spent = self.spent.and(takings);
    }

    pub(crate) fn count_free_start(&mut self) {
        self.spent.free_starts = self.spent.free_starts.saturating_add(1);
    }

    pub(crate) fn count_second(&mut self) {
        self.spent.seconds_played = self.spent.seconds_played.saturating_add(1);
    }

    /// Takes what has come in, for a request.
    pub(crate) fn send_received(&mut self) -> Takings {
        self.sent = (take(&mut self.received), Takings::default());
        self.sent.0
    }

    /// Takes everything, for a request.
    pub(crate) fn send_all(&mut self) -> Takings {
        self.sent = (take(&mut self.received), take(&mut self.spent));
        self.sent.0.and(self.sent.1)
    }

    /// The store has counted what the last request carried.
    pub(super) fn settle(&mut self, now: Millis) {
        if !take(&mut self.sent).0.is_empty() {
            self.announced_until = now + ANNOUNCEMENT;
        }
    }

    /// The request failed and changed nothing, so the next one carries it all again.
    pub(super) fn take_back(&mut self) {
        let (received, spent) = take(&mut self.sent);
        self.received = self.received.and(received);
        self.spent = self.spent.and(spent);
    }

    /// What counts towards the player's credits although the store does not have it.
    pub(super) fn unbooked(&self, is_store_failing: bool) -> Takings {
        let spent = self.spent.and(self.sent.1);
        if is_store_failing { spent.and(self.received).and(self.sent.0) } else { spent }
    }

    pub(crate) fn is_all_sent(&self) -> bool {
        self.received.and(self.spent).is_empty()
    }

    pub(crate) fn is_announced(&self, now: Millis) -> bool {
        now < self.announced_until
    }
}
