//! A tournament across two venues, played at the stick, on a server whose clock is years from the
//! cabinets'.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use naqbu_host::{Playback, Storage};
use naqbu_kinglist::Embedded;
use naqbu_records::Millis;
use naqbu_records::Switch::B;
use naqbu_rules::Points;
use naqbu_store::Calendar;
use naqbu_wire::{EventKind, EventState, Events, Standings, UnixTime, routes};

use super::floods::{FIRST_EVENT, name, play, show_card};
use super::proxy::{Fault, FaultProxy, database_in};
use super::site::{PlaybackExt, Site, flood_game};

/// Eight in the morning, in 2031.
const STARTS: UnixTime = UnixTime(1_925_020_800);
const LENGTH: i64 = 50 * 60;

/// The Cup is held at Ur and Kish, and each reaches the server by a way of its own.
struct Cup {
    ways: [FaultProxy; 2],
    ur: Site,
    kish: Site,
    seconds: Arc<AtomicI64>,
}

impl Cup {
    fn on(database: &str, copies: usize) -> Self {
        let seconds = Arc::new(AtomicI64::new(-600));
        let start = |_| {
            let seconds = Arc::clone(&seconds);
            let now = move || STARTS.plus(seconds.load(Ordering::Relaxed)).0.unsigned_abs();
            let clock = Arc::new(move || UNIX_EPOCH + Duration::from_secs(now()));
            Arc::new(Embedded::start_with(database, &[], clock).unwrap())
        };
        let servers = Vec::from_iter((0..copies).map(start));
        let ways = [0, copies - 1].map(|copy| FaultProxy::before(Arc::clone(&servers[copy])));
        let (ur, mut kish) = (Site::at_venue(&ways[0], "Ur"), Site::at_venue(&ways[1], "Kish"));
        kish.calendar = Calendar::new(|| None);
        let [from, to] = [STARTS, STARTS.plus(LENGTH)].map(|time| time.to_string());
        let add = ["event", "add", "Cup", "--from", &from, "--to", &to];
        ways[0].operate(&[&add[..], &["--venue", "Ur", "--venue", "Kish"]].concat());
        Self { ways, ur, kish, seconds }
    }

    fn set_time(&self, seconds: i64) {
        self.seconds.store(seconds, Ordering::Relaxed);
    }

    fn standings(&self) -> (EventState, Vec<(u32, String)>) {
        let Events { events, .. } =
            serde_json::from_str(&self.ways[1].get(routes::EVENTS)).unwrap();
        let cup = events.iter().find(|event| event.kind == EventKind::Tournament).unwrap();
        let page = self.ways[0].get(&format!("/v1/events/{}", cup.id));
        let Standings { event, entries } = serde_json::from_str(&page).unwrap();
        let mut rows = Vec::from_iter(
            entries.iter().map(|it| (it.flood.unwrap().points, it.name.to_string())),
        );
        assert!(rows.is_sorted_by(|one, other| one.0 >= other.0));
        rows.sort();
        (event.state, rows)
    }
}

fn play_in_the_cup(
    cabinet: &mut Playback,
    progress: &str,
    letter: char,
    moves: u64,
) -> (u32, String) {
    show_card(cabinet, FIRST_EVENT);
    let text = cabinet.text();
    assert!(text.contains("Cup") && text.contains(progress), "{text}");
    let score = play(cabinet, moves);
    name(cabinet, letter);
    (score, letter.to_string())
}

/// What attract mode shows of the Cup.
fn cups_board(cabinet: &mut Playback) -> String {
    for _ in 0..100 {
        cabinet.wait(Millis(2000));
        if cabinet.engine.status().screen == "kinglist" && cabinet.text().contains("Cup · ") {
            cabinet.wait(Millis(2500));
            return cabinet.text();
        }
    }
    panic!("it is never shown");
}

fn from_start_to_standings(cup: &Cup, kish_goes_offline: bool) {
    let mut ur = cup.ur.boot(Storage::Immediate);
    ur.wait(Millis(5000));
    assert!(ur.text().contains("EVENT: Today's Flood") && !ur.text().contains("Cup"));

    cup.set_time(0);
    let uruk = Site::at_venue(&cup.ways[0], "Uruk");
    let mut elsewhere = uruk.boot(Storage::Immediate);
    show_card(&mut elsewhere, FIRST_EVENT);
    assert!(!elsewhere.text().contains("Cup"));
    ur.wait_for_next_call();
    let mut kish = cup.kish.boot(Storage::Immediate);
    if kish_goes_offline {
        cup.ways[1].set(Fault::Status(502));
    }

    cup.set_time(200);
    let mut scores = vec![play_in_the_cup(&mut ur, "50 minutes left", 'A', 30)];
    assert!(ur.engine.text().contains("EVENT No. 1"), "{}", ur.text());
    ur.tap(&[B]);
    scores.push(play_in_the_cup(&mut kish, "50 minutes left", 'B', 14));
    assert_eq!(kish.text().contains("it will be sent later"), kish_goes_offline);
    drop(kish);
    let mut kish = cup.kish.boot(Storage::Immediate);
    if kish_goes_offline {
        // With no clock it cannot tell that the Cup is still on.
        assert!(cups_board(&mut kish).contains("Cup · Paused"));
        kish.tap(&[B]);
        show_card(&mut kish, FIRST_EVENT);
        assert!(!kish.text().contains("Cup"), "{}", kish.text());
    } else {
        scores.push(play_in_the_cup(&mut kish, "47 minutes left", 'C', 5));
    }
    kish.tap(&[B]);
    scores.sort();
    assert!(scores.last().unwrap().0 > 0);
    assert_eq!(cup.standings().1.len(), if kish_goes_offline { 1 } else { 3 });

    cup.set_time(LENGTH + 600);
    cup.ways[1].set(Fault::None);
    kish.jump(Millis(1_200_000));
    assert!(cups_board(&mut kish).contains("Cup · Not yet final"));
    assert_eq!(cup.standings(), (EventState::Closing, scores.clone()));

    cup.set_time(LENGTH + 3600);
    for mut cabinet in [ur, kish] {
        cabinet.wait_for_next_call();
        let board = cups_board(&mut cabinet);
        let has = |(_, name): &(u32, String)| board.contains(&format!("  {name}   "));
        assert!(board.contains("Cup · Final standings") && scores.iter().all(has), "{board}");
    }
    assert_eq!(cup.standings(), (EventState::Final, scores));

    let mut forged = flood_game(1, "Cheat");
    forged.game.result.points = Points(forged.game.result.points.0 + 1);
    cup.kish.store_floods([forged]);
    assert_eq!((cup.kish.sync().refused, cup.ways[0].names("flood")), (1, vec![]));
}

#[test]
fn on_sqlite() {
    for kish_goes_offline in [false, true] {
        let disk = tempfile::tempdir().unwrap();
        from_start_to_standings(&Cup::on(&database_in(&disk), 1), kish_goes_offline);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs PostgreSQL"]
fn on_two_copies_and_postgres() {
    let postgres = super::postgres::Postgres::shared();
    for kish_goes_offline in [false, true] {
        from_start_to_standings(&Cup::on(&postgres.new_database(), 2), kish_goes_offline);
    }
}

#[test]
fn offline_a_cabinet_with_a_clock_keeps_the_servers_time_across_a_restart() {
    let disk = tempfile::tempdir().unwrap();
    let mut cup = Cup::on(&database_in(&disk), 1);
    let at = |minutes: u64| {
        Calendar::by_time(move || {
            Some(UNIX_EPOCH + Duration::from_secs(1_800_000_000 + 60 * minutes))
        })
    };
    cup.set_time(0);
    cup.ur.calendar = at(0);
    assert_eq!(cup.ur.sync().error, None);
    cup.ways[0].set(Fault::Status(502));

    cup.ur.calendar = at(45);
    let score = play_in_the_cup(&mut cup.ur.boot(Storage::Immediate), " 5 minutes left", 'A', 12);
    cup.ur.calendar = at(51);
    assert!(cups_board(&mut cup.ur.boot(Storage::Immediate)).contains("Not yet final"));

    cup.ur.calendar = at(100);
    cup.set_time(100 * 60);
    cup.ways[0].set(Fault::None);
    assert_eq!(cup.ur.sync().sent, 1);
    assert_eq!(cup.standings(), (EventState::Closing, vec![score]));
}
