//! The one disturbance rule: what stops a held stick and automatic movement.

use naqbu_rules::{CreatureId, Disturbance, Event, Pos, Terrain};

use super::activity::Activity;
use super::{Hold, Play};
use crate::words::Note;

/// As many creatures as a floor holds.
pub(super) const MOST_ROOTED: usize = 48;

/// The creatures that never walk, as the hero knew them before a command.
pub(super) type Rooted = heapless::Vec<(CreatureId, Pos), MOST_ROOTED>;

impl Play {
    /// A held attack is the exception: damage and a foe beside the hero do not stop it.
    pub(super) fn stop_if_disturbed(&mut self, known: &Rooted) {
        use Disturbance::{Damage, Door, FoeAdjacent, FoeAppeared, Robbed, RunOver, Stairs};
        let attacking = self.hold == Hold::Attacking && self.activity.is_none();
        let events = self.world.game.events().iter();
        let reasons =
            events.filter(|event| self.is_news(event, known)).filter_map(Event::disturbance);
        let expected = |reason| attacking && matches!(reason, Damage | FoeAdjacent(_));
        // A foe appearing or coming close is given as the reason only if there is no other.
        let is_about_a_foe =
            |reason: &Disturbance| matches!(reason, FoeAppeared(_) | FoeAdjacent(_));
        let reason = reasons.filter(|&reason| !expected(reason)).min_by_key(is_about_a_foe);
        let Some(reason) = reason else { return };
        let automatic = self.activity.is_some() || self.hold == Hold::Walking;
        // These announce themselves.
        let obvious = matches!(reason, Stairs | Door | RunOver | Robbed);
        if automatic && !obvious {
            self.world.log.add(Note::Stopped(reason), self.world.game.turn());
        }
        self.activity = None;
        self.end_hold();
    }

    /// Call it after a command, while the activity that gave the command is still on.
    pub(super) fn note_stairs_underfoot(&mut self) {
        let here = self.world.game.pos();
        let is_running = matches!(self.activity, Some(Activity::Dash(_) | Activity::Run(_)));
        let is_approaching = self.onward.is_leading && self.activity.is_none();
        let is_on_the_way = is_approaching || self.is_passing_over();
        let is_unasked = self.world.game.events().iter().any(|event| match event {
            Event::Reached(Terrain::StairsUp) => is_running || is_on_the_way,
            Event::Reached(Terrain::StairsDown) => is_on_the_way,
            _ => false,
        });
        let has_stayed = self.left_on == Some(here) && self.world.arrival().is_none();
        self.left_on = Some(here).filter(|_| is_unasked || has_stayed);
    }

    /// What never moves is no news to a hero who knew that it was there.
    fn is_news(&self, event: &Event, known: &Rooted) -> bool {
        match event {
            Event::Sighted { who, .. } => !known.contains(&(who.id, who.pos)),
            // Explore and Travel already keep as far from it as they can; other movement does not.
            Event::Approached(who) => !(self.is_routed() && known.contains(&(who.id, who.pos))),
            Event::Reached(_) => !self.is_passing_over(),
            _ => true,
        }
    }

    fn is_routed(&self) -> bool {
        matches!(self.activity, Some(Activity::Explore | Activity::Travel(_)))
    }

    /// Whether the square underfoot is only on the way to somewhere else.
    fn is_passing_over(&self) -> bool {
        self.is_routed() && self.activity != Some(Activity::Travel(self.world.game.pos()))
    }
}
