use std::fs;

use crc::{CRC_32_ISCSI, Crc};
use naqbu_records::{
    Millis, Reply, Request, RunHeader, ScoredRun, ServiceReply, ServiceRequest, SettingOverride,
    StoreFault,
};
use naqbu_rules::{FloorRecord, Game};
use naqbu_store::{Inspection, Store, StoreError};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::test_store::{
    TestStore, database, hero, house_with_estate, pass_a_turn, same_world, sealed_hero, sealing,
    with_kills,
};

const PAGE: usize = 1024;
const DAY: u64 = 24 * 60 * 60 * 1000;
const CORRUPTIONS: [fn(&mut Vec<u8>); 3] =
    [flip_a_bit, |record| record.truncate(18), |record| record.fill(0)];

/// Edits the record in the row that `which` picks, and gives it as it now is.
fn alter(store: &TestStore, table: &str, which: &str, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let (sql, row) = (store.sql(), format!("rowid = (SELECT {which} FROM {table})"));
    let select = format!("SELECT record FROM {table} WHERE {row}");
    let mut record: Vec<u8> = sql.query_row(&select, [], |row| row.get(0)).unwrap();
    change(&mut record);
    sql.execute(&format!("UPDATE {table} SET record = ? WHERE {row}"), [&record]).unwrap();
    record
}

/// A record as the manual describes it, and its CRC.
pub fn encoded(format: u32, value: &impl serde::Serialize) -> (Vec<u8>, u32) {
    let payload = postcard::to_extend(value, Vec::new()).unwrap();
    let fields = [*b"NAQB", format.to_le_bytes(), (payload.len() as u32).to_le_bytes()].concat();
    let crc = Crc::<u32>::new(&CRC_32_ISCSI).checksum(&[&fields[..], &payload].concat());
    ([&fields[..], &crc.to_le_bytes(), &payload].concat(), crc)
}

fn flip_a_bit(record: &mut Vec<u8>) {
    let last = record.pop().unwrap();
    record.push(last ^ 1);
}

/// A store with two snapshots of one hero, and the world of the earlier.
fn saved_twice() -> (TestStore, Game) {
    let (mut store, mut saved) = (TestStore::new(), sealed_hero(1, "Ea"));
    store.save(&saved);
    let earlier = saved.1.game.clone();
    pass_a_turn(&mut saved);
    store.save(&saved);
    (store, earlier)
}

fn damage_notices(store: &mut TestStore) -> Vec<String> {
    let reply = store.service(ServiceRequest::DamageNotices);
    let ServiceReply::DamageNotices(notices) = reply else { panic!("no notices") };
    notices.iter().map(ToString::to_string).collect()
}

/// A closed store. Its good copy has hero 1, runs 2 and 3 and one coin; since then hero 1 has died,
/// hero 4 has begun, a coin has gone in and free play has been turned off.
fn played_since_its_copy() -> TempDir {
    let (mut store, _) = saved_twice();
    store.end(with_kills(2, "Anu", 2));
    store.end(with_kills(3, "Bel", 3));
    store.insert_coins(1);
    store.inner.maintain();
    store.end_in(sealing(house_with_estate(1, 1), "Ea"), with_kills(1, "Ea", 1));
    store.save(&hero(4));
    store.insert_coins(1);
    store.choose(SettingOverride::FreePlay(false));
    store.close()
}

fn copy_with(original: &TempDir, damaged: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["naqbu.good", "naqbu.settings"] {
        fs::copy(original.path().join(name), folder.path().join(name)).unwrap();
    }
    fs::write(database(&folder), damaged).unwrap();
    folder
}

/// Opens a damaged [`played_since_its_copy`], checks what must hold whatever was lost, and counts
/// how many of the three later events survived.
fn survivors(original: &TempDir, damaged: &[u8]) -> usize {
    let mut store = TestStore::open(copy_with(original, damaged));
    store.inner.maintain();
    let (summary, board) = (store.summary(), store.kills_board());
    assert_eq!(summary.overrides, [SettingOverride::FreePlay(false)]);
    assert!(board == [3, 2] || board == [3, 2, 1], "{board:?}");
    assert!(matches!(summary.purse.credits, 1 | 2));
    let (house, ancestor) = store.enter(1).unwrap();
    let has_died = board.len() == 3 || house.estate.is_some();
    assert_eq!(ancestor.is_none(), has_died, "a hero is alive or dead, never both or neither");
    if let Ok(aside) = fs::read(store.file("naqbu.db.damaged-1")) {
        assert!(aside == damaged);
        assert!(damage_notices(&mut store)[0].contains("was damaged"));
    }
    store.save(&hero(5));
    store.inspect().verify().unwrap();
    let later = [board.len() == 3, summary.purse.credits == 2, store.enter(4).is_ok()];
    later.into_iter().filter(|&survived| survived).count()
}

#[test]
fn a_zeroed_emptied_or_missing_database_gives_way_to_the_good_copy_still_in_coin_mode() {
    let original = played_since_its_copy();
    let sound = fs::read(database(&original)).unwrap();
    assert_eq!(survivors(&original, &sound), 3);
    for damaged in [&vec![0; sound.len()], &vec![7; 5000], &sound[..0], &sound[..1], &sound[..50]] {
        assert_eq!(survivors(&original, damaged), 0);
    }
    fs::remove_file(database(&original)).unwrap();
    let mut store = TestStore::open(original);
    assert!(store.load(1).is_ok() && damage_notices(&mut store)[0].contains("last good copy"));
    store.service_done(ServiceRequest::ClearDamageNotices);
    assert!(damage_notices(&mut store).is_empty());
}

#[test]
fn whichever_page_is_lost_what_was_on_the_others_is_kept() {
    let original = played_since_its_copy();
    let sound = fs::read(database(&original)).unwrap();
    let pages = sound.len() / PAGE;
    let mut total_losses = 0;
    for page in 0..pages {
        let mut zeroed = sound.clone();
        zeroed[page * PAGE..][..PAGE].fill(0);
        total_losses += usize::from(survivors(&original, &zeroed) < 2);
        survivors(&original, &sound[..page * PAGE + PAGE / 2]);
    }
    assert!(total_losses <= 6, "{total_losses}: only the schema's pages hold all three");
}

#[test]
fn a_bit_flipped_anywhere_is_repaired_or_harmless() {
    let original = played_since_its_copy();
    let sound = fs::read(database(&original)).unwrap();
    let stride = if std::env::var_os("NAQBU_FULL").is_some() { 3 } else { 293 };
    for at in (0..100).chain((100..sound.len()).step_by(stride)) {
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 8);
        println!("byte {at}");
        survivors(&original, &flipped);
    }
}

#[test]
fn a_damaged_snapshot_or_part_is_set_aside_and_the_one_before_opens() {
    for table in ["snapshots", "parts"] {
        for corrupt in CORRUPTIONS {
            let (mut store, earlier) = saved_twice();
            alter(&store, table, "max(rowid)", corrupt);
            assert!(same_world(&store.load(1).unwrap(), &earlier));
            assert_eq!(store.summary().latest.unwrap().hero.unwrap().score.turns, earlier.turn());
            assert_eq!(store.count("set_aside"), 1, "{table}");
            assert_eq!(damage_notices(&mut store).len(), 1, "{table}");
        }
    }
}

#[test]
fn a_damaged_record_of_any_other_kind_loses_nothing_that_a_twin_or_the_copy_has() {
    let records = [("singles", "4"), ("singles", "1"), ("days", "1"), ("houses", "min(rowid)")];
    for (table, which) in records.into_iter().chain([("scores", "1"), ("outbox", "1")]) {
        for corrupt in CORRUPTIONS {
            let mut store = TestStore::open(played_since_its_copy());
            let damaged = alter(&store, table, which, corrupt);
            assert!(matches!(store.inspect().verify(), Err(StoreError::Damaged { .. })));
            store.inner.maintain();
            assert_eq!(store.summary().purse.credits, 2);
            assert_eq!(store.kills_board(), [3, 2, 1]);
            assert_eq!((store.enter(1).unwrap().0.deaths, store.count("outbox")), (1, 3));
            let kept = "SELECT record FROM set_aside";
            assert_eq!(store.sql().query_row(kept, [], |row| row.get(0)), Ok(damaged));
        }
    }
}

#[test]
fn a_save_with_a_good_crc_and_a_monster_off_the_map_is_set_aside() {
    let (mut store, earlier) = saved_twice();
    // No rule can put a monster there, so the floor is edited as JSON and stored by hand.
    let mut floor = serde_json::to_value(earlier.floor_records().next().unwrap()).unwrap();
    floor["monsters"][0]["pos"]["x"] = 500.into();
    let (record, crc) = encoded(1, &serde_json::from_value::<FloorRecord>(floor).unwrap());
    let insert = "INSERT INTO parts SELECT 99, house, ? FROM snapshots LIMIT 1";
    store.sql().execute(insert, [record]).unwrap();
    alter(&store, "snapshots", "max(rowid)", |record| {
        let mut snapshot: (i64, RunHeader, ScoredRun, Vec<(i64, u32)>) =
            postcard::from_bytes(&record[16..]).unwrap();
        snapshot.3[1] = (99, crc);
        *record = encoded(1, &snapshot).0;
    });

    for _ in 0..2 {
        store = store.restart();
        assert!(same_world(&store.load(1).unwrap(), &earlier));
        assert_eq!(store.count("set_aside WHERE reason LIKE '%it is impossible%'"), 1);
    }
}

#[test]
fn with_no_sound_snapshot_the_copy_has_the_hero_or_else_they_are_reported_lost_once() {
    let ruin =
        |store: &TestStore| store.sql().execute("UPDATE parts SET record = x'00'", []).unwrap();
    let (mut store, _) = saved_twice();
    store.inner.maintain();
    ruin(&store);
    assert!(store.load(1).is_ok());

    let (mut store, _) = saved_twice();
    ruin(&store);
    assert_eq!(store.enter(1).err(), Some(StoreFault::Damaged));
    assert!(store.enter(1).unwrap().1.is_none());
    assert!(damage_notices(&mut store).iter().any(|notice| notice.contains("is lost")));
}

#[test]
fn saving_repairs_a_part_that_was_damaged_while_the_hero_played() {
    let (mut store, saved) = (TestStore::new(), hero(1));
    store.save(&saved);
    alter(&store, "parts", "max(rowid)", flip_a_bit);
    store.save(&saved);
    assert!(same_world(&store.load(1).unwrap(), &saved.1.game));
}

#[test]
fn a_column_that_disagrees_with_its_record_is_worked_out_again() {
    let mut store = TestStore::new();
    store.end(with_kills(1, "Ea", 2));
    store.end(with_kills(2, "Anu", 1));
    for corrupt in ["standings SET place = x'00' WHERE score = 2", "scores SET player = x'00'"] {
        store.sql().execute(&format!("UPDATE {corrupt}"), []).unwrap();
        assert_eq!(store.kills_board(), [1, 2]);
    }
    assert!(store.file("naqbu.db.damaged-2").exists());
}

#[test]
fn a_damaged_good_copy_still_gives_up_its_other_records() {
    let folder = played_since_its_copy();
    let file = folder.path().join("naqbu.good");
    let mut copy = fs::read(&file).unwrap();
    let middle = copy.len() / 2;
    copy[middle] ^= 1;
    fs::write(file, copy).unwrap();
    fs::write(database(&folder), []).unwrap();
    assert_eq!(TestStore::open(folder).kills_board(), [3, 2]);
}

#[test]
fn the_good_copy_is_renewed_by_the_first_play_of_each_boot_and_of_each_day() {
    let mut store = TestStore::new();
    let copy_after = |store: &mut TestStore, uptime, coins| {
        store.inner.set_uptime(Millis(uptime));
        store.insert_coins(coins);
        store.inner.maintain();
        fs::read(store.file("naqbu.good")).ok()
    };
    assert_eq!(copy_after(&mut store, 0, 0), None);
    let first = copy_after(&mut store, 0, 1);
    assert!(first.is_some() && copy_after(&mut store, DAY - 1, 1) == first);
    assert_eq!(copy_after(&mut store, 60 * DAY, 0), first, "an idle cabinet writes nothing");
    let second = copy_after(&mut store, 60 * DAY, 1);
    assert_ne!(second, first);
    assert_ne!(copy_after(&mut store.restart(), 0, 1), second);
}

#[test]
fn a_record_in_a_newer_format_is_refused_and_left_alone() {
    let (mut store, _) = saved_twice();
    alter(&store, "snapshots", "max(rowid)", |record| *record = encoded(3, &"who knows").0);
    let before = store.bytes();
    let (update, run) = hero(1);
    assert_eq!(store.load(1).err(), Some(StoreFault::Unavailable));
    assert!(matches!(store.inner.serve(&Request::Save(update, run)), Reply::Failed(_)));
    store.inner.maintain();
    assert!(store.bytes() == before);
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    let refusals = |change: &str| {
        let folder = saved_twice().0.close();
        Connection::open(database(&folder)).unwrap().execute_batch(change).unwrap();
        let state =
            || (fs::read(database(&folder)).unwrap(), folder.path().read_dir().unwrap().count());
        let before = state();
        let errors = [Store::open(folder.path()).err(), Inspection::open(folder.path()).err()];
        assert!(state() == before);
        errors.map(Option::unwrap)
    };
    // Format 3 is one bit from format 2, and a real one has no identity in format 2.
    let third = "PRAGMA user_version = 3; UPDATE singles SET record = x'00'";
    for error in [refusals("PRAGMA user_version = 4"), refusals(third)].as_flattened() {
        assert!(matches!(error, StoreError::Newer { .. }), "{error}");
    }
    for error in refusals("PRAGMA application_id = 0") {
        assert!(matches!(error, StoreError::Foreign(_)), "{error}");
    }
}
