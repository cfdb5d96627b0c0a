//! A run's result, and whose it is.

pub use naqbu_rules::Score;
use serde::{Deserialize, Serialize};

use crate::HouseId;

/// Names one run, everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunId(pub u128);

/// A run as the King List keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoredRun {
    /// The run.
    pub id: RunId,
    /// Its house.
    pub house: HouseId,
    /// What it achieved.
    pub score: Score,
    /// Whether it appears on the boards.
    pub ranked: bool,
}

impl ScoredRun {
    /// The same run with a change to its score.
    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Score)) -> Self {
        change(&mut self.score);
        self
    }
}
