//! All that a cabinet tells the server about a run.

use naqbu_records::Score;
use serde::{Deserialize, Serialize};

use crate::{CabinetId, HeroName, HouseId, Impossible, Revision, RunId};

/// What a hero is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// A fighter.
    Warrior,
    /// An āšipu, who casts incantations.
    Asipu,
}

impl From<Class> for naqbu_rules::Class {
    fn from(class: Class) -> Self {
        match class {
            Class::Warrior => Self::Warrior,
            Class::Asipu => Self::Asipu,
        }
    }
}

impl From<naqbu_rules::Class> for Class {
    fn from(class: naqbu_rules::Class) -> Self {
        match class {
            naqbu_rules::Class::Warrior => Self::Warrior,
            naqbu_rules::Class::Asipu => Self::Asipu,
        }
    }
}

/// A [`Run`] and an `Entry` spell a score with the same JSON fields.
macro_rules! score_from {
    ($fields:expr) => {
        Score {
            name: $fields.name.letters,
            numeral: $fields.name.numeral,
            class: $fields.class.into(),
            depth: naqbu_rules::Depth($fields.depth),
            level: $fields.level,
            kills: $fields.kills,
            turns: naqbu_rules::Turn($fields.turns),
            gold: naqbu_rules::Gold($fields.gold),
            won: $fields.won,
            inherited: $fields.inherited,
        }
    };
}
pub(crate) use score_from;

/// A finished run.
///
/// Once a run is won, its `kills`, `turns` and `gold` are those of the victory: later revisions
/// repeat them, and the server keeps the first that it saw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// Its id.
    pub run: RunId,
    /// Higher each time the cabinet changes anything below.
    pub revision: Revision,
    /// The player.
    pub house: HouseId,
    /// Where it was played.
    pub cabinet: CabinetId,
    /// The hero's name.
    pub name: HeroName,
    /// The hero's class.
    pub class: Class,
    /// The deepest floor reached; the town is 0.
    #[cfg_attr(feature = "openapi", schema(maximum = 2147483646))]
    pub depth: u32,
    /// The hero's level.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 30))]
    pub level: u8,
    /// Monsters killed.
    pub kills: u64,
    /// Turns taken.
    pub turns: u64,
    /// Gold in hand and in the bank.
    pub gold: u64,
    /// Whether Enki fell.
    pub won: bool,
    /// Whether it began with an estate.
    pub inherited: bool,
}

impl Run {
    /// The highest level.
    pub const MAX_LEVEL: u8 = naqbu_rules::MAX_LEVEL;
    /// Where Enki waits.
    pub const ENKIS_FLOOR: u32 = naqbu_rules::Depth::BOTTOM.0;
    /// The deepest floor there is.
    pub const LAST_FLOOR: u32 = naqbu_rules::Depth::LAST.0;

    /// Its result, in the game's own types.
    pub fn score(&self) -> Score {
        score_from!(self)
    }

    /// Refuses what the rules cannot produce.
    pub fn check(&self) -> Result<(), Impossible> {
        self.score().check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Batch, MAX_BATCH, MAX_REQUEST_BYTES};

    fn largest() -> Run {
        Run {
            run: RunId(u128::MAX),
            revision: Revision(u32::MAX),
            house: HouseId(1),
            cabinet: CabinetId(2),
            name: "Utnapishtim1 LXXXVIII".parse().unwrap(),
            class: Class::Warrior,
            depth: Run::LAST_FLOOR,
            level: 30,
            kills: u64::MAX,
            turns: u64::MAX,
            gold: u64::MAX,
            won: true,
            inherited: true,
        }
    }

    fn death() -> Run {
        let (won, inherited) = (false, false);
        Run { depth: 3, level: 4, kills: 20, turns: 900, gold: 300, won, inherited, ..largest() }
    }

    #[test]
    fn the_largest_batch_fits_a_request_and_survives_json() {
        let batch = Batch { runs: vec![largest(); MAX_BATCH] };
        let json = serde_json::to_string(&batch).unwrap();
        assert!(json.len() <= MAX_REQUEST_BYTES);
        assert_eq!(serde_json::from_str::<Batch>(&json).unwrap(), batch);
    }

    #[test]
    fn extreme_but_real_runs_pass() {
        let idle = Run { depth: 0, level: 1, kills: 0, turns: 0, ..death() };
        let idle_heir = Run { level: 30, gold: u64::MAX, inherited: true, ..idle.clone() };
        let bored_through = Run { level: 12, kills: 1, turns: 400, ..largest() };
        for run in [largest(), death(), idle, idle_heir, bored_through] {
            assert_eq!(run.check(), Ok(()), "{run:?}");
        }
    }

    #[test]
    fn impossible_runs_say_why() {
        for (run, why) in [
            (Run { level: 0, ..death() }, Impossible::Level),
            (Run { level: 31, ..death() }, Impossible::Level),
            (Run { depth: Run::LAST_FLOOR + 1, ..largest() }, Impossible::Depth),
            (Run { depth: 11, ..death() }, Impossible::DeepWithoutVictory),
            (Run { depth: 9, ..largest() }, Impossible::VictoryWithoutEnki),
            (Run { kills: 0, ..largest() }, Impossible::VictoryWithoutEnki),
            (Run { level: 11, ..largest() }, Impossible::WinnersLevel),
            (Run { kills: 0, ..death() }, Impossible::UnearnedLevel),
            (Run { level: 30, ..death() }, Impossible::UnearnedLevel),
            (Run { inherited: false, ..largest() }, Impossible::Gold),
            (Run { turns: u64::MAX, gold: 1_000_000, ..death() }, Impossible::Gold),
            (Run { turns: 9, ..largest() }, Impossible::TooSwift),
            (Run { turns: 2, ..death() }, Impossible::TooSwift),
            (Run { kills: 100_000, ..death() }, Impossible::Kills),
            (Run { gold: 1_000_000_000, ..death() }, Impossible::Gold),
        ] {
            assert_eq!(run.check(), Err(why), "{run:?}");
        }
    }
}
