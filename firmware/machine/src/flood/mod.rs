//! The Flood at the cabinet: one game, from its credit to the offer of another.

pub(crate) mod clock;
mod drawing;
mod ending;
pub(crate) mod hud;
mod name_entry;
mod record;
mod run;
mod steering;
mod viewer;

use naqbu_looks::Transition;
use naqbu_records::{FloodRanks, Millis, NameVerdict, Payment, RunId};
use naqbu_rules::stage::Stage;
use naqbu_rules::{FloodCommand, FloodStage, Game, Name, Points, Pos, Replay};
use naqbu_sound::Cue;
use naqbu_ui::input::{Key, PlayerInput};

use self::ending::{Ending, Outcome, Standing};
use self::record::GameRecord;
pub(crate) use self::record::ask_to_begin;
use self::run::FloodRun;
pub(crate) use self::viewer::Viewer;
use crate::effect::{Effect, NewFlood};
use crate::player::{Player, may_spend};
use crate::shared::{FloodPurchase, PendingRequest, Shared};
use crate::world::World;

/// The last blow stays on screen this long, however quick the store is.
const LAST_BLOW: Millis = Millis(1300);
const CONTINUE: Millis = Millis(10_000);

pub(crate) struct FloodSession {
    run: FloodRun,
    phase: Phase,
    record: GameRecord,
}

#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
enum Phase {
    Playing,
    LastBlow { until: Millis },
    Continue { until: Millis },
    Over(Ending),
}

/// How a game begins, and what the store says of it.
impl FloodSession {
    /// `name` is that of a player who has asked for one more game.
    pub(crate) fn start(
        purchase: FloodPurchase,
        is_unbooked: bool,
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
        let posts = is_ranked && player.preferences.post_scores && shared.policy.allow_posting;
        let record = GameRecord::new(
            purchase,
            is_unbooked,
            name.unwrap_or_else(|| shared.seeds.name()),
            posts,
        );
        Self { run, phase: Phase::Playing, record }
    }

    /// A continue has been paid for.
    pub(crate) fn play_on(&mut self, paid: FloodPurchase, is_unbooked: bool, shared: &mut Shared) {
        (self.phase, self.record.purchase, self.record.is_unbooked) =
            (Phase::Playing, paid, is_unbooked);
        self.run.command(FloodCommand::PlayOn, shared).ok();
        shared.change_screen();
    }

    /// The service menu has ended the game. A credit that was being played is returned.
    pub(crate) fn cut_off(&self, shared: &mut Shared) {
        if let Phase::Playing = self.phase {
            shared.return_credit(self.record.purchase, self.record.is_unbooked);
        }
    }

    /// The store has kept the score, with these places, or has failed to.
    pub(crate) fn note_end(&mut self, ranks: Option<FloodRanks>) {
        match (ranks, &self.record.standing) {
            (Some(ranks), _) => self.record.standing = Standing::Stored(ranks),
            (None, Standing::Storing) if self.run.is_over() => {
                self.record.standing = Standing::NotStored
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

/// Time and input.
impl FloodSession {
    /// One millisecond.
    pub(crate) fn tick(&mut self, shared: &mut Shared) -> Option<Effect> {
        let now = shared.now;
        match &mut self.phase {
            Phase::Playing => {
                self.run.tick(shared);
                self.end_if_over(shared);
            }
            _ if shared.store.is_blocking_input() => {}
            Phase::LastBlow { until } if now < *until => {}
            Phase::LastBlow { .. } if matches!(self.record.standing, Standing::Storing) => {}
            Phase::LastBlow { .. } if offers_continue(&self.run, self.record.purchase, shared) => {
                self.phase = Phase::Continue { until: now + CONTINUE };
                self.run.world.sound_queue.sound(Cue::Danger);
                shared.controls.presses.expect_left_overs(now);
            }
            Phase::Continue { until } if now < *until => {
                if (*until - now).0.is_multiple_of(1000) {
                    self.run.world.sound_queue.sound(Cue::Move);
                }
            }
            Phase::LastBlow { .. } | Phase::Continue { .. } => self.show_end(shared),
            Phase::Over(ending) => {
                let outcome = ending.tick(shared);
                return self.follow(outcome?, shared);
            }
        }
        None
    }

    pub(crate) fn steer(&mut self, input: PlayerInput, shared: &mut Shared) -> Option<Effect> {
        match (&mut self.phase, input) {
            _ if shared.store.is_blocking_input() => {}
            (Phase::Playing, _) => {
                self.run.steer(input, shared);
                self.end_if_over(shared);
            }
            (Phase::Continue { .. }, PlayerInput::A | PlayerInput::START)
            | (Phase::Continue { .. }, PlayerInput::Key(Key::Enter))
                if may_spend(shared) =>
            {
                let purchase = FloodPurchase {
                    credit: self.record.purchase.credit.next(),
                    ..self.record.purchase
                };
                shared.store.ask(PendingRequest::BeginFlood(purchase));
            }
            (Phase::Continue { .. }, PlayerInput::B | PlayerInput::Key(Key::Escape))
                if !ending::is_hammered(input, shared) =>
            {
                self.show_end(shared)
            }
            (Phase::LastBlow { .. } | Phase::Continue { .. }, _) => {}
            (Phase::Over(ending), _) => {
                let outcome = ending.steer(input, &mut self.run.world.sound_queue, shared);
                return self.follow(outcome?, shared);
            }
        }
        None
    }

    pub(crate) fn tap_square(&mut self, square: Pos, shared: &mut Shared) {
        self.run.tap(square, shared);
        self.end_if_over(shared);
    }

    /// A finger has landed on the letter grid.
    pub(crate) fn focus_letter(&mut self, place: usize) {
        if let Phase::Over(Ending::Naming(entry)) = &mut self.phase {
            entry.focus_letter(place);
        }
    }

    /// Whoever is feeding in coins gets the whole countdown again.
    pub(crate) fn note_coin(&mut self, now: Millis) {
        if let Phase::Continue { until } = &mut self.phase {
            *until = now + CONTINUE;
        }
    }

    fn end_if_over(&mut self, shared: &mut Shared) {
        if matches!(self.phase, Phase::Playing) && self.run.is_over() {
            self.phase = Phase::LastBlow { until: shared.now + LAST_BLOW };
            self.record.standing = Standing::Storing;
            self.record.store_end(&self.run, shared);
            shared.store.ask(PendingRequest::Bank);
            shared.controls.interrupt_fight(shared.now);
        }
    }

    fn show_end(&mut self, shared: &mut Shared) {
        let is_won = self.run.stage() == FloodStage::Won;
        self.phase =
            Phase::Over(Ending::new(is_won, self.record.name, &self.record.standing, shared));
        let transition = if is_won { Transition::Victory } else { Transition::Tombstone };
        shared.transition.raise(transition, shared.now);
        shared.transition.hurry(shared.now);
    }

    fn follow(&mut self, outcome: Outcome, shared: &mut Shared) -> Option<Effect> {
        let event = self.run.event;
        match outcome {
            Outcome::Seen => {
                self.phase = Phase::Over(Ending::new(
                    false,
                    self.record.name,
                    &self.record.standing,
                    shared,
                ));
                None
            }
            Outcome::Again => {
                Some(Effect::StartFlood(NewFlood { class: self.record.purchase.class, event }))
            }
            Outcome::AgainAsOther => {
                let class = ending::other_class(self.record.purchase.class);
                Some(Effect::StartFlood(NewFlood { class, event }))
            }
            Outcome::Leave => Some(Effect::ToTitle),
        }
    }
}

/// With a bad disk the slot takes no coins, so only a credit in hand can pay.
fn offers_continue(run: &FloodRun, purchase: FloodPurchase, shared: &Shared) -> bool {
    let credits = shared.credit_status();
    run.stage() == FloodStage::Dead
        && purchase.payment == Payment::Credit
        && (credits.can_play() || credits.trouble().is_none())
}
