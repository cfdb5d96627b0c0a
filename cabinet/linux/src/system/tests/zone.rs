use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};
use std::{env, thread};

use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::Setup;
use naqbu_records::{Admission, Millis, Switch, SystemOrder, WeekTime, Weekday, fitted};
use naqbu_store::{Calendar, Store, StoreOptions};

use super::Rig;

/// Set in the process that runs the test itself.
const IN_OWN_PROCESS: &str = "NAQBU_ZONE_TEST";

/// A zone belongs to a whole process. So the test runs again in one of its own, whose `TZ` names a
/// link that stands in for `/etc/localtime`.
#[test]
fn a_new_zone_moves_the_business_day_and_the_opening_hours_of_the_running_game() {
    if env::var_os(IN_OWN_PROCESS).is_some() {
        return change_zone_in_running_game();
    }
    let folder = tempfile::tempdir().unwrap();
    let mut test = Command::new(env::current_exe().unwrap());
    test.args(["--exact", thread::current().name().unwrap()]).env(IN_OWN_PROCESS, "1");
    let output = test.env("TZ", folder.path().join("localtime")).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("ok. 1 passed"), "{printed}");
}

fn change_zone_in_running_game() {
    let link = env::var("TZ").unwrap();
    let rig = Rig::with("timedatectl", &format!("ln -sf \"/usr/share/zoneinfo/$4\" '{link}'"));
    let set_zone = |zone| rig.computer().carry_out(&SystemOrder::SetZone(fitted(zone))).unwrap();
    set_zone("Europe/London");

    // A Monday evening in London, and 05:00 on Tuesday in Tokyo.
    let now = UNIX_EPOCH + Duration::from_secs(1_927_915_200);
    let options =
        StoreOptions { calendar: Calendar::by_time(move || Some(now)), ..StoreOptions::default() };
    let store = Store::open_with(&rig.path("state"), options).unwrap();
    let books = store.handle();
    let mut setup = Setup::default();
    setup.policy.free_play = false;
    setup.policy.schedule.set(WeekTime::new(Weekday::Tuesday, 5.into()), Admission::Closed);
    let mut cabinet = Playback::new(Engine::start(setup, Storage::Immediate(store)));
    cabinet.wait(Millis(5000));
    assert_eq!(cabinet.engine.status().screen, "title");
    cabinet.tap(&[Switch::Coin]);

    set_zone("Asia/Tokyo");
    cabinet.wait(Millis(11_000));
    assert_eq!(cabinet.engine.status().screen, "closed", "is tzdata installed?");
    cabinet.tap(&[Switch::Coin]);
    let days = books.report(7).unwrap().days;
    let coins = Vec::from_iter(days.iter().map(|(day, it)| format!("{day}: {}", it.coins)));
    assert_eq!(coins, ["2031-02-04: 1", "2031-02-03: 1"]);
}
