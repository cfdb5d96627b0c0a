//! The engine and the computer that it runs on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use naqbu_host::{Engine, Playback, Storage, System, zone_page};
use naqbu_machine::Setup;
use naqbu_records::{
    Card, CardUpdate, Millis, Switch, SystemOrder, SystemQuery, SystemStatus, ZONE_ROWS, ZoneQuery,
    fitted,
};

/// It counts the orders to restart.
struct Updating(CardUpdate, Arc<AtomicU32>);

impl System for Updating {
    fn answer(&mut self, query: &SystemQuery, _: Millis) -> SystemStatus {
        self.1.fetch_add((query.order == Some(SystemOrder::Restart)).into(), Ordering::Relaxed);
        let card = Some(Card { update: self.0.clone(), ..Card::default() });
        SystemStatus { card, ..SystemStatus::default() }
    }
}

/// How often it has restarted after these taps and so many seconds.
fn restarts(update: CardUpdate, taps: &[Switch], seconds: u64) -> u32 {
    let disk = tempfile::tempdir().unwrap();
    let storage = Storage::Immediate(naqbu_store::Store::open(disk.path()).unwrap());
    restarts_on(storage, update, taps, seconds)
}

fn restarts_on(storage: Storage, update: CardUpdate, taps: &[Switch], seconds: u64) -> u32 {
    let count = Arc::default();
    let system = Box::new(Updating(update, Arc::clone(&count)));
    let engine = Engine::start_on(Setup::default(), storage, system);
    let mut cabinet = Playback::at_rate(engine, 4);
    cabinet.wait(Millis(5000));
    taps.iter().for_each(|&switch| cabinet.tap(&[switch]));
    cabinet.wait(Millis(seconds * 1000));
    count.load(Ordering::Relaxed)
}

#[test]
fn an_installed_update_starts_only_once_nobody_is_at_the_cabinet() {
    let ready = || CardUpdate::Ready(fitted("1.1"));
    assert_eq!(restarts(ready(), &[], 58), 1);
    assert_eq!(restarts(CardUpdate::Installing(fitted("1.1"), 99), &[], 58), 0);
    assert_eq!(restarts(ready(), &[Switch::Coin], 58), 0);
    assert_eq!(restarts(ready(), &[Switch::Start, Switch::A], 70), 0);
    assert_eq!(restarts(ready(), &[Switch::Test], 70), 0);
    assert_eq!(restarts_on(Storage::None, ready(), &[], 70), 0);
}

#[test]
fn zones_come_by_region_and_in_pages() {
    let mut zones = Vec::from_iter((10..30).map(|number| format!("America/Indiana/{number}")));
    zones.extend(["Asia/Baghdad", "Asia/Tokyo", "Etc/UTC"].map(String::from));
    let page = |region, skip| {
        let page = zone_page(&zones, &ZoneQuery { region: fitted(region), skip });
        (page.total, Vec::from_iter(page.rows.iter().map(|row| row.to_string())))
    };
    assert_eq!(page("", 0), (3, ["America", "Asia", "Etc"].map(String::from).into()));
    assert_eq!(page("America", 0), (20, zones[..ZONE_ROWS].into()));
    assert_eq!(page("America", 14), (20, zones[14..20].into()));
    assert_eq!(page("Am", 0), (0, vec![]));
}
