//! The named scenes of the screens that a winner meets, at the largest depth.

use naqbu_looks::Showcase;
use naqbu_rules::stage::Piece;
use naqbu_rules::{Building, Command, Depth, Direction, Gold, ItemKind, MonsterKind, Wonder};

use super::screens::{Staging, play_out, show_ending, still, win};
use super::{command, floor, open, stage_game, staged_play};
use crate::action::{Action, Menu};
use crate::machine::Machine;
use crate::words::help::Lesson;

pub(super) const SCREENS: &[Staging] = &[
    still("deep-stair", |m| {
        win(m);
        m.perform(Action::GoOn);
    }),
    still("deep-guide", |m| {
        stage_game(m, floor(Depth(11)));
        open(m, Menu::DescentGuide(Lesson::Deep));
    }),
    still("deep-stall", stall),
    Staging {
        name: "deep-pile",
        set_up: heap,
        cue: |m| command(m, Command::Step(Direction::East)),
    },
    still("deep-recap", |m| {
        stage_game(m, floor(Depth::LAST));
        if let Some(play) = staged_play(m) {
            play.coach.recap = true;
        }
    }),
    still("deep-tombstone", |m| {
        let mut game = floor(Depth::LAST);
        game.stage().clear_monsters().hp(1).monster(MonsterKind::ClayWarrior, 1, 0);
        play_out(m, game, |_| Command::Wait);
        show_ending(m);
    }),
];

fn stall(machine: &mut Machine) {
    let mut game = Showcase::Wonder(Wonder::Market).game();
    game.stage().gold(Gold(9000)).move_to_door(Building::Weaponsmith);
    stage_game(machine, game);
    command(machine, Command::Enter);
}

/// A floor with all the loot that it holds, and beside the hero a full pile of which every piece
/// is taken in passing.
fn heap(machine: &mut Machine) {
    let mut game = floor(Depth(18));
    let mut stage = game.stage().clear_monsters();
    for plus in (0..4).rev() {
        stage = stage.item(Piece::weapon(ItemKind::MittuMace, 90 + plus, 90 + plus), 1, 0);
        stage = stage.item(Piece::armor(ItemKind::LapisMail, 90 + plus), 1, 0);
    }
    for piece in 0..128 {
        stage =
            stage.item(Piece::weapon(ItemKind::Dagger, 9, 9), -1 - piece % 6, piece / 6 % 3 - 1);
    }
    stage_game(machine, game);
}
