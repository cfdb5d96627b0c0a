use std::thread::sleep;
use std::time::Duration;

use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::Setup;
use naqbu_records::Switch::{A, Down, Left, Right, Start, Up};
use naqbu_records::{Millis, Request, SettingOverride};
use naqbu_rules::{Class, Depth, Game, Start as Beginning};
use naqbu_store::Store;
use naqbu_tests::Cabinet;
use rusqlite::Connection;

pub fn same_world(one: &Game, other: &Game) -> bool {
    one.run_record() == other.run_record() && one.floor_records().eq(other.floor_records())
}

#[test]
fn a_hero_continues_after_a_restart_and_plays_on_as_if_there_had_been_none() {
    let setup = Setup { floor: Some(Depth(2)), ..Setup::default() };
    let [mut unbroken, mut restarted] = [setup; 2].map(Cabinet::new);
    for cabinet in [&mut unbroken, &mut restarted] {
        cabinet.new_game();
        cabinet.taps(&[Right, Down, Left]);
    }
    let mut restarted = restarted.restart();
    restarted.continue_game();
    assert!(same_world(restarted.game(), unbroken.game()));

    let turn = unbroken.game().turn();
    for cabinet in [&mut unbroken, &mut restarted] {
        cabinet.taps(&[Up, Right, Right, Down, Left, Left]);
    }
    assert!(unbroken.game().turn() > turn);
    assert!(same_world(restarted.game(), unbroken.game()));
}

#[test]
fn a_power_cut_loses_at_most_four_seconds_and_an_idle_hero_writes_nothing() {
    let mut cabinet = Cabinet::new(Setup::default());
    cabinet.new_game();
    cabinet.wait(Millis(5000));
    cabinet.tap(&[Down]);
    assert_eq!(cabinet.game().turn().0, 1);
    cabinet.wait(Millis(4000) - Playback::PAUSE);
    let mut survivor = cabinet.after_power_cut();
    survivor.continue_game();
    assert!(same_world(survivor.game(), cabinet.game()));

    let before = cabinet.stored();
    cabinet.wait(Millis(50_000));
    assert!(cabinet.stored() == before);
}

#[test]
fn taking_the_stairs_is_saved_at_once() {
    let mut game = Game::new(Beginning::new(1, Class::Warrior));
    game.stage().move_to_stairs_down();
    let mut cabinet = Cabinet::with_parked(game);
    cabinet.continue_game();
    // The first press closes the recap.
    cabinet.taps(&[A, A]);
    assert_eq!(cabinet.game().depth(), Depth(1));
    let mut survivor = cabinet.after_power_cut();
    survivor.continue_game();
    assert_eq!(survivor.game().depth(), Depth(1));
}

#[test]
fn play_goes_on_while_the_disk_is_stuck_and_nothing_is_lost() {
    let mut cabinet =
        Cabinet::with_disk(Setup::default(), tempfile::tempdir().unwrap(), Storage::Background);
    let other_program = Connection::open(cabinet.disk().join("naqbu.db")).unwrap();
    let count = "SELECT count(*) FROM snapshots";
    let snapshots = || other_program.query_row(count, [], |row| row.get::<_, u32>(0));
    cabinet.new_game();
    while snapshots() == Ok(0) {
        sleep(Duration::from_millis(5));
        cabinet.wait(Millis(100));
        assert!(cabinet.now() < Millis(1_000_000), "the worker never saved");
    }

    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let before = cabinet.stored();
    for _ in 0..10 {
        cabinet.taps(&[Down, Up]);
        cabinet.wait(Millis(5000));
    }
    let played = cabinet.game().clone();
    assert!(played.turn().0 >= 20 && cabinet.stored() == before);
    drop(other_program);

    let mut cabinet = cabinet.restart();
    cabinet.continue_game();
    assert!(same_world(cabinet.game(), &played));
}

#[test]
fn the_first_frame_obeys_the_operators_stored_choices() {
    let disk = tempfile::tempdir().unwrap();
    Store::open(disk.path()).unwrap().serve(&Request::Override(SettingOverride::FreePlay(false)));
    let cabinet = Cabinet::with_disk(Setup::default(), disk, Storage::Background);
    assert!(!cabinet.engine.machine().policy().free_play);
}

#[test]
fn with_no_storage_the_game_still_plays_and_says_that_it_cannot_save() {
    let mut playback = Playback::new(Engine::start(Setup::default(), Storage::None));
    for switch in [Start, A, Down] {
        playback.wait(Millis(3000));
        playback.tap(&[switch]);
    }
    let mut was_told = false;
    playback.watch(Millis(6000), |engine, _| {
        let text = engine.compose(Default::default()).plain_text().to_string();
        was_told |= text.to_lowercase().contains("sav");
    });
    assert_eq!(playback.engine.status().hero.map(|hero| hero.turn.0), Some(1));
    assert!(was_told);
    playback.engine.shut_down();
}
