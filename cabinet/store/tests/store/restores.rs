//! Restoring another cabinet's backup, and taking that back.

use std::fs;
use std::path::{Path, PathBuf};

use naqbu_records::{Reset, ServiceRequest, SettingOverride};
use naqbu_store::{Calendar, StoreOptions};
use tempfile::TempDir;

use crate::test_store::{SEAL, TestStore, restore_to, score, sealed_hero};

/// A cabinet that has taken so many coins, with a hero and a score of that number, and its backup.
fn cabinet(coins: u32, stick: &TempDir) -> (TestStore, PathBuf) {
    let (mut store, file) = (TestStore::new(), stick.path().join(coins.to_string()));
    store.insert_coins(coins);
    store.save(&sealed_hero(coins.into(), "Ea"));
    store.end(score(u128::from(coins) + 100, "Anu"));
    if coins > 10 {
        store.choose(SettingOverride::FreePlay(false));
        store.service_done(ServiceRequest::SetCode(Some(SEAL)));
    }
    store.inspect().backup(&file, None).unwrap();
    (store, file)
}

fn restore(store: TestStore, file: &Path) -> TestStore {
    let folder = store.close();
    restore_to(&folder, file);
    TestStore::open(folder)
}

fn undo(store: TestStore) -> TestStore {
    let file = store.file("naqbu.before-restore");
    restore(store, &file)
}

/// The lifetime count, the count since reset, today's, and the credits.
fn coins(store: &TestStore) -> [u32; 4] {
    let view = store.inspect();
    let books = view.books(Calendar::default().today()).unwrap();
    let by_day = books.days.iter().map(|(_, day)| day.coins).sum();
    [books.lifetime.coins, books.since_reset.coins, by_day, view.credits().unwrap().credits]
}

#[test]
fn undoing_a_restore_brings_back_every_byte_of_a_backup() {
    let stick = tempfile::tempdir().unwrap();
    let ((store, own), (_, theirs)) = (cabinet(2, &stick), cabinet(42, &stick));
    let store = restore(store, &theirs);
    assert_eq!(coins(&store), [44, 44, 44, 2]);
    let (store, again) = (undo(store), stick.path().join("again"));
    assert_eq!(coins(&store), [2; 4]);
    store.inspect().backup(&again, None).unwrap();
    assert!(fs::read(again).unwrap() == fs::read(own).unwrap());
}

#[test]
fn undoing_keeps_the_coins_taken_since_even_across_a_reset_and_from_a_moved_file() {
    let stick = tempfile::tempdir().unwrap();
    let mut store = restore(cabinet(2, &stick).0, &cabinet(42, &stick).1);
    store.insert_coins(3);
    store.service_done(ServiceRequest::Reset(Reset::Books));
    store.insert_coins(1);
    let moved = stick.path().join("moved");
    fs::rename(store.file("naqbu.before-restore"), &moved).unwrap();
    for _ in 0..2 {
        store = restore(store, &moved);
        assert_eq!(coins(&store), [6, 1, 6, 6]);
    }
}

#[test]
fn the_right_backup_after_the_wrong_one_leaves_none_of_the_wrong_ones_takings() {
    let stick = tempfile::tempdir().unwrap();
    let ((store, own), wrong, right) =
        (cabinet(2, &stick), cabinet(42, &stick).1, cabinet(7, &stick).1);
    let mut store = restore(restore(store, &wrong), &wrong);
    store.insert_coins(1);
    let store = restore(store, &own);
    assert_eq!(coins(&store), [3; 4]);

    let store = restore(restore(store, &wrong), &right);
    assert_eq!(coins(&store), [10, 10, 10, 3]);
    assert_eq!(coins(&undo(store)), [45, 45, 45, 3]);
}

#[test]
fn no_run_is_posted_from_a_state_that_may_yet_be_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trial");
    fs::write(&file, "").unwrap();
    let options = StoreOptions { trial_file: Some(file.clone()), ..StoreOptions::default() };
    let mut store = TestStore::open_with(folder, options);
    store.end(score(1, "Anu"));
    let sendable = || store.inner.handle().outbox(0, 10).unwrap().len();
    assert_eq!(sendable(), 0);
    fs::remove_file(file).unwrap();
    assert_eq!(sendable(), 1);
}
