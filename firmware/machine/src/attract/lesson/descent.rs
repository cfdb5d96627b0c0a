//! The Descent's lessons.

use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Class, Command, Depth, Explore, Game, Gold, Incantation, ItemKind, MonsterKind, Pos, Start,
};
use naqbu_ui::input::Button;

use super::script::{COUNT, Caption, Script, by_button, by_stick};
use crate::words::advice::healing_needed;

pub(super) static SCRIPTS: [Script; COUNT] = [
    Script {
        arrange: gold_and_a_sleeper,
        parts: [
            by_stick(Caption::Plain("MOVE WITH THE STICK"), 330, gather),
            by_stick(Caption::Plain("PUSH A FOE TO HIT IT"), 380, fight),
        ],
    },
    Script {
        arrange: an_unarranged_floor,
        parts: [by_button("TO EXPLORE", 130, explore), by_button("TO FIGHT", 380, fight)],
    },
    Script {
        arrange: loot_and_a_wound,
        parts: [
            by_stick(Caption::Plain("WALK OVER BETTER GEAR"), 330, gather),
            by_stick(Caption::Press(Button::B, "WHEN HURT"), 900, drink),
        ],
    },
    Script {
        arrange: near_the_last_stairs,
        parts: [
            by_stick(Caption::Plain("GO DOWN TEN FLOORS"), 520, go_down),
            by_stick(Caption::Plain("BEAT ENKI TO WIN"), 550, cast),
        ],
    },
];

fn begin_on(floor: u32, class: Class, seed: u64) -> Game {
    let name = crate::words::names::suggest(seed);
    Game::new(Start { name, floor: Some(Depth(floor)), ..Start::new(seed, class) })
}

fn alone_on(floor: u32, class: Class) -> Game {
    let mut game = begin_on(floor, class, 1);
    game.stage().clear_monsters();
    game
}

fn lay_gold(game: &mut Game, squares: &[(i16, i16)]) {
    for &(east, south) in squares {
        game.stage().gold_pile(Gold(40), east, south);
    }
}

fn gold_and_a_sleeper() -> Game {
    let mut game = alone_on(1, Class::Warrior);
    game.stage().move_to_open_room();
    lay_gold(&mut game, &[(-2, 0), (-2, -2), (1, -2)]);
    if let Some(foe) = game.stage().monster(MonsterKind::Utukku, 4, 0) {
        game.stage().monster_health(foe, 18, 18).lull(foe);
    }
    game
}

/// With this seed, exploring comes upon a pack in a lit room after 17 steps.
fn an_unarranged_floor() -> Game {
    begin_on(4, Class::Warrior, 252)
}

fn loot_and_a_wound() -> Game {
    let mut game = alone_on(6, Class::Warrior);
    let mut stage = game.stage().move_to_open_room().empty_pack().max_hp(320).hp(20);
    stage.give(Piece::stack(ItemKind::CureSerious, 5));
    stage.learn(ItemKind::CureSerious).item(Piece::weapon(ItemKind::AnbarBlade, 9, 9), 2, 0);
    lay_gold(&mut game, &[(3, 1), (4, -1), (1, -2)]);
    game
}

fn near_the_last_stairs() -> Game {
    let mut game = alone_on(Depth::BOTTOM.above().0, Class::Asipu);
    game.stage().max_hp(300).move_to_stairs_down();
    let start = game.pos().offset(-3, 0);
    game.stage().move_to(start);
    game
}

fn step_to(game: &Game, goal: Pos) -> Option<Command> {
    game.route_to(goal)?.first().map(Command::Step)
}

fn gather(game: &Game) -> Option<Command> {
    step_to(game, game.wanted_loot().min_by_key(|pos| pos.distance_squared(game.pos()))?)
}

fn fight(game: &Game) -> Option<Command> {
    game.foes().first().map_or_else(|| explore(game), |foe| step_to(game, foe.pos))
}

fn explore(game: &Game) -> Option<Command> {
    match game.explore() {
        Explore::Do(command) if !game.foes_in_view() => Some(command),
        _ => None,
    }
}

fn drink(game: &Game) -> Option<Command> {
    healing_needed(game).map(|potion| Command::Use(potion.slot))
}

fn go_down(game: &Game) -> Option<Command> {
    let stairs = game.stairs_down()?;
    if stairs == game.pos() { Some(Command::Descend) } else { step_to(game, stairs) }
}

fn cast(game: &Game) -> Option<Command> {
    let target = Some(game.nearest_target()?.pos);
    let spell = [Incantation::WordOfMarduk, Incantation::Maqlu][game.turn().0 as usize % 2];
    let can_cast = game.castable().any(|castable| castable == spell);
    can_cast.then_some(Command::Cast { incantation: spell, target }).or_else(|| fight(game))
}
