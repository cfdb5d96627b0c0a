//! Reading and checking a file that holds a game of the Flood.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use naqbu_rules::{BadReplay, FloodResult, Game, Replay, replay_watching};
use serde_json::json;

/// A replay whose every command the rules have accepted.
pub struct CheckedReplay {
    pub replay: Replay,
    /// As of its last command.
    result: FloodResult,
    /// A script may stop in the middle of a game.
    is_finished: bool,
}

impl CheckedReplay {
    pub fn load(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        // One byte too many is enough to refuse a file, however large it is.
        File::open(path)
            .and_then(|file| file.take(Replay::MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Replay::read(&bytes).and_then(Self::check).with_context(|| path.display().to_string())
    }

    fn check(replay: Replay) -> Result<Self, BadReplay> {
        let result_of = |game: &Game| game.flood().map(|flood| flood.result());
        let mut latest = result_of(&Game::new_flood(replay.seed(), replay.class()));
        match (replay_watching(&replay, |game| latest = result_of(game)), latest) {
            (Ok(result), _) => Ok(Self { replay, result, is_finished: true }),
            (Err(BadReplay::Unfinished), Some(result)) => {
                Ok(Self { replay, result, is_finished: false })
            }
            (Err(cause), _) => Err(cause),
        }
    }

    pub fn print_json(&self, out: &mut impl Write) -> Result<()> {
        let report = json!({
            "score": self.result.points.0,
            "floor": self.result.depth.0,
            "seconds": self.result.seconds(),
            "kills": self.result.kills,
            "class": self.result.class.row().name,
            "won": self.result.won,
            "finished": self.is_finished,
            "seed": self.replay.seed(),
        });
        Ok(writeln!(out, "{report}")?)
    }
}
