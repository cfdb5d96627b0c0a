//! The Flood's ends and returned credits, kept until the store has them.

use heapless::Vec;
use naqbu_records::{EventId, FloodCredit, FloodRequest, Payment, RunId};
use naqbu_rules::Class;

/// Each holds a whole replay.
const MOST_PENDING: usize = 4;

/// A start or a continue, on its way to the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FloodPurchase {
    pub credit: FloodCredit,
    pub payment: Payment,
    pub class: Class,
    /// With its seed.
    pub event: Option<(EventId, u64)>,
}

/// Who has counted a purchase's credit.
#[derive(Clone, Copy)]
pub(crate) enum BookedBy {
    Store,
    /// The store failed to take it, so it is among the takings that are still to be sent.
    Machine,
}

struct PendingWrite {
    request: FloodRequest,
    /// The request in flight is this one as it stands.
    is_sent: bool,
}

/// Oldest first. When it is full, the lowest score makes way. No credit is lost by that, since the
/// store returns every open one when it next starts.
#[derive(Default)]
pub(crate) struct FloodWrites(Vec<PendingWrite, MOST_PENDING>);

impl FloodWrites {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A game's newer end takes the place of its older.
    pub(super) fn add(&mut self, request: FloodRequest) {
        let game = ended_game(&request);
        self.0.retain(|write| game.is_none() || ended_game(&write.request) != game);
        let points = |write: &PendingWrite| match &write.request {
            FloodRequest::End(end) => end.game.result.points.0,
            _ => u32::MAX,
        };
        if self.0.is_full() {
            let lowest = (0..MOST_PENDING).min_by_key(|&index| points(&self.0[index]));
            self.0.remove(lowest.unwrap_or(0));
        }
        self.0.push(PendingWrite { request, is_sent: false }).ok();
    }

    pub(crate) fn send_oldest(&mut self) -> Option<FloodRequest> {
        let oldest = self.0.first_mut()?;
        oldest.is_sent = true;
        Some(oldest.request.clone())
    }

    /// The store has taken what was sent. Gives the game, if that was its latest end.
    pub(crate) fn settle(&mut self) -> Option<RunId> {
        let sent = self.0.iter().position(|write| write.is_sent)?;
        ended_game(&self.0.remove(sent).request)
    }
}

fn ended_game(request: &FloodRequest) -> Option<RunId> {
    if let FloodRequest::End(end) = request { Some(end.game.id) } else { None }
}
