//! The simulated expert's play of one floor of the Flood, from which its scenes are taken. It is
//! played afresh each time, so it follows the rules as they are tuned.

use std::ops::Range;

use naqbu_bot::{FloodPlayer, Skill};
use naqbu_records::Millis;
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Command, Depth, FloodCommand, FloodStage, Game, TICK_MS};

/// One floor being played, a command at a time.
#[derive(Clone)]
pub struct FloodPlay {
    /// The game so far.
    pub game: Game,
    /// When the last command was given.
    pub now: Millis,
    player: FloodPlayer,
    has_ticked: bool,
}

impl FloodPlay {
    /// The games that scenes are looked for in.
    pub(crate) const SEEDS: Range<u64> = 0..200;

    /// The classes take turns by floor.
    pub fn new(floor: Depth, seed: u64) -> Self {
        let class = [Class::Asipu, Class::Warrior][floor.0 as usize % 2];
        let (game, player) =
            (Stage::flood(seed, class, floor).finish(), FloodPlayer::new(Skill::Expert, seed));
        Self { game, now: Millis(0), player, has_ticked: false }
    }

    /// Gives the next tick or input, unless the fight on this floor is over.
    pub fn advance(&mut self) -> Option<FloodCommand> {
        self.game.flood().filter(|flood| flood.stage() == FloodStage::Fighting)?;
        let input = self.has_ticked.then(|| self.player.next(&self.game)).flatten();
        self.has_ticked = input.is_none();
        self.now += Millis(if self.has_ticked { TICK_MS.into() } else { 0 });
        let command = input.unwrap_or(FloodCommand::Tick);
        self.game.apply(Command::Flood(command)).ok().map(|()| command)
    }

    /// The first game on these floors that an input brings to the state wanted: the game just before
    /// that input, and the input.
    pub(crate) fn find(floors: &[u32], is_wanted: impl Fn(&Game) -> bool) -> (Game, FloodCommand) {
        let mut starts =
            Self::SEEDS.flat_map(|seed| floors.iter().map(move |&floor| (Depth(floor), seed)));
        let found = starts.find_map(|(floor, seed)| {
            let (mut play, mut count) = (Self::new(floor, seed), 0);
            let input = loop {
                match play.advance()? {
                    input if input != FloodCommand::Tick && is_wanted(&play.game) => break input,
                    _ => count += 1,
                }
            };
            let mut before = Self::new(floor, seed);
            (0..count).for_each(|_| _ = before.advance());
            Some((before.game, input))
        });
        found.expect("some game comes to this")
    }
}
