//! The boards of the King List. The cabinet and the server both take their order from here.

use heapless::Vec;
use naqbu_rules::{Depth, FloodResult, Gold, Score};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::EventId;

/// One ranking of runs. Ties go to the earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The game that was played.
    pub mode: GameMode,
    /// What is compared.
    pub measure: Measure,
    /// Which runs count.
    pub period: Period,
}

/// A game that has boards of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum GameMode {
    /// The way down to Enki, and the Deep.
    Descent,
    /// Ten small floors ahead of the water, for one score.
    Flood,
}

impl GameMode {
    /// What it is called, after "the".
    pub fn name(self) -> &'static str {
        match self {
            Self::Descent => "Descent",
            Self::Flood => "Flood",
        }
    }
}

/// What a board compares. Stored lists are numbered by it, so a new one goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Wins first, then depth, then level.
    #[default]
    Deepest,
    /// Wins only, by fewest turns.
    Swiftest,
    /// By kills.
    Kills,
    /// By gold.
    Richest,
}

/// Which runs count, by when they arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    /// Every run.
    #[default]
    All,
    /// This calendar month, by the server's UTC clock.
    Month,
}

/// What a board shows of a run.
#[derive(Clone, Copy)]
pub enum Amount {
    /// How far down it got.
    Depth(Depth),
    /// So many of the thing with this name.
    Count(u64, &'static str),
    /// A fortune.
    Gold(Gold),
}

impl Measure {
    /// Its board's title.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deepest => "Deepest",
            Self::Swiftest => "Swiftest win",
            Self::Kills => "Most kills",
            Self::Richest => "Richest",
        }
    }

    /// What a cabinet says on its board while that has no names.
    pub fn invitation(self) -> &'static str {
        match self {
            Self::Deepest => {
                "The clay is still blank. Take one step down, and yours is the first name."
            }
            Self::Swiftest => {
                "Nobody has beaten Enki here. The first to do it is also the fastest."
            }
            Self::Kills => "No tally has been cut yet. Be the first: even a rat would lead it.",
            Self::Richest => "No fortune is on record. Be the first to die rich.",
        }
    }

    /// What its board shows of a score.
    pub fn amount(self, score: &Score) -> Amount {
        match self {
            Self::Deepest => Amount::Depth(score.depth),
            Self::Swiftest => Amount::Count(score.turns.0, "turn"),
            Self::Kills => Amount::Count(score.kills, "kill"),
            Self::Richest => Amount::Gold(score.gold),
        }
    }
}

impl Board {
    /// How many [`Board::ALL`] holds.
    pub const COUNT: usize = Measure::VARIANTS.len();
    /// The all-time boards, which every cabinet keeps, in the order in which they are shown.
    pub const ALL: [Self; Self::COUNT] = {
        let (mut all, mut index) = ([Self::of(Measure::Deepest); Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = Self::of(Measure::VARIANTS[index]);
            index += 1;
        }
        all
    };

    /// The Descent's all-time board of this measure.
    pub const fn of(measure: Measure) -> Self {
        Self { mode: GameMode::Descent, measure, period: Period::All }
    }

    /// Its place in [`Board::ALL`], whatever its period.
    pub const fn index(self) -> usize {
        self.measure as usize
    }

    /// Its title.
    pub fn name(self) -> &'static str {
        self.measure.name()
    }

    /// Where a score stands, if it belongs on this board.
    pub fn sort_key(self, score: &Score) -> Option<SortKey> {
        let terms = match self.measure {
            Measure::Deepest => {
                let (won, depth, level) = (score.won, score.depth.0, score.level);
                [(won.into(), 1), (depth.into(), u32::BITS), (level.into(), u8::BITS)].into()
            }
            Measure::Swiftest if !score.won => return None,
            Measure::Swiftest => [(!score.turns.0, u64::BITS)].into(),
            Measure::Kills => [(score.kills, u64::BITS)].into(),
            Measure::Richest => [(score.gold.0, u64::BITS)].into(),
        };
        Some(SortKey(terms))
    }
}

/// One ranking of games of the Flood, with the best game of each name. Ties go to the earlier game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloodBoard {
    /// Every game outside an event.
    AllTime,
    /// Those that began on the cabinet's present day or, while its clock is unset, since power-on.
    Today,
    /// Those that began inside this event.
    Event(EventId),
}

impl FloodBoard {
    /// The boards that a game counts for, by its event.
    pub fn of(event: Option<EventId>) -> impl Iterator<Item = Self> {
        let first = event.map_or(Self::AllTime, Self::Event);
        [first].into_iter().chain(event.is_none().then_some(Self::Today))
    }

    /// Where a result stands, on any of these boards.
    pub fn sort_key(result: &FloodResult) -> SortKey {
        SortKey([(result.points.0.into(), u64::BITS)].into())
    }
}

/// The numbers that a board compares in turn, of which more is better. Each comes with its width in
/// bits, and the widths add up to 64 at most.
pub struct SortKey(Vec<(u64, u32), 3>);

impl SortKey {
    /// As a cabinet stores it: a word for each number. Less is better.
    pub fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter().map(|(number, _)| !number)
    }

    /// As the server stores it: one word. Less is better.
    pub fn packed(self) -> u64 {
        !self.0.into_iter().fold(0, |key: u64, (number, bits)| key.unbounded_shl(bits) | number)
    }
}

#[cfg(test)]
mod tests {
    use naqbu_rules::{Class, Game, Start, Turn};

    use super::*;

    fn scores() -> std::vec::Vec<Score> {
        let blank = Game::new(Start::new(1, Class::Warrior)).score();
        let counts = [0, 1, 1 << 32, u64::MAX];
        let score = |at: usize| Score {
            won: at.is_multiple_of(2),
            depth: [Depth(0), Depth(10), Depth::LAST][at % 3],
            level: [1, 2, 9, 29, 30][at % 5],
            kills: counts[at / 2 % 4],
            turns: Turn(counts[at / 4 % 4]),
            gold: Gold(counts[at / 8 % 4]),
            ..blank
        };
        (0..60).map(score).collect()
    }

    #[test]
    fn a_cabinet_and_the_server_put_every_board_in_one_order() {
        for board in Board::ALL {
            let keys = |score| {
                let words: std::vec::Vec<_> = board.sort_key(score)?.words().collect();
                Some((words, board.sort_key(score)?.packed()))
            };
            let scores = scores();
            let keys: std::vec::Vec<_> = scores.iter().filter_map(keys).collect();
            assert!(keys.len() > 1, "{board:?}");
            for (one, other) in keys.iter().flat_map(|one| keys.iter().map(move |it| (one, it))) {
                assert_eq!(one.0.cmp(&other.0), one.1.cmp(&other.1), "{board:?}");
            }
        }
    }
}
