//! How time and input take a game from play, through the offer of a continue, to its last screen.

use naqbu_looks::Transition;
use naqbu_records::{Millis, Payment};
use naqbu_rules::{FloodStage, Pos};
use naqbu_sound::Cue;
use naqbu_ui::input::{Gesture, Key, PlayerInput};

use super::FloodSession;
use super::ending::{self, Ending, Outcome, ScoreStatus};
use super::record::payment_due;
use super::run::FloodRun;
use crate::effect::{Effect, NewFlood};
use crate::player::may_spend;
use crate::shared::{FloodPurchase, PendingRequest, Shared};

/// The last blow stays on screen this long, however quick the store is.
const LAST_BLOW: Millis = Millis(1300);
const CONTINUE: Millis = Millis(10_000);

pub(super) enum Phase {
    Playing,
    LastBlow { until: Millis },
    Continue { until: Millis },
    Over(Ending),
}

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
            Phase::LastBlow { .. } if matches!(self.record.score_status, ScoreStatus::Storing) => {}
            Phase::LastBlow { .. } if offers_continue(&self.run, self.record.purchase, shared) => {
                self.phase = Phase::Continue { until: now + CONTINUE };
                self.run.world.sound_queue.sound(Cue::Danger);
                shared.controls.presses.guard_page(now);
            }
            Phase::Continue { until } if now < *until => {
                if (*until - now).0.is_multiple_of(1000) {
                    self.run.world.sound_queue.sound(Cue::Move);
                }
            }
            Phase::LastBlow { .. } | Phase::Continue { .. } => self.show_end(shared),
            Phase::Over(ending) => {
                let outcome = ending.tick(shared);
                if let Ending::OfferingAnother = ending {
                    self.record.settle(&self.run, shared);
                }
                return self.follow(outcome?, shared);
            }
        }
        None
    }

    pub(crate) fn steer(&mut self, input: PlayerInput, shared: &mut Shared) -> Option<Effect> {
        if self.is_held_back(input, shared) {
            return None;
        }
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
                    payment: payment_due(shared),
                    ..self.record.purchase
                };
                shared.store.ask(PendingRequest::BeginFlood(purchase));
            }
            (Phase::Continue { .. }, PlayerInput::B | PlayerInput::Key(Key::Escape)) => {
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

    /// The pages after a game wait for a pause in the presses. The countdown cannot wait, and asks
    /// for Start, which nobody presses in a fight.
    fn is_held_back(&self, input: PlayerInput, shared: &mut Shared) -> bool {
        let (guard, now) = (&mut shared.controls.presses.page_guard, shared.now);
        match (&self.phase, input) {
            (Phase::Playing | Phase::LastBlow { .. }, _)
            | (Phase::Continue { .. }, PlayerInput::START | PlayerInput::Key(Key::Enter)) => false,
            (_, PlayerInput::Gesture(Gesture::Push(_) | Gesture::Repeat(_)))
            | (_, PlayerInput::Key(Key::Arrow(_))) => guard.is_on(now),
            _ => guard.refuses_button(now),
        }
    }

    fn end_if_over(&mut self, shared: &mut Shared) {
        if matches!(self.phase, Phase::Playing) && self.run.is_over() {
            self.phase = Phase::LastBlow { until: shared.now + LAST_BLOW };
            self.record.score_status = ScoreStatus::Storing;
            self.record.store_end(&self.run, shared);
            shared.store.ask(PendingRequest::Bank);
            shared.controls.interrupt_fight(shared.now);
        }
    }

    fn show_end(&mut self, shared: &mut Shared) {
        let is_won = self.run.stage() == FloodStage::Won;
        self.phase =
            Phase::Over(Ending::new(is_won, self.record.name, &self.record.score_status, shared));
        let transition = if is_won { Transition::Victory } else { Transition::Tombstone };
        shared.transition.raise(transition, shared.now);
        shared.transition.hurry(shared.now);
    }

    fn follow(&mut self, outcome: Outcome, shared: &mut Shared) -> Option<Effect> {
        let event = self.run.event;
        match outcome {
            Outcome::CelebrationOver => {
                self.phase = Phase::Over(Ending::new(
                    false,
                    self.record.name,
                    &self.record.score_status,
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
            Outcome::Withdraw => {
                if shared.online.posted(self.id()).is_some() {
                    self.record.withdraw(&self.run, shared);
                    self.run.world.sound_queue.sound(Cue::Choose);
                }
                None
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
