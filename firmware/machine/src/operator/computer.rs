//! What is known of the computer in the cabinet, and the order that is on its way there.

use naqbu_records::{
    Card, Millis, OrderKind, OrderState, SystemOrder, SystemQuery, SystemStatus, ZoneQuery,
};

use crate::shared::{PendingRequest, StoreClient};

/// How often it is asked while a page shows it.
const POLL_PERIOD: Millis = Millis(300);

#[derive(Default)]
pub(super) struct Computer {
    pub status: SystemStatus,
    unsent: Option<SystemOrder>,
    next_poll: Millis,
}

impl Computer {
    pub(super) fn card(&self) -> Option<&Card> {
        self.status.card.as_ref()
    }

    /// How the latest order stands, if it is of this kind.
    pub(super) fn state_of(&self, kind: OrderKind) -> Option<&OrderState> {
        self.status.order.as_ref().filter(|(latest, _)| *latest == kind).map(|(_, state)| state)
    }

    pub(super) fn is_working(&self) -> bool {
        matches!(self.status.order, Some((_, OrderState::Working)))
    }

    pub(super) fn outcome_name(&self) -> &'static str {
        match self.status.order {
            Some((_, OrderState::Working)) => "working",
            Some((_, OrderState::Done)) => "done",
            Some((_, OrderState::Failed(_))) | None => "failed",
        }
    }

    pub(super) fn give(&mut self, order: SystemOrder, store: &mut StoreClient) {
        if stops_the_game(&order) {
            store.ask(PendingRequest::Save);
            store.retry_writes();
        }
        self.status.order = Some((order.kind(), OrderState::Working));
        self.unsent = Some(order);
        store.ask(PendingRequest::System);
    }

    pub(super) fn poll(
        &mut self,
        is_watched: impl Fn() -> bool,
        now: Millis,
        store: &mut StoreClient,
    ) {
        if now >= self.next_poll {
            self.next_poll = now + POLL_PERIOD;
            if self.unsent.is_some() || is_watched() {
                store.ask(PendingRequest::System);
            }
        }
    }

    /// An order that stops the game is held back until the store has had all that waits for it.
    pub(super) fn query(
        &mut self,
        is_watched: bool,
        zones: Option<ZoneQuery>,
        store: &StoreClient,
    ) -> SystemQuery {
        let order = self.unsent.take_if(|order| !stops_the_game(order) || !store.has_waiting());
        SystemQuery { is_watched, zones, order }
    }

    /// There is no `status` if the host failed to answer.
    pub(super) fn take_status(&mut self, status: Option<SystemStatus>) {
        match (status, &mut self.status.order) {
            // It tells of an older order than the one that the operator is waiting for.
            (Some(status), order) if self.unsent.is_some() => {
                self.status = SystemStatus { order: order.take(), ..status }
            }
            (Some(status), _) => self.status = status,
            (None, Some((_, state @ OrderState::Working))) if self.unsent.is_none() => {
                let why = "The computer did not answer.".try_into().unwrap_or_default();
                *state = OrderState::Failed(why);
            }
            (None, _) => {}
        }
    }
}

fn stops_the_game(order: &SystemOrder) -> bool {
    matches!(order, SystemOrder::Restart | SystemOrder::ShutDown)
}
