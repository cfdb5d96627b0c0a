//! The books of an update's trial, taken over by the state from before it.

use std::fs;

use naqbu_records::{
    Collection, Currency, FileKind, Money, Prices, Purse, Request, ServiceReply, ServiceRequest,
    SettingOverride, Takings, TakingsDelta,
};
use naqbu_store::{Calendar, Day, Ledger, Media, StoreOptions};
use tempfile::TempDir;

use crate::test_flood::{credit, ending, paid};
use crate::test_store::{TestStore, database, restore_to, takings_delta};

const BOOKS: &str = "tally.books";

/// Opens the store on that day of March 2026. It is on trial if its folder has a tally.
fn open_on(day: i8, folder: TempDir) -> TestStore {
    let options = StoreOptions {
        calendar: Calendar::new(move || Day::new(2026, 3, day)),
        media: Media::Folder(folder.path().into()),
        trial_file: Some(folder.path().join("tally")),
        trial_books: Some(folder.path().join(BOOKS)),
        ..StoreOptions::default()
    };
    TestStore::open_with(folder, options)
}

/// The copy and the state on trial, of a cabinet that took five coins and lost power in a game.
fn begin_trial() -> (TempDir, TestStore) {
    let mut store = open_on(1, tempfile::tempdir().unwrap());
    store.insert_coins(5);
    store.begin(paid(credit(1, 0)));
    let (copy, state) = copy_for_trial(store);
    (copy, open_on(4, state))
}

fn copy_for_trial(store: TestStore) -> (TempDir, TempDir) {
    assert!(!store.file(BOOKS).exists());
    let (state, copy) = (store.close(), tempfile::tempdir().unwrap());
    for file in state.path().read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    fs::write(state.path().join("tally"), "").unwrap();
    (copy, state)
}

fn go_back(older: &mut TestStore, newer: &TestStore, coins: u32) {
    let tallied = takings_delta(Takings { coins, ..Takings::default() });
    older.inner.book_trial(Some(&newer.file(BOOKS)), tallied).unwrap();
}

fn money(store: &TestStore) -> (Ledger, Purse, Vec<Collection>) {
    let view = store.inspect();
    view.verify().unwrap();
    (
        view.books(Day::new(2026, 3, 4)).unwrap(),
        view.credits().unwrap(),
        view.collections().unwrap(),
    )
}

fn coins_and_credits(store: &TestStore) -> (u32, u32) {
    let (books, purse, _) = money(store);
    (books.lifetime.coins, purse.credits)
}

#[test]
fn the_books_credits_and_collections_are_as_the_trial_left_them() {
    let (copy, newer) = begin_trial();
    let mut newer = open_on(2, newer.close());
    newer.choose(SettingOverride::Currency(Currency::new("GBP").unwrap()));
    let takings = Takings { coins: 7, paid_starts: 2, seconds_played: 90, ..Takings::default() };
    let prices = Prices { coin_value: Some(Money(50)), ..Prices::flat(2.try_into().unwrap()) };
    newer.commit(Request::Bank(TakingsDelta { takings, prices }));
    assert!(matches!(newer.service(ServiceRequest::Collect), ServiceReply::Collected(_)));
    let mut newer = open_on(3, newer.close());
    newer.insert_coins(1);
    newer.begin(paid(credit(2, 0)));
    newer.finish(ending(2, "Ea", 10));
    newer.begin(paid(credit(3, 0)));

    let mut older = open_on(4, copy);
    go_back(&mut older, &newer, 8);
    // Each returns the credit of the game that was cut off, once.
    let (older, newer) = (open_on(4, older.close()), open_on(4, newer.close()));
    assert_eq!(money(&older), money(&newer));
    assert_eq!(coins_and_credits(&older), (13, 7));
}

#[test]
fn coins_that_only_the_tally_has_and_coins_taken_before_a_late_booking_are_kept() {
    let (copy, mut newer) = begin_trial();
    newer.insert_coins(2);
    let mut older = open_on(4, copy);
    older.insert_coins(10);
    go_back(&mut older, &newer, 3);
    assert_eq!(coins_and_credits(&older), (18, 18));
}

#[test]
fn damaged_books_leave_the_tally_to_count() {
    let (copy, mut newer) = begin_trial();
    newer.insert_coins(2);
    newer.service(ServiceRequest::Collect);
    let mut bytes = fs::read(newer.file(BOOKS)).unwrap();
    *bytes.iter_mut().nth_back(1).unwrap() ^= 1;
    fs::write(newer.file(BOOKS), bytes).unwrap();
    let mut older = open_on(4, copy);
    go_back(&mut older, &newer, 2);
    assert_eq!((coins_and_credits(&older), money(&older).2), ((7, 7), vec![]));
}

#[test]
fn another_cabinets_books_that_were_restored_on_trial_are_not_taken_over() {
    let (copy, mut newer) = begin_trial();
    newer.insert_coins(2);
    let mut other = TestStore::new();
    other.insert_coins(100);
    other.inspect().backup(&newer.file("other"), None).unwrap();
    newer.service_done(ServiceRequest::Import(FileKind::Backup, "other".try_into().unwrap()));
    newer.insert_coins(1);
    let mut older = open_on(4, copy);
    go_back(&mut older, &newer, 3);
    assert_eq!(coins_and_credits(&older), (8, 8));
}

/// The copy and the state of a cabinet that has 100 coins, as has its backup. Its good copy has 60.
fn with_a_stale_good_copy() -> (TempDir, TempDir) {
    let mut store = open_on(1, tempfile::tempdir().unwrap());
    store.insert_coins(60);
    store.inner.finish();
    (0..4).for_each(|_| store.insert_coins(10));
    store.inspect().backup(&store.file("own"), None).unwrap();
    copy_for_trial(store)
}

fn open_without_database(state: TempDir) -> TestStore {
    fs::remove_file(database(&state)).unwrap();
    let store = open_on(2, state);
    assert_eq!(coins_and_credits(&store), (60, 60));
    store
}

#[test]
fn coins_that_a_restore_brings_back_on_trial_are_not_counted_twice() {
    for is_from_menu in [true, false] {
        let (copy, state) = with_a_stale_good_copy();
        let mut newer = open_without_database(state);
        newer.insert_coins(2);
        if is_from_menu {
            newer.service_done(ServiceRequest::Import(FileKind::Backup, "own".try_into().unwrap()));
        } else {
            let (backup, state) = (newer.file("own"), newer.close());
            restore_to(&state, &backup);
            newer = open_on(2, state);
        }
        assert_eq!(coins_and_credits(&newer), (100, 100));
        newer.insert_coins(3);
        let mut older = open_on(4, copy);
        go_back(&mut older, &newer, 5);
        assert_eq!(coins_and_credits(&older), (105, 105));
    }
}

#[test]
fn what_was_taken_and_spent_before_and_after_a_repair_on_trial_is_kept() {
    let (copy, state) = with_a_stale_good_copy();
    let mut newer = open_on(2, state);
    newer.insert_coins(2);
    let mut newer = open_without_database(newer.close());
    newer.insert_coins(3);
    newer.begin(paid(credit(1, 0)));
    newer.finish(ending(1, "Ea", 10));
    let mut older = open_on(4, copy);
    go_back(&mut older, &newer, 5);
    assert_eq!(coins_and_credits(&older), (105, 104));
    assert_eq!(money(&older).0.days[2].1.coins, 5);
}

#[test]
fn the_format_never_changes_and_what_a_later_version_adds_is_passed_over() {
    let (counts, none) = ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], [0; 12]);
    let first = [0; 43];
    // The cabinet, the purse, the open credits, the three totals, and one day: 4 March 2026.
    let latest = [&[0, 20, 1, 0, 0][..], &counts, &none, &none, &[1, 65], &counts].concat();
    // One, with the id 9, at 18:30 on that day.
    let collections = [&[1, 9, 1, 0xea, 0x0f, 3, 4, 18, 30][..], &counts, b"\x03GBP"].concat();
    // One period, and then the restore with the id 7.
    let payload = [&[1][..], &first, &latest, &collections, &[1, 7], b"later"].concat();
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISCSI).checksum(&payload);
    let mut store = TestStore::new();
    let file = store.file(BOOKS);
    fs::write(&file, [&crc.to_le_bytes()[..], &payload].concat()).unwrap();
    store.inner.book_trial(Some(&file), TakingsDelta::default()).unwrap();

    let (books, purse, collections) = money(&store);
    let Takings { coins, service_credits, free_starts, paid_starts, flood, .. } = books.lifetime;
    assert_eq!([coins, service_credits, free_starts, paid_starts], [1, 2, 3, 4]);
    assert_eq!([books.lifetime.seconds_played, flood.free_starts, flood.paid_starts], [5, 6, 7]);
    assert_eq!([flood.continues, flood.returned_credits, flood.seconds_played], [8, 9, 10]);
    assert_eq!((books.lifetime.valued_coins, books.lifetime.money), (11, Money(12)));
    assert_eq!((books.days[0].1, purse.credits, purse.coins), (books.lifetime, 20, 1));
    let [Collection { at: Some(at), takings, currency }] = collections[..] else { panic!() };
    assert_eq!(at.to_string(), "2026-03-04 18:30");
    assert_eq!((takings, currency.code()), (books.lifetime, "GBP"));
}
