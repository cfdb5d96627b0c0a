//! Measures reading and checking the replay of a won game of the Flood.

use std::time::{Duration, Instant};

use naqbu_bot::{Skill, play_flood};
use naqbu_rules::{Class, Fate, Replay, replay};

use crate::{Result, timings};

const SEEDS: u64 = 50;
const TARGET: Duration = Duration::from_millis(20);

pub fn measure() -> Result<bool> {
    let mut checks = Vec::new();
    for (class, seed) in Class::all().flat_map(|class| (0..SEEDS).map(move |seed| (class, seed))) {
        let (game, recording) = play_flood(seed, class, Skill::Expert);
        if game.fate() == Fate::Won {
            let bytes = recording.to_bytes();
            let [_, median, _] = timings(|| {
                let began = Instant::now();
                replay(&Replay::read(&bytes)?)?;
                Ok(began.elapsed())
            })?;
            checks.push((median, bytes.len()));
        }
    }
    checks.sort();
    let &(slowest, _) = checks.last().ok_or("the expert won no game")?;
    let (median, bytes) = checks[checks.len() / 2];
    println!(
        "checking {} won games: median {median:.2?} ({bytes} bytes), slowest {slowest:.2?}",
        checks.len()
    );
    println!("under 20 ms: {}", if slowest < TARGET { "yes" } else { "NO" });
    Ok(slowest < TARGET)
}
