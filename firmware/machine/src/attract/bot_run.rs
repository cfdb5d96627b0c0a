//! The bot's run, as the demo or in watch mode.

use naqbu_bot::{Bot, Goal};
use naqbu_records::Millis;
use naqbu_rules::{Class, Command, Depth, Fate, Game, Kit, Start};

use super::demo_game;
use super::press::{Press, Stepping};
use crate::words::names;
use crate::world::World;

const STEP: Millis = Millis(110);
const REST_STEP: Millis = Millis(10);
/// Slow enough for an onlooker to follow the blows.
const FIGHT_STEP: Millis = Millis(280);
/// Slower again, for the buttons' names to be read.
const DEMO_STEP: Millis = Millis(130);
const DEMO_FIGHT_STEP: Millis = Millis(400);
/// A demo's hero waits for the floor to arrive.
const DEMO_PROLOGUE: Millis = Millis(1800);
/// How long the end of a demo's run, and of a watched one, stays up.
const DEMO_EPILOGUE: Millis = Millis(900);
const WATCH_EPILOGUE: Millis = Millis(7_000);

/// The bot's run. It has no house and no id, so nothing about it can be stored.
pub(super) struct BotRun {
    pub world: World,
    pub purpose: Purpose,
    /// The control for the latest command.
    pub press: Option<Press>,
    bot: Bot,
    pub next_turn: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Demo { since: Millis, until: Millis },
    Watch,
}

impl BotRun {
    pub(super) fn watched(seed: u64, floor: Option<Depth>, now: Millis) -> Self {
        let class = if seed.is_multiple_of(2) { Class::Warrior } else { Class::Asipu };
        let name = names::suggest(seed);
        let start = Start { seed, name, class, kit: Kit::Standard, god: None, family: None, floor };
        let (world, bot) = (World::new(Game::new(start), now), Bot::new(Goal::Win));
        Self { world, purpose: Purpose::Watch, press: None, bot, next_turn: now + STEP }
    }

    /// A demo that began at `since`, which is earlier than `now` if its first hero's run has ended.
    pub(super) fn demo(seed: u64, floor: Depth, since: Millis, until: Millis, now: Millis) -> Self {
        let mut world = World::new(demo_game::arrange(seed, names::suggest(seed), floor), now);
        // The title card names the floor.
        world.moments = Default::default();
        let (purpose, bot) = (Purpose::Demo { since, until }, Bot::new(Goal::Entertain));
        Self { world, purpose, press: None, bot, next_turn: now + DEMO_PROLOGUE }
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
        let game = &self.world.game;
        let stepping = if game.foes_in_view() { Stepping::ByButton } else { Stepping::ByStick };
        self.press = Some(Press::of(command, stepping, game, now));
        let played = self.world.apply(command, now).is_ok();
        self.world.moments.uncover(now);
        let is_fight = self.world.game.foes_in_view();
        self.next_turn = now
            + match (self.world.game.fate(), self.purpose) {
                (Fate::Alive, Purpose::Demo { .. }) if is_fight => DEMO_FIGHT_STEP,
                (Fate::Alive, Purpose::Demo { .. }) => DEMO_STEP,
                (Fate::Alive, _) if is_fight => FIGHT_STEP,
                (Fate::Alive, _) if command == Command::Rest => REST_STEP,
                (Fate::Alive, _) => STEP,
                (_, Purpose::Demo { .. }) => DEMO_EPILOGUE,
                (_, Purpose::Watch) => WATCH_EPILOGUE,
            };
        played
    }
}
