//! The figures of many games of the Flood.

use std::collections::BTreeMap;
use std::fmt;

use naqbu_rules::{Depth, FloodResult};
use serde::Serialize;

use super::Player;
use super::game::SoakGame;
use crate::soak::report::median;

#[derive(Serialize)]
pub struct FloodReport {
    pub players: Vec<PlayerReport>,
    pub boons: Vec<BoonReport>,
}

#[derive(Serialize)]
pub struct PlayerReport {
    pub player: Player,
    pub runs: usize,
    pub wins: usize,
    pub stuck: usize,
    pub stuck_seeds: Vec<u64>,
    pub median_seconds: u32,
    pub longest_seconds: u32,
    pub median_win_seconds: Option<u32>,
    pub median_score: u32,
    pub median_floor: u32,
    pub deaths_by_floor: BTreeMap<u32, usize>,
}

/// The expert's games with one boon forced as the first pick.
#[derive(Serialize)]
pub struct BoonReport {
    pub boon: &'static str,
    pub median_score: u32,
}

impl PlayerReport {
    pub fn new(player: Player, games: &[SoakGame]) -> Self {
        let results = || games.iter().filter_map(|game| game.result.as_ref());
        let wins = || results().filter(|result| result.won);
        let stuck = games.iter().filter(|game| game.result.is_none());
        let deaths_on = |floor| results().filter(|end| !end.won && end.depth.0 == floor).count();
        Self {
            player,
            runs: games.len(),
            wins: wins().count(),
            stuck: stuck.clone().count(),
            stuck_seeds: stuck.map(|game| game.seed).collect(),
            median_seconds: median(results().map(FloodResult::seconds)).unwrap_or(0),
            longest_seconds: results().map(FloodResult::seconds).max().unwrap_or(0),
            median_win_seconds: median(wins().map(FloodResult::seconds)),
            median_score: median(results().map(|result| result.points.0)).unwrap_or(0),
            median_floor: median(results().map(|result| result.depth.0)).unwrap_or(0),
            deaths_by_floor: (1..=Depth::BOTTOM.0).map(|floor| (floor, deaths_on(floor))).collect(),
        }
    }
}

impl FloodReport {
    pub fn of(&self, player: Player) -> Option<&PlayerReport> {
        self.players.iter().find(|report| report.player == player)
    }

    /// How far a boon moves the expert's median score, in percent.
    pub fn shift(&self, boon: &BoonReport) -> f64 {
        let free = self.of(Player::Expert).map_or(0, |expert| expert.median_score).max(1);
        100.0 * f64::from(boon.median_score) / f64::from(free) - 100.0
    }
}

impl fmt::Display for PlayerReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { player, runs, wins, stuck, .. } = self;
        writeln!(f, "{player:?}: {runs} runs, {wins} wins, {stuck} stuck")?;
        write!(
            f,
            "  seconds          median {}, longest {}",
            self.median_seconds, self.longest_seconds
        )?;
        if let Some(seconds) = self.median_win_seconds {
            write!(f, ", median win {seconds}")?;
        }
        writeln!(f, "\n  median score     {}", self.median_score)?;
        writeln!(f, "  median floor     {}", self.median_floor)?;
        writeln!(f, "  deaths by floor  {:?}", Vec::from_iter(self.deaths_by_floor.values()))
    }
}

impl fmt::Display for FloodReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.players.iter().try_for_each(|player| player.fmt(f))?;
        for boon in &self.boons {
            let BoonReport { boon: name, median_score } = boon;
            writeln!(
                f,
                "{name:<12} first: median score {median_score}, {:+.1}%",
                self.shift(boon)
            )?;
        }
        Ok(())
    }
}
