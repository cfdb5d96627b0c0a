//! A USB stick that stops answering in the middle of its work.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use libc::{F_GETLEASE, F_SETLEASE, F_SETOWN, F_WRLCK, c_int};
use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::{Input, Setup};
use naqbu_records::{Millis, Policy, Reply, Request, ServiceReply, ServiceRequest, Switch};
use naqbu_store::{Calendar, Inspection, Media, Store, StoreOptions};
use tempfile::TempDir;

const MINUTE: u64 = 60_000;

/// While it is held, whoever opens the file waits. The kernel ends that after 45 seconds.
struct Lease(File);

impl Lease {
    fn take(file: &Path) -> Self {
        let lease = Self(File::open(file).unwrap());
        // It is refused for as long as another test's child has a copy of an earlier descriptor.
        until(|| lease.control(F_SETLEASE, F_WRLCK) == 0);
        // With no owner, no signal is sent.
        assert_eq!(lease.control(F_SETOWN, 0), 0);
        lease
    }

    fn is_waited_for(&self) -> bool {
        self.control(F_GETLEASE, 0) != F_WRLCK
    }

    #[expect(unsafe_code, reason = "no safe crate in use has leases")]
    fn control(&self, command: c_int, argument: c_int) -> c_int {
        // SAFETY: the descriptor is open, and these commands take only an integer.
        unsafe { libc::fcntl(self.0.as_raw_fd(), command, argument) }
    }
}

fn until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(120));
        sleep(Duration::from_millis(5));
    }
}

fn skip(cabinet: &mut Playback, span: u64) {
    cabinet.jump(Millis(span));
    cabinet.engine.wait_for_store();
}

fn tap(cabinet: &mut Playback, switch: Switch) {
    for (input, span) in [(Input::Press(switch), 120), (Input::Release(switch), 1000)] {
        cabinet.input(input);
        cabinet.watch(Millis(span), |engine, _| engine.wait_for_store());
    }
}

#[test]
fn it_is_reported_and_holds_up_no_coin_no_save_and_no_shutdown() {
    let [state, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    // With no clock, each start makes a backup.
    let options = StoreOptions {
        media: Media::Folder(stick.path().into()),
        calendar: Calendar::new(|| None),
        configured: Policy { daily_backups: 1, ..Policy::default() },
        ..StoreOptions::default()
    };
    let open = || Store::open_with(state.path(), options.clone()).unwrap();
    let mut store = open();
    for minutes in [0, 10] {
        store.set_uptime(Millis(minutes * MINUTE));
        store.maintain();
    }
    drop(store);
    let earlier = stick.path().read_dir().unwrap().next().unwrap().unwrap().path();

    // The next backup reads the earlier one, and then removes it.
    let lease = Lease::take(&earlier);
    let mut cabinet = Playback::new(Engine::start(Setup::default(), Storage::Background(open())));
    until(|| {
        skip(&mut cabinet, MINUTE);
        lease.is_waited_for()
    });
    for _ in 0..12 {
        skip(&mut cabinet, MINUTE);
    }
    tap(&mut cabinet, Switch::Test);
    let page = cabinet.engine.text();
    assert!(page.contains("The daily backup failed"), "{page}");
    for switch in [Switch::Test, Switch::Coin, Switch::Start, Switch::A] {
        tap(&mut cabinet, switch);
    }
    assert_eq!(cabinet.engine.status().screen, "play");
    cabinet.engine.shut_down();

    assert!(earlier.exists(), "something waited for the stick");
    let stored = Inspection::open(state.path()).unwrap();
    assert_eq!(stored.books(None).unwrap().lifetime.coins, 1);
    assert_eq!(stored.counts().unwrap().parked_heroes, 1);
}

/// Lets time pass too slowly for the cabinet to give up on a stick that is only slow.
fn until_shown(cabinet: &mut Playback, words: &str) {
    until(|| {
        skip(cabinet, 2);
        cabinet.engine.text().contains(words)
    });
}

fn choose(cabinet: &mut Playback, row: &str) {
    until_shown(cabinet, row);
    let is_on_row = |line: &str| line.split_once("│►").is_some_and(|(_, it)| it.contains(row));
    until(|| {
        let is_there = cabinet.engine.text().lines().any(is_on_row);
        tap(cabinet, if is_there { Switch::A } else { Switch::Down });
        is_there
    });
}

/// A cabinet that has just backed up from its menu, with the page of backups open.
fn offering_a_backup(state: &TempDir, stick: &TempDir) -> (Playback, PathBuf) {
    let mut cabinet =
        Playback::new(Engine::start(Setup::default(), Storage::Background(store(state, stick))));
    skip(&mut cabinet, 1000);
    tap(&mut cabinet, Switch::Test);
    choose(&mut cabinet, "Data");
    choose(&mut cabinet, "Back up to");
    until_shown(&mut cabinet, "safely written");
    tap(&mut cabinet, Switch::B);
    choose(&mut cabinet, "Restore from");
    (cabinet, stick.path().read_dir().unwrap().next().unwrap().unwrap().path())
}

fn store(state: &TempDir, stick: &TempDir) -> Store {
    let options = StoreOptions { media: Media::Folder(stick.path().into()), ..Default::default() };
    Store::open_with(state.path(), options).unwrap()
}

#[test]
fn the_service_menu_gives_up_on_it_and_meanwhile_coins_and_heroes_are_saved() {
    let [state, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut cabinet, backup) = offering_a_backup(&state, &stick);
    let lease = Lease::take(&backup);
    choose(&mut cabinet, "cabinet-");
    until(|| lease.is_waited_for());
    tap(&mut cabinet, Switch::Coin);
    let stored = || Inspection::open(state.path()).unwrap();
    assert_eq!(stored().books(None).unwrap().lifetime.coins, 1);
    assert!(cabinet.engine.text().contains("Reading"));
    skip(&mut cabinet, MINUTE);
    until_shown(&mut cabinet, "stopped answering");

    for switch in [Switch::Test, Switch::Start, Switch::A] {
        tap(&mut cabinet, switch);
    }
    assert_eq!(cabinet.engine.status().screen, "play");
    cabinet.engine.shut_down();
    assert_eq!(stored().counts().unwrap().parked_heroes, 1);
}

#[test]
fn a_restore_that_waits_for_it_is_dropped_once_the_menu_is_left() {
    for is_left in [false, true] {
        let [state, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (mut cabinet, backup) = offering_a_backup(&state, &stick);
        choose(&mut cabinet, "cabinet-");
        until_shown(&mut cabinet, "Yes, restore it");
        let lease = Lease::take(&backup);
        choose(&mut cabinet, "Yes, restore it");
        until(|| lease.is_waited_for());
        if is_left {
            (0..2).for_each(|_| tap(&mut cabinet, Switch::Test));
            choose(&mut cabinet, "Data");
            drop(lease);
            // The menu takes one task at a time.
            choose(&mut cabinet, "Back up to");
            until_shown(&mut cabinet, "safely written");
        } else {
            drop(lease);
            until_shown(&mut cabinet, "backup is restored");
        }
        assert_eq!(state.path().join("naqbu.before-restore").exists(), !is_left);
    }
}

#[test]
fn no_more_work_is_begun_on_it_until_it_answers() {
    let [state, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut store = store(&state, &stick);
    let back_up = Request::Service(ServiceRequest::Backup);
    let Reply::Service(ServiceReply::Written(file)) = store.serve(&back_up) else { panic!() };
    let file = Path::new(file.as_str());
    let lease = Lease::take(file);
    let name = file.file_name().unwrap().to_str().unwrap().try_into().unwrap();
    let check = ServiceRequest::Check(naqbu_records::FileKind::Backup, name);
    store.serve_without_waiting(&Request::Service(check));
    store.set_uptime(Millis(MINUTE));
    assert!(matches!(store.serve(&back_up), Reply::Service(ServiceReply::Refused(_))));
    drop(lease);
    until(|| matches!(store.serve(&back_up), Reply::Service(ServiceReply::Written(_))));
}

#[test]
fn a_backup_that_was_read_and_never_asked_for_is_not_kept() {
    let [state, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut store = store(&state, &stick);
    let [wanted, stalled] = [(); 2].map(|()| {
        let reply = store.serve(&Request::Service(ServiceRequest::Backup));
        let Reply::Service(ServiceReply::Written(file)) = reply else { panic!() };
        PathBuf::from(file.as_str())
    });
    let mut import = |file: &Path| {
        let name = file.file_name().unwrap().to_str().unwrap().try_into().unwrap();
        let request = ServiceRequest::Import(naqbu_records::FileKind::Backup, name);
        match store.serve_without_waiting(&Request::Service(request)) {
            Reply::Service(ServiceReply::Working(job)) => Some(job),
            _ => None,
        }
    };
    let job = import(&wanted).unwrap();
    // Four jobs may run at once, so the last of these begins only after that one has finished.
    let lease = Lease::take(&stalled);
    (0..4).for_each(|_| until(|| import(&stalled).is_some()));
    drop(lease);
    store.set_uptime(Millis(MINUTE));
    store.maintain_in_background();
    let reply = store.serve(&Request::Service(ServiceRequest::Follow(job)));
    assert!(matches!(reply, Reply::Service(ServiceReply::Refused(_))));
}
