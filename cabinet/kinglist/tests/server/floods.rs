//! Flood games: verified, forged, copied and of another version.

use naqbu_rules::{FloodCommand, FloodStage, Replay};
use naqbu_wire::*;

use crate::fleet::*;
use crate::fleet_calls::*;

fn games_rank_by_their_replays_and_can_be_renamed_and_hidden(fleet: Fleet) {
    let (ur, uruk) = (fleet.add_cabinet("one", "Ur"), fleet.add_cabinet("two", "Uruk"));
    let mut games = Vec::from_iter((1..=3).map(|id| flood(id.into(), "Ea", &novice(id, 0))));
    games.sort_by_key(|game| game.result.points);
    let [worst, middle, best] = games.try_into().unwrap();
    let first = |this_run| Some(Rank { rank: 1, this_run });

    assert_eq!(fleet.store_flood(&ur, &best).all_time, first(true));
    let same_player = FloodRun { name: "EA".parse().unwrap(), ..worst.clone() };
    assert_eq!(fleet.store_flood(&ur, &same_player).all_time, first(false));
    let namesake = FloodRun { cabinet: CabinetId(2), ..middle.clone() };
    assert_eq!(fleet.store_flood(&uruk, &namesake).all_time.unwrap().rank, 2);
    assert!(duplicate(fleet.post_flood(&ur, &best)).flood.unwrap().verified);
    let scores =
        |query| Vec::from_iter(fleet.flood_board(query).iter().map(|row| row.flood.unwrap()));
    assert_eq!(scores(""), [best.result, middle.result]);
    assert_eq!(scores("?venue=Uruk&period=month"), [middle.result]);
    assert_eq!(fleet.status(&ur).flood, fleet.flood_board(""));
    assert_eq!(fleet.names("kills"), [""; 0]);
    rejected(fleet.post(&ur, &death(best.run.0, "Ea")), "other game");

    // A revision changes the name of that game alone, whatever else it brings.
    let other = flood(best.run.0, "Nabu", &novice(9, 0));
    let card = fleet.flood_ack(&ur, &FloodRun { revision: Revision(2), ..other }).card.unwrap();
    assert_eq!(names_of(&fleet.flood_board("")), ["Nabu", "Ea", "EA"]);
    assert_eq!(scores(""), [best.result, middle.result, worst.result]);

    fleet.operate(&["run", "hide", &card.to_string()]);
    fleet.operate(&["venue", "rename", "Uruk", "Ur"]);
    assert_eq!(scores("?venue=Ur"), [middle.result, worst.result]);
    fleet.operate(&["name", "hide", "ea"]);
    assert_eq!(scores(""), []);
}

fn a_forged_score_or_an_unsound_replay_is_refused(fleet: Fleet) {
    let (token, replay) = (fleet.add_cabinet("one", "Ur"), novice(1, 0));
    let honest = flood(1, "Ea", &replay);
    let result = honest.result;
    for result in [
        FloodScore { points: result.points + 1, ..result },
        FloodScore { won: !result.won, ..result },
    ] {
        let why = format!("which is {} points", honest.result.points);
        rejected(fleet.post_flood(&token, &FloodRun { result, ..honest.clone() }), &why);
    }
    let rewritten = |commands: &mut dyn Iterator<Item = FloodCommand>| {
        let mut changed = Replay::new(replay.seed(), replay.class());
        commands.for_each(|command| changed.record(command));
        changed.to_bytes().to_vec()
    };
    let mut damaged = honest.replay.0.clone();
    damaged[40] ^= 1;
    for (bytes, why) in [
        (damaged, "changed or cut short"),
        (Vec::new(), "needs its replay"),
        (b"a picture".to_vec(), "not a replay"),
        (vec![0; Replay::MOST_BYTES + 1], "larger than"),
        (rewritten(&mut replay.commands().take(100)), "stops before"),
        (rewritten(&mut replay.commands().chain([FloodCommand::Tick])), "goes on after"),
        (rewritten(&mut replay.commands().filter(|&it| it != FloodCommand::Tick)), "faster"),
    ] {
        let game = FloodRun { replay: ReplayBytes(bytes), ..honest.clone() };
        rejected(fleet.post_flood(&token, &game), why);
    }
    let too_many = Batch { runs: vec![&honest; MAX_FLOOD_BATCH + 1] };
    fleet.send(&token, routes::FLOODS, &too_many).is_refusal(413, "10 runs");
    assert_eq!(fleet.count_runs(), 0);
    fleet.store_flood(&token, &honest);
}

/// The same inputs again, a tick later from each of the ticks in `delays`, and only the first `most`.
fn retimed(replay: &Replay, delays: &[u32], most: usize) -> Replay {
    let (mut tick, mut inputs) = (0, Vec::new());
    for command in replay.commands() {
        match command {
            FloodCommand::Tick => tick += 1,
            input => inputs
                .push((tick + delays.iter().filter(|&&from| from <= tick).count() as u32, input)),
        }
    }
    let (mut tick, mut inputs) = (0, inputs.into_iter().take(most).peekable());
    play(replay.seed(), |_| {
        tick += 1;
        inputs.next_if(|&(due, _)| due <= tick).map(|(_, input)| input)
    })
}

fn a_copied_replay_earns_nothing(fleet: Fleet) {
    let (own, thief) = (fleet.add_cabinet("one", "Ur"), fleet.add_cabinet("two", "Uruk"));
    let is_long = |replay: &Replay| naqbu_rules::replay(replay).unwrap().depth.0 >= 4;
    let original = (1..).map(|seed| novice(seed, 0)).find(is_long).unwrap();
    fleet.store_flood(&own, &flood(1, "Ea", &original));

    let inputs = original.commands().filter(|&command| command != FloodCommand::Tick).count();
    let first_choice = original.commands().take_while(|it| !matches!(it, FloodCommand::Choose(_)));
    let at_the_stair = first_choice.filter(|&command| command == FloodCommand::Tick).count() as u32;
    let padded = retimed(&original, &[at_the_stair; 5], inputs);
    let cut_short = retimed(&original, &[], inputs - 12);
    let mut commands = original.commands().filter(|&command| command != FloodCommand::Tick);
    let mut ticks = 0_u32;
    let hurried = play(original.seed(), |game| {
        ticks += 1;
        let is_choosing = game.flood().unwrap().stage() == FloodStage::Choosing;
        (is_choosing || ticks.is_multiple_of(5)).then(|| commands.next())?
    });
    assert!([&padded, &cut_short, &hurried].iter().all(|&copy| *copy != original));
    for (id, copy) in (2..).zip([&original, &padded, &cut_short, &hurried]) {
        let game = flood(id, "Thief", copy);
        rejected(fleet.post_flood(&own, &game), "a copy");
        rejected(fleet.post_flood(&thief, &FloodRun { cabinet: CabinetId(2), ..game }), "a copy");
    }
    assert_eq!(names_of(&fleet.flood_board("")), ["Ea"]);

    let twice = [11, 12].map(|id| flood(id, "Anu", &novice(99, 0)));
    let Acks { mut acks, .. } =
        fleet.send(&own, routes::FLOODS, &Batch { runs: twice.into() }).json();
    rejected(acks.remove(1).outcome, "a copy");
    stored(acks.remove(0).outcome);
}

#[test]
fn different_players_of_one_seed_are_not_taken_for_copies() {
    let fleet = Backend::sqlite().serve(&["--post-rate=0"]);
    let token = fleet.add_cabinet("one", "Ur");
    let (seeds, players) =
        if std::env::var_os("NAQBU_FULL").is_some() { (5, 100) } else { (1, 12) };
    let mut refused = 0;
    for (seed, whim) in (0..seeds).flat_map(|seed| (0..players).map(move |whim| (seed, whim))) {
        let game = flood((seed * players + whim).into(), "Ea", &novice(seed, whim));
        let outcome = fleet.post_flood(&token, &game);
        refused += u32::from(matches!(outcome, Outcome::Rejected { .. }));
    }
    assert_eq!(refused, 0);
}

pub fn another_versions_game() -> FloodRun {
    let mut game = flood(1, "Ea", &novice(1, 0));
    let bytes = &mut game.replay.0;
    bytes.truncate(bytes.len() - 4);
    bytes[4..6].copy_from_slice(&(Replay::RULES_VERSION + 1).to_le_bytes());
    bytes.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes).to_le_bytes());
    game.result.points = u32::MAX;
    game
}

fn another_versions_game_is_kept_off_the_boards(fleet: Fleet) {
    let (token, game) = (fleet.add_cabinet("one", "Ur"), another_versions_game());
    let too_deep = FloodRun { result: FloodScore { depth: 11, ..game.result }, ..game.clone() };
    rejected(fleet.post_flood(&token, &too_deep), "1 to 10");
    assert_eq!(fleet.store_flood(&token, &game), FloodRanks::default());
    duplicate(fleet.post_flood(&token, &game));
    assert_eq!((fleet.count_runs(), fleet.flood_board("")), (1, Vec::new()));
}

on_both_databases!(
    games_rank_by_their_replays_and_can_be_renamed_and_hidden,
    a_forged_score_or_an_unsound_replay_is_refused,
    a_copied_replay_earns_nothing,
    another_versions_game_is_kept_off_the_boards,
);
