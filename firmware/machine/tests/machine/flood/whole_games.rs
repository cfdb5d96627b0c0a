//! From the coin to the end, and over again as a replay.

use naqbu_bot::Skill;
use naqbu_machine::{Budget, Gate, Input, Key, Monitor, Setup};
use naqbu_records::{GameMode, Millis, Switch};
use naqbu_rules::{Depth, Replay};
use naqbu_scenes::StickPlayer;
use rand_core::Rng;
use rand_pcg::Pcg32;
use strum::VariantArray;

use super::{SETTLE, for_coins, in_flood, paid_game, seeded};
use crate::fixtures::{FULL_HD, SQUARISH, UPRIGHT, title_with};
use crate::tester::{Tester, quick_or_full};

/// At the coin slot of a cabinet with a four-way stick.
fn cabinet(seed: u64) -> Tester {
    title_with(Setup { gate: Gate::FourWay, seeding: seeded(seed).seeding, ..for_coins() })
}

#[test]
fn a_game_goes_from_the_coin_to_enki_by_stick_and_four_buttons() {
    // The expert loses about half its games.
    let mut games = (0..20).map(|seed| {
        let mut tester = cabinet(seed);
        tester.taps("coin start a a");
        tester.play_until(Skill::Expert, |_| false);
        tester
    });
    let mut tester = games.find(|tester| tester.flood().result().won).expect("a win");
    let result = tester.flood().result();
    assert!(result.seconds() > 120, "the Descent's limit of a minute did not apply");
    tester.wait_for("game-over");
    tester.wait(SETTLE);
    tester.assert_prints(&["ENKI YIELDS", "ALL-TIME No. 1"]);
    tester.taps("a");
    tester.wait(SETTLE);
    tester.taps("down right a d");
    let (game, _) = tester.store.inspect().flood_games().unwrap()[0];
    assert_eq!((game.result, game.name.as_str(), result.depth), (result, "B", Depth::BOTTOM));
    assert_eq!(naqbu_rules::replay(tester.machine.last_replay().unwrap()), Ok(result));
    let status = tester.machine.status();
    assert_eq!((status.mode, status.score), (Some(GameMode::Flood), Some(result.points)));
    assert_eq!((status.credits, tester.store.takings().flood.paid_starts), (0, 1));
}

/// Three presses begin the game, and each of the others is a single tap.
#[test]
fn the_first_blow_lands_within_five_presses_and_ten_seconds_of_start() {
    for seed in 0..quick_or_full(40, 500) {
        let mut tester = cabinet(seed);
        tester.taps("coin");
        let start = tester.machine.stage().now();
        tester.taps("start a a");
        tester.taps(["a", "right right", "right a"][seed as usize % 3]);
        let (time, kills) = (tester.machine.stage().now() - start, tester.flood().result().kills);
        assert!(kills == 1 && time < Millis(10_000), "seed {seed}:\n{}", tester.printed());
    }
}

#[test]
fn a_game_is_the_same_at_any_frame_rate_and_replays_to_its_score() {
    let mut tester = in_flood(seeded(3));
    let (mut player, mut edges) = (StickPlayer::new(Skill::Novice, 3), Vec::new());
    while !tester.is_over() {
        let (now, switch) = (tester.machine.stage().now(), player.next(tester.game()));
        edges.extend(
            switch.map(|it| [(now, Input::Press(it)), (now + Millis(70), Input::Release(it))]),
        );
        tester.tenth(switch);
    }
    let (end, result) = (tester.machine.stage().now(), tester.flood().result());
    let recording = tester.machine.last_replay().unwrap().to_bytes();
    assert!(result.depth > Depth::FIRST);
    assert_eq!(naqbu_rules::replay(&Replay::read(&recording).unwrap()), Ok(result));

    for (frame, is_calm) in [(4, false), (33, true), (240, false)] {
        let mut setup = seeded(3);
        setup.preferences.reduced_motion = is_calm;
        let Tester { mut machine, .. } = in_flood(setup).on(UPRIGHT);
        let (mut edges, mut scene) = (edges.iter().flatten().peekable(), Box::default());
        for now in (machine.stage().now().0..end.0 + frame).step_by(frame as usize).map(Millis) {
            while let Some(&(at, edge)) = edges.next_if(|(at, _)| *at <= now) {
                machine.input(at, edge);
            }
            machine.tick(now);
            if frame > 100 {
                machine.compose(&mut scene, Budget::FULL);
            }
        }
        assert!(machine.last_replay().unwrap().to_bytes() == recording, "frames of {frame} ms");
    }
}

#[test]
fn a_game_that_is_walked_away_from_ends_and_leaves_for_the_title() {
    let mut tester = paid_game(1);
    assert!(tester.wait_for("continue-countdown") < 100_000);
    assert_eq!(tester.wait_for("game-over"), 10_000);
    assert!(tester.wait_for("title") <= 31_000);
    assert_eq!((tester.credits(), tester.store.inspect().flood_games().unwrap().len()), (1, 1));
    assert!(naqbu_rules::replay(tester.machine.last_replay().unwrap()).is_ok());
}

#[test]
fn a_replay_is_labelled_and_plays_to_its_score_unless_a_button_stops_it() {
    let (game, replay) = naqbu_bot::play_flood(2, naqbu_rules::Class::Asipu, Skill::Masher);
    let mut tester = title_with(Setup::default());
    tester.machine.stage().watch(replay.clone());
    tester.wait(3000);
    tester.assert_prints(&["REPLAY"]);
    tester.taps("c");
    assert_eq!(tester.screen(), "title");

    tester.machine.stage().watch(replay);
    while !tester.is_over() {
        tester.wait(500);
    }
    assert_eq!(tester.flood().result(), game.flood().unwrap().result());
    assert!(tester.wait_for("title") <= 3000);
    assert!(tester.store.inspect().flood_games().unwrap().is_empty());
}

#[test]
fn random_input_keeps_every_credit_and_every_recording_sound() {
    let monitors = [Monitor::default(), FULL_HD, UPRIGHT, SQUARISH, Monitor::new(1080, 1920)];
    let mut ended = 0;
    for seed in 0..quick_or_full(5, 100) {
        let (mut tester, mut random) = (paid_game(0), Pcg32::new(seed, 14));
        tester.machine.set_monitor(monitors[seed as usize % monitors.len()]);
        for frame in 0..12_000 {
            let switch = Switch::VARIANTS[random.next_u32() as usize % Switch::VARIANTS.len()];
            let odds = if matches!(switch, Switch::Test | Switch::Coin) { 900 } else { 4 };
            let input = match random.next_u32() {
                roll if roll % 23 == 1 => {
                    Input::Key(Key::Char(char::from(b' ' + (roll % 95) as u8)))
                }
                roll if roll % odds == 0 => Input::Press(switch),
                _ => Input::Release(switch),
            };
            tester.send(input);
            tester.wait(16);
            let Some(flood) = tester.machine.game().and_then(|game| game.flood()) else { break };
            if flood.is_result_final() && frame % 200 == 0 {
                let replayed = naqbu_rules::replay(tester.machine.last_replay().unwrap());
                assert_eq!(replayed, Ok(flood.result()), "seed {seed}");
                ended += 1;
            }
            if frame % 40 == 0 {
                tester.printed();
            }
        }
        Switch::VARIANTS.iter().for_each(|&switch| tester.send(Input::Release(switch)));
        tester.wait(1000);
        let books = tester.store.takings();
        let left = books.coins + books.flood.returned_credits - books.paid_starts;
        assert_eq!((tester.credits(), books.free_starts), (left, 0), "seed {seed}");
    }
    assert!(ended > 0);
}
