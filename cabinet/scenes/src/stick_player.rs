//! A simulated player of the Flood, at a four-way stick and four buttons.

use naqbu_bot::{FloodPlayer, Skill};
use naqbu_records::Switch;
use naqbu_rules::{BoonSlot, Direction, FloodCommand, Game};

/// Turns a simulated player's commands into the switches that give them.
pub struct StickPlayer {
    player: FloodPlayer,
    /// The stick has picked a boon, which A is to take.
    has_picked: bool,
}

impl StickPlayer {
    /// The seed decides the novice's lapses.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { player: FloodPlayer::new(skill, seed), has_picked: false }
    }

    /// Asked once in each 100 ms: the switch to tap now, if any.
    pub fn next(&mut self, game: &Game) -> Option<Switch> {
        let command = self.player.next(game)?;
        let has_picked =
            std::mem::replace(&mut self.has_picked, matches!(command, FloodCommand::Choose(_)));
        Some(match command {
            FloodCommand::Choose(BoonSlot::First) if !has_picked => Switch::Left,
            FloodCommand::Choose(BoonSlot::Third) if !has_picked => Switch::Right,
            FloodCommand::Choose(_) | FloodCommand::Act => Switch::A,
            FloodCommand::Pray => Switch::B,
            FloodCommand::Fire => Switch::C,
            FloodCommand::Drink => Switch::D,
            FloodCommand::Step(Direction::North) => Switch::Up,
            FloodCommand::Step(Direction::East) => Switch::Right,
            FloodCommand::Step(Direction::South) => Switch::Down,
            FloodCommand::Step(Direction::West) => Switch::Left,
            other => panic!("a four-way stick and four buttons cannot give {other:?}"),
        })
    }
}
