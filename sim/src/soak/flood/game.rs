//! One game of the Flood, on a virtual clock.

use std::panic::catch_unwind;

use naqbu_bot::FloodPlayer;
use naqbu_rules::stage::Stage;
use naqbu_rules::{
    Boon, BoonSlot, Class, Command, Depth, FloodCommand, FloodResult, Game, MOST_TICKS,
};

use super::Player;

const TICK: Command = Command::Flood(FloodCommand::Tick);

#[derive(Clone, Copy)]
pub struct Setup {
    pub class: Class,
    pub player: Player,
    pub floor: Option<Depth>,
    /// Taken at the first stair, whatever is on offer.
    pub first_boon: Option<Boon>,
}

pub struct SoakGame {
    pub seed: u64,
    /// `None` if an input was refused, the rules panicked, or only the time limit ended the game.
    pub result: Option<FloodResult>,
}

impl Setup {
    pub fn play(self, seed: u64) -> SoakGame {
        SoakGame { seed, result: catch_unwind(|| self.play_out(seed)).ok().flatten() }
    }

    fn play_out(mut self, seed: u64) -> Option<FloodResult> {
        let mut game = match self.floor {
            Some(floor) => Stage::flood(seed, self.class, floor).finish(),
            None => Game::new_flood(seed, self.class),
        };
        let mut player = FloodPlayer::new(self.player.into(), seed);
        while game.apply(TICK).is_ok() {
            let Some(mut input) = player.next(&game) else { continue };
            if let Some(boon) =
                self.first_boon.take_if(|_| matches!(input, FloodCommand::Choose(_)))
            {
                game.stage().offering(boon);
                input = FloodCommand::Choose(BoonSlot::First);
            }
            game.apply(Command::Flood(input)).ok()?;
        }
        Some(game.flood()?.result()).filter(|result| result.ticks < MOST_TICKS)
    }
}
