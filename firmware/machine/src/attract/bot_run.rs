//! The bot's run, as the demo or in watch mode.

use naqbu_bot::{Bot, FloodPlayer, Goal, Skill};
use naqbu_records::{GameMode, Millis};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Command, Depth, Fate, FloodCommand, Game, Pos, Refusal, Start};

use super::demo_game;
use super::press::{Press, Stepping};
use crate::flood::clock::{self, TickTimer};
use crate::shared::Shared;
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
/// The water comes early in a demo, or the bot would be gone before anybody saw it.
const DEMO_CALM_TICKS: u32 = 10;
/// How long the end of a demo's run, and of a watched one, stays up.
const DEMO_EPILOGUE: Millis = Millis(900);
const WATCH_EPILOGUE: Millis = Millis(7_000);

/// The bot's run. It has no house and no id, so nothing about it can be stored.
pub(super) struct BotRun {
    pub world: World,
    pub purpose: Purpose,
    /// The control for the latest command.
    pub press: Option<Press>,
    /// Where the hero began, which decides where the title card goes.
    pub home: Pos,
    bot: AnyBot,
    waits_until: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Demo { since: Millis, until: Millis },
    Watch,
}

/// Whichever bot plays the game.
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
enum AnyBot {
    Descent(Bot),
    Flood(FloodPlayer, TickTimer),
}

impl BotRun {
    pub(super) fn watched(game: GameMode, seed: u64, floor: Option<Depth>, now: Millis) -> Self {
        let (class, name) = (class_for(seed), names::suggest(seed));
        let (game, bot, wait) = match game {
            GameMode::Descent => {
                let start = Start { name, floor, ..Start::new(seed, class) };
                (Game::new(start), AnyBot::Descent(Bot::new(Goal::Win)), STEP)
            }
            GameMode::Flood => flood(seed, floor.unwrap_or(Depth::FIRST)),
        };
        let world = World::new(game, now);
        Self {
            home: world.game.pos(),
            world,
            purpose: Purpose::Watch,
            press: None,
            bot,
            waits_until: now + wait,
        }
    }

    /// The demo began earlier than `now` if its first hero's run has ended.
    pub(super) fn demo(
        game: GameMode,
        seed: u64,
        floor: Depth,
        purpose: Purpose,
        now: Millis,
    ) -> Self {
        let (game, bot, wait) = match game {
            GameMode::Descent => {
                let game = demo_game::arrange(seed, names::suggest(seed), floor);
                (game, AnyBot::Descent(Bot::new(Goal::Entertain)), DEMO_PROLOGUE)
            }
            GameMode::Flood => {
                let (mut game, bot, wait) = flood(seed, floor);
                let calm = game.flood().map_or(0, |flood| flood.water().ticks_until);
                game.stage().water(calm.saturating_sub(DEMO_CALM_TICKS));
                (game, bot, wait)
            }
        };
        let mut world = World::new(game, now);
        // The title card names the floor.
        world.moments = Default::default();
        Self { home: world.game.pos(), world, purpose, press: None, bot, waits_until: now + wait }
    }

    pub(super) fn name(&self) -> &'static str {
        if self.purpose == Purpose::Watch { "watch" } else { "demo" }
    }

    /// One millisecond. Says whether there is more to show.
    pub(super) fn tick(&mut self, shared: &mut Shared) -> bool {
        let Self { world, press, purpose, .. } = self;
        let now = shared.now;
        if now < self.waits_until {
            return true;
        }
        let pause = match &mut self.bot {
            _ if world.game.fate() != Fate::Alive => None,
            AnyBot::Descent(bot) => take_turn(bot, world, press, *purpose, shared),
            AnyBot::Flood(player, clock) => {
                let is_due = clock.is_tick_due(world, shared);
                (!is_due || take_tick(player, world, press, shared).is_ok()).then_some(Millis(0))
            }
        };
        let Some(pause) = pause else { return false };
        self.waits_until = now
            + match (world.game.fate(), *purpose) {
                (Fate::Alive, _) => pause,
                (_, Purpose::Demo { .. }) => DEMO_EPILOGUE,
                (_, Purpose::Watch) => WATCH_EPILOGUE,
            };
        true
    }
}

fn class_for(seed: u64) -> Class {
    if seed.is_multiple_of(2) { Class::Warrior } else { Class::Asipu }
}

fn flood(seed: u64, floor: Depth) -> (Game, AnyBot, Millis) {
    let game = Stage::flood(seed, class_for(seed), floor).finish();
    (
        game,
        AnyBot::Flood(FloodPlayer::new(Skill::Expert, seed), TickTimer::default()),
        DEMO_PROLOGUE,
    )
}

/// Gives the time until the next turn.
fn take_turn(
    bot: &mut Bot,
    world: &mut World,
    press: &mut Option<Press>,
    purpose: Purpose,
    shared: &mut Shared,
) -> Option<Millis> {
    let (command, now) = (bot.decide(&world.game)?, shared.now);
    let stepping = if world.game.foes_in_view() { Stepping::ByButton } else { Stepping::ByStick };
    *press = Some(Press::of(command, stepping, &world.game, now));
    world.apply(command, now).ok()?;
    world.moments.uncover(now);
    if let Some(arrival) = world.arrival() {
        shared.transition.arrive(arrival, &mut world.looks, now);
    }
    Some(match (purpose, world.game.foes_in_view()) {
        (Purpose::Demo { .. }, true) => DEMO_FIGHT_STEP,
        (Purpose::Demo { .. }, false) => DEMO_STEP,
        (Purpose::Watch, true) => FIGHT_STEP,
        (Purpose::Watch, false) if command == Command::Rest => REST_STEP,
        (Purpose::Watch, false) => STEP,
    })
}

fn take_tick(
    player: &mut FloodPlayer,
    world: &mut World,
    press: &mut Option<Press>,
    shared: &mut Shared,
) -> Result<(), Refusal> {
    clock::apply(FloodCommand::Tick, world, shared)?;
    let Some(input) = player.next(&world.game) else { return Ok(()) };
    *press = Some(Press::of(Command::Flood(input), Stepping::ByStick, &world.game, shared.now));
    clock::apply(input, world, shared)
}
