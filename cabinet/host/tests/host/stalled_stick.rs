//! A USB stick that stops answering in the middle of the daily backup.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use libc::{F_GETLEASE, F_SETLEASE, F_SETOWN, F_WRLCK, c_int};
use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::{Input, Setup};
use naqbu_records::{Millis, Policy, Switch};
use naqbu_store::{Calendar, Inspection, Media, Store, StoreOptions};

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
