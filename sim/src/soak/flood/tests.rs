use naqbu_rules::{Boon, Class, Depth, FloodResult, Points};

use super::Player::{self, Expert, Masher, Novice};
use super::game::{Setup, SoakGame};
use super::report::{BoonReport, FloodReport, PlayerReport};
use super::targets::missed;

/// Games that ended on these floors; 11 is a win, and 0 is stuck.
fn games(player: Player, seconds: u32, points: u32, floors: &[u32]) -> PlayerReport {
    let game = |&floor: &u32| {
        let (points, depth, ticks) = (Points(points), Depth(floor.min(10)), seconds * 10);
        let result =
            FloodResult { points, depth, ticks, kills: 0, class: Class::Warrior, won: floor > 10 };
        SoakGame { seed: 7, result: (floor > 0).then_some(result) }
    };
    PlayerReport::new(player, &Vec::from_iter(floors.iter().map(game)))
}

fn balanced() -> FloodReport {
    let players = vec![
        games(Masher, 70, 100, &[1, 2, 3, 3, 3]),
        games(Novice, 240, 1000, &[4, 5, 6]),
        games(Expert, 400, 4000, &[8, 9, 11]),
    ];
    FloodReport { players, boons: vec![BoonReport { boon: "An", median_score: 5000 }] }
}

#[test]
fn each_missed_target_is_named_alone() {
    assert_eq!(missed(&balanced()), [""; 0]);
    let cases = [
        (games(Masher, 59, 100, &[3]), "masher's median game"),
        (games(Masher, 70, 100, &[1, 3, 3, 3]), "floor 1"),
        (games(Masher, 70, 100, &[3, 11]), "number of wins"),
        (games(Masher, 70, 100, &[3, 0]), "stuck"),
        (games(Novice, 301, 1000, &[4, 5, 6]), "novice's median game"),
        (games(Novice, 240, 1000, &[2, 3, 6]), "median last floor"),
        (games(Novice, 240, 1000, &[5, 5, 6]), "worst floor"),
        (games(Novice, 240, 1400, &[4, 5, 6]), "over the novice's"),
        (games(Expert, 400, 4000, &[8, 11, 11]), "percent of wins"),
        (games(Expert, 299, 4000, &[8, 9, 11]), "median win"),
        (games(Expert, 400, 3900, &[8, 9, 11]), "An moves"),
    ];
    for (changed, words) in cases {
        let (mut report, index) = (balanced(), changed.player as usize);
        report.players[index] = changed;
        let missed = missed(&report);
        assert!(matches!(&missed[..], [line] if line.contains(words)), "{words}: {missed:?}");
    }
}

#[test]
fn a_forced_boon_changes_the_game() {
    let play = |boon| {
        let first_boon = Some(boon);
        Setup { class: Class::Asipu, player: Masher, floor: None, first_boon }
            .play(1)
            .result
            .unwrap()
    };
    assert_ne!(play(Boon::Nidaba), play(Boon::Ereskigal));
}
