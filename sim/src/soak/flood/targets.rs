//! What a well-balanced Flood gives. `firmware/bot/README.md` explains each target.

use std::ops::RangeInclusive;

use super::Player;
use super::report::{FloodReport, PlayerReport};
use crate::soak::report::percent;

/// A figure's name, its value, and where it should lie.
type Target = (String, f64, RangeInclusive<f64>);

/// A line for each target that the report misses, of those that its players bear on.
pub fn missed(report: &FloodReport) -> Vec<String> {
    let mut targets: Vec<Target> = report.players.iter().flat_map(of_player).collect();
    if let Some((novice, expert)) = report.of(Player::Novice).zip(report.of(Player::Expert)) {
        let deaths = novice.deaths_by_floor.values().zip(expert.deaths_by_floor.values());
        let deaths = deaths.map(|(one, other)| one + other);
        let worst = percent(deaths.clone().max().unwrap_or(0), deaths.sum());
        let times = f64::from(expert.median_score) / f64::from(novice.median_score.max(1));
        targets.push(("the worst floor's percent of deaths".into(), worst, 0.0..=35.0));
        targets.push(("the expert's score over the novice's".into(), times, 3.0..=f64::INFINITY));
    }
    for boon in &report.boons {
        let name = format!("the percent by which {} moves the score", boon.boon);
        targets.push((name, report.shift(boon), -25.0..=25.0));
    }
    let missed = targets.into_iter().filter(|(_, value, range)| !range.contains(value));
    missed.map(|(name, value, range)| format!("{name} is {value:.1}, outside {range:?}")).collect()
}

fn of_player(report: &PlayerReport) -> Vec<Target> {
    let (seconds, wins) = (report.median_seconds.into(), percent(report.wins, report.runs));
    let first_floor = report.deaths_by_floor.get(&1).copied().unwrap_or(0);
    let mut targets = match report.player {
        Player::Masher => vec![
            ("median game in seconds", seconds, 60.0..=150.0),
            ("percent of deaths on floor 1", percent(first_floor, report.runs), 0.0..=20.0),
            ("number of wins", report.wins as f64, 0.0..=0.0),
        ],
        Player::Novice => vec![
            ("median game in seconds", seconds, 180.0..=300.0),
            ("median last floor", report.median_floor.into(), 4.0..=6.0),
        ],
        Player::Expert => vec![
            ("percent of wins", wins, 20.0..=60.0),
            ("median win in seconds", report.median_win_seconds.unwrap_or(0).into(), 300.0..=540.0),
        ],
    };
    targets.push(("number of stuck games", report.stuck as f64, 0.0..=0.0));
    let player = format!("{:?}", report.player).to_lowercase();
    let named = |(name, value, range)| (format!("the {player}'s {name}"), value, range);
    targets.into_iter().map(named).collect()
}
