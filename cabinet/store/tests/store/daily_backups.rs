use std::fs;
use std::path::PathBuf;

use naqbu_records::{
    ChosenName, DailyBackup, FileKind, Millis, ServiceReply, ServiceRequest, SettingOverride,
};
use naqbu_store::{Backup, Media, StoreOptions};
use tempfile::TempDir;

use crate::settings::{server, start};
use crate::test_flood::Clock;
use crate::test_store::{SEAL, TestStore, restore_to};

const DAY: u64 = 24 * 60;

struct Venue {
    store: TestStore,
    clock: Clock,
    /// The stick is a folder in this.
    socket: TempDir,
    minutes_on: u64,
}

impl Venue {
    /// With a stick just plugged in, and no clock.
    fn new() -> Self {
        let (clock, socket) = (Clock::default(), tempfile::tempdir().unwrap());
        let mut venue = Self { store: clock.store().into_venue(2), clock, socket, minutes_on: 0 };
        let options = StoreOptions { media: Media::Folder(venue.stick()), ..venue.clock.options() };
        let keys = [("token", "config-secret"), ("proxy", "http://me:proxy-secret@a.invalid")];
        venue.store.inner.start_on(start("Snug", &keys), options);
        fs::create_dir(venue.stick()).unwrap();
        assert_eq!(venue.after(0), DailyBackup::Waiting);
        venue
    }

    fn stick(&self) -> PathBuf {
        self.socket.path().join("stick")
    }

    fn after(&mut self, minutes: u64) -> DailyBackup {
        self.minutes_on += minutes;
        self.store.inner.set_uptime(Millis(self.minutes_on * 60_000));
        self.store.inner.maintain();
        self.store.summary().daily_backup
    }

    fn files(&self) -> Vec<String> {
        let entries = self.stick().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn a_stick_gets_nothing_until_it_has_stayed_for_ten_minutes() {
    let mut venue = Venue::new();
    assert_eq!((venue.after(9), venue.files().len()), (DailyBackup::Waiting, 0));
    fs::remove_dir(venue.stick()).unwrap();
    assert_eq!(venue.after(1), DailyBackup::NoStick);
    fs::create_dir(venue.stick()).unwrap();
    assert_eq!([1, 9].map(|it| venue.after(it)), [DailyBackup::Waiting, DailyBackup::Waiting]);
    assert_eq!(venue.after(1), DailyBackup::Done { day: None, kept: 1 });
    venue.store.choose(SettingOverride::DailyBackups(0));
    assert_eq!((venue.after(2 * DAY), venue.files().len()), (DailyBackup::Off, 1));
}

#[test]
fn there_is_one_a_day_by_the_clock_or_else_by_the_time_switched_on() {
    let mut venue = Venue::new();
    let mut counts = Vec::new();
    for (hours, minutes) in
        [(None, 10), (None, DAY - 1), (None, 1), (Some(0), 10), (Some(0), 2 * DAY), (Some(24), 1)]
    {
        venue.clock.set(hours);
        let DailyBackup::Done { day, kept } = venue.after(minutes) else { panic!("{counts:?}") };
        assert_eq!((day.is_some(), kept as usize), (hours.is_some(), venue.files().len()));
        counts.push(kept);
    }
    assert_eq!(counts, [1, 1, 2, 3, 3, 4]);
}

#[test]
fn only_this_cabinets_oldest_daily_backups_are_dropped() {
    let (mut venue, other) = (Venue::new(), TestStore::new());
    venue.store.choose(SettingOverride::DailyBackups(2));
    venue.after(10);
    let first = venue.files().remove(0);
    let like_it = |number: &str| venue.stick().join(first.replace("-1.", &format!("-{number}.")));
    other.inspect().backup(&like_it("0"), None).unwrap();
    fs::write(like_it("00"), "not a backup").unwrap();
    fs::copy(like_it("1"), like_it("1 copy")).unwrap();
    assert!(matches!(venue.store.service(ServiceRequest::Backup), ServiceReply::Written(_)));
    let mut spared = venue.files();
    spared.retain(|name| *name != first);
    fs::write(venue.stick().join(first + ".part"), "cut off").unwrap();

    venue.store.choose(SettingOverride::Name(ChosenName::new("Zinc")));
    for _ in 0..11 {
        venue.after(DAY);
    }
    let files = venue.files();
    assert_eq!(files[..4], spared);
    let [older, newer] = &files[4..] else { panic!("{files:?}") };
    assert!(
        older.ends_with("-10.naqbu-backup") && newer.ends_with("-11.naqbu-backup"),
        "{files:?}"
    );
}

#[test]
fn a_failure_is_told_keeps_the_earlier_backups_and_is_tried_again_in_an_hour() {
    let mut venue = Venue::new();
    venue.store.choose(SettingOverride::DailyBackups(1));
    venue.after(10);
    let first = venue.files().remove(0);
    // A folder in the way of its draft stops the write, on the stick or on the cabinet's own disk.
    let draft = venue.stick().join(first.replace("-1.", "-2.") + ".part");
    for (obstacle, why) in
        [(draft, "cannot be written"), (venue.store.file("naqbu.good.part"), "own disk")]
    {
        fs::create_dir(&obstacle).unwrap();
        let status = venue.after(DAY);
        assert!(matches!(&status, DailyBackup::Failed(told) if told.contains(why)), "{status:?}");
        fs::remove_dir(obstacle).unwrap();
        venue.store.insert_coins(1);
        assert_eq!((venue.after(59), venue.files()), (status, vec![first.clone()]));
    }
    assert_eq!(venue.after(1), DailyBackup::Done { day: None, kept: 1 });
    assert_ne!(venue.files(), [first]);
}

#[test]
fn it_brings_a_new_card_everything_but_the_secrets_and_takes_none_from_its_own_cabinet() {
    let mut venue = Venue::new();
    venue.store.service_done(ServiceRequest::SetCode(Some(SEAL)));
    venue.store.inner.handle().set_membership(Some(&server("joined-secret"))).unwrap();
    venue.store.insert_coins(3);
    venue.after(10);
    let name = venue.files().remove(0);
    let file = venue.stick().join(&name);
    assert!(!fs::read(&file).unwrap().windows(6).any(|bytes| bytes == b"secret"));
    assert_eq!(Backup::check(&file).unwrap().contents().heroes, 1);

    let card = tempfile::tempdir().unwrap();
    restore_to(&card, &file);
    let summary = TestStore::open(card).summary();
    assert_eq!((summary.purse.credits, summary.houses, summary.has_code), (5, 2, false));

    let store = &mut venue.store;
    store.service_done(ServiceRequest::Import(FileKind::Backup, name.as_str().try_into().unwrap()));
    assert!(store.summary().has_code && store.inspect().membership().unwrap().is_some());
    assert_eq!(store.inner.restored_settings().unwrap().keys["token"], "config-secret");
}

#[test]
fn a_collection_reaches_the_stick_on_the_same_day() {
    let mut venue = Venue::new();
    assert_eq!(venue.after(10), DailyBackup::Done { day: None, kept: 1 });
    venue.store.insert_coins(3);
    assert!(matches!(venue.store.service(ServiceRequest::Collect), ServiceReply::Collected(_)));
    for _ in 0..2 {
        assert_eq!(venue.after(10), DailyBackup::Done { day: None, kept: 2 });
    }
    let card = TestStore::new().close();
    restore_to(&card, &venue.stick().join(&venue.files()[1]));
    assert_eq!(TestStore::open(card).inspect().collections().unwrap().len(), 1);
}
