//! A player that knows only what the hero knows.
//!
//! It reads a [`Game`] through the queries that the screens use and answers with the [`Command`]s
//! that a player gives. The Descent's uses no random numbers, so one game always gets one answer.
//! The Flood has players of its own: [`FloodPlayer`].

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod entertainer;
mod fight;
mod flood;
mod gear;
mod journey;
mod situation;
mod town;
mod upkeep;
mod walk;

use naqbu_rules::{Command, Fate, Game};

pub use flood::{FloodPlayer, Skill, best_boon, play_flood};

use entertainer::Entertainer;
use fight::Fighter;
use journey::Journey;
use situation::Situation;
use walk::Walker;

/// What the bot plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To kill Enki.
    Win,
    /// To kill Enki and go on down, as far as the hero lasts.
    Delve,
    /// To be worth watching: it keeps to one floor, looks for fights and never stands still.
    Entertain,
}

/// The player of one run. It may take a run over at any turn.
#[derive(Clone, Debug)]
pub struct Bot {
    goal: Goal,
    walker: Walker,
    strategy: Strategy,
    journey: Journey,
}

#[derive(Clone, Debug)]
enum Strategy {
    Winning(Fighter),
    Entertaining(Entertainer),
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(goal: Goal) -> Self {
        let strategy = match goal {
            Goal::Win | Goal::Delve => Strategy::Winning(Fighter::default()),
            Goal::Entertain => Strategy::Entertaining(Entertainer::default()),
        };
        Self { goal, walker: Walker::default(), strategy, journey: Journey::default() }
    }

    /// The next command, which the game will not refuse. `None` once the run is over, or an
    /// entertainer has nothing left to show.
    pub fn decide(&mut self, game: &Game) -> Option<Command> {
        if game.fate() != Fate::Alive {
            return ((game.fate(), self.goal) == (Fate::Won, Goal::Delve)).then_some(Command::GoOn);
        }
        let now = Situation::of(game);
        let walker = &mut self.walker;
        if !now.is_beset()
            && let Some(step) = walker.resume_committed(game)
        {
            return Some(step);
        }
        match &mut self.strategy {
            Strategy::Entertaining(entertainer) => entertainer.decide(&now, walker),
            Strategy::Winning(fighter) => fighter
                .decide(&now, walker)
                .or_else(|| upkeep::decide(&now))
                .or_else(|| fighter.provoke(&now, walker))
                .or_else(|| self.journey.decide(&now, walker))
                .or(Some(Command::Wait)),
        }
    }
}
