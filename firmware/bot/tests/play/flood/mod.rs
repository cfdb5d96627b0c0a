//! Whole games of the Flood: what holds however they are played, and their replays.

mod fairness;
mod players;
mod replays;

use naqbu_bot::FloodPlayer;
use naqbu_rules::{BoonSlot, Class, Command, Direction, FloodCommand, Game};

fn accepts(game: &mut Game, command: FloodCommand) -> bool {
    game.apply(Command::Flood(command)).is_ok()
}

fn class_for(seed: u64) -> Class {
    Class::ALL[seed as usize % Class::COUNT]
}

/// Lets a tick pass and the player answer it, showing the game after each. False once it is over.
fn advance(game: &mut Game, player: &mut FloodPlayer, mut watch: impl FnMut(&Game)) -> bool {
    if !accepts(game, FloodCommand::Tick) {
        return false;
    }
    watch(game);
    if let Some(input) = player.next(game) {
        assert_eq!(game.apply(Command::Flood(input)), Ok(()), "seed {}: {input:?}", game.seed());
        watch(game);
    }
    true
}

/// Seeded throws.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn input(&mut self) -> FloodCommand {
        use FloodCommand::*;
        let step = Step(Direction::STRAIGHT_FIRST[self.below(8)]);
        [step, step, step, Act, Pray, Fire, Drink, Choose(BoonSlot::ALL[self.below(3)])]
            [self.below(8)]
    }
}
