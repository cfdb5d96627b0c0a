//! A living hero, and what the machine knows about them.

use naqbu_rules::Game;
use serde::{Deserialize, Serialize};

use crate::{HouseId, RunId, ScoredRun};

/// A living hero. The store keeps the header beside the game's own records.
#[derive(Clone)]
pub struct Run {
    /// What the machine knows about the run.
    pub header: RunHeader,
    /// The world.
    pub game: Game,
}

impl Run {
    /// Its line in the King List, as it stands.
    pub fn scored(&self) -> ScoredRun {
        self.header.scored(&self.game)
    }
}

/// What the machine knows about a run beyond its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunHeader {
    /// Its id.
    pub id: RunId,
    /// Whose it is.
    pub house: HouseId,
    /// Whether it may enter the King List.
    pub ranking: Ranking,
    /// Whether the player has yet to choose a name.
    pub guest: bool,
    /// The advice already given.
    pub hints_given: HintsGiven,
    /// What was paid for it, and the time that it has had.
    pub account: RunAccount,
}

/// Whether a run may enter the King List, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    /// It may.
    Ranked,
    /// It has a chosen seed or began deep down. It neither takes the estate nor changes it.
    Practice,
    /// It came from an export or a backup.
    Restored,
}

/// A run's account with the cabinet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunAccount {
    /// Whether a credit bought this life.
    pub paid: bool,
    /// Time on screen, in all.
    pub seconds_played: u32,
    /// What remains of the time limit, once the run has been played under one.
    pub seconds_left: Option<u32>,
}

impl RunHeader {
    /// A ranked run with a name, of which nothing has been played.
    pub fn new(id: RunId, house: HouseId) -> Self {
        let (hints_given, account) = Default::default();
        Self { id, house, ranking: Ranking::Ranked, guest: false, hints_given, account }
    }

    /// Whether it may enter the King List.
    pub fn is_ranked(&self) -> bool {
        self.ranking == Ranking::Ranked
    }

    /// Its line in the King List, as this game stands.
    pub fn scored(&self, game: &Game) -> ScoredRun {
        ScoredRun { id: self.id, house: self.house, score: game.score(), ranked: self.is_ranked() }
    }
}

/// One bit for each piece of first-time advice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HintsGiven(pub u32);
