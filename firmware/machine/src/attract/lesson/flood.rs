//! The Flood's lessons. They are played more slowly than the game is, for the captions to be read.

use naqbu_rules::FloodCommand::{Drink, Fire, Step};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Command, Depth, Direction, Game, MonsterKind, Pos, Rect, Wetness};
use naqbu_ui::input::Button;

use super::script::{COUNT, Caption, Script, by_stick};

const SEED: u64 = 1;
const WAYS: [Direction; 4] = [Direction::East, Direction::South, Direction::West, Direction::North];

pub(super) static SCRIPTS: [Script; COUNT] = [
    Script {
        arrange: a_weak_pack,
        parts: [
            by_stick(Caption::Plain("PUSH A FOE TO HIT IT"), 450, fight),
            by_stick(Caption::Plain("KILL FAST FOR A CHAIN"), 330, fight),
        ],
    },
    Script {
        arrange: a_long_duel,
        parts: [
            by_stick(Caption::Plain("STEP OFF THE MARKS"), 620, fight),
            by_stick(Caption::Plain("DODGE, AND HIT DOUBLE"), 500, fight),
        ],
    },
    Script {
        arrange: a_wounded_caster,
        parts: [
            by_stick(Caption::Press(Button::C, "TO FIRE"), 650, fire),
            by_stick(Caption::Press(Button::D, "WHEN HURT"), 1200, drink),
        ],
    },
    Script {
        arrange: the_water_at_heel,
        parts: [
            by_stick(Caption::Plain("KILL THE GUARDIAN"), 600, fight_guardian),
            by_stick(Caption::Plain("BEAT THE WATER DOWN"), 600, go_to_the_stairs),
        ],
    },
];

/// A hero two steps from the guardian, who is the only foe, and has so many hit points.
fn facing_the_guardian(floor: u32, class: Class, hp: u32) -> Game {
    let mut game = Stage::flood(SEED, class, Depth(floor)).finish();
    let Some(guardian) = game.flood().and_then(|flood| flood.guardian()) else { return game };
    for other in game.foes().iter().filter(|foe| foe.id != guardian.id) {
        game.stage().remove(other.id);
    }
    let room = |pos: &Pos| Rect::around(*pos, 1).squares().filter(|&it| is_free(&game, it)).count();
    let places =
        WAYS.into_iter().map(|way| [guardian.pos.step(way), guardian.pos.step(way).step(way)]);
    let places = places.filter(|line| line.iter().all(|&pos| is_free(&game, pos)));
    let place = places.map(|[_, far]| far).max_by_key(room).unwrap_or(game.pos());
    game.stage().move_to(place).monster_health(guardian.id, hp, hp.max(40));
    game
}

/// The guardian stays out of it, and weak foes gather from the nearest free squares outwards.
fn amid_a_pack(floor: u32, class: Class, kind: MonsterKind, nearest: u16) -> Game {
    let mut game = Stage::flood(SEED, class, Depth(floor)).finish();
    let guardian = game.flood().and_then(|flood| flood.guardian()).map(|it| it.id);
    for other in game.foes().iter().filter(|foe| Some(foe.id) != guardian) {
        game.stage().remove(other.id);
    }
    let hero = game.pos();
    for distance in nearest..nearest + 7 {
        let ring =
            Rect::around(hero, distance).squares().filter(|pos| pos.distance(hero) == distance);
        let ring = ring.filter(|&pos| is_free(&game, pos));
        let Some(pos) = ring.min_by_key(|pos| pos.distance_squared(hero)) else { continue };
        if let Some(foe) = game.stage().monster(kind, pos.x - hero.x, pos.y - hero.y) {
            game.stage().monster_health(foe, 1, 1);
        }
    }
    game
}

fn a_weak_pack() -> Game {
    amid_a_pack(1, Class::Warrior, MonsterKind::GalluWhelp, 2)
}

fn a_long_duel() -> Game {
    facing_the_guardian(2, Class::Warrior, 400)
}

fn a_wounded_caster() -> Game {
    let mut game = amid_a_pack(4, Class::Asipu, MonsterKind::Gallu, 4);
    let most = game.hero().hp.max;
    game.stage().hp(most / 3);
    game
}

fn the_water_at_heel() -> Game {
    let mut game = facing_the_guardian(3, Class::Warrior, 30);
    let wait = game.flood().and_then(|flood| flood.ticks_until_wet(game.pos()));
    game.stage().water(wait.unwrap_or(0).saturating_sub(60));
    game
}

fn is_free(game: &Game, pos: Pos) -> bool {
    game.flood().is_some_and(|flood| flood.ground().contains(pos))
        && game.creature_at(pos).is_none()
}

/// A dodge, if one is called for, or else a step or a blow towards the goal.
fn press_on(game: &Game, goal: Pos) -> Option<Command> {
    let (flood, hero) = (game.flood()?, game.pos());
    let is_safe = |way: &Direction| {
        let pos = hero.step(*way);
        is_free(game, pos)
            && !flood.is_marked(pos)
            && !matches!(flood.water_at(pos), Wetness::Wet(_))
    };
    let way = match flood.is_marked(hero) {
        true => WAYS.into_iter().filter(is_safe).min_by_key(|&way| hero.step(way).distance(goal)),
        false => game.route_to(goal)?.first(),
    };
    way.map(|way| Command::Flood(Step(way)))
}

fn fight(game: &Game) -> Option<Command> {
    let foes = game.foes();
    press_on(
        game,
        foes.iter().map(|foe| foe.pos).min_by_key(|pos| pos.distance_squared(game.pos()))?,
    )
}

fn fight_guardian(game: &Game) -> Option<Command> {
    press_on(game, game.flood()?.guardian()?.pos)
}

fn fire(game: &Game) -> Option<Command> {
    let shots = game.flood()?.shots();
    (shots.ready && shots.target.is_some()).then_some(Command::Flood(Fire)).or_else(|| fight(game))
}

fn drink(game: &Game) -> Option<Command> {
    let is_hurt = !game.hero().hp.is_full() && game.flood()?.draughts() > 0;
    is_hurt.then_some(Command::Flood(Drink)).or_else(|| fire(game))
}

/// It stops beside them, because the choice of a boon would not fit in the time.
fn go_to_the_stairs(game: &Game) -> Option<Command> {
    let stairs = game.flood()?.stairs()?;
    fight_guardian(game)
        .or_else(|| press_on(game, stairs).filter(|_| game.pos().distance(stairs) > 1))
}
