//! One run by the bot, and what the balance gauge notes of it.

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};

use naqbu_bot::{Bot, Goal};
use naqbu_rules::{
    Category, Depth, Event, Explore, Fate, Game, Harm, MonsterKind, Score, Start, Tier, Turn,
};

/// Commands without reaching a new floor, after which a run counts as stuck.
const STUCK_AFTER: u32 = 20_000;
/// A winner who has played so many floors of the Deep is stopped.
const MOST_DEEP_FLOORS: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoakEnding {
    Won,
    Died(Harm, Depth),
    Stuck,
    /// The game refused one of the bot's commands.
    Refused,
    Panicked,
}

#[derive(Clone, Debug)]
pub struct SoakRun {
    pub seed: u64,
    pub ending: SoakEnding,
    pub score: Option<Score>,
    pub notes: BalanceNotes,
}

#[derive(Clone, Debug, Default)]
pub struct BalanceNotes {
    /// Turns with Enki in view, from the first blow or spell of either side.
    pub enki_turns: Option<u64>,
    /// The floor of each weapon or armor found that beat what was worn.
    pub upgrades: Vec<Depth>,
    pub floors_with_legendary: BTreeSet<Depth>,
}

impl SoakRun {
    pub fn play(start: Start, goal: Goal) -> Self {
        let seed = start.seed;
        let mut notes = BalanceNotes::default();
        let played = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut game = Game::new(start);
            (play_out(&mut game, goal, &mut notes), Some(game.score()))
        }));
        let (ending, score) = played.unwrap_or((SoakEnding::Panicked, None));
        Self { seed, ending, score, notes }
    }

    /// The score of a run that won, even if its hero then died in the Deep.
    pub fn winning_score(&self) -> Option<Score> {
        self.score.filter(|score| score.won || self.ending == SoakEnding::Won)
    }
}

fn play_out(game: &mut Game, goal: Goal, notes: &mut BalanceNotes) -> SoakEnding {
    let mut bot = Bot::new(goal);
    let mut deep_floors = 0;
    let (mut deepest, mut commands) = (game.deepest(), 0);
    while commands < STUCK_AFTER
        && let Some(command) = bot.decide(game)
    {
        let before = game.turn();
        let faced_enki = game.depth() == Depth::BOTTOM && sees_enki(game);
        if game.apply(command).is_err() {
            return SoakEnding::Refused;
        }
        notes.observe(game, before, faced_enki);
        commands = if game.deepest() > deepest { 0 } else { commands + 1 };
        deep_floors += u32::from(game.deepest() > deepest && game.deepest().is_deep());
        deepest = game.deepest();
        let is_last = deepest == Depth::LAST && game.explore() == Explore::Done;
        if game.fate() == Fate::Alive && (is_last || deep_floors == MOST_DEEP_FLOORS) {
            return SoakEnding::Won;
        }
    }
    match game.fate() {
        Fate::Won => SoakEnding::Won,
        Fate::Dead(harm) => SoakEnding::Died(harm, game.depth()),
        Fate::Alive => SoakEnding::Stuck,
    }
}

fn sees_enki(game: &Game) -> bool {
    game.foes().iter().any(|foe| foe.kind == MonsterKind::Enki)
}

impl BalanceNotes {
    fn observe(&mut self, game: &Game, before: Turn, faced_enki: bool) {
        for event in game.events() {
            match *event {
                Event::Hit { who, .. }
                | Event::Missed { who, .. }
                | Event::Struck { by: who, .. }
                | Event::Dodged { by: who, .. }
                | Event::CreatureCast { by: who, .. }
                    if who.kind == MonsterKind::Enki =>
                {
                    self.enki_turns.get_or_insert(0);
                }
                Event::Upgraded(item) | Event::PickedUp(item) | Event::Underfoot { item, .. } => {
                    if item.tier == Tier::Legendary {
                        self.floors_with_legendary.insert(game.depth());
                    }
                    let is_arms = matches!(item.category, Category::Weapon | Category::Armor);
                    if is_arms && matches!(event, Event::Upgraded(_)) {
                        self.upgrades.push(game.depth());
                    }
                }
                _ => {}
            }
        }
        if faced_enki && let Some(turns) = &mut self.enki_turns {
            *turns += game.turn().0 - before.0;
        }
    }
}
