//! The three players are what the docs say they are, and meet the game that they describe.

use naqbu_bot::{FloodPlayer, Skill, play_flood};
use naqbu_rules::{Class, FloodCommand, Game, Rect, Wetness};

use super::{advance, class_for};
use crate::count;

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

#[test]
fn the_water_comes_within_eight_squares_of_the_expert_on_nine_floors_in_ten() {
    let (mut finished, mut chased) = (0, 0);
    for seed in 0..count(6, 1000) {
        let mut game = Game::new_flood(seed, class_for(seed));
        let (mut player, mut was_near) = (FloodPlayer::new(Skill::Expert, seed), [false; 10]);
        while advance(&mut game, &mut player, |_| {}) {
            let (flood, floor) = (game.flood().unwrap(), game.depth().0 as usize - 1);
            let mut near = Rect::around(game.pos(), 8).squares();
            was_near[floor] =
                was_near[floor] || near.any(|pos| flood.water_at(pos) > Wetness::Next);
        }
        let floors = &was_near[..game.depth().0 as usize - 1];
        finished += floors.len();
        chased += floors.iter().filter(|&&was_near| was_near).count();
    }
    assert!(10 * chased >= 9 * finished, "{chased} of {finished}");
}

#[test]
fn the_novice_reaches_a_chain_of_four_in_nine_games_in_ten() {
    let games = count(20, 1000);
    let has_chain = |&seed: &u64| {
        let mut game = Game::new_flood(seed, class_for(seed));
        let (mut player, mut longest) = (FloodPlayer::new(Skill::Novice, seed), 1);
        while advance(&mut game, &mut player, |_| {}) {
            longest = longest.max(game.flood().unwrap().chain().multiplier);
        }
        longest >= 4
    };
    let reached = (0..games).filter(has_chain).count() as u64;
    assert!(10 * reached >= 9 * games, "{reached} of {games}");
}
