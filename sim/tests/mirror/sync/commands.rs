//! `naqbu-sim`, run as a user runs it.

use std::fs;
use std::process::{Command, Output};

use super::endings::park_a_doomed_guest;
use super::proxy::{Fault, FaultProxy};
use super::site::{Site, halves, online};

const ATTRACT: &str = "wait 33000\ntext\n";

pub fn sim(site: &Site, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_naqbu-sim"));
    command.current_dir(site.file("")).args(["--state-dir", "state", "--config", "naqbu.toml"]);
    command.args(arguments);
    command
}

fn script(site: &Site, script: &str, options: &[&str]) -> Command {
    fs::write(site.file("script"), script).unwrap();
    sim(site, &[&["script", "script"], options].concat())
}

/// What it printed and what it logged.
#[track_caller]
pub fn exits(code: i32, command: &mut Command) -> (String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [printed, logged] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(code), "{printed}{logged}");
    (printed, logged)
}

/// Takes up the doomed guest, fights, and prints the tombstone.
fn death() -> String {
    let fight = "tap right\nwait 400\n".repeat(4);
    let take_up = "wait 5000\ntap start\ntap down\ntap a\nwait 4000\ntap a\n";
    format!("{take_up}{fight}wait 6000\ntext\nstatus")
}

#[test]
fn a_run_finished_on_one_machine_appears_in_anothers_attract_mode_over_tls() {
    let (proxy, authority) = FaultProxy::secure("127.0.0.1");
    let (one, two) = (Site::new(&proxy, "one"), Site::new(&proxy, "two"));
    one.trust(&proxy, &authority);
    two.trust(&proxy, &authority);
    park_a_doomed_guest(&one);
    let (tombstone, logged) = exits(0, &mut script(&one, &death(), &[]));
    assert!(tombstone.contains("Scan for your run's own page"), "{tombstone}");
    assert_eq!(logged, "");
    proxy.assert_holds_once(1);

    let (printed, _) = exits(0, &mut sim(&two, &["sync"]));
    assert_eq!(printed, "0 sent, 0 refused, 0 in the outbox; the boards are up to date\n");
    proxy.set(Fault::Status(502));
    let [here, world] = halves(&exits(0, &mut script(&two, ATTRACT, &[])).0);
    assert!(world.contains("Adapa") && world.contains("250 ft") && !here.contains("Adapa"));
}

#[test]
fn a_certificate_from_a_stranger_or_for_another_name_gets_no_request() {
    let (proxy, _) = FaultProxy::secure("127.0.0.1");
    let (misnamed, other_authority) = FaultProxy::secure("kings.example.org");
    let site = Site::new(&proxy, "one");
    site.store_deaths(0..1);
    let refused = || {
        let (_, logged) = exits(1, &mut sim(&site, &["sync"]));
        assert!(logged.contains("not from a trusted authority"), "{logged}");
    };
    refused();
    for proxy in [&proxy, &misnamed] {
        site.trust(proxy, &other_authority);
        refused();
        assert_eq!(proxy.log().requests, []);
    }
}

#[test]
fn with_no_url_runs_wait_until_there_is_one() {
    let (proxy, site) = online();
    fs::write(site.file("naqbu.toml"), "").unwrap();
    park_a_doomed_guest(&site);
    let (tombstone, _) = exits(0, &mut script(&site, &death(), &[]));
    assert!(tombstone.contains(r#""outbox":1"#) && !tombstone.contains("orld"), "{tombstone}");
    assert!(exits(1, &mut sim(&site, &["sync"])).1.contains("sync is off"));

    site.configure(&proxy.url(), "");
    assert!(exits(0, &mut sim(&site, &["sync"])).0.starts_with("1 sent"));
}

#[test]
fn a_script_gives_up_on_a_silent_server_and_logs_a_trouble_once() {
    for (fault, calls) in [(Fault::Silent, 1..=1), (Fault::Status(500), 2..=6)] {
        let (proxy, site) = online();
        proxy.set(fault);
        let (_, logged) = exits(0, &mut script(&site, "wait 600000", &[]));
        assert!(calls.contains(&proxy.log().requests.len()), "{fault:?}");
        assert_eq!(logged.lines().count(), 1, "{logged}");
    }
}

#[test]
fn only_the_config_can_name_a_proxy() {
    let (server, proxy) = (FaultProxy::up(), FaultProxy::up());
    proxy.set(Fault::Status(403));
    let site = Site::new(&server, "one");
    let variables = ["ALL_PROXY", "HTTP_PROXY", "http_proxy"].map(|name| (name, proxy.url()));
    exits(0, sim(&site, &["sync"]).envs(variables).env_remove("NO_PROXY").env_remove("no_proxy"));
    assert_eq!(proxy.log().requests, []);

    site.configure(&server.url(), &format!("proxy = {:?}\nallow_plain_http = true", proxy.url()));
    assert!(exits(1, &mut sim(&site, &["sync"])).1.contains("proxy"));
    assert!(proxy.log().requests[0].0.starts_with("CONNECT 127.0.0.1:"));
}
