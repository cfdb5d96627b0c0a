//! The named scenes of the screens that a winner meets, at the largest depth.

use naqbu_looks::Showcase;
use naqbu_machine::stage::{Action, Lesson, Menu, Stage};
use naqbu_rules::stage::Piece;
use naqbu_rules::{Building, Command, Depth, Gold, ItemKind, MonsterKind, Wonder};

use crate::games::{floor, play_out, show_ending, step_east, win};
use crate::staging::{Staging, moving, still};

pub(crate) const SCREENS: &[Staging] = &[
    still("deep-stair", |s| {
        win(s);
        s.perform(Action::GoOn);
    }),
    still("deep-guide", |s| {
        s.play(floor(Depth(11)));
        s.open(Menu::DescentGuide(Lesson::Deep));
    }),
    still("deep-stall", stall),
    moving("deep-pile", heap, step_east),
    still("deep-recap", |s| {
        s.play(floor(Depth::LAST));
        s.recap();
    }),
    still("deep-tombstone", |s| {
        let mut game = floor(Depth::LAST);
        game.stage().clear_monsters().hp(1).monster(MonsterKind::ClayWarrior, 1, 0);
        play_out(s, game, |_| Command::Wait);
        show_ending(s);
    }),
];

fn stall(stage: &mut Stage) {
    let mut game = Showcase::Wonder(Wonder::Market).game();
    game.stage().gold(Gold(9000)).move_to_door(Building::Weaponsmith);
    stage.play(game);
    stage.command(Command::Enter);
}

/// A floor with all the loot that it holds, and beside the hero a full pile of which every piece
/// is taken in passing.
fn heap(stage: &mut Stage) {
    let mut game = floor(Depth(18));
    let mut scene = game.stage().clear_monsters();
    for plus in (0..4).rev() {
        scene = scene.item(Piece::weapon(ItemKind::MittuMace, 90 + plus, 90 + plus), 1, 0);
        scene = scene.item(Piece::armor(ItemKind::LapisMail, 90 + plus), 1, 0);
    }
    for piece in 0..128 {
        scene =
            scene.item(Piece::weapon(ItemKind::Dagger, 9, 9), -1 - piece % 6, piece / 6 % 3 - 1);
    }
    stage.play(game);
}
