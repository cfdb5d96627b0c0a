use std::fs;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use naqbu_records::{
    Board, HouseFilter, HouseUpdate, Posting, Reply, Request, RunId, SettingOverride, StoreFault,
    Takings, TakingsDelta,
};
use naqbu_store::{CrashMarker, Store, StoreError, is_running};

use crate::test_store::{TestStore, bereaved, hero, pass_a_turn, same_world, score, tally, update};

#[test]
fn a_hero_the_choices_and_the_identity_outlast_a_restart() {
    let (mut vault, saved) = (TestStore::new(), hero(1));
    let identity = vault.inspect().cabinet_id().unwrap();
    vault.save(&saved);
    for choice in [
        SettingOverride::FreePlay(true),
        SettingOverride::AllowGods(false),
        SettingOverride::FreePlay(false),
    ] {
        vault.keep(Request::Choose(choice));
    }

    let mut vault = vault.restart();
    let summary = vault.summary();
    assert_eq!(
        summary.choices,
        [SettingOverride::AllowGods(false), SettingOverride::FreePlay(false)]
    );
    assert_eq!(summary.latest.unwrap().hero, Some(saved.1.score()));
    assert!(same_world(&vault.load(1).unwrap(), &saved.1.game));
    assert_eq!(vault.inspect().cabinet_id().unwrap(), identity);
    assert_ne!(TestStore::new().inspect().cabinet_id().unwrap(), identity);
    let mode: String = vault.sql().query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
    assert_eq!(mode, "wal");
}

#[test]
fn a_save_writes_only_what_changed_and_keeps_two_snapshots() {
    let (mut vault, mut saved) = (TestStore::new(), hero(1));
    vault.save(&saved);
    assert_eq!(vault.count("parts"), 4, "a hero and three floors");
    for _ in 0..20 {
        pass_a_turn(&mut saved);
        vault.save(&saved);
        assert!(matches!(vault.count("parts"), 5 | 6), "the hero again, and perhaps this floor");
    }
    assert_eq!((vault.count("snapshots"), vault.count("houses")), (2, 1));
    assert_eq!(vault.count("parts WHERE id IN (3, 4)"), 2, "the floors left behind");
    assert!(same_world(&vault.load(1).unwrap(), &saved.1.game));
}

#[test]
fn reading_and_repeating_write_nothing() {
    let (mut vault, saved) = (TestStore::new(), hero(1));
    let repeat = |vault: &mut TestStore| {
        vault.save(&saved);
        vault.keep(Request::Choose(SettingOverride::FreePlay(false)));
        vault.keep(Request::Bank(TakingsDelta::default()));
        vault.load(1).unwrap();
        vault.summary();
        vault.listed(HouseFilter::Recent);
        vault.board(Board::Kills, false);
        vault.store.tend();
    };
    vault.end(score(2, "Ea"));
    repeat(&mut vault);
    let before = vault.bytes();
    repeat(&mut vault);
    assert!(vault.bytes() == before);
}

#[test]
fn an_end_that_fails_part_way_changes_nothing() {
    let mut vault = TestStore::new();
    vault.save(&hero(1));
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON standings BEGIN SELECT raise(FAIL, 'full'); END";
    vault.sql().execute(refuse, []).unwrap();
    let tally = tally(Takings { coins: 1, ..Takings::default() });
    let request = Request::End(
        HouseUpdate { tally, ..update(bereaved(1, 1)) },
        score(1, "Ea"),
        Posting::Post,
    );
    assert!(matches!(vault.store.serve(&request), Reply::Failed(StoreFault::Unavailable)));
    let (house, run) = vault.enter(1).unwrap();
    assert!(house.estate.is_none() && run.is_some());
    assert_eq!((vault.count("scores"), vault.count("outbox")), (0, 0));
    assert_eq!(vault.summary().purse.credits, 0);

    vault.sql().execute("DROP TRIGGER refuse", []).unwrap();
    assert!(matches!(vault.store.serve(&request), Reply::Ended(_)));
    let (house, run) = vault.enter(1).unwrap();
    assert!(house.estate.is_some() && run.is_none());
    assert_eq!((vault.count("scores"), vault.count("outbox"), vault.count("parts")), (1, 1, 0));
    assert_eq!(vault.summary().purse.credits, 1);
}

#[test]
fn an_end_that_comes_late_leaves_the_heir_alive() {
    let mut vault = TestStore::new();
    vault.save(&hero(1));
    let (_, mut heir) = hero(1);
    heir.header.id = RunId(2);
    vault.save(&(update(bereaved(1, 1)), heir));
    vault.end(score(1, "Ea"));
    assert_eq!(vault.enter(1).unwrap().1.unwrap().header.id, RunId(2));
}

#[test]
fn a_recorded_hero_has_a_score_and_lives_on_even_through_damage() {
    let (mut vault, (update, run)) = (TestStore::new(), hero(1));
    let reply = vault.store.serve(&Request::Record(update, run, Posting::Post));
    assert!(matches!(reply, Reply::Ended(ranks) if ranks.0[0] == Some(1)));
    vault.store.finish();
    let folder = vault.close();
    fs::write(folder.path().join("naqbu.db"), []).unwrap();
    let mut vault = TestStore::open(folder);
    assert!(vault.load(1).is_ok());
    assert_eq!(vault.board(Board::Deepest, false), [1]);
}

#[test]
fn a_directory_is_open_once_at_a_time() {
    let vault = TestStore::new();
    assert!(is_running(vault.folder.path()));
    assert!(matches!(Store::open(vault.folder.path()), Err(StoreError::InUse(_))));
    let folder = vault.close();
    assert!(Store::open(folder.path()).is_ok());
}

/// Opens the hero's house, dies in that way, and starts again.
fn die_in_play(mut vault: TestStore, death: fn(Store)) -> TestStore {
    vault.load(1).unwrap();
    death(vault.store);
    TestStore::open(vault.folder)
}

/// What the handler of SIGABRT does.
fn abort(store: Store) {
    store.crash_file().unwrap().write_all(b"X").unwrap();
}

fn panic_in_a_frame(store: Store) {
    let crash_file = store.crash_file().unwrap();
    let playing = crash_file.metadata().unwrap().len();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let _marker = CrashMarker(store.crash_file());
        panic!("a frame has crashed");
    }));
    assert!(outcome.is_err() && crash_file.metadata().unwrap().len() > playing);
}

#[test]
fn a_save_that_crashes_the_game_twice_is_set_aside_and_power_cuts_are_not_crashes() {
    let (mut vault, mut saved) = (TestStore::new(), hero(1));
    vault.save(&saved);
    let earlier = saved.1.game.clone();
    pass_a_turn(&mut saved);
    vault.save(&saved);
    for death in [drop, drop, drop, abort, drop] {
        vault = die_in_play(vault, death);
    }
    assert!(same_world(&vault.load(1).unwrap(), &saved.1.game));

    vault = die_in_play(vault, panic_in_a_frame);
    assert!(same_world(&vault.load(1).unwrap(), &earlier));
    assert!(vault.inspect().notices().unwrap()[0].contains("crashed the game twice"));

    vault = die_in_play(die_in_play(vault, abort), abort);
    assert_eq!(vault.enter(1).err(), Some(StoreFault::Damaged));
    assert_eq!(vault.count("set_aside"), 2);
}

#[test]
fn crashes_are_not_blamed_on_a_hero_who_gets_further_or_has_left() {
    let (mut vault, mut saved) = (TestStore::new(), hero(1));
    for _ in 0..3 {
        pass_a_turn(&mut saved);
        vault.save(&saved);
        vault = die_in_play(vault, abort);
    }
    for _ in 0..3 {
        vault.load(1).unwrap();
        vault.summary();
        abort(vault.store);
        vault = TestStore::open(vault.folder);
    }
    assert!(same_world(&vault.load(1).unwrap(), &saved.1.game));
}
