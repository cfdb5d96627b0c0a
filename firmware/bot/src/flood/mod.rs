//! Three simulated players of the Flood. They measure its balance, and play its demo. All use a
//! four-way stick.

mod expert;
mod novice;
mod surroundings;

use naqbu_rules::{
    BoonSlot, Class, Command, FloodCommand, FloodStage, Game, Replay, TICKS_PER_SECOND,
};

pub use expert::best_boon;

use surroundings::Surroundings;

/// How well a simulated player plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Three inputs a second. Walks at the nearest foe or the stairs, and never dodges or drinks.
    Masher,
    /// Two inputs a second. Dodges half the marks, drinks late and takes any boon.
    Novice,
    /// Four inputs a second, as well as the bot can.
    Expert,
}

impl Skill {
    /// All three, the worst first.
    pub const ALL: [Self; 3] = [Self::Masher, Self::Novice, Self::Expert];

    const fn inputs_per_second(self) -> u32 {
        match self {
            Self::Masher => 3,
            Self::Novice => 2,
            Self::Expert => 4,
        }
    }

    const fn seconds_to_choose(self) -> u32 {
        match self {
            Self::Masher => 1,
            Self::Novice => 4,
            Self::Expert => 2,
        }
    }
}

/// The player of one Flood game. It may take a game over at any time.
#[derive(Clone, Debug)]
pub struct FloodPlayer {
    skill: Skill,
    rng: PlayerRng,
    /// An input is due when this reaches the ticks in a second.
    pace: u32,
    caution: u32,
}

impl FloodPlayer {
    /// The seed decides the novice's lapses and picks.
    pub const fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, rng: PlayerRng(seed), pace: 0, caution: 0 }
    }

    /// Makes an expert keep so many more ticks ahead of the water, and pass by more kills and gold.
    pub const fn with_caution(self, ticks: u32) -> Self {
        Self { caution: ticks, ..self }
    }

    /// Asked once after each tick: the input that is due, if any. The game will not refuse it.
    pub fn next(&mut self, game: &Game) -> Option<FloodCommand> {
        let flood = game.flood()?;
        self.pace += self.skill.inputs_per_second();
        self.pace = self.pace.checked_sub(TICKS_PER_SECOND)?;
        if let Some(offers) = flood.offers() {
            let waited = naqbu_rules::CHOICE_TICKS - flood.choice_ticks_left();
            let has_read = waited >= self.skill.seconds_to_choose() * TICKS_PER_SECOND;
            return has_read.then(|| {
                FloodCommand::Choose(match self.skill {
                    Skill::Masher => BoonSlot::First,
                    Skill::Novice => BoonSlot::ALL[self.rng.below(3)],
                    Skill::Expert => best_boon(offers),
                })
            });
        }
        let around =
            (flood.stage() == FloodStage::Fighting).then(|| Surroundings::of(game, flood))?;
        let input = match self.skill {
            Skill::Masher => around.walk_to(around.foes | around.stairs(), around.ground),
            Skill::Novice => novice::decide(&around, &mut self.rng),
            Skill::Expert => expert::decide(&around, self.caution),
        };
        Some(input.unwrap_or(FloodCommand::Act))
    }
}

/// Plays one credit on a virtual clock, and returns the ended game with its replay.
pub fn play_flood(seed: u64, class: Class, skill: Skill) -> (Game, Replay) {
    let (mut game, mut replay) = (Game::new_flood(seed, class), Replay::new(seed, class));
    let mut player = FloodPlayer::new(skill, seed);
    while game.apply(Command::Flood(FloodCommand::Tick)).is_ok() {
        replay.record(FloodCommand::Tick);
        let input = player.next(&game);
        if let Some(input) = input.filter(|&input| game.apply(Command::Flood(input)).is_ok()) {
            replay.record(input);
        }
    }
    (game, replay)
}

/// A player's own random numbers, which the game's never depend on.
#[derive(Clone, Debug)]
struct PlayerRng(u64);

impl PlayerRng {
    fn below(&mut self, bound: u32) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as usize
    }
}
