use std::fs;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use naqbu_records::{
    HouseFilter, HouseUpdate, Measure, Posting, Reply, Request, RunId, SettingOverride, StoreFault,
    Takings, TakingsDelta,
};
use naqbu_store::{CrashMarker, Store, StoreError, is_running};

use crate::test_store::{
    TestStore, hero, house_with_estate, pass_a_turn, same_world, score, takings_delta, update,
};

#[test]
fn a_hero_the_choices_and_the_identity_outlast_a_restart() {
    let (mut store, saved) = (TestStore::new(), hero(1));
    let identity = store.inspect().cabinet_id().unwrap();
    store.save(&saved);
    let kept = [SettingOverride::AllowGods(false), SettingOverride::FreePlay(false)];
    store.choose(SettingOverride::FreePlay(true));
    kept.into_iter().for_each(|choice| store.choose(choice));

    let mut store = store.restart();
    let summary = store.summary();
    assert_eq!(summary.overrides, kept);
    assert_eq!(summary.latest.unwrap().hero, Some(saved.1.scored()));
    assert!(same_world(&store.load(1).unwrap(), &saved.1.game));
    assert_eq!(store.inspect().cabinet_id().unwrap(), identity);
    assert_ne!(TestStore::new().inspect().cabinet_id().unwrap(), identity);
    let mode: String = store.sql().query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
    assert_eq!(mode, "wal");
}

#[test]
fn a_save_writes_only_what_changed_and_keeps_two_snapshots() {
    let (mut store, mut saved) = (TestStore::new(), hero(1));
    store.save(&saved);
    assert_eq!(store.count("parts"), 4, "a hero and three floors");
    for _ in 0..20 {
        pass_a_turn(&mut saved);
        store.save(&saved);
        assert!(matches!(store.count("parts"), 5 | 6), "the hero again, and perhaps this floor");
    }
    assert_eq!((store.count("snapshots"), store.count("houses")), (2, 1));
    assert_eq!(store.count("parts WHERE id IN (3, 4)"), 2, "the floors left behind");
    assert!(same_world(&store.load(1).unwrap(), &saved.1.game));
}

#[test]
fn reading_and_repeating_write_nothing() {
    let (mut store, saved) = (TestStore::new(), hero(1));
    let repeat = |store: &mut TestStore| {
        store.save(&saved);
        store.choose(SettingOverride::FreePlay(false));
        store.commit(Request::Bank(TakingsDelta::default()));
        store.load(1).unwrap();
        store.summary();
        store.listed(HouseFilter::Recent);
        store.kills_board();
        store.inner.maintain();
    };
    store.end(score(2, "Ea"));
    repeat(&mut store);
    let before = store.bytes();
    repeat(&mut store);
    assert!(store.bytes() == before);
}

#[test]
fn an_end_that_fails_part_way_changes_nothing() {
    let mut store = TestStore::new();
    store.save(&hero(1));
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON standings BEGIN SELECT raise(FAIL, 'full'); END";
    store.sql().execute(refuse, []).unwrap();
    let takings = takings_delta(Takings { coins: 1, ..Takings::default() });
    let with_a_coin = HouseUpdate { takings, ..update(house_with_estate(1, 1)) };
    let request = Request::End(with_a_coin, score(1, "Ea"), Posting::Post);
    assert!(matches!(store.inner.serve(&request), Reply::Failed(StoreFault::Unavailable)));
    let (house, run) = store.enter(1).unwrap();
    assert!(house.estate.is_none() && run.is_some());
    assert_eq!((store.count("scores"), store.count("outbox")), (0, 0));
    assert_eq!(store.summary().purse.credits, 0);

    store.sql().execute("DROP TRIGGER refuse", []).unwrap();
    assert!(matches!(store.inner.serve(&request), Reply::Ended(_)));
    let (house, run) = store.enter(1).unwrap();
    assert!(house.estate.is_some() && run.is_none());
    assert_eq!((store.count("scores"), store.count("outbox"), store.count("parts")), (1, 1, 0));
    assert_eq!(store.summary().purse.credits, 1);
}

#[test]
fn an_end_that_comes_late_leaves_the_heir_alive() {
    let mut store = TestStore::new();
    store.save(&hero(1));
    let (_, mut heir) = hero(1);
    heir.header.id = RunId(2);
    store.save(&(update(house_with_estate(1, 1)), heir));
    store.end(score(1, "Ea"));
    assert_eq!(store.enter(1).unwrap().1.unwrap().header.id, RunId(2));
}

#[test]
fn a_recorded_hero_has_a_score_and_lives_on_even_through_damage() {
    let (mut store, (update, run)) = (TestStore::new(), hero(1));
    let reply = store.inner.serve(&Request::Record(update, run, Posting::Post));
    assert!(matches!(reply, Reply::Ended(ranks) if ranks.0[0] == Some(1)));
    store.inner.finish();
    let folder = store.close();
    fs::write(folder.path().join("naqbu.db"), []).unwrap();
    let mut store = TestStore::open(folder);
    assert!(store.load(1).is_ok());
    assert_eq!(store.board(Measure::Deepest, false), [1]);
}

#[test]
fn a_directory_is_open_once_at_a_time() {
    let store = TestStore::new();
    assert!(is_running(store.folder.path()));
    assert!(matches!(Store::open(store.folder.path()), Err(StoreError::InUse(_))));
    let folder = store.close();
    assert!(Store::open(folder.path()).is_ok());
}

/// Opens the hero's house, dies in that way, and starts again.
fn die_in_play(mut store: TestStore, death: fn(Store)) -> TestStore {
    store.load(1).unwrap();
    death(store.inner);
    TestStore::open(store.folder)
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
    let (mut store, mut saved) = (TestStore::new(), hero(1));
    store.save(&saved);
    let earlier = saved.1.game.clone();
    pass_a_turn(&mut saved);
    store.save(&saved);
    for death in [drop, drop, drop, abort, drop] {
        store = die_in_play(store, death);
    }
    assert!(same_world(&store.load(1).unwrap(), &saved.1.game));

    store = die_in_play(store, panic_in_a_frame);
    assert!(same_world(&store.load(1).unwrap(), &earlier));
    assert!(store.inspect().notices().unwrap()[0].contains("crashed the game twice"));

    store = die_in_play(die_in_play(store, abort), abort);
    assert_eq!(store.enter(1).err(), Some(StoreFault::Damaged));
    assert_eq!(store.count("set_aside"), 2);
}

#[test]
fn crashes_are_not_blamed_on_a_hero_who_gets_further_or_has_left() {
    let (mut store, mut saved) = (TestStore::new(), hero(1));
    for _ in 0..3 {
        pass_a_turn(&mut saved);
        store.save(&saved);
        store = die_in_play(store, abort);
    }
    for _ in 0..3 {
        store.load(1).unwrap();
        store.summary();
        abort(store.inner);
        store = TestStore::open(store.folder);
    }
    assert!(same_world(&store.load(1).unwrap(), &saved.1.game));
}
