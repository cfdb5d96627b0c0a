use std::thread::sleep;
use std::time::{Duration, Instant};

use naqbu_card::status::UPDATE_UNIT;
use naqbu_host::System;
use naqbu_records::SystemOrder::{Restart, SetTime, SetZone, ShutDown, Update};
use naqbu_records::{
    CardUpdate, ClockSource, Date, LocalTime, Millis, OrderKind, OrderState, SystemQuery,
    SystemStatus, ZoneQuery, fitted,
};

use super::Rig;
use crate::system::LinuxSystem;

const NOON: LocalTime =
    LocalTime { date: Date { year: 2031, month: 2, day: 8 }, hour: 12, minute: 5 };
const SET_NOON: &str = "timedatectl --no-ask-password set-time 2031-02-08 12:05:00";
const INSTALLING: &str = r#"{"has_cleared_code":false,"version":"1.0","update":{"state":"installing","version":"1.1","percent":40}}"#;

#[test]
fn time_sync_is_stopped_only_while_the_time_is_set() {
    let refusal = "echo 'Failed to set time: Automatic time synchronization is enabled' >&2";
    let rig =
        Rig::with("timedatectl", &format!("[ -e \"$here/stop\" ] || {{ {refusal}; exit 1; }}"));
    rig.fake("systemctl", "touch \"$here/$2\"");
    let computer = rig.computer();
    assert_eq!(computer.clock().source, None);
    assert_eq!(computer.carry_out(&SetTime(NOON)), Ok(()));
    let [stop, start] = ["stop", "start"]
        .map(|verb| format!("systemctl --no-ask-password {verb} systemd-timesyncd.service"));
    assert_eq!(rig.changes(), [SET_NOON, &stop, SET_NOON, &start]);
    let clock = computer.clock();
    assert_eq!((clock.time.date, clock.source), (NOON.date, Some(ClockSource::Operator)));

    rig.put("run/systemd/timesync/synchronized", "");
    assert!(computer.carry_out(&SetTime(NOON)).unwrap_err().contains("network has set"));
    assert!(rig.changes().is_empty());
}

#[test]
fn with_no_polkit_the_game_still_takes_the_time_and_the_rest_is_explained() {
    let refusal = "echo 'Failed: Interactive authentication required.' >&2; exit 1";
    let rig = Rig::with("timedatectl", refusal);
    rig.fake("systemctl", "echo 'Call to Reboot failed: Access denied' >&2; exit 1");
    for order in [SetTime(NOON), SetZone(fitted("Asia/Baghdad")), Restart, ShutDown] {
        let why = rig.computer().carry_out(&order).unwrap_err();
        assert!(why.ends_with("Install the package polkitd."), "{why}");
    }
    assert_eq!(rig.computer().clock().source, Some(ClockSource::Operator));
}

#[test]
fn power_zone_and_update_each_run_one_command() {
    let rig = Rig::with("systemctl", "");
    rig.fake("timedatectl", "");
    assert!(rig.computer().carry_out(&Update).unwrap_err().contains("Only the card image"));
    rig.put("status.json", INSTALLING);
    let update = format!("start --no-block {UPDATE_UNIT}");
    for (order, words) in [
        (Restart, "reboot"),
        (ShutDown, "poweroff"),
        (Update, &update),
        (SetZone(fitted("Asia/Baghdad")), "set-timezone -- Asia/Baghdad"),
    ] {
        assert_eq!(rig.computer().carry_out(&order), Ok(()));
        let calls = rig.changes();
        assert!(calls.len() == 1 && calls[0].ends_with(words), "{calls:?}");
    }
    let rule = include_str!("../../../../../systemd/60-naqbu.rules");
    assert!(rule.contains(&format!("\"start {UPDATE_UNIT}\"")));
}

#[test]
fn a_program_that_hangs_is_ended() {
    let rig = Rig::with("nmcli", "exec sleep 600");
    let outcome = rig.computer().programs.run_with("nmcli", &[""], "", Duration::from_millis(50));
    assert!(outcome.unwrap_err().to_string().contains("did not finish"));
}

#[test]
fn the_cards_status_is_read_and_a_broken_one_is_reported() {
    let rig = Rig::new();
    assert_eq!(rig.computer().card(), None);
    rig.put("status.json", INSTALLING);
    assert_eq!(rig.computer().card().unwrap().update, CardUpdate::Installing(fitted("1.1"), 40));
    rig.put("status.json", "{");
    assert!(matches!(rig.computer().card().unwrap().update, CardUpdate::Failed(_)));
}

#[test]
fn a_query_is_answered_without_allocating_while_an_order_hangs() {
    let rig = Rig::with("systemctl", "until [ -e \"$here/go\" ]; do sleep 0.02; done; exit 1");
    let mut system = LinuxSystem::start(rig.computer()).unwrap();
    let zones = Some(ZoneQuery { region: fitted("Europe"), skip: 0 });
    let watch = SystemQuery { is_watched: true, zones, order: None };
    let until = |system: &mut LinuxSystem, is_done: fn(&SystemStatus) -> bool| {
        let start = Instant::now();
        while !is_done(&system.answer(&watch, Millis(0))) {
            assert!(start.elapsed() < Duration::from_secs(120));
            sleep(Duration::from_millis(5));
        }
    };
    until(&mut system, |it| it.wifi.is_some() && it.clock.is_some() && it.zones.is_some());
    let order = SystemQuery { order: Some(Restart), ..watch.clone() };
    let counted = allocation_counter::measure(|| {
        for query in [&order, &watch, &watch] {
            let status = system.answer(query, Millis(0));
            assert_eq!(status.order, Some((OrderKind::Restart, OrderState::Working)));
        }
    });
    assert_eq!(counted.count_total, 0);
    rig.put("go", "");
    until(&mut system, |it| matches!(it.order, Some((_, OrderState::Failed(_)))));
}
