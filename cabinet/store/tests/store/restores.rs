//! Restoring another cabinet's backup, and taking that back.

use std::fs;
use std::path::{Path, PathBuf};

use naqbu_records::{Request, Reset, ServiceRequest, SettingOverride};
use naqbu_store::{Backup, Calendar};
use tempfile::TempDir;

use crate::test_store::{SEAL, TestStore, score, sealed_hero};

/// A cabinet that has taken so many coins, with a hero and a score of that number, and its backup.
fn cabinet(coins: u32, stick: &TempDir) -> (TestStore, PathBuf) {
    let (mut vault, file) = (TestStore::new(), stick.path().join(coins.to_string()));
    vault.insert_coins(coins);
    vault.save(&sealed_hero(coins.into(), "Ea"));
    vault.end(score(u128::from(coins) + 100, "Anu"));
    if coins > 10 {
        vault.keep(Request::Choose(SettingOverride::FreePlay(false)));
        vault.order(ServiceRequest::SetCode(Some(SEAL)));
    }
    vault.inspect().backup(&file, None).unwrap();
    (vault, file)
}

fn restore(vault: TestStore, file: &Path) -> TestStore {
    let folder = vault.close();
    Backup::check(file).unwrap().restore_to(folder.path(), Default::default()).unwrap();
    TestStore::open(folder)
}

fn undo(vault: TestStore) -> TestStore {
    let file = vault.file("naqbu.before-restore");
    restore(vault, &file)
}

/// The lifetime count, the count since reset, today's, and the credits.
fn coins(vault: &TestStore) -> [u32; 4] {
    let view = vault.inspect();
    let books = view.books(Calendar::default().today()).unwrap();
    let by_day = books.days.iter().map(|(_, day)| day.coins).sum();
    [books.lifetime.coins, books.since_reset.coins, by_day, view.credits().unwrap().credits]
}

#[test]
fn undoing_a_restore_brings_back_every_byte_of_a_backup() {
    let stick = tempfile::tempdir().unwrap();
    let ((vault, own), (_, theirs)) = (cabinet(2, &stick), cabinet(42, &stick));
    let vault = restore(vault, &theirs);
    assert_eq!(coins(&vault), [44, 44, 44, 2]);
    let (vault, again) = (undo(vault), stick.path().join("again"));
    assert_eq!(coins(&vault), [2; 4]);
    vault.inspect().backup(&again, None).unwrap();
    assert!(fs::read(again).unwrap() == fs::read(own).unwrap());
}

#[test]
fn undoing_keeps_the_coins_taken_since_even_across_a_reset_and_from_a_moved_file() {
    let stick = tempfile::tempdir().unwrap();
    let mut vault = restore(cabinet(2, &stick).0, &cabinet(42, &stick).1);
    vault.insert_coins(3);
    vault.order(ServiceRequest::Reset(Reset::Books));
    vault.insert_coins(1);
    let moved = stick.path().join("moved");
    fs::rename(vault.file("naqbu.before-restore"), &moved).unwrap();
    for _ in 0..2 {
        vault = restore(vault, &moved);
        assert_eq!(coins(&vault), [6, 1, 6, 6]);
    }
}

#[test]
fn the_right_backup_after_the_wrong_one_leaves_none_of_the_wrong_ones_takings() {
    let stick = tempfile::tempdir().unwrap();
    let ((vault, own), wrong, right) =
        (cabinet(2, &stick), cabinet(42, &stick).1, cabinet(7, &stick).1);
    let mut vault = restore(restore(vault, &wrong), &wrong);
    vault.insert_coins(1);
    let vault = restore(vault, &own);
    assert_eq!(coins(&vault), [3; 4]);

    let vault = restore(restore(vault, &wrong), &right);
    assert_eq!(coins(&vault), [10, 10, 10, 3]);
    assert_eq!(coins(&undo(vault)), [45, 45, 45, 3]);
}
