//! The Flood at the cabinet: one game, from its credit to the offer of another.

pub(crate) mod clock;
mod drawing;
mod ending;
pub(crate) mod hud;
mod name_entry;
mod phase;
mod record;
mod run;
mod steering;
mod viewer;

use naqbu_records::{EventId, FloodRanks, NameVerdict, RunId};
use naqbu_rules::stage::Stage;
use naqbu_rules::{FloodCommand, FloodStage, Game, Name, Points, Replay};
use naqbu_sound::Cue;

use self::ending::{Ending, ScoreStatus};
use self::phase::Phase;
use self::record::GameRecord;
pub(crate) use self::record::ask_to_begin;
use self::run::FloodRun;
pub(crate) use self::viewer::ReplayViewer;
use crate::player::Player;
use crate::shared::{BookedBy, FloodPurchase, Shared};
use crate::world::World;

pub(crate) struct FloodSession {
    run: FloodRun,
    phase: Phase,
    record: GameRecord,
}

/// How a game begins, and what the store says of it.
impl FloodSession {
    /// `name` is that of a player who has asked for one more game.
    pub(crate) fn start(
        purchase: FloodPurchase,
        booked_by: BookedBy,
        name: Option<Name>,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Self {
        let FloodPurchase { class, event, .. } = purchase;
        let seed = event.map_or_else(|| shared.run_seed(), |(_, seed)| seed);
        let (game, is_ranked) = match shared.setup.floor {
            Some(floor) => (Stage::flood(seed, class, floor).finish(), false),
            None => (Game::new_flood(seed, class), event.is_some() || shared.draws_seeds()),
        };
        let (replay, event) = (Replay::new(seed, class), event.map(|(id, _)| id));
        let run = FloodRun::new(game, replay, event, is_ranked, shared.now);
        shared.transition.raise(run.world.first_arrival(), shared.now);
        shared.transition.hurry(shared.now);
        player.menus.clear();
        shared.change_screen();
        let is_public = is_ranked && !matches!(event, Some(EventId::Cabinet(_)));
        let posts = is_public && player.preferences.post_scores && shared.policy.allow_posting;
        let record = GameRecord::new(
            purchase,
            booked_by,
            name.unwrap_or_else(|| shared.seeds.name()),
            posts,
        );
        Self { run, phase: Phase::Playing, record }
    }

    /// A continue has been paid for.
    pub(crate) fn play_on(
        &mut self,
        paid: FloodPurchase,
        booked_by: BookedBy,
        shared: &mut Shared,
    ) {
        (self.phase, self.record.purchase, self.record.booked_by) =
            (Phase::Playing, paid, booked_by);
        self.run.command(FloodCommand::PlayOn, shared).ok();
        shared.change_screen();
    }

    /// The service menu has ended the game. A credit that was being played is returned.
    pub(crate) fn cut_off(&mut self, shared: &mut Shared) {
        if let Phase::Playing = self.phase {
            shared.return_credit(self.record.purchase, self.record.booked_by);
        }
        if self.has_ended() || self.record.purchase.credit.continues > 0 {
            self.record.settle(&self.run, shared);
        }
    }

    /// The store has kept the score, with these places, or has failed to.
    pub(crate) fn note_end(&mut self, ranks: Option<FloodRanks>) {
        match (ranks, &self.record.score_status) {
            (Some(ranks), _) => self.record.score_status = ScoreStatus::Stored(ranks),
            (None, ScoreStatus::Storing) if self.run.is_over() => {
                self.record.score_status = ScoreStatus::NotStored
            }
            (None, _) => {}
        }
    }

    pub(crate) fn take_verdict(&mut self, name: Name, verdict: NameVerdict, shared: &mut Shared) {
        let Phase::Over(ending) = &mut self.phase else { return };
        if ending.take_verdict(verdict, shared) {
            (self.record.name, self.record.is_named) = (name, true);
            self.record.store_end(&self.run, shared);
        }
        let cue = if verdict == NameVerdict::Allowed { Cue::Choose } else { Cue::Refuse };
        self.run.world.sound_queue.sound(cue);
    }
}

/// What others may know of it.
impl FloodSession {
    pub(crate) fn id(&self) -> RunId {
        self.record.purchase.credit.game
    }

    pub(crate) fn world(&self) -> &World {
        &self.run.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.run.world
    }

    pub(crate) fn replay(&self) -> &Replay {
        &self.run.replay
    }

    /// The name that its player has given.
    pub(crate) fn given_name(&self) -> Option<Name> {
        self.record.is_named.then_some(self.record.name)
    }

    pub(crate) fn is_withdrawn(&self) -> bool {
        self.record.is_withdrawn
    }

    /// Whether the stick moves the hero.
    pub(crate) fn is_fighting(&self) -> bool {
        self.run.stage() == FloodStage::Fighting
    }

    pub(crate) fn has_ended(&self) -> bool {
        !matches!(self.phase, Phase::Playing)
    }

    pub(crate) fn is_map_hidden(&self) -> bool {
        matches!(self.phase, Phase::Over(_)) || self.run.stage() == FloodStage::Choosing
    }

    /// The score as the screen has it: the last screen's is the one that the boards keep.
    pub(crate) fn score(&self) -> Option<Points> {
        let flood = self.run.world.game.flood()?;
        Some(if let Phase::Over(_) = self.phase { flood.result().points } else { flood.points() })
    }

    /// Its name in a status report.
    pub(crate) fn name(&self) -> &'static str {
        match self.phase {
            Phase::Playing if self.run.stage() == FloodStage::Choosing => "boon",
            Phase::Playing | Phase::LastBlow { .. } => "play",
            Phase::Continue { .. } => "continue-countdown",
            Phase::Over(_) => "game-over",
        }
    }

    /// The step of its last screen, in a status report.
    pub(crate) fn page_name(&self) -> Option<&'static str> {
        matches!(self.phase, Phase::Over(Ending::Naming(_))).then_some("name")
    }
}
