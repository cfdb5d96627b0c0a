//! Six seconds of how to play: a small arranged game, in two parts with a caption each.

mod descent;
mod flood;
mod script;

use naqbu_records::{GameMode, Millis};
use naqbu_rules::{Command, FloodCommand, MonsterKind, Pos};

use self::script::Script;
pub(super) use self::script::{COUNT, Caption};
use super::press::Press;
use crate::flood::clock::TickTimer;
use crate::shared::Shared;
use crate::world::World;

/// Time to read a caption before anything moves.
const FIRST_MOVE: Millis = Millis(500);
/// The second part begins by now, or sooner if the first has nothing left to do.
const SECOND_PART: Millis = Millis(3000);

/// Like the bot's run, it has no house and no id, so nothing about it can be stored.
pub(super) struct Lesson {
    pub world: World,
    pub press: Option<Press>,
    /// Which one it is, from 0.
    pub index: usize,
    script: &'static Script,
    part: usize,
    since: Millis,
    next_turn: Millis,
    clock: TickTimer,
    /// Where the hero began, which decides where the captions go.
    pub home: Pos,
}

impl Lesson {
    /// After a game's last lesson comes its first.
    pub(super) fn new(game: GameMode, index: usize, now: Millis) -> Self {
        let index = index % COUNT;
        let script = match game {
            GameMode::Descent => &descent::SCRIPTS[index],
            GameMode::Flood => &flood::SCRIPTS[index],
        };
        let mut world = World::new((script.arrange)(), now);
        world.moments = Default::default();
        let (next_turn, clock, home) = (now + FIRST_MOVE, TickTimer::default(), world.game.pos());
        Self { world, press: None, index, script, part: 0, since: now, next_turn, clock, home }
    }

    pub(super) fn caption(&self) -> Caption {
        self.script.parts[self.part].caption
    }

    pub(super) fn tick(&mut self, shared: &mut Shared) {
        let now = shared.now;
        if self.world.game.flood().is_some() && self.clock.is_tick_due(&self.world, shared) {
            self.world.apply(Command::Flood(FloodCommand::Tick), now).ok();
        }
        if now < self.next_turn {
            return;
        }
        let part = &self.script.parts[self.part];
        let command = (part.decide)(&self.world.game);
        self.next_turn = now + part.pace;
        if self.part == 0 && (command.is_none() || now - self.since >= SECOND_PART) {
            self.part = 1;
            return;
        }
        let Some(command) = command else { return };
        let press = Press::of(command, part.stepping, &self.world.game, now);
        if self.world.apply(command, now).is_err() {
            return;
        }
        self.press = Some(press);
        self.world.moments.uncover(now);
        // The caption has the place of a unique's name card.
        self.world.moments.introduction = None;
        if let Some(arrival) = self.world.arrival() {
            self.part = 1;
            // His hall is too far to walk to in the time.
            self.world.game.stage().clear_monsters().monster(MonsterKind::Enki, 4, 0);
            self.world.moments = Default::default();
            self.next_turn = now + arrival.duration();
            shared.transition.arrive(arrival, &mut self.world.looks, now);
        }
    }
}
