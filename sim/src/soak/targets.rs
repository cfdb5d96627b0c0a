//! What a well-balanced game gives. `firmware/bot/README.md` explains each target.

use std::ops::RangeInclusive;

use super::report::{SoakReport, percent};

const WIN_PERCENT: RangeInclusive<f64> = 20.0..=60.0;
const FIRST_FLOOR_DEATH_PERCENT: f64 = 3.0;
const ONE_FLOOR_DEATH_PERCENT: f64 = 35.0;
const WIN_LEVEL: RangeInclusive<u8> = 20..=27;
const ENKI_TURNS: u64 = 10;
const ENKI_DEATH_PERCENT: f64 = 10.0;
const UPGRADES_PER_FLOOR: RangeInclusive<f64> = 0.8..=1.2;
const LEGENDARIES_PER_FLOOR: RangeInclusive<f64> = 0.27..=0.4;
const TURNS_PER_SECOND: u64 = 50_000;

/// A line for each balance target that the report misses.
pub fn missed(report: &SoakReport) -> Vec<String> {
    let wins = percent(report.wins, report.runs);
    let first_floor = percent(report.deaths_by_floor.get(&1).copied().unwrap_or(0), report.runs);
    let worst_floor =
        percent(report.deaths_by_floor.values().copied().max().unwrap_or(0), report.deaths);
    let (lowest, highest) =
        (report.lowest_win_level.unwrap_or(0), report.highest_win_level.unwrap_or(0));
    let enki_turns = report.median_enki_turns.unwrap_or(0);
    let (enki_deaths, seeds) = (report.enki_death_percent, &report.faulty_seeds);
    let (upgrades, legendaries) = (report.upgrades_per_floor, report.legendaries_per_floor);
    let checks = [
        (seeds.is_empty(), format!("seeds {seeds:?} were stuck, refused or panicked")),
        (WIN_PERCENT.contains(&wins), format!("{wins:.1}% of runs won, outside {WIN_PERCENT:?}")),
        (
            first_floor < FIRST_FLOOR_DEATH_PERCENT,
            format!(
                "{first_floor:.1}% died on the first floor, not under {FIRST_FLOOR_DEATH_PERCENT}%"
            ),
        ),
        (
            worst_floor <= ONE_FLOOR_DEATH_PERCENT,
            format!("one floor took {worst_floor:.1}% of deaths, over {ONE_FLOOR_DEATH_PERCENT}%"),
        ),
        (
            WIN_LEVEL.contains(&lowest) && WIN_LEVEL.contains(&highest),
            format!("winners were level {lowest} to {highest}, outside {WIN_LEVEL:?}"),
        ),
        (
            enki_turns >= ENKI_TURNS,
            format!("the median fight with Enki took {enki_turns} turns, under {ENKI_TURNS}"),
        ),
        (
            enki_deaths >= ENKI_DEATH_PERCENT,
            format!("Enki caused {enki_deaths:.1}% of deaths, under {ENKI_DEATH_PERCENT}%"),
        ),
        (
            UPGRADES_PER_FLOOR.contains(&upgrades),
            format!("{upgrades:.2} upgrades a floor, outside {UPGRADES_PER_FLOOR:?}"),
        ),
        (
            LEGENDARIES_PER_FLOOR.contains(&legendaries),
            format!(
                "{legendaries:.2} of floors had a legendary, outside {LEGENDARIES_PER_FLOOR:?}"
            ),
        ),
    ];
    checks.into_iter().filter(|(is_met, _)| !is_met).map(|(_, miss)| miss).collect()
}

/// A line if the soak ran too slowly. It depends on the computer, so no test asserts it.
pub fn missed_speed(report: &SoakReport) -> Option<String> {
    let speed = report.turns_per_second;
    (speed < TURNS_PER_SECOND).then(|| format!("{speed} turns a second, under {TURNS_PER_SECOND}"))
}
