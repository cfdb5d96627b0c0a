//! The three players are what the docs say they are.

use naqbu_bot::{Skill, play_flood};
use naqbu_rules::{Class, FloodCommand};

#[test]
fn each_keeps_its_pace_on_a_four_way_stick() {
    for (skill, per_second) in Skill::ALL.into_iter().zip([3, 2, 4]) {
        let (game, replay) = play_flood(1, Class::Asipu, skill);
        let inputs = Vec::from_iter(replay.commands().filter(|&input| input != FloodCommand::Tick));
        let most = game.flood().unwrap().ticks() as usize * per_second / 10;
        assert!((most * 85 / 100..=most).contains(&inputs.len()), "{skill:?}: {}", inputs.len());
        let is_slanted = |input: &_| matches!(input, FloodCommand::Step(way) if way.is_diagonal());
        assert!(!inputs.iter().any(is_slanted));
        assert_eq!(inputs.contains(&FloodCommand::Fire), skill != Skill::Masher);
    }
}

#[test]
fn a_better_player_scores_more() {
    for class in Class::all() {
        let scores =
            Skill::ALL.map(|skill| play_flood(2, class, skill).0.flood().unwrap().points());
        assert!(scores.is_sorted_by(|worse, better| worse < better), "{scores:?}");
    }
}
