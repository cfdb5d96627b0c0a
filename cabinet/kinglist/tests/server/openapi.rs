//! The OpenAPI description against the real routes and replies.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use boon::{Compiler, Schemas};
use naqbu_wire::{MAX_BATCH, MAX_HIDDEN_NAMES, MAX_OWN_HIDDEN_NAMES, Run, routes};
use serde_json::{Value, json};

use crate::fleet::{Backend, Fleet, Reply, ask, batch, death, victory};
use crate::program::agent;

/// The description, as a server of its own serves it.
static DESCRIPTION: LazyLock<Value> = LazyLock::new(|| {
    let server = Backend::sqlite().serve(&[]);
    let reply = agent().get(format!("http://{}/v1/openapi.json", server.address())).call();
    serde_json::from_reader(reply.unwrap().into_body().into_reader()).unwrap()
});

fn resolve(value: &Value) -> &Value {
    let Some(reference) = value["$ref"].as_str() else { return value };
    DESCRIPTION.pointer(&reference[1..]).expect(reference)
}

fn schema(name: &str) -> &'static Value {
    &DESCRIPTION["components"]["schemas"][name]
}

/// Whether a JSON Schema validator accepts the value. It panics if the schema itself is invalid.
fn fits(value: &Value, schema: &Value) -> bool {
    thread_local!(static COMPILED: RefCell<(Compiler, Schemas)> = RefCell::default());
    COMPILED.with_borrow_mut(|(compiler, schemas)| {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(schema);
        let name = format!("urn:schema:{hash}");
        let document = json!({ "allOf": [schema], "components": DESCRIPTION["components"] });
        compiler.add_resource(&name, document).unwrap();
        let compiled = compiler.compile(&name, schemas).unwrap();
        schemas.validate(value, compiled).is_ok()
    })
}

/// Panics unless the description allows this reply. What it does not describe must not exist.
pub fn check_reply(method: &str, path: &str, reply: &Reply) {
    let path = path.split('?').next().unwrap();
    let paths = DESCRIPTION["paths"].as_object().unwrap();
    let fits_pattern = |pattern: &&String| {
        let mut parts = pattern.split('/').zip(path.split('/'));
        pattern.matches('/').count() == path.matches('/').count()
            && parts.all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
    };
    let pattern = paths.keys().find(fits_pattern).filter(|_| !paths.contains_key(path));
    let path = pattern.map_or(path, String::as_str);
    let context = format!("{method} {path}: {reply:?}");
    let Some(operation) = DESCRIPTION["paths"][path].get(method.to_lowercase()) else {
        let status = if DESCRIPTION["paths"].get(path).is_some() { 405 } else { 404 };
        assert_eq!(reply.status, status, "{context}");
        let is_problem =
            serde_json::from_str(&reply.body).is_ok_and(|it| fits(&it, schema("Problem")));
        let is_api =
            ["/v1/", "/v2/", "/healthz", "/metrics"].iter().any(|api| path.starts_with(api));
        let is_page = reply.body.starts_with("<!DOCTYPE html>");
        assert!(if is_api || path.ends_with(".csv") { is_problem } else { is_page }, "{context}");
        return;
    };
    let response = operation["responses"].get(reply.status.to_string()).expect(&context);
    if reply.status == 303 {
        return assert!(reply.headers.contains_key("location"), "{context}");
    }
    let kind = reply.headers["content-type"].to_str().unwrap().split(';').next().unwrap();
    let content = response["content"].get(kind).expect(&context);
    if kind == "application/json" {
        assert!(fits(&serde_json::from_str(&reply.body).unwrap(), &content["schema"]), "{context}");
    }
    for header in response["headers"].as_object().into_iter().flat_map(|headers| headers.keys()) {
        assert!(reply.headers.contains_key(header), "{context}");
    }
}

#[test]
fn the_described_run_is_the_wire_type() {
    let run = serde_json::to_value(Run { depth: Run::LAST_FLOOR, ..victory(1, "Ea II") }).unwrap();
    assert!(fits(&run, schema("Run")));
    for (field, wrong) in [
        ("level", json!(Run::MAX_LEVEL + 1)),
        ("depth", json!(Run::LAST_FLOOR + 1)),
        ("class", json!("thief")),
        ("name", json!("Ea 2")),
        ("house", json!("1")),
        ("seal", json!(1)),
    ] {
        let mut run = run.clone();
        run[field] = wrong;
        assert!(!fits(&run, schema("Run")), "{field}");
    }
    assert_eq!(schema("Run")["properties"]["gold"]["format"], "uint64");
    assert_eq!(schema("Batch")["properties"]["runs"]["maxItems"], MAX_BATCH);
    assert_eq!(
        schema("Overview")["properties"]["hidden_names"]["maxItems"],
        MAX_HIDDEN_NAMES + MAX_OWN_HIDDEN_NAMES
    );
}

fn every_described_operation_and_parameter_works(fleet: Fleet) {
    let (token, body) = (fleet.add_cabinet("one", "Ur"), batch(&[death(1, "Ea")]));
    let key = fleet.add_operator("owner", None);
    assert_eq!(fleet.get("/v1/openapi.json").json::<Value>(), *DESCRIPTION);
    let card = crate::page::flood_card(&fleet, &token, 2, "Etana", 7).to_string();
    for (path, operations) in DESCRIPTION["paths"].as_object().unwrap() {
        let path = path.replace("{card}", &card);
        let path = path.replace("{board}", "kills").replace("{event}", "20000");
        let token = match path.as_str() {
            routes::LEAVE => fleet.add_cabinet("leaver", "Ur"),
            _ => token.clone(),
        };
        for method in ["GET", "POST", "DELETE"] {
            let body = match path.as_str() {
                routes::HIDING | routes::PAIRINGS => "{}",
                routes::PAIRING_POLL => r#"{"secret": ""}"#,
                routes::REPORT => r#"{"version": "1", "uptime_seconds": 1}"#,
                "/fleet" => "action=hide_name&name=Anu",
                _ => &body,
            };
            let status = |query: &str, token| {
                ask(fleet.address(), method, &format!("{path}{query}"), token, body).status
            };
            let Some(operation) = operations.get(method.to_lowercase()) else {
                assert_eq!(status("", Some(&token)), 405, "{method} {path}");
                continue;
            };
            let is_public = operation.get("security").is_none();
            assert_eq!(status("", None), if is_public { 200 } else { 401 }, "{path}");
            let takes_key = operation["security"][0].get("key").is_some() || path == "/metrics";
            let (right, wrong) = if takes_key { (&key, &token) } else { (&token, &key) };
            let success = if (method, path.as_str()) == ("POST", "/fleet") { 303 } else { 200 };
            assert_eq!(status("", Some(right)), success, "{path}");
            assert!(is_public || status("", Some(wrong)) == 401, "{path}");
            let right = (!is_public).then_some(right.as_str());
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            for parameter in parameters.filter(|parameter| parameter["in"] == "query") {
                let (name, schema) = (parameter["name"].as_str().unwrap(), &parameter["schema"]);
                let values = match name {
                    "venue" => json!(["Ur"]),
                    "self_made" | "whole" => json!([true, false]),
                    "name" => json!(["ea", "nonsense"]),
                    "event" => json!([20000]),
                    "after" => json!([card]),
                    "page" if path == routes::PAGE => json!([1]),
                    "limit" | "weeks" | "page" | "seconds" | "slide" => {
                        json!([schema["minimum"], schema["maximum"]])
                    }
                    _ => resolve(schema)["enum"].clone(),
                };
                for value in values.as_array().unwrap() {
                    let query = format!("?{name}={}", value.to_string().trim_matches('"'));
                    assert_eq!(status(&query, right), 200, "{path}{query}");
                }
                let nonsense = "nonsense".repeat(if name == "name" { 6 } else { 1 });
                assert_ne!(status(&format!("?{name}={nonsense}"), right), 200, "{path} {name}");
            }
        }
    }
}

on_both_databases!(every_described_operation_and_parameter_works);
