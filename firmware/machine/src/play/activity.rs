//! What the hero does automatically, a step at a time: running, travelling, exploring and resting.

use naqbu_records::Millis;
use naqbu_rules::{Command, Creature, Direction, Disturbance, Explore, Hunger, Pos, Trait};

use super::{Hold, Play};
use crate::action::Action;
use crate::controls::Timings;
use crate::words::Note;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    /// The first step of a run, which goes wherever the player pointed.
    Dash(Direction),
    Run(Direction),
    Travel(Pos),
    Explore,
    Rest,
}

impl Play {
    pub(crate) fn run(&mut self, direction: Direction) {
        self.begin(Activity::Dash(direction));
    }

    pub(crate) fn travel(&mut self, goal: Pos) {
        match self.world.game.route_to(goal) {
            _ if goal == self.world.game.pos() => {
                self.world.remark(Note::Said("You are there already."))
            }
            Some(_) => {
                self.world.set_goal(goal);
                self.begin(Activity::Travel(goal));
            }
            None => self.world.remark(Note::Said("You know no way there.")),
        }
    }

    pub(crate) fn explore(&mut self) {
        let here = self.world.game.pos();
        if self.pursuer().is_some_and(|foe| foe.pos.distance(here) == 1) {
            self.world.remark(Note::Said("A foe is upon you. Fight it, or walk away yourself."));
        } else {
            self.begin(Activity::Explore);
        }
    }

    pub(crate) fn rest(&mut self) {
        let game = &self.world.game;
        let objection = if game.is_rested() {
            "You need no rest."
        } else if self.pursuer().is_some() {
            "You cannot rest with a foe awake and in view."
        } else if game.hero().hunger == Hunger::Starving {
            "You are too hungry to rest."
        } else {
            return self.begin(Activity::Rest);
        };
        self.world.remark(Note::Said(objection));
    }

    /// Stops whatever the hero is doing automatically, and says whether there was anything.
    pub(crate) fn interrupt(&mut self) -> bool {
        self.activity.take().is_some()
    }

    /// The word for it on the button row.
    pub(crate) fn activity_name(&self) -> Option<&'static str> {
        Some(match self.activity? {
            Activity::Dash(_) | Activity::Run(_) => "running",
            Activity::Travel(_) => "travelling",
            Activity::Explore => "exploring",
            Activity::Rest => "resting",
        })
    }

    pub(super) fn continue_activity(&mut self, now: Millis, timings: &Timings) -> Option<Action> {
        let activity = self.activity?;
        let pace = if activity == Activity::Rest { timings.rest_turn } else { timings.run_step };
        if now - self.last_command_at < pace {
            return None;
        }
        self.activity = None;
        let game = &self.world.game;
        let command = match activity {
            Activity::Dash(direction) => Command::Step(direction),
            Activity::Run(came) => Command::Step(game.run_step(came)?),
            Activity::Travel(goal) if goal == game.pos() => return None,
            Activity::Travel(goal) => Command::Step(game.route_to(goal)?.first()?),
            Activity::Rest if game.is_rested() => return Some(Action::Say("You are rested.")),
            Activity::Rest => Command::Rest,
            Activity::Explore => match game.explore() {
                Explore::Do(command) => command,
                Explore::Blocked(creature) => Command::Step(game.pos().towards(creature.pos)?),
                Explore::Done => return Some(self.end_of_exploring()),
            },
        };
        let mut next = activity;
        if let Command::Step(direction) = command {
            if let Some(creature) = self.creature_towards(direction) {
                self.world.remark(Note::Stopped(Disturbance::FoeAdjacent(creature.kind)));
                return None;
            }
            if let Activity::Dash(_) | Activity::Run(_) = activity {
                next = Activity::Run(direction);
            }
        }
        self.activity = Some(next);
        Some(Action::Do(command))
    }

    /// The nearest foe in view that is awake and able to follow. Townsfolk are only a nuisance.
    fn pursuer(&self) -> Option<Creature> {
        let can_follow = |foe: &Creature| !foe.asleep && !foe.kind.row().has(Trait::Rooted);
        let game = &self.world.game;
        game.foes().into_iter().filter(|_| !game.depth().is_town()).find(can_follow)
    }

    fn begin(&mut self, activity: Activity) {
        (self.activity, self.hold) = (Some(activity), Hold::Spent);
    }
}
