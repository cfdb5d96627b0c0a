//! The named scenes of the site map, Eridu's sky and meeting a unique.

use naqbu_looks::Sky;
use naqbu_machine::stage::{Menu, Stage};
use naqbu_rules::stage::Piece;
use naqbu_rules::{Class, Command, Depth, Game, ItemKind, MonsterKind, Start, Turn};

use crate::games::{floor, step_east};
use crate::staging::{Staging, moving, still};

pub(crate) const SCREENS: &[Staging] = &[
    still("site-map", under_the_stairs),
    still("map", |s| {
        under_the_stairs(s);
        s.open(Menu::Map);
    }),
    still("map-town", |s| {
        s.play(floor(Depth::TOWN));
        s.open(Menu::Map);
    }),
    still("town-dusk", |s| s.play(town_under(|sky| sky.hour == "Dusk" && !sky.rains))),
    still("town-night", |s| s.play(town_under(|sky| sky.hour == "Night" && !sky.rains))),
    still("town-rain", |s| s.play(town_under(|sky| sky.hour == "Noon" && sky.rains))),
    moving("unique", |s| in_a_hall(s, Depth(6)), |s| appear(s, &[MonsterKind::Pazuzu])),
    moving(
        "unique-pair",
        |s| in_a_hall(s, Depth(2)),
        |s| {
            appear(s, &[MonsterKind::Urmahlullu, MonsterKind::Kusarikku]);
        },
    ),
    moving(
        "unique-images",
        |s| in_a_hall(s, Depth::BOTTOM),
        |s| {
            appear(s, &[MonsterKind::ImageOfEnki, MonsterKind::Enki, MonsterKind::ImageOfEnki]);
        },
    ),
];

fn in_a_hall(stage: &mut Stage, depth: Depth) {
    let mut game = Game::new(Start { floor: Some(depth), ..Start::new(6, Class::Asipu) });
    game.stage().clear_monsters().move_to_largest_room();
    stage.play(game);
}

/// They come into view, already wounded.
fn appear(stage: &mut Stage, kinds: &[MonsterKind]) {
    stage.change_game(|game| {
        for (south, &kind) in (-1..).zip(kinds) {
            let id = game.stage().monster(kind, 3, south);
            if let Some(id) = id.filter(|_| kind != MonsterKind::ImageOfEnki) {
                game.stage().monster_health(id, 140, 200);
            }
        }
    });
}

/// Just fled downstairs, onto a floor that has been explored, and out of sight of a second foe.
fn under_the_stairs(stage: &mut Stage) {
    let mut game = floor(Depth(4));
    game.stage().clear_monsters().move_to_stairs_down().monster(MonsterKind::Lahmu, 2, 0);
    game.apply(Command::Descend).ok();
    let landing = game.pos();
    let mut scene = game.stage().clear_monsters().reveal().move_to_largest_room();
    scene.monster(MonsterKind::ClayGiant, 2, 1);
    scene.item(Piece::weapon(ItemKind::LongSword, 6, 6), -2, 0).move_to(landing);
    stage.play(game);
    step_east(stage);
}

fn town_under(suits: fn(Sky) -> bool) -> Game {
    let mut game = floor(Depth::TOWN);
    for turn in (0..20_000).step_by(16) {
        game.stage().turn_and_kills(Turn(turn), 0);
        if suits(Sky::over(&game)) {
            break;
        }
    }
    game
}
