//! Recorded games of the Flood give the same results everywhere, until the rules version is raised.

use naqbu_rules::{Boon, Class, Command, Game, Replay, replay};

/// A line with a result, then a line with its replay in hexadecimal.
const GAMES: &str = include_str!("../../fixtures/flood/rules-2.txt");

fn games() -> impl Iterator<Item = (&'static str, Replay)> {
    GAMES.lines().step_by(2).zip(GAMES.lines().skip(1).step_by(2)).map(|(result, hex)| {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (result, Replay::read(&Vec::from_iter((0..hex.len()).step_by(2).map(byte))).unwrap())
    })
}

#[test]
fn recorded_games_give_their_scores() {
    for (pinned, recording) in games() {
        let result = replay(&recording).map(|result| format!("{result:?}"));
        assert_eq!(result.as_deref(), Ok(pinned), "new rules need a new Replay::RULES_VERSION");
    }
}

#[test]
fn they_take_every_boon_and_win_with_each_class() {
    let (mut boons, mut winners) = (Vec::new(), Vec::new());
    for (_, recording) in games() {
        let mut game = Game::new_flood(recording.seed(), recording.class());
        recording.commands().for_each(|command| game.apply(Command::Flood(command)).unwrap());
        let flood = game.flood().unwrap();
        boons.extend_from_slice(flood.boons());
        winners.extend(flood.result().won.then_some(recording.class()));
    }
    assert_eq!(Vec::from_iter(Boon::all().filter(|boon| !boons.contains(boon))), []);
    assert!(Class::all().all(|class| winners.contains(&class)));
}
