//! The change from one screen to the next.
//!
//! It is timed here and drawn only if a scene is composed, so that what an input does never
//! depends on drawing or on a display setting.

use naqbu_looks::{ArrivalView, Looks, Transition, Transitions};
use naqbu_records::Millis;
use naqbu_render::Scene;

use crate::screens::title;

#[derive(Default)]
pub(crate) struct ScreenTransition {
    transitions: Transitions,
    /// Waits for the next composing, when the scene still holds the screen that it leaves.
    raised: Option<(Transition, Millis)>,
    /// Until then an input only skips.
    skippable_until: Millis,
    opening_skipped: bool,
    /// When it began, if it plays at twice its usual speed.
    hurried_since: Option<Millis>,
}

impl ScreenTransition {
    pub(crate) fn raise(&mut self, transition: Transition, now: Millis) {
        (self.raised, self.hurried_since) = (Some((transition, now)), None);
        self.skippable_until = match transition {
            Transition::TabletOpen | Transition::TabletPage | Transition::TabletClose => now,
            Transition::Tombstone | Transition::Victory => now,
            Transition::Opening => now + title::OPENING,
            _ => now + transition.duration(),
        };
    }

    /// The same, for a change of floor. Past the flash budget it is timed but not drawn, so that
    /// mashing the stairs cannot strobe the screen.
    pub(crate) fn arrive(&mut self, transition: Transition, looks: &mut Looks, now: Millis) {
        self.raise(transition, now);
        if !looks.claim_flash(now) {
            self.raised = None;
        }
    }

    /// The one that has just been raised takes half its usual time.
    pub(crate) fn hurry(&mut self, now: Millis) {
        self.hurried_since = Some(now);
        self.skippable_until = now + Millis((self.skippable_until - now).0 / 2);
    }

    /// Ends the transition, and says whether that is all that the input should do.
    pub(crate) fn skip(&mut self, now: Millis) -> bool {
        let only_skips = now < self.skippable_until;
        self.raised = None;
        self.transitions.skip();
        self.skippable_until = now;
        self.opening_skipped = true;
        only_skips
    }

    pub(crate) fn is_arriving(&self, now: Millis) -> bool {
        now < self.skippable_until
    }

    /// How far the title is into its opening and what follows it.
    pub(crate) fn title_age(&self, now: Millis) -> Millis {
        if self.opening_skipped { now + title::OPENING } else { now }
    }

    /// `view` is the map as it is laid out now. If the grid has changed, the two screens do not
    /// `line_up`, and nothing can be made out of the old one.
    pub(crate) fn leave(
        &mut self,
        last_scene: &Scene,
        view: Option<ArrivalView>,
        line_up: bool,
        reduced_motion: bool,
    ) {
        use Transition::{Descend, Recall, Return};
        let Some((transition, at)) = self.raised.take() else { return };
        let transition = match (transition, view) {
            (Descend(_), Some(view)) if line_up => Some(Descend(view)),
            (Recall(_), Some(view)) if line_up => Some(Recall(view)),
            (Descend(_) | Recall(_) | Return(_), Some(view)) => Some(Return(view)),
            (Transition::Opening, _) => Some(transition),
            _ => line_up.then_some(transition),
        };
        match if reduced_motion { transition.and_then(Transition::calmed) } else { transition } {
            Some(transition) => self.transitions.start(transition, last_scene, at),
            None => self.transitions.skip(),
        }
    }

    pub(crate) fn draw(&mut self, scene: &mut Scene, now: Millis) {
        self.transitions.apply(scene, now + (now - self.hurried_since.unwrap_or(now)));
    }
}
