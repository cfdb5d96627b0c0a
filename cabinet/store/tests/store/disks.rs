//! Real full, read-only and overlay file systems. Each test runs again in a mount namespace of its
//! own, so that nothing else sees its mounts and none outlasts it.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, thread};

use naqbu_records::{
    DailyBackup, Denial, Entrance, Health, HouseFilter, Millis, Reply, Request, ServiceReply,
    ServiceRequest, SettingOverride, Takings,
};
use naqbu_store::{Backup, Calendar, Media, StoreOptions, disk_health};
use tempfile::TempDir;

use crate::test_store::{
    OTHER_SEAL, SEAL, TestStore, database, pass_a_turn, restore_to, sealed_hero, takings_delta,
};

const MOUNT_POINT: &str = "NAQBU_TEST_MOUNT_POINT";

fn run(program: &str, arguments: &[&str], last: &Path) {
    assert!(Command::new(program).args(arguments).arg(last).status().unwrap().success());
}

/// Gives the test a disk of 2 MiB.
fn on_small_disk(test: impl FnOnce(&Path)) {
    if let Some(disk) = env::var_os(MOUNT_POINT).map(PathBuf::from) {
        run("mount", &["-t", "tmpfs", "-o", "size=2m", "tmpfs"], &disk);
        return test(&disk);
    }
    let mount_point = tempfile::tempdir().unwrap();
    let output = Command::new("unshare")
        .args(["--mount", "--map-root-user"])
        .arg(env::current_exe().unwrap())
        .args(["--ignored", "--exact", thread::current().name().unwrap()])
        .env(MOUNT_POINT, mount_point.path())
        .output()
        .unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success() && out.contains("1 passed"), "{out}{errors}");
}

/// Coin mode, a credit, sealed hero 1 and finished run 2, with a good copy.
fn venue(disk: &Path) -> TestStore {
    let mut store = TestStore::open(tempfile::tempdir_in(disk).unwrap()).into_venue(1);
    store.service_done(ServiceRequest::SetCode(Some(SEAL)));
    store.inner.maintain();
    store
}

fn fill(disk: &Path) {
    fs::write(disk.join("filler"), vec![1; 4 << 20]).unwrap_err();
}

fn assert_all_is_shown(store: &mut TestStore, health: Health) {
    let summary = store.summary();
    assert_eq!((summary.health, summary.purse.credits), (health, 1));
    assert_eq!(summary.overrides, [SettingOverride::FreePlay(false)]);
    assert_eq!(store.kills_board(), [2]);
    assert!(store.page(HouseFilter::Recent, 0).rows.iter().any(|house| house.hero.is_some()));
    // Their death could not be stored, so they would be back after the next boot.
    let is_offered = health == Health::Sound;
    assert_eq!(store.load(1).is_ok(), is_offered);
}

fn assert_recovers(mut store: TestStore) {
    store.inner.set_uptime(Millis(60_000));
    assert_all_is_shown(&mut store, Health::Sound);
    store.insert_coins(1);
    store.inspect().verify().unwrap();
    assert_eq!(store.restart().summary().purse.credits, 2);
}

/// The state as a stop, a power cut and damage leave it.
fn left_behind(disk: &Path) -> [TempDir; 3] {
    let (running, cut_off) = (venue(disk), tempfile::tempdir_in(disk).unwrap());
    for name in ["naqbu.db", "naqbu.db-wal", "naqbu.db-shm"] {
        fs::copy(running.file(name), cut_off.path().join(name)).unwrap();
    }
    let damaged = venue(disk).close();
    fs::write(database(&damaged), [0; 100]).unwrap();
    [running.close(), cut_off, damaged]
}

#[test]
#[ignore = "needs unshare and mount"]
fn a_disk_that_fills_in_play_says_so_harms_nothing_and_recovers() {
    on_small_disk(|disk| {
        let (mut store, mut saved) = (venue(disk), sealed_hero(1, "Ea"));
        fill(disk);
        for _ in 0..50 {
            pass_a_turn(&mut saved);
            store.inner.serve(&Request::Save(saved.0.clone(), saved.1.clone()));
        }
        store.inner.finish();
        assert_all_is_shown(&mut store, Health::Full);
        fs::remove_file(disk.join("filler")).unwrap();
        assert_recovers(store);
    });
}

#[test]
#[ignore = "needs unshare and mount"]
fn a_disk_that_is_full_at_boot_shows_everything_and_recovers() {
    on_small_disk(|disk| {
        let (folders, unused) = (left_behind(disk), tempfile::tempdir_in(disk).unwrap());
        fill(disk);
        let (mut stores, mut first_boot) = (folders.map(TestStore::open), TestStore::open(unused));
        stores.iter_mut().for_each(|store| assert_all_is_shown(store, Health::Full));
        assert_eq!(first_boot.summary().health, Health::Full);
        fs::remove_file(disk.join("filler")).unwrap();
        stores.into_iter().for_each(assert_recovers);
        first_boot.insert_coins(1);
    });
}

#[test]
#[ignore = "needs unshare and mount"]
fn a_read_only_disk_shows_everything_keeps_its_locks_and_recovers() {
    on_small_disk(|disk| {
        let folders = left_behind(disk);
        run("mount", &["-o", "remount,bind,ro"], disk);
        let mut stores = folders.map(TestStore::open);
        for store in &mut stores {
            assert_all_is_shown(store, Health::ReadOnly);
            let coin = Request::Bank(takings_delta(Takings { coins: 1, ..Takings::default() }));
            assert!(matches!(store.inner.serve(&coin), Reply::Failed(_)));
            let mut give = |code, now| {
                store.service(ServiceRequest::TryCode(Entrance::Panel, code, Millis(now)))
            };
            (0..5).for_each(|_| _ = give(OTHER_SEAL, 0));
            assert!(matches!(give(SEAL, 0), ServiceReply::Denied(Denial::Locked { .. })));
            assert_eq!(give(SEAL, 300_000), ServiceReply::Done);
        }
        stores[..2].iter().for_each(|store| store.inspect().verify().unwrap());
        run("mount", &["-o", "remount,bind,rw"], disk);
        stores.into_iter().for_each(assert_recovers);
    });
}

#[test]
#[ignore = "needs unshare and mount"]
fn a_cabinet_reports_an_overlay_and_continues_only_the_heroes_that_it_will_forget() {
    on_small_disk(|disk| {
        let [lower, upper, work, root] = ["lower", "upper", "work", "root"].map(|name| {
            fs::create_dir(disk.join(name)).unwrap();
            disk.join(name).to_str().unwrap().to_owned()
        });
        let layers = format!("lowerdir={lower},upperdir={upper},workdir={work}");
        run("mount", &["-t", "overlay", "-o", &layers, "overlay"], root.as_ref());
        assert_eq!(disk_health(&disk.join("root/not/yet")), Health::Volatile);
        let mut store = venue(root.as_ref());
        assert_all_is_shown(&mut store, Health::Sound);
        let options = StoreOptions { warn_if_volatile: true, ..StoreOptions::default() };
        let mut cabinet = TestStore::open_with(store.close(), options);
        assert_all_is_shown(&mut cabinet, Health::Volatile);
        cabinet.save(&sealed_hero(3, "Bel"));
        assert!(cabinet.load(3).is_ok());
    });
}

#[test]
#[ignore = "needs unshare and mount"]
fn a_full_stick_is_refused_and_keeps_no_half_backup() {
    on_small_disk(|stick| {
        let options = StoreOptions { media: Media::Mounted(stick.into()), ..Default::default() };
        let mut store = TestStore::open_with(venue(&env::temp_dir()).close(), options);
        assert!(matches!(store.service(ServiceRequest::Backup), ServiceReply::Written(_)));
        fill(stick);
        let reply = store.service(ServiceRequest::Backup);
        let ServiceReply::Refused(why) = reply else { panic!("{reply:?}") };
        assert!(why.contains("No space"), "{why}");
        assert_eq!(stick.read_dir().unwrap().count(), 2);
        assert_eq!(store.summary().health, Health::Sound);
    });
}

#[test]
#[ignore = "needs unshare and mount"]
fn a_full_stick_keeps_its_daily_backup_and_a_pulled_one_gets_none() {
    on_small_disk(|stick| {
        let calendar = Calendar::new(|| None);
        let options =
            StoreOptions { media: Media::Mounted(stick.into()), calendar, ..Default::default() };
        let mut store = TestStore::open_with(venue(&env::temp_dir()).close(), options);
        store.choose(SettingOverride::DailyBackups(1));
        let mut at = |hours: u64| {
            store.inner.set_uptime(Millis(hours * 3_600_000));
            store.inner.maintain();
            store.summary().daily_backup
        };
        assert_eq!(
            [at(0), at(1)],
            [DailyBackup::Waiting, DailyBackup::Done { day: None, kept: 1 }]
        );
        let first = stick.read_dir().unwrap().next().unwrap().unwrap().path();
        fill(stick);
        assert!(matches!(at(25), DailyBackup::Failed(why) if why.contains("No space")));
        assert!(Backup::check(&first).is_ok() && stick.read_dir().unwrap().count() == 2);
        run("umount", &[], stick);
        assert_eq!([at(26), at(27)], [DailyBackup::NoStick, DailyBackup::NoStick]);
        assert_eq!(stick.read_dir().unwrap().count(), 0);
    });
}

#[test]
#[ignore = "needs root"]
fn a_restore_by_root_leaves_every_file_to_the_owner_of_the_directory() {
    const SERVICE: u32 = 4242;
    let (old, card) = (venue(&env::temp_dir()), tempfile::tempdir().unwrap());
    chown(card.path(), Some(SERVICE), Some(SERVICE)).expect("this test needs root");
    old.inspect().backup(&old.file("all"), None).unwrap();
    restore_to(&card, &old.file("all"));
    let owners =
        card.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().uid());
    assert_eq!(owners.collect::<Vec<_>>(), [SERVICE; 6]);
}
