//! A locked or full disk, a restored backup, and an address with too many connections.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use naqbu_wire::*;
use rustix::process::{Pid, Resource, Rlimit, prlimit};
use sqlx::{AnyConnection, Connection};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::fleet::*;
use crate::fleet_calls::*;
use crate::page::{add_tournament, flood_card};
use crate::postgres::Postgres;
use crate::program::{Serving, at_once, kinglist};

/// A connection of the test's own to the servers' database.
pub async fn connect(fleet: &Fleet) -> AnyConnection {
    AnyConnection::connect(&fleet.backend.url.replace("sqlite:", "sqlite://")).await.unwrap()
}

fn soon(mut holds: impl FnMut() -> bool) {
    for _ in 0..600 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it never came about");
}

fn a_locked_database_is_reported_while_it_is_still_locked(fleet: Fleet) {
    let (token, copy) = (fleet.add_cabinet("one", "Ur"), fleet.address());
    let runtime = Runtime::new().unwrap();
    let mut db = runtime.block_on(connect(&fleet));
    runtime
        .block_on(sqlx::raw_sql("BEGIN; UPDATE ledger SET runs = runs").execute(&mut db))
        .unwrap();

    let run = batch(&[death(1, "Ea")]);
    at_once(3, |index| match index {
        0 => ask(copy, "POST", routes::RUNS, Some(&token), &run).is_refusal(503, "locked"),
        1 => ask(copy, "GET", "/healthz", None, "").is_refusal(503, "locked"),
        _ => assert!(ask(copy, "GET", "/metrics", None, "").body.contains("database_writable 0")),
    });
    assert_eq!(fleet.names("kills"), [""; 0]);

    runtime.block_on(db.close()).unwrap();
    soon(|| ask(copy, "GET", "/healthz", None, "").status == 200);
    assert_eq!(fleet.post_text(&token, &run).status, 200);
    assert_eq!(fleet.count_runs(), 1);
}

#[test]
fn a_disk_with_no_room_is_reported_until_it_has_some() {
    let folder = TempDir::new().unwrap();
    let added = kinglist().current_dir(&folder).args(["cabinet", "add", "one"]).output().unwrap();
    let token = String::from_utf8(added.stdout).unwrap();
    // With its signal ignored, a limit on the size of files fails writes as a full disk does.
    let mut serve = Command::new("/bin/sh");
    serve.args(["-c", "trap '' XFSZ && exec \"$0\"", env!("CARGO_BIN_EXE_naqbu-kinglist")]);
    let server = Serving::start(serve.env_clear().current_dir(&folder));
    let limit = |current| {
        let pid = Pid::from_child(&server.process);
        prlimit(Some(pid), Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    };
    let post = |id| {
        ask(server.address, "POST", routes::RUNS, Some(token.trim()), &batch(&[death(id, "Ea")]))
            .status
    };
    let health = || ask(server.address, "GET", "/healthz", None, "").status;

    limit(Some(400_000));
    assert_eq!(health(), 200);
    let refused = (1..100).find(|&id| post(id) == 503).unwrap();
    assert_eq!(health(), 503);
    limit(None);
    soon(|| health() == 200);
    assert_eq!(post(refused), 200);
}

/// `back_up` copies the database, and returns where the copy can be served from.
fn a_cabinet_learns_what_a_restore_lost(fleet: Fleet, back_up: impl FnOnce(&Fleet) -> Backend) {
    let (token, idle) = (fleet.add_cabinet("one", "Ur"), fleet.add_cabinet("idle", "Ur"));
    let post =
        |fleet: &Fleet, token, run| fleet.post_text(token, &batch(&[run])).json::<Acks>().receipts;
    let label = |run, revision| RunLabel { run: RunId(run), revision: Revision(revision) };
    let idle_receipt = post(&fleet, &idle, death(9, "Anu")).after;
    let first = post(&fleet, &token, death(1, "Ea"));
    let second = post(&fleet, &token, death(2, "Ea"));
    assert_eq!((second.before, fleet.status(&token).receipt), (first.after, second.after));

    let backup = back_up(&fleet);
    post(&fleet, &token, Run { revision: Revision(2), ..death(2, "Enki") });
    let game = flood(3, "Ea", &novice(1, 0));
    fleet.store_flood(&token, &game);
    let kept = fleet.report(&token, &report(&[("2026-12-30", 4)])).after;
    let todays_seed = fleet.status(&token).events[0].seed;
    let (_, cups_seed) = add_tournament(&fleet, &token, "Cup", &[]);
    drop(fleet);

    let fleet = backup.serve(&[]);
    assert_eq!(fleet.status(&idle).receipt, idle_receipt);
    assert_eq!(fleet.status(&token).events[0].seed, todays_seed);
    // It shows even to a cabinet that first posts as much again, and loses the answers.
    for id in 4..9 {
        assert_ne!(post(&fleet, &token, death(id, "Ea")).before, kept);
    }
    let sent = RunList { runs: vec![label(1, 1), label(2, 2), label(3, 1), label(4, 1)] };
    assert_eq!(fleet.send(&token, routes::MISSING, &sent).json::<RunList>().runs, sent.runs[1..3]);
    fleet.store_flood(&token, &game);
    let too_many = RunList { runs: vec![label(1, 1); MAX_LISTED_RUNS + 1] };
    fleet.send(&token, routes::MISSING, &too_many).is_refusal(413, "1000 runs");

    // A lost tournament's games wait on no board, until it is added again, even once it is over.
    fleet.wait(86_400);
    let cup_game = flood_card(&fleet, &token, 10, "Etana", cups_seed);
    assert_eq!(names_of(&fleet.flood_board("")), ["Ea"]);
    assert_eq!(fleet.get(&format!("{}/replay", cup_game.path())).status, 404);
    let add = |name| {
        fleet.copies[0].operate(&[
            "event",
            "add",
            name,
            "--from=2026-12-31T23:59",
            "--to=2027-01-01T02:00",
        ])
    };
    assert!(add("Another").unwrap_err().to_string().contains("over already"));
    assert!(add("Cup").unwrap().contains("games: 1"));
    assert!(fleet.get(&cup_game.path()).body.contains("Etana: 1st of 1, Cup"));

    // But one that was removed never lends its seed to the next.
    fleet.operate(&["event", "remove", "Cup"]);
    assert_ne!(add_tournament(&fleet, &token, "Cup", &[]).1, cups_seed);
}

#[test]
fn a_restore_of_sqlite_is_noticed() {
    a_cabinet_learns_what_a_restore_lost(Backend::sqlite().serve(&[]), |fleet| {
        let backup = Backend::sqlite();
        fleet.backend.run_sql(&format!("VACUUM INTO '{}'", &backup.url["sqlite:".len()..]));
        backup
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_restore_of_postgres_is_noticed() {
    a_cabinet_learns_what_a_restore_lost(Backend::postgres().serve(&[]), |fleet| {
        let postgres = Postgres::shared();
        let url = postgres.restore(&postgres.dump(&fleet.backend.url));
        Backend { url, copies: 2, _keep: Arc::new(postgres) }
    });
}

#[test]
fn one_address_holds_only_so_many_connections_unless_it_is_a_proxy() {
    const REQUEST: &str = "GET /healthz HTTP/1.0\r\n\r\n";
    for (proxies, status) in
        [("--proxies=::1", "HTTP/1.1 429"), ("--proxies=127.0.0.1", "HTTP/1.0 200")]
    {
        let fleet = Backend::sqlite().serve(&["--connections=3", "--client-timeout=60", proxies]);
        let held = [(); 3].map(|()| send_raw(fleet.address(), ""));
        // A refusal may be followed by a reset, if the request arrives after it.
        let answer = || {
            let mut start = [0; "HTTP/1.1 200".len()];
            std::io::Read::read_exact(&mut send_raw(fleet.address(), REQUEST), &mut start).unwrap();
            start
        };
        assert_eq!(answer(), status.as_bytes());
        drop(held);
        soon(|| answer() == *b"HTTP/1.0 200");
    }
}

on_both_databases!(a_locked_database_is_reported_while_it_is_still_locked);
