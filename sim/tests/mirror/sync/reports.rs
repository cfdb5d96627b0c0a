//! Health and takings, from a running cabinet to the operator's fleet.

use naqbu_host::{Missing, Storage};
use naqbu_machine::Input;
use naqbu_records::Millis;
use naqbu_records::Switch::{Coin, E};
use naqbu_store::{Calendar, Day};
use naqbu_tests::stored::insert_coins;
use naqbu_wire::{FaultKind, FleetCabinet, FleetStatus, Health, routes};

use super::proxy::FaultProxy;
use super::site::{FIRST_BOARD, PlaybackExt, Site, online};

/// The first cabinet, as a new operator's key sees it.
pub fn in_the_fleet(proxy: &FaultProxy, operator: &str) -> FleetCabinet {
    let key = proxy.operate(&["operator", "add", operator]);
    let head =
        format!("GET /v1/fleet HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n");
    serde_json::from_str::<FleetStatus>(&proxy.send(&head, "")).unwrap().cabinets.remove(0)
}

pub fn coins(cabinet: &FleetCabinet) -> u64 {
    cabinet.takings.iter().map(|week| week.coins).sum()
}

fn reporting() -> (FaultProxy, Site) {
    let (proxy, site) = online();
    site.configure(&proxy.url(), "report = true\n[coins]\nfree_play = false");
    (proxy, site)
}

#[test]
fn by_default_nothing_is_reported() {
    let (proxy, site) = online();
    insert_coins(&mut site.store(), 3);
    let mut cabinet = site.boot(Storage::Immediate);
    cabinet.wait_for_next_call();
    assert!(proxy.log().requests.iter().all(|(line, _)| line.starts_with("GET")));
    let seen = in_the_fleet(&proxy, "ann");
    assert_eq!((seen.health, coins(&seen)), (Health::Unknown, 0));
}

#[test]
fn takings_and_problems_reach_the_fleet_each_minute_and_nothing_is_written() {
    let (proxy, site) = reporting();
    insert_coins(&mut site.store(), 3);
    let mut cabinet = site.boot(Storage::Immediate);
    let seen = in_the_fleet(&proxy, "ann");
    assert_eq!((seen.health, coins(&seen)), (Health::Well, 3));

    cabinet.tap(&[Coin]);
    cabinet.engine.set_missing(Missing { display: true, controls: false });
    cabinet.input(Input::Press(E));
    cabinet.wait(FIRST_BOARD);
    let before = site.disk();
    cabinet.wait(Millis(180_500) - cabinet.now());
    assert_eq!((proxy.posts(routes::REPORT).len(), site.disk()), (4, before));
    let seen = in_the_fleet(&proxy, "bob");
    assert_eq!((seen.health, coins(&seen)), (Health::Unwell, 4));
    let condition = seen.report.unwrap().condition;
    assert_eq!((&*condition.version, condition.uptime_seconds), (env!("CARGO_PKG_VERSION"), 180));
    let problems = Vec::from_iter(condition.problems.iter().map(|it| (it.kind, &*it.detail)));
    assert_eq!(problems, [(FaultKind::NoDisplay, ""), (FaultKind::StuckSwitch, "E")]);

    cabinet.engine.set_missing(Missing::default());
    cabinet.input(Input::Release(E));
    cabinet.wait_for_next_call();
    assert_eq!(in_the_fleet(&proxy, "cy").health, Health::Well);
}

#[test]
fn more_days_than_fit_one_report_go_at_the_start_and_an_unset_clock_is_a_problem() {
    let (proxy, mut site) = reporting();
    for day in 0..120 {
        site.calendar = Calendar::new(move || Day::new(2026, 1 + day / 20, 1 + day % 20));
        insert_coins(&mut site.store(), 1);
    }
    site.calendar = Calendar::new(|| None);
    assert_eq!(site.sync().error, None);
    assert_eq!(proxy.posts(routes::REPORT).concat().matches(r#""coins":1"#).count(), 120);
    let problems = in_the_fleet(&proxy, "ann").report.unwrap().condition.problems;
    assert_eq!(Vec::from_iter(problems.iter().map(|it| it.kind)), [FaultKind::Clock]);
}
