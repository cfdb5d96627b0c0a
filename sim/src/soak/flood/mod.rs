//! `soak --mode flood`: the three simulated players against the Flood's targets.

mod game;
mod report;
mod targets;
#[cfg(test)]
mod tests;

use std::io::Write;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use naqbu_bot::Skill;
use naqbu_rules::{Boon, Depth};
use serde::Serialize;

use super::SoakOptions;
use game::Setup;
use report::{BoonReport, FloodReport, PlayerReport};

/// From this many runs on, the targets are always checked.
const RUNS_TO_JUDGE: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Masher,
    Novice,
    Expert,
}

impl From<Player> for Skill {
    fn from(player: Player) -> Self {
        match player {
            Player::Masher => Self::Masher,
            Player::Novice => Self::Novice,
            Player::Expert => Self::Expert,
        }
    }
}

pub fn run(
    options: &SoakOptions,
    first_seed: Option<u64>,
    floor: Option<Depth>,
    out: &mut impl Write,
) -> Result<()> {
    ensure!(!options.deep, "--deep is for the Descent; the Flood ends at floor 10");
    let players = options.player.as_ref().map_or(Player::value_variants(), std::slice::from_ref);
    ensure!(
        !options.boons || players.contains(&Player::Expert),
        "--boons compares the expert's games; leave out --player, or name the expert"
    );
    let boons = if options.boons { Boon::ALL } else { &[] };
    let progress = options.progress((players.len() + boons.len()) as u64)?;
    let play = |player, first_boon| {
        let setup = Setup { class: options.class.into(), player, floor, first_boon };
        let games = options.seeds(first_seed).map(|seed| setup.play(seed));
        PlayerReport::new(player, &games.inspect(|_| progress.inc(1)).collect::<Vec<_>>())
    };
    let report = FloodReport {
        players: players.iter().map(|&player| play(player, None)).collect(),
        boons: Vec::from_iter(boons.iter().map(|&boon| BoonReport {
            boon: boon.row().name,
            median_score: play(Player::Expert, Some(boon)).median_score,
        })),
    };
    progress.finish_and_clear();
    match (options.json, &report.players[..]) {
        (true, [player]) if boons.is_empty() => {
            writeln!(out, "{}", serde_json::to_string(player)?)?
        }
        (true, _) => writeln!(out, "{}", serde_json::to_string(&report)?)?,
        (false, _) => write!(out, "{report}")?,
    }
    if options.check || (options.runs >= RUNS_TO_JUDGE && floor.is_none()) {
        let missed = targets::missed(&report);
        ensure!(missed.is_empty(), "balance targets missed: {}", missed.join("; "));
    }
    Ok(())
}
