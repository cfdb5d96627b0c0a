//! What a monitoring script wants to know.

use std::io::Write;

use anyhow::Result;
use naqbu_records::GameMode;
use naqbu_store::{Inspection, disk_health, is_running};
use serde_json::{Map, Value, json};

use super::CabinetFiles;
use crate::supervisor;

/// It succeeds even when the cabinet has faults, because its job is to report them.
pub fn print(cabinet: &CabinetFiles, as_json: bool, out: &mut impl Write) -> Result<()> {
    cabinet.require_access()?;
    let fields = gather(cabinet);
    if as_json {
        return Ok(writeln!(out, "{}", Value::Object(fields))?);
    }
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for value in values {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            writeln!(out, "{:<24} {text}", name.replace('_', " "))?;
        }
    }
    Ok(())
}

pub(super) fn gather(cabinet: &CabinetFiles) -> Map<String, Value> {
    let mut problems = Vec::new();
    let mut note = |error: anyhow::Error| problems.push(format!("{error:#}"));
    let config = cabinet.settings().map_err(&mut note).ok();
    let skipped = config.as_ref().map(|config| config.skipped.clone()).unwrap_or_default();
    let policy = config.zip(cabinet.choices().ok()).map(|(config, made)| config.policy.with(&made));
    // The figures of a store that cannot be read are left out, not given as zero.
    let stored = cabinet.inspect().and_then(|store| stored(store.as_ref())).map_err(&mut note).ok();
    problems.extend(skipped);
    let running = is_running(&cabinet.state_dir);
    let live = supervisor::ask(&cabinet.state_dir).filter(|_| running);
    problems.extend(supervisor::disk_problem(disk_health(&cabinet.state_dir)).map(str::to_owned));
    match &live {
        Some(live) => {
            // The game's message about a mistake also says what it did about it.
            problems.retain(|found| !live.problems.iter().any(|known| known.contains(found)));
            problems.extend(live.problems.iter().cloned());
        }
        None if running => problems.push("the game is not responding".into()),
        None => problems.push("the game is not running".into()),
    }
    let always = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "state_dir": cabinet.state_dir.to_string_lossy(),
        "running": running,
        "responding": live.is_some(),
        "ready": false,
        "screen": null,
        "free_play": policy.map(|policy| policy.free_play),
        "clock_set": cabinet.today().is_some(),
        "problems": problems,
    });
    let parts = [Some(always), stored, live.map(|live| Value::Object(live.fields))];
    let fields = |part| if let Some(Value::Object(fields)) = part { fields } else { Map::new() };
    parts.into_iter().flat_map(fields).collect()
}

fn stored(store: Option<&Inspection>) -> Result<Value> {
    let counts = store.map(Inspection::counts).transpose()?.unwrap_or_default();
    let lifetime = store.map(|store| store.books(None)).transpose()?.unwrap_or_default().lifetime;
    Ok(json!({
        "cabinet_id": store.map(Inspection::cabinet_id).transpose()?.map(|id| format!("{:032x}", id.0)),
        "cabinet_name": store.map(Inspection::label).transpose()?.and_then(|label| label.name),
        "credits": store.map(Inspection::credits).transpose()?.unwrap_or_default().credits,
        "coins": lifetime.coins,
        "descent_paid_starts": lifetime.of_game(GameMode::Descent).paid_starts,
        "flood_paid_starts": lifetime.flood.paid_starts,
        "flood_continues": lifetime.flood.continues,
        "returned_credits": lifetime.flood.returned_credits,
        "outbox": counts.outbox,
        "houses": counts.houses,
        "archived_houses": counts.archived_houses,
        "parked_heroes": counts.parked_heroes,
        "scores": counts.scores,
        "flood_games": counts.flood_games,
        "set_aside": counts.set_aside,
        "notices": store.map(Inspection::notices).transpose()?.unwrap_or_default(),
    }))
}
