//! Whatever the network does, each score arrives once and the game goes on. The cabinet here has
//! its real threads, and a virtual clock.

use std::process::{Command, Output};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, fs};

use naqbu_host::{Playback, Storage};
use naqbu_machine::Budget;
use naqbu_records::Millis;

use super::proxy::{Fault, FaultProxy};
use super::site::{FIRST_BOARD, PlaybackExt, Site};

const RUNS: u32 = 3;

fn with_three_runs(proxy: &FaultProxy) -> Site {
    let site = Site::new(proxy, "one");
    site.store_deaths(0..RUNS);
    site
}

/// Sees two calls fail, keeping every run.
fn fail_twice(cabinet: &mut Playback, words: &str) {
    for back_off in [30_000..=60_000, 60_000..=120_000] {
        let now = cabinet.now();
        cabinet.until(|cabinet| cabinet.network().trouble().is_some_and(|it| it.at == now));
        let network = cabinet.network();
        assert!(network.trouble().unwrap().words.contains(words), "{network:?}");
        assert_eq!((network.outbox, network.last_success), (RUNS, None));
        assert!(back_off.contains(&(network.next_call.unwrap() - now).0), "{network:?}");
        if now == Millis(0) {
            cabinet.wait_for_next_call();
        }
    }
}

fn recover(cabinet: &mut Playback, proxy: &FaultProxy) {
    // A hurried call can also fail because the test's own machine is busy.
    for _ in 0..5 {
        if cabinet.network().trouble().is_some() {
            cabinet.wait_for_next_call();
            cabinet.until(|cabinet| cabinet.network().next_call > Some(cabinet.now()));
        }
    }
    assert_eq!((cabinet.network().outbox, cabinet.network().trouble()), (0, None));
    proxy.assert_holds_once(RUNS);
}

fn fail_then_recover(fault: Fault, words: &str) -> FaultProxy {
    println!("the fault is {fault:?}");
    let proxy = FaultProxy::up();
    proxy.set(fault);
    let site = with_three_runs(&proxy);
    let stalls = matches!(fault, Fault::Silent | Fault::Drips);
    let mut sync = site.config().sync;
    sync.timeout = stalls.then_some(Duration::from_secs(1));
    let mut cabinet = site.boot_with(Storage::Background, &sync);
    fail_twice(&mut cabinet, words);
    proxy.set(Fault::None);
    recover(&mut cabinet, &proxy);
    proxy
}

#[test]
fn a_server_that_is_down() {
    let proxy = FaultProxy::down();
    let site = with_three_runs(&proxy);
    let mut cabinet = site.boot(Storage::Background);
    fail_twice(&mut cabinet, "cannot be reached (connection refused)");
    proxy.come_up();
    recover(&mut cabinet, &proxy);
}

#[test]
fn a_server_that_is_silent_drips_bytes_or_answers_with_something_else() {
    let other_revision = r#"{"acks":[{"run":"00000000000000000000000000000001","revision":77,
        "status":"stored","ranks":{}}]}"#;
    for (fault, words) in [
        (Fault::Silent, "did not answer in time"),
        (Fault::Drips, "did not answer in time"),
        (Fault::LoginPage, "login page"),
        (Fault::Answers(r#"{"ok":true}"#), "not a King List"),
        (Fault::Answers(r#"{"acks":[]}"#), "not a King List"),
        (Fault::Answers(other_revision), "not a King List"),
        (Fault::Busy(1), "busy"),
        (Fault::Status(500), "error 500"),
        (Fault::HugeBody, "too large"),
    ] {
        fail_then_recover(fault, words);
    }
}

#[test]
fn a_server_that_redirects() {
    for status in [302, 307] {
        let proxy = fail_then_recover(Fault::Redirects(status), "redirects");
        assert!(proxy.log().requests[..3].iter().all(|(line, _)| line.starts_with("POST")));
    }
}

#[test]
fn a_server_that_stores_the_runs_and_drops_its_reply() {
    let proxy = fail_then_recover(Fault::DropsReply, "connection broke");
    assert_eq!(proxy.batches().len(), 3);
}

#[test]
fn retry_after_is_waited_out() {
    let proxy = FaultProxy::up();
    proxy.set(Fault::Busy(200));
    let site = with_three_runs(&proxy);
    let mut cabinet = site.boot(Storage::Immediate);
    proxy.set(Fault::None);
    cabinet.wait(Millis(199_900));
    assert_eq!(proxy.log().requests.len(), 1);
    cabinet.wait(Millis(200));
    proxy.assert_holds_once(RUNS);
}

/// The call outlives all of it, so none of it can have waited for the call.
#[test]
fn frames_the_store_and_shutdown_all_go_on_during_one_call() {
    for fault in [Fault::Silent, Fault::Drips] {
        let proxy = FaultProxy::up();
        proxy.set(fault);
        let site = with_three_runs(&proxy);
        let mut cabinet = site.boot(Storage::Background);
        cabinet.until(|_| proxy.log().held == 1);

        let allocations = allocation_counter::measure(|| {
            cabinet.wait(FIRST_BOARD - Millis(1000));
            cabinet.watch(Millis(1000), |engine, _| _ = engine.compose(Budget::FULL));
        });
        assert_eq!(allocations.count_total, 0);
        cabinet.until(|cabinet| cabinet.text().contains("Hero2"));
        cabinet.engine.shut_down();
        drop(site.store());
        let log = proxy.log();
        assert_eq!((log.held, log.requests.len()), (1, 1));
        drop(log);

        proxy.set(Fault::None);
        assert_eq!(site.sync().sent, RUNS);
        proxy.assert_holds_once(RUNS);
    }
}

/// The test runs itself again, in a process whose date it can set by writing a file.
#[test]
#[ignore = "needs libfaketime"]
fn the_clock_steps_from_1970_to_today() {
    let Some(date_file) = env::var_os("FAKETIME_TIMESTAMP_FILE") else {
        let date_file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&date_file, "@1970-01-02 00:00:00").unwrap();
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["--ignored", "the_clock_steps"]);
        again.env("FAKETIME_TIMESTAMP_FILE", date_file.path());
        again.envs([("FAKETIME_NO_CACHE", "1"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]);
        let output = again.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1").output();
        let Output { status, stdout, .. } = output.unwrap();
        let report = String::from_utf8_lossy(&stdout);
        return assert!(status.success() && report.contains("1 passed"), "{report}");
    };
    let years = || UNIX_EPOCH.elapsed().unwrap().as_secs() / (365 * 86_400);
    assert_eq!(years(), 0, "libfaketime is not installed");
    let (proxy, authority) = FaultProxy::secure("127.0.0.1");
    let site = with_three_runs(&proxy);
    site.trust(&proxy, &authority);
    let mut cabinet = site.boot(Storage::Background);
    fail_twice(&mut cabinet, "by this cabinet's clock");

    let next_call = cabinet.network().next_call;
    fs::write(date_file, "+0").unwrap();
    assert!(years() > 50);
    cabinet.wait(Millis(10_000));
    assert_eq!((cabinet.network().next_call, proxy.log().requests.len()), (next_call, 0));
    recover(&mut cabinet, &proxy);
    assert_eq!(proxy.batches().len(), 1);
}
