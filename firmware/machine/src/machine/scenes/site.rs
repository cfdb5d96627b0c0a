//! The named scenes of the site map and of Eridu's sky.

use naqbu_looks::Sky;
use naqbu_rules::stage::Piece;
use naqbu_rules::{Command, Depth, Direction, Game, ItemKind, MonsterKind, Turn};

use super::screens::{Staging, still};
use super::{command, floor, open, stage_game};
use crate::action::Menu;
use crate::machine::Machine;

pub(super) const SCREENS: &[Staging] = &[
    still("site-map", under_the_stairs),
    still("map", |m| {
        under_the_stairs(m);
        open(m, Menu::Map);
    }),
    still("map-town", |m| {
        stage_game(m, floor(Depth::TOWN));
        open(m, Menu::Map);
    }),
    still("town-dusk", |m| stage_game(m, town_under(|sky| sky.hour == "Dusk" && !sky.rains))),
    still("town-night", |m| stage_game(m, town_under(|sky| sky.hour == "Night" && !sky.rains))),
    still("town-rain", |m| stage_game(m, town_under(|sky| sky.hour == "Noon" && sky.rains))),
];

/// Just fled downstairs, onto a floor that has been explored, and out of sight of a second foe.
fn under_the_stairs(machine: &mut Machine) {
    let mut game = floor(Depth(4));
    game.stage().clear_monsters().move_to_stairs_down().monster(MonsterKind::Lahmu, 2, 0);
    game.apply(Command::Descend).ok();
    let landing = game.pos();
    let mut stage = game.stage().clear_monsters().reveal().move_to_largest_room();
    stage.monster(MonsterKind::ClayGiant, 2, 1);
    stage.item(Piece::weapon(ItemKind::LongSword, 6, 6), -2, 0).move_to(landing);
    stage_game(machine, game);
    command(machine, Command::Step(Direction::East));
}

fn town_under(suits: fn(Sky) -> bool) -> Game {
    let mut game = floor(Depth::TOWN);
    for turn in (0..20_000).step_by(16) {
        game.stage().tally(Turn(turn), 0);
        if suits(Sky::over(&game)) {
            break;
        }
    }
    game
}
