//! The Flood's lessons. They are played more slowly than the game is, for the captions to be read.

use core::ops::Range;

use naqbu_rules::FloodCommand::{Act, Drink, Fire, Step};
use naqbu_rules::stage::Stage;
use naqbu_rules::{
    Class, Command, Depth, Direction, FLOOD_FLOOR, Game, MonsterKind, Pos, Rect, Wetness,
};
use naqbu_ui::input::Button;

use super::script::{COUNT, Caption, Script, by_stick};

const SEED: u64 = 1;
const WAYS: [Direction; 4] = [Direction::East, Direction::South, Direction::West, Direction::North];

pub(super) static SCRIPTS: [Script; COUNT] = [
    Script {
        arrange: a_weak_pack,
        parts: [
            by_stick(Caption::Plain("PUSH A FOE TO HIT IT"), 380, strike),
            by_stick(Caption::Plain("KILL FAST FOR A CHAIN"), 280, strike),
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
        arrange: water_close_behind,
        parts: [
            by_stick(Caption::Plain("KILL THE GUARDIAN"), 780, fight_guardian),
            by_stick(Caption::Plain("ESCAPE THE WATER"), 600, go_to_the_stairs),
        ],
    },
];

/// A floor with no foe but its guardian.
fn emptied(floor: u32, class: Class) -> Game {
    let mut game = Stage::flood(SEED, class, Depth(floor)).finish();
    let guardian = game.flood().and_then(|flood| flood.guardian()).map(|it| it.id);
    for other in game.foes().iter().filter(|foe| Some(foe.id) != guardian) {
        game.stage().remove(other.id);
    }
    game
}

/// How much ground there is round a square.
fn room_at(game: &Game, pos: Pos) -> usize {
    let ground = game.flood().map(|flood| flood.ground());
    Rect::around(pos, 2)
        .squares()
        .filter(|&it| ground.is_some_and(|ground| ground.contains(it)))
        .count()
}

/// A hero in the open, above the caption, with a foe of so many hit points at each distance.
fn among_foes(mut game: Game, kind: MonsterKind, hp: u32, distances: Range<u16>) -> Game {
    let middle = FLOOD_FLOOR.centre();
    let places =
        Rect::around(middle, 8).squares().filter(|pos| (1..=2).contains(&(middle.y - pos.y)));
    let places = places.filter(|&pos| is_free(&game, pos));
    let hero = places.max_by_key(|&pos| room_at(&game, pos)).unwrap_or(game.pos());
    game.stage().move_to(hero);
    for distance in distances {
        let ring =
            Rect::around(hero, distance).squares().filter(|pos| pos.distance(hero) == distance);
        let ring = ring.filter(|&pos| pos.y <= middle.y && is_free(&game, pos));
        let Some(pos) = ring.min_by_key(|pos| pos.y.abs_diff(hero.y)) else { continue };
        if let Some(foe) = game.stage().monster(kind, pos.x - hero.x, pos.y - hero.y) {
            game.stage().monster_health(foe, hp, hp);
        }
    }
    game
}

fn a_weak_pack() -> Game {
    among_foes(emptied(1, Class::Warrior), MonsterKind::GalluWhelp, 1, 2..10)
}

fn a_long_duel() -> Game {
    among_foes(emptied(3, Class::Warrior), MonsterKind::Kusarikku, 400, 2..3)
}

fn a_wounded_caster() -> Game {
    let mut game = among_foes(emptied(4, Class::Asipu), MonsterKind::Gallu, 1, 4..11);
    let most = game.hero().hp.max;
    game.stage().hp(most / 3);
    game
}

/// Two steps from a guardian who is all but beaten, with the water just too far off to catch them.
fn water_close_behind() -> Game {
    let mut game = emptied(3, Class::Warrior);
    let Some(guardian) = game.flood().and_then(|flood| flood.guardian()) else { return game };
    let lines = WAYS.map(|way| [guardian.pos.step(way), guardian.pos.step(way).step(way)]);
    let lines = lines.into_iter().filter(|line| line.iter().all(|&pos| is_free(&game, pos)));
    let hero =
        lines.map(|[_, far]| far).max_by_key(|&pos| room_at(&game, pos)).unwrap_or(game.pos());
    let wait = game.flood().and_then(|flood| flood.ticks_until_wet(hero)).unwrap_or(0);
    game.stage().move_to(hero).monster_health(guardian.id, 8, 40).water(wait.saturating_sub(60));
    game
}

fn is_free(game: &Game, pos: Pos) -> bool {
    game.flood().is_some_and(|flood| flood.ground().contains(pos))
        && game.creature_at(pos).is_none()
}

/// A dodge or a double blow, if one is called for, or else a step or a blow towards the goal.
fn move_towards(game: &Game, goal: Pos) -> Option<Command> {
    let (flood, hero) = (game.flood()?, game.pos());
    if !flood.is_marked(hero) && game.foes().iter().any(|foe| flood.is_open(foe.id)) {
        return Some(Command::Flood(Act));
    }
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
    move_towards(
        game,
        foes.iter().map(|foe| foe.pos).min_by_key(|pos| pos.distance_squared(game.pos()))?,
    )
}

/// Dodging is the next lesson's matter, so where a kill would call off the blow, it kills.
fn strike(game: &Game) -> Option<Command> {
    match game.flood()?.marks() {
        [mark] if mark.by.pos.distance(game.pos()) == 1 => {
            Some(Command::Flood(Step(game.route_to(mark.by.pos)?.first()?)))
        }
        _ => fight(game),
    }
}

fn fight_guardian(game: &Game) -> Option<Command> {
    move_towards(game, game.flood()?.guardian()?.pos)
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
        .or_else(|| move_towards(game, stairs).filter(|_| game.pos().distance(stairs) > 1))
}
