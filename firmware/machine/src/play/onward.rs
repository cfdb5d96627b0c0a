//! What A does when there is nothing to hit or use: close in on a foe, explore, or make for the stairs.

use core::cell::Cell;

use naqbu_rules::{ContextAction, Creature, Explore, MonsterKind, Pos, Sight, Trait};

use super::{ActButton, Play};
use crate::action::{Action, Menu};
use crate::words::advice::is_best_left_alone;

/// After so many steps without a blow, A stops following foes.
const LONGEST_CHASE: u8 = 60;
/// A waits so many turns on stairs down that the hero has just come up, before it takes them.
const TURNS_BEFORE_GOING_BACK: u8 = 5;

/// What A remembers between presses, so that they add up to progress.
#[derive(Default)]
pub(super) struct Onward {
    /// A chose the movement that is under way.
    pub is_leading: bool,
    /// Where that left the hero. The player did not ask for whatever is there.
    led_to: Option<Pos>,
    /// The foe last approached. The way to it may lead out of its sight.
    quarry: Option<(MonsterKind, Pos)>,
    steps_chased: u8,
    commands_since_arrival: u8,
    /// The button row asks every frame, and the answer takes a search of the floor.
    choice: Cell<Option<ActButton>>,
}

impl Onward {
    pub(super) fn note_command(&mut self, here: Pos, has_arrived: bool) {
        if has_arrived {
            *self = Self::default();
            return;
        }
        self.choice.set(None);
        self.commands_since_arrival = self.commands_since_arrival.saturating_add(1);
        self.led_to = Some(here).filter(|_| self.is_leading || self.led_to == Some(here));
        if !self.is_leading {
            (self.quarry, self.steps_chased) = (None, 0);
        }
    }

    pub(super) fn has_led_here(&self) -> bool {
        self.led_to.is_some()
    }
}

impl Play {
    /// Whether the hero is on a walk that A began, which A therefore does not stop.
    pub(crate) fn is_led_by_a(&self) -> bool {
        self.onward.is_leading && self.activity.is_some()
    }

    pub(super) fn press_a(&mut self) -> Action {
        let (choice, game) = (self.act_button(), &self.world.game);
        let onward = &mut self.onward;
        match choice {
            ActButton::Approach { kind, at, .. } => {
                (onward.is_leading, onward.quarry) = (true, Some((kind, at)));
                onward.steps_chased = onward.steps_chased.saturating_add(1);
            }
            ActButton::Explore | ActButton::ToStairs(_) => {
                (onward.is_leading, onward.quarry) = (true, None);
            }
            // A shrine that cannot be paid is shown once.
            ActButton::Here(ContextAction::Offer { price, .. }) if price > game.hero().gold => {
                onward.led_to = Some(game.pos());
            }
            ActButton::Strike(..) | ActButton::Here(_) => {}
        }
        choice.action()
    }

    /// What follows when Explore has nothing left. After A, the button row offers the stairs.
    pub(super) fn end_of_exploring(&self) -> Action {
        match self.onward.is_leading {
            true => Action::Say("This floor is explored."),
            false => Action::Open(Menu::Explored),
        }
    }

    pub(super) fn way_onward(&self) -> ActButton {
        let choice = self.onward.choice.get().unwrap_or_else(|| {
            let choice = self.approach().or_else(|| self.exploring()).or_else(|| self.descending());
            choice.unwrap_or(ActButton::Here(ContextAction::Wait))
        });
        self.onward.choice.set(Some(choice));
        choice
    }

    /// Nearest by the way there, so that every step shortens it and two foes cannot take turns.
    fn approach(&self) -> Option<ActButton> {
        let game = &self.world.game;
        let is_unseen = |at: Pos| game.sight(at) != Sight::InView && at.distance(game.pos()) > 1;
        let quarry = self.onward.quarry.filter(|&(_, at)| is_unseen(at));
        let mut foes = game.foes();
        foes.retain(|foe| !is_best_left_alone(foe));
        if self.onward.steps_chased >= LONGEST_CHASE || foes.is_empty() && quarry.is_none() {
            return None;
        }
        let targets = || foes.iter().map(|foe| (foe.kind, foe.pos)).chain(quarry);
        let route = game.route_to_nearest(|pos| targets().any(|(_, at)| at == pos))?;
        let ((kind, at), step) = (targets().find(|&(_, at)| at == route.goal)?, route.first()?);
        match self.creature_towards(step) {
            Some(creature) => self.past(creature),
            None => Some(ActButton::Approach { kind, at, step }),
        }
    }

    fn exploring(&self) -> Option<ActButton> {
        let game = &self.world.game;
        if game.depth().is_town() && game.stairs_down().is_some() {
            return None;
        }
        match game.explore() {
            Explore::Do(_) => Some(ActButton::Explore),
            Explore::Blocked(creature) => self.past(creature),
            Explore::Done => None,
        }
    }

    fn descending(&self) -> Option<ActButton> {
        let game = &self.world.game;
        let stairs = game.stairs_down()?;
        if stairs == game.pos() {
            let has_just_come = self.arrived_on == Some(stairs)
                && self.onward.commands_since_arrival < TURNS_BEFORE_GOING_BACK;
            return (!has_just_come).then_some(ActButton::Here(ContextAction::Descend));
        }
        match self.creature_towards(game.route_to(stairs)?.first()?) {
            Some(creature) => self.past(creature),
            None => Some(ActButton::ToStairs(stairs)),
        }
    }

    /// How to get by a creature that stands in the only way, if that can be done.
    fn past(&self, creature: Creature) -> Option<ActButton> {
        let Creature { kind, pos: at, .. } = creature;
        match creature {
            Creature { foe: true, .. } => self.strike(creature),
            _ if kind.row().has(Trait::Rooted) => None,
            // A friend changes places with the hero, where a townsman would be hit.
            Creature { friendly: true, .. } => {
                Some(ActButton::Approach { kind, at, step: self.world.game.pos().towards(at)? })
            }
            _ => Some(ActButton::Here(ContextAction::Wait)),
        }
    }
}
