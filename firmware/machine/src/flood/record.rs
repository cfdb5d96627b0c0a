//! What the store is told of one game, and what it has answered.

use naqbu_records::{FloodCredit, FloodEnd, FloodGame, FloodRequest, Payment, Posting, RunId};
use naqbu_rules::{Name, Points};

use super::ending::ScoreStatus;
use super::run::FloodRun;
use crate::effect::NewFlood;
use crate::shared::{BookedBy, FloodPurchase, PendingRequest, Shared};

pub(super) struct GameRecord {
    /// The latest start or continue.
    pub purchase: FloodPurchase,
    pub booked_by: BookedBy,
    /// A suggestion, or the last game's, until the player gives one.
    pub name: Name,
    pub is_named: bool,
    posting: Posting,
    /// Its player has withdrawn it from the world.
    pub is_withdrawn: bool,
    pub score_status: ScoreStatus,
}

/// Asks the store to take a credit. The game begins with its answer.
pub(crate) fn ask_to_begin(NewFlood { class, event }: NewFlood, shared: &mut Shared) {
    let event = event.and_then(|id| shared.summary.flood.event(id)).filter(|it| it.is_running());
    let event = event.map(|event| (event.id, event.seed));
    let credit = FloodCredit::first(RunId(shared.seeds.id()));
    let payment = payment_due(shared);
    shared.store.ask(PendingRequest::BeginFlood(FloodPurchase { credit, payment, class, event }));
}

/// For a start or a continue.
pub(super) fn payment_due(shared: &Shared) -> Payment {
    if shared.credit_status().is_free() { Payment::Free } else { Payment::Credit }
}

impl GameRecord {
    pub(super) fn new(
        purchase: FloodPurchase,
        booked_by: BookedBy,
        name: Name,
        posts: bool,
    ) -> Self {
        let posting = if posts { Posting::Later } else { Posting::Keep };
        Self {
            purchase,
            booked_by,
            name,
            is_named: false,
            posting,
            is_withdrawn: false,
            score_status: ScoreStatus::Storing,
        }
    }

    /// Lets it go to the server, now that its name can no longer change.
    pub(super) fn settle(&mut self, run: &FloodRun, shared: &mut Shared) {
        if self.posting == Posting::Later {
            self.posting = Posting::Post;
            self.store_end(run, shared);
        }
    }

    pub(super) fn withdraw(&mut self, run: &FloodRun, shared: &mut Shared) {
        (self.posting, self.is_withdrawn) = (Posting::Keep, true);
        self.store_end(run, shared);
    }

    /// It is stored when each credit ends, and again with its name.
    pub(super) fn store_end(&self, run: &FloodRun, shared: &mut Shared) {
        let Some(result) = run.world.game.flood().map(|flood| flood.result()) else { return };
        let FloodCredit { game: id, continues } = self.purchase.credit;
        let (event, ranked) = (run.event, run.is_ranked() && result.points > Points(0));
        shared.write_flood(FloodRequest::End(FloodEnd {
            game: FloodGame { id, name: self.name, result, event, ranked },
            continues,
            is_named: self.is_named,
            posting: self.posting,
            replay: run.replay.clone(),
        }));
    }
}
