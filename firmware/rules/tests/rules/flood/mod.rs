//! The Flood, rule by rule. Whole games are tested with the bot.

mod boons;
mod fighting;
mod floors;
mod water;

use crate::support::{Class, Command, CreatureId, Depth, Direction, Event, FloodCommand};
use crate::support::{FloodEvent, FloodView, Game, MonsterKind, Pos, Rect, Stage};

const EAST: FloodCommand = FloodCommand::Step(Direction::East);
const NORTH: FloodCommand = FloodCommand::Step(Direction::North);

/// The hero alone, on the first floor of this depth that has a clear space to stand in.
fn clearing(class: Class, depth: u32) -> Game {
    let found = (0..).find_map(|seed| {
        let game = Stage::flood(seed, class, Depth(depth)).clear_monsters().finish();
        let bare = game.view().ground() - game.view().loot();
        let is_clear = |&pos: &Pos| Rect::around(pos, 2).squares().all(|near| bare.contains(near));
        bare.iter().find(is_clear).map(|spot| (game, spot))
    });
    let (mut game, spot) = found.unwrap();
    game.stage().move_to(spot);
    game
}

trait Flooded {
    fn view(&self) -> FloodView<'_>;
    /// A tick, so that no input is too fast, then the input and its events.
    fn input(&mut self, input: FloodCommand) -> Vec<Event>;
    fn tick(&mut self, ticks: u32) -> Vec<Event>;
    fn foe(&mut self, kind: MonsterKind, east: i16, south: i16, hp: u32) -> CreatureId;
    /// Kills the guardian where it stands, and nothing else.
    fn fell_guardian(&mut self) -> Vec<Event>;
    fn take_stairs(&mut self) -> Vec<Event>;
    /// Puts the hero beside a square, and steps onto it.
    fn step_at(&mut self, target: Pos) -> Vec<Event>;
}

impl Flooded for Game {
    fn view(&self) -> FloodView<'_> {
        self.flood().unwrap()
    }

    #[track_caller]
    fn input(&mut self, input: FloodCommand) -> Vec<Event> {
        self.tick(1);
        assert_eq!(self.apply(Command::Flood(input)), Ok(()), "{input:?}");
        self.events().to_vec()
    }

    fn tick(&mut self, ticks: u32) -> Vec<Event> {
        let tick = |_| {
            self.apply(Command::Flood(FloodCommand::Tick)).ok().map(|()| self.events().to_vec())
        };
        (0..ticks).map_while(tick).flatten().collect()
    }

    fn foe(&mut self, kind: MonsterKind, east: i16, south: i16, hp: u32) -> CreatureId {
        let id = self.stage().monster(kind, east, south).unwrap();
        self.stage().monster_health(id, hp, hp);
        id
    }

    fn fell_guardian(&mut self) -> Vec<Event> {
        let guardian = self.view().guardian().unwrap();
        self.stage().monster_health(guardian.id, 1, 1);
        self.step_at(guardian.pos)
    }

    fn take_stairs(&mut self) -> Vec<Event> {
        self.fell_guardian();
        self.step_at(self.view().stairs().unwrap())
    }

    fn step_at(&mut self, target: Pos) -> Vec<Event> {
        let is_free =
            |&pos: &Pos| self.view().ground().contains(pos) && self.creature_at(pos).is_none();
        let beside = target.neighbours().find(is_free).unwrap();
        self.stage().move_to(beside);
        self.input(FloodCommand::Step(beside.towards(target).unwrap()))
    }
}

fn flood_events(events: &[Event]) -> impl Iterator<Item = FloodEvent> {
    events
        .iter()
        .filter_map(|event| if let Event::Flood(event) = *event { Some(event) } else { None })
}

/// All the damage that the hero did.
fn dealt(events: &[Event]) -> u32 {
    events.iter().map(|event| if let Event::Hit { damage, .. } = *event { damage } else { 0 }).sum()
}
