//! Finished runs, and the boards that rank them.

use naqbu_rules::{Class, Depth, Gold, Name, Numeral, Turn};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::HouseId;

/// Names one run, everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunId(pub u128);

/// A run's line in the King List.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The run.
    pub run: RunId,
    /// Its house.
    pub house: HouseId,
    /// The hero's name, without a numeral.
    pub name: Name,
    /// Which bearer of that name.
    pub numeral: Numeral,
    /// The hero's class.
    pub class: Class,
    /// The deepest floor reached.
    pub depth: Depth,
    /// The hero's level.
    pub level: u8,
    /// Monsters killed.
    pub kills: u64,
    /// Turns taken.
    pub turns: Turn,
    /// Gold at the end.
    pub gold: Gold,
    /// Whether Enki fell.
    pub won: bool,
    /// Whether it began with an estate.
    pub inherited: bool,
    /// Whether it appears on the boards.
    pub ranked: bool,
}

/// The four orderings of the King List. Ties go to the earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Board {
    /// Wins first, then depth, then level.
    Deepest,
    /// Wins only, by fewest turns.
    Swiftest,
    /// By kills.
    Kills,
    /// By gold.
    Richest,
}

impl Board {
    /// Its title on the screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deepest => "Deepest",
            Self::Swiftest => "Swiftest win",
            Self::Kills => "Most kills",
            Self::Richest => "Richest",
        }
    }
}
