//! Reading and checking a file that holds a game of the Flood.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use naqbu_rules::{FloodResult, Replay, TICK_MS};
use serde_json::json;

/// Gives the replay with what it comes to, once the rules have accepted all of it.
pub fn load(path: &Path) -> Result<(Replay, FloodResult)> {
    let mut bytes = Vec::new();
    // One byte too many is enough to refuse a file, however large it is.
    File::open(path)
        .and_then(|file| file.take(Replay::MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let checked = Replay::read(&bytes).and_then(|it| naqbu_rules::replay(&it).map(|end| (it, end)));
    checked.with_context(|| path.display().to_string())
}

pub fn print_json(replay: &Replay, result: FloodResult, out: &mut impl Write) -> Result<()> {
    let report = json!({
        "score": result.points.0,
        "floor": result.depth.0,
        "seconds": u64::from(result.ticks) * u64::from(TICK_MS) / 1000,
        "kills": result.kills,
        "class": result.class.row().name,
        "won": result.won,
        "seed": replay.seed(),
    });
    Ok(writeln!(out, "{report}")?)
}
