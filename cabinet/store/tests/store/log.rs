//! SQLite's log, which a kill leaves behind and another program may delete.

use std::process::Command;
use std::{env, fs, thread};

use rustix::fs::{FlockOperation, fcntl_lock};

use crate::test_store::{
    TestStore, database, hero, house_with_estate, pass_a_turn, update, with_kills,
};

const DATABASE: &str = "NAQBU_TEST_DATABASE";

/// What starts after a SIGKILL, once `corrupt` has changed the log.
fn after_kill(store: &TestStore, corrupt: impl Fn(&mut [u8])) -> TestStore {
    let folder = tempfile::tempdir().unwrap();
    for name in ["naqbu.db", "naqbu.db-wal", "naqbu.db-shm"] {
        let Ok(mut bytes) = fs::read(store.file(name)) else { continue };
        if name.ends_with("wal") {
            corrupt(&mut bytes);
        }
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    TestStore::open(folder)
}

#[test]
fn another_program_that_reads_the_database_takes_nothing_from_the_game() {
    if let Some(file) = env::var_os(DATABASE) {
        // On leaving, `sqlite3` before 3.51 asks for this lock, and deletes the log if it gets it.
        let file = fs::File::options().write(true).open(file).unwrap();
        return assert!(fcntl_lock(file, FlockOperation::NonBlockingLockExclusive).is_err());
    }
    for has_been_checked in [false, true] {
        let (mut first, mut saved) = (TestStore::new(), hero(1));
        first.insert_coins(3);
        first.save(&saved);
        let mut store = after_kill(&first, |_| {});
        if has_been_checked {
            store.inner.maintain();
        }
        let reader = Command::new(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap()])
            .env(DATABASE, database(&store.folder))
            .output();
        assert!(String::from_utf8(reader.unwrap().stdout).unwrap().contains("1 passed"));
        store.insert_coins(5);
        pass_a_turn(&mut saved);
        store.save(&saved);
        let mut store = after_kill(&store, |_| {});
        assert_eq!(store.summary().purse.credits, 8);
        assert_eq!(store.load(1).unwrap().turn(), saved.1.game.turn());
    }
}

#[test]
fn coins_deaths_and_scores_outlast_damage_anywhere_in_the_log() {
    let (mut store, mut playing) = (TestStore::new(), hero(2));
    store.save(&hero(1));
    (0..30).for_each(|_| store.insert_coins(1));
    store.end_in(update(house_with_estate(1, 1)), with_kills(1, "Ea", 1));
    for _ in 0..5 {
        pass_a_turn(&mut playing);
        store.save(&playing);
    }
    for tenths in 0..10 {
        let mut store = after_kill(&store, |log| {
            let at = log.len() * tenths / 10;
            log[at..at + 4].iter_mut().for_each(|byte| *byte ^= 0xff);
        });
        assert_eq!(store.summary().purse.credits, 30);
        assert_eq!(store.kills_board(), [1]);
        assert!(store.enter(1).unwrap().1.is_none());
        store.inspect().verify().unwrap();
    }
}

#[test]
fn a_coin_taken_while_another_program_reads_leaves_the_log_once_that_has_finished() {
    let mut store = TestStore::new();
    let reader = store.sql();
    reader.execute_batch("BEGIN; SELECT count(*) FROM singles").unwrap();
    store.insert_coins(1);
    reader.execute_batch("COMMIT").unwrap();
    store.inner.maintain();
    assert_eq!(after_kill(&store, |log| log.fill(0)).summary().purse.credits, 1);
}
