//! The screens, settings and games that many tests start from.

use std::num::NonZeroU8;

use naqbu_machine::{Monitor, PointingDevice, Setup};
use naqbu_records::{Minutes, Modes, Policy};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Building, Class, Command, Depth, Game, Gold, MonsterKind, Start};

use crate::storage::TestStore;
use crate::tester::Tester;

pub const UPRIGHT: Monitor = Monitor { width: 1080, height: 1920, pointer: PointingDevice::Touch };
pub const SIDEWAYS: Monitor = Monitor { width: 1920, height: 1080, pointer: PointingDevice::Touch };
/// It has the narrowest wings.
pub const SQUARISH: Monitor = Monitor { width: 640, height: 480, pointer: PointingDevice::Touch };
pub const FULL_HD: Monitor = Monitor::new(1920, 1080);
pub const DESKTOP: Monitor = Monitor { width: 1920, height: 1080, pointer: PointingDevice::Mouse };

/// So many coins buy a credit, which plays for so many minutes. Zero minutes is no limit. The
/// Descent comes first.
pub fn coin_mode(price: u8, minutes: u8) -> Setup {
    let policy = Policy {
        free_play: false,
        modes: Some(Modes::DescentFirst),
        coins_per_credit: NonZeroU8::new(price).unwrap(),
        time_limit: NonZeroU8::new(minutes).map(Minutes),
        ..Policy::default()
    };
    Setup { policy, ..Setup::default() }
}

/// On the title, with an empty store.
pub fn title_with(setup: Setup) -> Tester {
    Tester::on_title_with(setup, TestStore::default())
}

/// A level 1 hero in the middle of a bare, lit hall.
pub fn arena(class: Class) -> Stage<Game> {
    Stage::arena(1, class, Depth(2))
}

/// Playing a warrior who is alone there.
pub fn in_arena() -> Tester {
    arena(Class::Warrior).play()
}

/// A new warrior at this building's door.
pub fn at_door(building: Building) -> Stage<Game> {
    Stage::town_with(1, Class::Warrior, building).move_to_door(building)
}

/// A warrior who starts on this floor.
pub fn on_floor(seed: u64, depth: Depth) -> Game {
    Game::new(Start { floor: Some(depth), ..Start::new(seed, Class::Warrior) })
}

/// On the stairs down, with no monsters on this floor or the next.
pub fn above_an_empty_floor(depth: Depth) -> Game {
    let mut game = on_floor(1, depth);
    let stage = game.stage().floor(depth.below()).clear_monsters();
    stage.floor(depth).clear_monsters().move_to_stairs_down();
    game
}

/// A hero with one hit point, gold in the bank and a potion in the pack, beside Pazuzu.
pub fn doomed() -> Game {
    let stage = Stage::town_with(1, Class::Asipu, Building::Bank).gold(Gold(700));
    let mut game = stage.move_to_door(Building::Bank).finish();
    game.apply(Command::Deposit(Gold(600))).unwrap();
    let stage = game.stage().floor(Depth(6)).clear_monsters().move_to_largest_room();
    stage.hp(1).monster(MonsterKind::Pazuzu, 1, 0);
    game
}

pub fn die(tester: &mut Tester) {
    while tester.hero().hp.now > 0 {
        tester.taps("a");
    }
    tester.wait(3000);
}

/// After the death of the [`doomed`] hero.
pub fn on_tombstone() -> Tester {
    let mut tester = Tester::playing(doomed());
    die(&mut tester);
    tester
}

pub fn as_guest(game: Game) -> Tester {
    let mut store = Tester::playing(game).store;
    store.edit(|_, run| run.header.guest = true);
    Tester::resuming(Setup::default(), store)
}

pub fn with_hints(game: Game) -> Tester {
    let mut store = Tester::playing(game).store;
    store.edit(|house, _| house.preferences.hints = true);
    Tester::resuming(Setup::default(), store)
}

/// What tests add to a stage's chain of calls.
pub trait Staging {
    /// As [`Tester::playing`].
    fn play(self) -> Tester;
    fn with_monster(self, kind: MonsterKind, east: i16, south: i16) -> Self;
    fn with_sturdy_monster(self, kind: MonsterKind, east: i16, south: i16, hp: u32) -> Self;
}

impl Staging for Stage<Game> {
    fn play(self) -> Tester {
        Tester::playing(self.finish())
    }

    fn with_monster(mut self, kind: MonsterKind, east: i16, south: i16) -> Self {
        self.monster(kind, east, south);
        self
    }

    fn with_sturdy_monster(mut self, kind: MonsterKind, east: i16, south: i16, hp: u32) -> Self {
        let id = self.monster(kind, east, south).unwrap();
        self.monster_health(id, hp, hp)
    }
}
