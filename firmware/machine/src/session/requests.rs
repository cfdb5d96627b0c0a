//! What a session writes to the store, and what it does with each answer.

use naqbu_records::{House, HouseUpdate, Ranks, Request, Run};

use super::{OnDisk, Session};
use crate::effect::Effect;
use crate::player::Player;
use crate::shared::{PendingRequest, RunResult, Shared, Written};

impl Session {
    /// Builds the request, if it is one of the session's and there is anything to write.
    pub(crate) fn request(
        &mut self,
        pending: PendingRequest,
        player: &Player,
        shared: &mut Shared,
    ) -> Option<Request> {
        let (run, is_winner) = (self.play.scored(), self.is_living_winner(shared.policy));
        let is_unsaved =
            shared.unsaved_results.oldest().is_some_and(|unsaved| unsaved.run.id == run.id);
        let request = match pending {
            PendingRequest::Save | PendingRequest::Park(_) if !self.has_ended() => {
                self.save(run.score.won && self.recorded != Some(run), player, shared)
            }
            PendingRequest::End if is_winner => self.save(true, player, shared),
            // The end that failed was this victory, and its hero is still here to be kept.
            PendingRequest::UnsavedResult if is_winner && is_unsaved => {
                return Some(self.save(true, player, shared));
            }
            PendingRequest::End => {
                let RunResult { house, new_seal, run, posting, .. } =
                    self.result(player, shared.policy)?;
                let update = HouseUpdate { house, new_seal, takings: shared.send_takings() };
                Request::End(update, run, posting)
            }
            _ => return None,
        };
        if let Request::Save(update, _) | Request::End(update, ..) | Request::Record(update, ..) =
            &request
        {
            shared.unsaved_results.follow(run.id, update);
        }
        Some(request)
    }

    /// A write is on disk, with its places if it held a score.
    pub(crate) fn note_stored(
        &mut self,
        (pending, written): (PendingRequest, Written),
        ranks: Option<Ranks>,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Option<Effect> {
        if let Written::TakingsAndSeal(_) = written {
            self.new_seal = None;
        }
        if ranks.is_some() {
            shared.unsaved_results.settle(self.play.header.id);
        }
        self.on_disk = self.on_disk.max(if ranks.is_some() { OnDisk::Score } else { OnDisk::Hero });
        match pending {
            PendingRequest::End => return self.note_ending(ranks, player, shared),
            PendingRequest::Park(reason) => return Some(self.parked(reason)),
            PendingRequest::Save => self.play.note_save(true, shared.now),
            _ => {}
        }
        None
    }

    /// Any request has failed, whether or not it was the session's.
    pub(crate) fn note_failure(
        &mut self,
        pending: PendingRequest,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Option<Effect> {
        self.recorded = None;
        if let PendingRequest::Save | PendingRequest::Park(_) = pending {
            self.play.note_save(false, shared.now);
        }
        match pending {
            PendingRequest::Park(reason) => self.not_parked(reason, player, shared),
            PendingRequest::End => {
                // A late end would bury a winner whom the store already has, alive.
                let is_safe = self.is_living_winner(shared.policy) && self.on_disk == OnDisk::Score;
                if let Some(result) = self.result(player, shared.policy).filter(|_| !is_safe) {
                    shared.unsaved_results.add(result);
                }
                self.note_ending(None, player, shared)
            }
            _ => None,
        }
    }

    fn save(&mut self, with_score: bool, player: &Player, shared: &mut Shared) -> Request {
        self.play.saving.send();
        let house = House { preferences: player.preferences, ..self.play.house.clone() };
        let update = HouseUpdate { house, new_seal: self.new_seal, takings: shared.send_takings() };
        let run = Run { header: self.play.header, game: self.play.world.game.clone() };
        if with_score {
            self.recorded = Some(self.play.scored());
            Request::Record(update, run, self.posting(player, shared.policy))
        } else {
            Request::Save(update, run)
        }
    }
}
