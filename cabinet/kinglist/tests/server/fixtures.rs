//! A database of each schema, in `tests/fixtures/kinglist`. They must always open whole.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use naqbu_kinglist::Embedded;
use naqbu_wire::{Revision, Run};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::fleet::*;
use crate::postgres::Postgres;

const SCHEMAS: [u8; 2] = [1, 2];

fn fixture(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/kinglist").join(file)
}

/// What went into the fixtures, and what the server that wrote them then answered.
#[derive(Deserialize)]
struct Contents {
    token: String,
    runs: Vec<Run>,
    cabinets: String,
    replies: Map<String, Value>,
}

/// Takes out of a reply the field that schema 3 added to its rows.
fn take_cards(reply: &mut Value) -> Vec<Value> {
    match reply {
        Value::Array(items) => items.iter_mut().flat_map(take_cards).collect(),
        Value::Object(fields) => {
            let own = fields.remove("card");
            fields.values_mut().flat_map(take_cards).chain(own).collect()
        }
        _ => Vec::new(),
    }
}

fn opens_whole(backend: Backend) {
    let contents = std::fs::read(fixture("contents.json")).unwrap();
    let Contents { token, runs, cabinets, replies } = serde_json::from_slice(&contents).unwrap();
    let fleet = backend.serve(&[]);
    assert_eq!(fleet.operate(&["cabinet", "list"]), cabinets);
    assert_eq!(fleet.count_runs(), runs.len() as u64);
    for outcome in fleet.post_all(&token, &runs) {
        duplicate(outcome);
    }
    for (path, reply) in replies {
        let mut now: Value = ask(fleet.address(), "GET", &path, Some(&token), "").json();
        take_cards(&mut now).iter().for_each(|card| assert_ne!(*card, Value::Null));
        assert_eq!(now, reply, "{path}");
    }

    fleet.operate(&["name", "show", "rude"]);
    fleet.operate(&["cabinet", "show", "cellar"]);
    let ranks =
        stored(fleet.post(&token, &Run { revision: Revision(9), depth: 1, ..runs[0].clone() }));
    assert_eq!(ranks.deepest.unwrap().rank as usize, runs.len());
}

fn copy_of_sqlite(schema: u8) -> Backend {
    let backend = Backend::sqlite();
    std::fs::copy(fixture(&format!("schema-{schema}.sqlite")), &backend.url["sqlite:".len()..])
        .unwrap();
    backend
}

#[test]
fn the_sqlite_fixtures_open_whole() {
    SCHEMAS.map(copy_of_sqlite).into_iter().for_each(opens_whole);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_postgres_fixtures_open_whole() {
    for schema in SCHEMAS {
        let postgres = Postgres::shared();
        let url = postgres.restore(&fixture(&format!("schema-{schema}.postgres.sql")));
        opens_whole(Backend { url, copies: 2, _keep: Arc::new(postgres) });
    }
}

/// More of what a schema 2 server could hold: a second spelling of a venue, an invisible one, a
/// rude name and a hidden name's lookalike.
const UNTIDY: &str = "UPDATE venues SET name = 'CAFE\u{301}  ur' WHERE id = 2;
    INSERT INTO venues VALUES (3, '\u{200b}');
    UPDATE cabinets SET venue = 3 WHERE id = 2;
    UPDATE runs SET name = 'Fuckface', folded_name = 'fuckface' WHERE number = 1;
    UPDATE runs SET name = 'Rud3', folded_name = 'rud3' WHERE number = 3";

fn is_tidied(backend: Backend) {
    backend.run_sql(UNTIDY);
    let fleet = backend.serve(&[]);
    assert_eq!(fleet.operate(&["venue", "list"]), "Café Ur\nUnnamed venue 3");
    assert_eq!(fleet.names("deepest"), ["Ea IV"]);
    fleet.operate(&["cabinet", "show", "cellar"]);
    assert_eq!(fleet.names("deepest?venue=Caf%C3%A9+Ur"), ["Siduri", "Ea IV"]);
    assert_eq!(fleet.count_runs(), 5);
}

#[test]
fn an_upgrade_merges_venues_and_judges_stored_names_on_sqlite() {
    is_tidied(copy_of_sqlite(2));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_upgrade_merges_venues_and_judges_stored_names_on_postgres() {
    let postgres = Postgres::shared();
    let url = postgres.restore(&fixture("schema-2.postgres.sql"));
    is_tidied(Backend { url, copies: 2, _keep: Arc::new(postgres) });
}

#[test]
fn a_newer_servers_database_is_refused() {
    let backend = copy_of_sqlite(2);
    backend.run_sql("INSERT INTO _sqlx_migrations VALUES (999, '', 0, 1, x'00', 0)");
    let refusal = Embedded::start(&backend.url).err().unwrap().to_string();
    assert!(refusal.contains("newer naqbu-kinglist"), "{refusal}");
}
