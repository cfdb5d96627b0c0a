//! The bot's run, as the demo or in watch mode.

use naqbu_bot::{Bot, Goal};
use naqbu_records::Millis;
use naqbu_rules::{Class, Command, Depth, Fate, Game, Kit, Start};

use crate::world::World;

const STEP: Millis = Millis(110);
const REST_STEP: Millis = Millis(10);
/// Slow enough for an onlooker to follow the blows.
const FIGHT_STEP: Millis = Millis(280);
/// How long the end of a demo's run, and of a watched one, stays up.
const DEMO_EPILOGUE: Millis = Millis(900);
const WATCH_EPILOGUE: Millis = Millis(7_000);

/// The bot's run. It has no house and no id, so nothing about it can be stored.
pub(super) struct BotRun {
    pub world: World,
    pub purpose: Purpose,
    bot: Bot,
    pub next_turn: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Demo { until: Millis },
    Watch,
}

impl BotRun {
    pub(super) fn new(seed: u64, floor: Option<Depth>, purpose: Purpose, now: Millis) -> Self {
        let class = if seed.is_multiple_of(2) { Class::Warrior } else { Class::Asipu };
        let name = crate::words::names::suggest(seed);
        let start = Start { seed, name, class, kit: Kit::Standard, god: None, family: None, floor };
        let bot = Bot::new(if purpose == Purpose::Watch { Goal::Win } else { Goal::Entertain });
        Self { world: World::new(Game::new(start), now), purpose, bot, next_turn: now + STEP }
    }

    pub(super) fn name(&self) -> &'static str {
        if self.purpose == Purpose::Watch { "watch" } else { "demo" }
    }

    /// Plays one turn, and says whether there was one to play.
    pub(super) fn play(&mut self, now: Millis) -> bool {
        let alive = self.world.game.fate() == Fate::Alive;
        let Some(command) = alive.then(|| self.bot.decide(&self.world.game)).flatten() else {
            return false;
        };
        let played = self.world.apply(command, now).is_ok();
        self.world.moments.uncover(now);
        self.next_turn = now
            + match (self.world.game.fate(), self.purpose) {
                (Fate::Alive, _) if self.world.game.foes_in_view() => FIGHT_STEP,
                (Fate::Alive, _) if command == Command::Rest => REST_STEP,
                (Fate::Alive, _) => STEP,
                (_, Purpose::Demo { .. }) => DEMO_EPILOGUE,
                (_, Purpose::Watch) => WATCH_EPILOGUE,
            };
        played
    }
}
