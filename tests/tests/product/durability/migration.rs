//! A crowded cabinet of format 1, as a SIGKILL left it, killed again while it is being upgraded.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use crc::{CRC_32_ISCSI, Crc};
use naqbu_records::{GUEST_SLOTS, HouseId, Request, ScoredRun};
use naqbu_store::{Day, Inspection, Store};
use naqbu_tests::count;
use naqbu_tests::fuzz::Mutator;
use naqbu_tests::stored::{explorer, house_with_estate, open, save_hero, serve};
use rustix::process::{Resource, Rlimit, setrlimit};
use tempfile::TempDir;

use super::copy_of;
use super::kills::{child_arguments, kill_self_within, run_as_child};

const FILES: [&str; 4] = ["naqbu.db", "naqbu.db-wal", "naqbu.good", "naqbu.settings"];
/// The guests in the fixture whose heroes were paid for.
const PAID_GUESTS: [HouseId; 3] = [HouseId(2001), HouseId(2004), HouseId(2007)];
/// The migration adds less than this to the log.
const MIGRATION_BYTES: usize = 24 << 10;

fn fixture() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1/crowded")
}

/// Everything that can be read from outside, with a checksum for each long list.
fn contents(disk: &Path) -> String {
    let view = Inspection::open(disk).unwrap();
    view.verify().unwrap();
    let checksum = |text: String| Crc::<u32>::new(&CRC_32_ISCSI).checksum(text.as_bytes());
    let (counts, books) = (view.counts().unwrap(), view.books(Day::new(2026, 12, 25)).unwrap());
    let (mut scores, mut houses, mut weeks) = (String::new(), String::new(), String::new());
    for ScoredRun { id, house, score, .. } in view.scores().unwrap() {
        write!(scores, "{} {} {} {};", id.0, house.0, score.name, score.kills).unwrap();
    }
    for house in view.houses().unwrap() {
        let hero = house.hero.map(|hero| (hero.id.0, hero.score.depth.0, hero.ranked));
        write!(houses, "{} {} {} {hero:?};", house.house.0, house.name, house.sealed).unwrap();
    }
    books.weeks.iter().for_each(|(day, sum)| write!(weeks, "{day} {};", sum.coins).unwrap());
    format!(
        "cabinet {:032x}\ncredits {}\ncoins {}\narchived {}\nheroes {}\nscores {}\noutbox {}\n\
         set aside {}\nnotices {}\nchoices {}\nchecksums {:08x?}\n",
        view.cabinet_id().unwrap().0,
        view.credits().unwrap().credits,
        books.lifetime.coins,
        counts.archived_houses,
        counts.parked_heroes,
        counts.scores,
        counts.outbox,
        counts.set_aside,
        view.notices().unwrap().len(),
        view.choices().unwrap().len(),
        [scores, houses, weeks].map(checksum),
    )
}

fn expected() -> String {
    fs::read_to_string(fixture().join("contents.txt")).unwrap()
}

fn format_of(disk: &Path) -> u32 {
    let copy = copy_of(disk, &FILES[..1]);
    fs::copy(disk.join(FILES[1]), copy.path().join(FILES[1])).ok();
    let connection = rusqlite::Connection::open(copy.path().join(FILES[0])).unwrap();
    connection.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

fn files(disk: &TempDir) -> Vec<Vec<u8>> {
    FILES.iter().map(|name| fs::read(disk.path().join(name)).unwrap()).collect()
}

/// An even seed stops the process at one byte of its log, in the middle of a write. An odd one
/// leaves the moment to a timer.
fn be_killed(seed: u64, disk: &Path) {
    let dice = &mut Mutator::new(seed);
    if seed.is_multiple_of(2) {
        let log = fs::metadata(disk.join(FILES[1])).unwrap().len();
        let limit = |bytes| Rlimit { current: Some(bytes), maximum: Some(bytes) };
        setrlimit(Resource::Core, limit(0)).unwrap();
        setrlimit(Resource::Fsize, limit(log + dice.below(MIGRATION_BYTES) as u64)).unwrap();
    } else {
        kill_self_within(dice, Duration::from_millis(25));
    }
    let mut store = Store::open(disk).unwrap();
    serve(&mut store, Request::Summary);
    thread::sleep(Duration::from_secs(60));
}

#[test]
fn a_kill_at_any_moment_of_a_migration_leaves_one_format_or_the_other_whole() {
    if let Some((seed, disk)) = child_arguments() {
        return be_killed(seed, &disk);
    }
    let mut left_in_format = [0; 2];
    for seed in 0..count(12, 300) {
        let disk = copy_of(&fixture(), &FILES);
        let output = run_as_child(seed, disk.path());
        assert_eq!(output.status.code(), None, "seed {seed} was not killed: {output:?}");
        left_in_format[format_of(disk.path()) as usize - 1] += 1;
        let store = Store::open(disk.path()).unwrap();
        assert_eq!(contents(disk.path()), expected(), "seed {seed}");
        drop(store);
        assert_eq!(format_of(disk.path()), 2);
    }
    println!("{left_in_format:?} were left in formats 1 and 2");
    assert!(!left_in_format.contains(&0), "the kills all fell on one side");
}

#[test]
fn before_its_migration_it_is_read_whole_and_left_as_it_is() {
    let disk = copy_of(&fixture(), &FILES);
    let before = files(&disk);
    assert_eq!(contents(disk.path()), expected());
    assert!(files(&disk) == before);
}

#[test]
fn migrating_rewrites_no_record_of_the_books_the_scores_or_the_heroes() {
    let records = |disk: &TempDir| -> Vec<Vec<u8>> {
        let tables = "SELECT record FROM days UNION ALL SELECT record FROM singles WHERE kind = 4
            UNION ALL SELECT record FROM scores UNION ALL SELECT record FROM parts";
        let connection = rusqlite::Connection::open(disk.path().join(FILES[0])).unwrap();
        let mut query = connection.prepare(tables).unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    let [old, new] = [0; 2].map(|_| copy_of(&fixture(), &FILES));
    drop(Store::open(new.path()).unwrap());
    assert_eq!([&old, &new].map(|disk| format_of(disk.path())), [1, 2]);
    assert!(records(&old) == records(&new));
}

#[test]
fn every_hero_plays_on_and_the_paid_guests_are_kept_from_then_on() {
    let disk = copy_of(&fixture(), &FILES);
    let store = &mut Store::open(disk.path()).unwrap();
    for listing in Inspection::open(disk.path()).unwrap().houses().unwrap() {
        let run = open(store, listing.house).unwrap().1;
        assert_eq!(run.as_ref().map(|run| run.scored()), listing.hero);
        run.into_iter().for_each(|mut run| run.game.apply(naqbu_rules::Command::Wait).unwrap());
    }
    for guest in 0..=GUEST_SLOTS as u128 {
        save_hero(store, house_with_estate(9000 + guest, None), explorer(1, 0));
    }
    let kept = (2000..2009).map(HouseId).filter(|&house| open(store, house).is_some());
    assert_eq!(kept.collect::<Vec<_>>(), PAID_GUESTS);
}

#[test]
fn damage_in_an_old_database_is_mended_from_what_is_sound_in_it() {
    let disk = copy_of(&fixture(), &FILES);
    let damage = "UPDATE houses SET record = x'00' WHERE place = 2";
    rusqlite::Connection::open(disk.path().join(FILES[0])).unwrap().execute(damage, []).unwrap();
    let _store = Store::open(disk.path()).unwrap();
    let is_kept = |line: &&str| !line.starts_with("set aside") && !line.starts_with("notices");
    assert!(contents(disk.path()).lines().filter(is_kept).eq(expected().lines().filter(is_kept)));
    assert!(disk.path().join("naqbu.db.damaged-1").exists());
}
