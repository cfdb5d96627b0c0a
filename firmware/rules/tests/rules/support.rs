//! Arenas, dummies and tallies.

pub use naqbu_rules::stage::{Piece, Stage};
pub use naqbu_rules::*;
pub use strum::VariantArray;

pub const EAST: Command = Command::Step(Direction::East);
pub const WEST: Command = Command::Step(Direction::West);
pub const PLENTY: u32 = 1_000_000;
pub const KEEP_ALL: InheritanceRules = InheritanceRules { bank: true, experience_percent: 10 };

/// The count to run: the small one, unless the full one is asked for.
pub fn count(small: u64, full: u64) -> u64 {
    if std::env::var_os("NAQBU_FULL").is_some_and(|value| value == "1") { full } else { small }
}

pub fn warrior(seed: u64) -> Stage<Game> {
    Stage::arena(seed, Class::Warrior, Depth(5))
}

pub fn asipu(seed: u64, level: u8) -> Stage<Game> {
    Stage::arena(seed, Class::Asipu, Depth(5)).level(level)
}

/// A hero on a real floor, with no monsters on it.
pub fn on_empty_floor(seed: u64, class: Class, depth: u32) -> Stage<Game> {
    Stage::town_with(seed, class, Building::Home).floor(Depth(depth)).clear_monsters()
}

/// A hero who begins on this floor.
pub fn begun_on(seed: u64, class: Class, depth: Depth) -> Game {
    Game::new(Start { floor: Some(depth), ..Start::new(seed, class) })
}

pub fn at_door(seed: u64, building: Building, gold: u64) -> Game {
    let town = Stage::town_with(seed, Class::Warrior, building).clear_monsters();
    town.move_to_door(building).gold(Gold(gold)).finish()
}

/// What the tests do to a game again and again.
pub trait Play {
    fn play(&mut self, command: Command) -> Vec<Event>;
    /// The events of so many uses of a command.
    fn repeat(&mut self, times: usize, command: Command) -> Vec<Event>;
    fn wait_while(&mut self, holds: impl Fn(&Game) -> bool);
    /// The command that casts at the square so far east of the hero.
    fn aimed(&self, incantation: Incantation, east: i16) -> Command;
    fn give(&mut self, piece: impl Into<Piece>) -> Slot;
    fn consume(&mut self, kind: ItemKind) -> Vec<Event>;
    /// A monster that neither acts nor dies.
    fn dummy(&mut self, kind: MonsterKind, east: i16, south: i16) -> CreatureId;
    fn creature(&self, id: CreatureId) -> Option<Creature>;
    /// Restores the hero, so that a test can go on for as long as it likes.
    fn refresh(&mut self);
    /// The damage of every hit in so many uses of a command.
    fn damages(&mut self, times: u32, command: Command) -> Vec<u32>;
    /// Checks that the command is refused for this reason, and changes nothing.
    fn refuses(&mut self, command: Command, reason: Refusal);
    fn fill_pack(&mut self);
    fn known_squares(&self) -> Vec<Pos>;
    /// The first known square of this terrain.
    fn first_square(&self, terrain: Terrain) -> Pos;
}

impl Play for Game {
    #[track_caller]
    fn play(&mut self, command: Command) -> Vec<Event> {
        assert_eq!(self.apply(command), Ok(()), "{command:?}");
        self.events().to_vec()
    }

    fn repeat(&mut self, times: usize, command: Command) -> Vec<Event> {
        (0..times).flat_map(|_| self.play(command)).collect()
    }

    fn wait_while(&mut self, holds: impl Fn(&Game) -> bool) {
        while holds(self) {
            self.play(Command::Wait);
        }
    }

    fn aimed(&self, incantation: Incantation, east: i16) -> Command {
        Command::Cast { incantation, target: Some(self.pos().offset(east, 0)) }
    }

    #[track_caller]
    fn give(&mut self, piece: impl Into<Piece>) -> Slot {
        self.stage().give(piece).expect("room in the pack")
    }

    #[track_caller]
    fn consume(&mut self, kind: ItemKind) -> Vec<Event> {
        let slot = self.give(kind);
        self.play(Command::Use(slot))
    }

    fn dummy(&mut self, kind: MonsterKind, east: i16, south: i16) -> CreatureId {
        let id = self.stage().monster(kind, east, south).unwrap();
        self.stage().monster_health(id, PLENTY, PLENTY).hold(id, u16::MAX);
        id
    }

    fn creature(&self, id: CreatureId) -> Option<Creature> {
        self.creatures().into_iter().find(|creature| creature.id == id)
    }

    fn refresh(&mut self) {
        self.stage().hp(u32::MAX).sp(u32::MAX).food(tuning::FOOD_AT_START);
    }

    fn damages(&mut self, times: u32, command: Command) -> Vec<u32> {
        let mut damages = Vec::new();
        for _ in 0..times {
            self.refresh();
            damages.extend(hits(&self.play(command)).into_iter().map(|(_, damage)| damage));
        }
        damages
    }

    #[track_caller]
    fn refuses(&mut self, command: Command, reason: Refusal) {
        let before = self.clone();
        assert_eq!(self.apply(command), Err(reason));
        assert!(is_same(self, &before) && self.events() == before.events());
    }

    fn fill_pack(&mut self) {
        while self.stage().give(ItemKind::Torch).is_some() {}
    }

    fn known_squares(&self) -> Vec<Pos> {
        Rect::MAP.squares().filter(|&pos| self.terrain(pos).is_some()).collect()
    }

    fn first_square(&self, terrain: Terrain) -> Pos {
        Rect::MAP.squares().find(|&pos| self.terrain(pos) == Some(terrain)).unwrap()
    }
}

pub fn is_door(game: &Game, pos: Pos) -> bool {
    matches!(game.terrain(pos), Some(Terrain::ClosedDoor | Terrain::OpenDoor))
}

pub fn is_walkable(game: &Game, pos: Pos) -> bool {
    game.terrain(pos).is_some_and(Terrain::is_walkable)
}

pub fn kinds_of(category: Category) -> impl Iterator<Item = ItemKind> {
    ItemKind::all().filter(move |kind| kind.row().category() == category)
}

/// A kind that a new warrior hits neither so often nor so seldom that a bonus would be cut off.
pub fn middling_target() -> MonsterKind {
    let game = warrior(1).finish();
    let unclipped = u32::from(tuning::HIT_LIMITS.0) + 1..=u32::from(tuning::HIT_LIMITS.1) - 30;
    MonsterKind::all().find(|&kind| unclipped.contains(&game.chance_to_hit(kind))).unwrap()
}

pub fn is_same(one: &Game, other: &Game) -> bool {
    one.run_record() == other.run_record()
        && one.floor_records().count() == other.floor_records().count()
        && one.floor_records().all(|floor| other.floor_records().any(|twin| twin == floor))
}

pub fn hits(events: &[Event]) -> Vec<(CreatureId, u32)> {
    let hit = |event: &Event| match *event {
        Event::Hit { who, damage, .. } => Some((who.id, damage)),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

pub fn damage_to(id: CreatureId, events: &[Event]) -> u32 {
    hits(events).into_iter().filter(|&(who, _)| who == id).map(|(_, damage)| damage).sum()
}

/// How many of the events match a pattern.
macro_rules! count_events {
    ($events:expr, $pattern:pat $(if $guard:expr)?) => {
        $events.iter().filter(|event| matches!(**event, $pattern $(if $guard)?)).count()
    };
}
pub(crate) use count_events;

#[track_caller]
pub fn extremes<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> (T, T) {
    let values: Vec<T> = values.into_iter().collect();
    (*values.iter().min().expect("some values"), *values.iter().max().unwrap())
}

/// The least and the most of some turns or distances, to compare with a figure in `tuning`.
#[track_caller]
pub fn span_of(values: impl IntoIterator<Item = u16>) -> Span {
    let (least, most) = extremes(values);
    Span(least, most)
}

#[track_caller]
pub fn assert_within(value: u16, Span(least, most): Span) {
    assert!((least..=most).contains(&value), "{value} is not from {least} to {most}");
}

/// Checks that the values are throws of `count` dice with `sides` faces, plus `bonus`.
#[track_caller]
pub fn assert_dice(values: &[u32], count: u32, sides: u32, bonus: u32) {
    let (least, most) = extremes(values.iter().copied());
    assert!(least >= count + bonus && most <= count * sides + bonus, "{least} to {most}");
    let mean = f64::from(values.iter().sum::<u32>()) / values.len() as f64;
    let expected = f64::from(count * (sides + 1)) / 2.0 + f64::from(bonus);
    let error = (f64::from(count * (sides * sides - 1)) / 12.0 / values.len() as f64).sqrt();
    assert!((mean - expected).abs() <= 4.5 * error, "mean {mean}, not {expected}");
}

/// Checks a count of successes against a chance, to four and a half standard errors.
#[track_caller]
pub fn assert_rate(successes: usize, trials: usize, percent: impl Into<f64>) {
    let chance = percent.into().min(100.0) / 100.0;
    let expected = chance * trials as f64;
    let error = (chance * (1.0 - chance) * trials as f64).sqrt();
    let is_near = (successes as f64 - expected).abs() <= 4.5 * error + 0.5;
    assert!(is_near, "{successes} of {trials}, not about {expected}");
}

pub fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_slice(value, &mut [0; 16_384]).unwrap().to_vec()
}

/// The game after a trip through its stored bytes.
#[track_caller]
pub fn reloaded(game: &Game) -> Game {
    let run = postcard::from_bytes(&encode(game.run_record())).unwrap();
    let floors: Vec<FloorRecord> =
        game.floor_records().map(|floor| postcard::from_bytes(&encode(floor)).unwrap()).collect();
    Game::restore(run, floors.into_iter().rev()).unwrap()
}

/// Goes to the first floor not yet reached, and back to an empty town.
pub fn return_from_deeper(game: &mut Game) -> Vec<Event> {
    let deeper = game.deepest().below();
    game.stage().floor(deeper).floor(Depth::FIRST);
    ascend(game)
}

/// Empties the floor of monsters, and takes its stairs up.
pub fn ascend(game: &mut Game) -> Vec<Event> {
    game.stage().clear_monsters().reveal();
    let stairs = game.stairs_up().unwrap();
    game.stage().move_to(stairs);
    game.play(Command::Ascend)
}
