//! The figures for a batch of runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use naqbu_rules::{Class, Depth, Harm, MonsterKind};
use serde::Serialize;

use super::run::{SoakEnding, SoakRun};

/// Killers that the table lists; the JSON has them all.
const KILLERS_SHOWN: usize = 8;

#[derive(Clone, Debug, Serialize)]
pub struct SoakReport {
    pub class: &'static str,
    pub runs: usize,
    pub wins: usize,
    pub deaths: usize,
    pub stuck: usize,
    pub refused: usize,
    pub panics: usize,
    /// The seeds of runs that were stuck, refused or panicked.
    pub faulty_seeds: Vec<u64>,
    pub deaths_by_floor: BTreeMap<u32, usize>,
    pub killers: BTreeMap<&'static str, usize>,
    pub median_win_turns: Option<u64>,
    pub median_win_level: Option<u8>,
    pub lowest_win_level: Option<u8>,
    pub highest_win_level: Option<u8>,
    /// The deepest floors of those who went under the Abzu: the least, each quartile and the most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deep_floors: Option<[u32; 5]>,
    pub median_enki_turns: Option<u64>,
    pub enki_death_percent: f64,
    pub upgrades_per_floor: f64,
    /// The share of floors, from 0 to 1, on which the hero came upon a legendary piece.
    pub legendaries_per_floor: f64,
    pub turns: u64,
    pub turns_per_second: u64,
}

impl SoakReport {
    pub fn new(class: Class, runs: &[SoakRun], cpu_time: Duration) -> Self {
        let count = |ending| runs.iter().filter(|run| run.ending == ending).count();
        let winners = || runs.iter().filter_map(SoakRun::winning_score);
        let mut depths: Vec<_> =
            winners().map(|score| score.depth).filter(|depth| depth.is_deep()).collect();
        depths.sort_unstable();
        let quartiles = |last: usize| [0, 1, 2, 3, 4].map(|quarter| depths[last * quarter / 4].0);
        let mut deaths_by_floor: BTreeMap<_, _> =
            (1..=Depth::BOTTOM.0).map(|floor| (floor, 0)).collect();
        let mut killers = BTreeMap::new();
        let mut faulty_seeds = Vec::new();
        for run in runs {
            match run.ending {
                SoakEnding::Won => {}
                SoakEnding::Died(harm, depth) => {
                    *deaths_by_floor.entry(depth.0).or_default() += 1;
                    *killers.entry(killer(harm)).or_default() += 1;
                }
                SoakEnding::Stuck | SoakEnding::Refused | SoakEnding::Panicked => {
                    faulty_seeds.push(run.seed)
                }
            }
        }
        let deaths = killers.values().sum();
        let by_enki = killers.get(MonsterKind::Enki.row().short_name).copied().unwrap_or(0);
        let turns = runs.iter().filter_map(|run| run.score).map(|score| score.turns.0).sum();
        Self {
            class: class.row().name,
            runs: runs.len(),
            wins: winners().count(),
            deaths,
            stuck: count(SoakEnding::Stuck),
            refused: count(SoakEnding::Refused),
            panics: count(SoakEnding::Panicked),
            faulty_seeds,
            deaths_by_floor,
            killers,
            median_win_turns: median(winners().map(|score| score.turns.0)),
            median_win_level: median(winners().map(|score| score.level)),
            lowest_win_level: winners().map(|score| score.level).min(),
            highest_win_level: winners().map(|score| score.level).max(),
            deep_floors: depths.len().checked_sub(1).map(quartiles),
            median_enki_turns: median(runs.iter().filter_map(|run| run.notes.enki_turns)),
            enki_death_percent: percent(by_enki, deaths),
            upgrades_per_floor: per_floor(runs, |run| run.notes.upgrades.iter()),
            legendaries_per_floor: per_floor(runs, |run| run.notes.floors_with_legendary.iter()),
            turns,
            turns_per_second: (turns as f64 / cpu_time.as_secs_f64()) as u64,
        }
    }
}

fn killer(harm: Harm) -> &'static str {
    match harm {
        Harm::Blow(kind) | Harm::Spell(kind, _) => kind.row().short_name,
        Harm::Poison => "poison",
        Harm::Starvation => "starvation",
        Harm::Water => "water",
    }
}

/// The middle value, or the lower of two.
pub fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.get(values.len().saturating_sub(1) / 2).copied()
}

pub fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// Finds for each floor that was played to its end. A run's last floor was not, and the Deep is left out.
fn per_floor<'a, Finds: Iterator<Item = &'a Depth>>(
    runs: &'a [SoakRun],
    finds: impl Fn(&'a SoakRun) -> Finds,
) -> f64 {
    let (mut found, mut floors) = (0, 0);
    for run in runs {
        let finished =
            run.score.map_or(Depth::TOWN, |score| score.depth.min(Depth::BOTTOM).above());
        found += finds(run).filter(|floor| (Depth::FIRST..=finished).contains(floor)).count();
        floors += finished.0;
    }
    found as f64 / f64::from(floors.max(1))
}

fn or_dash(value: Option<impl fmt::Display>) -> String {
    value.map_or_else(|| "-".into(), |value| value.to_string())
}

impl fmt::Display for SoakReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = |count| format!("{count} ({:.0}%)", percent(count, self.deaths));
        let [median, lowest, highest] =
            [self.median_win_level, self.lowest_win_level, self.highest_win_level].map(or_dash);
        let Self { stuck, refused, panics, .. } = self;
        let rows = [
            ("Class", self.class.to_string()),
            ("Runs", self.runs.to_string()),
            ("Wins", format!("{} ({:.1}%)", self.wins, percent(self.wins, self.runs))),
            ("Stuck, refused, panicked", format!("{stuck}, {refused}, {panics}")),
            ("Median turns to win", or_dash(self.median_win_turns)),
            ("Winners' level", format!("median {median}, from {lowest} to {highest}")),
            ("Median turns against Enki", or_dash(self.median_enki_turns)),
            ("Enki's share of deaths", format!("{:.1}%", self.enki_death_percent)),
            ("Upgrades a floor", format!("{:.2}", self.upgrades_per_floor)),
            ("Floors with a legendary", format!("{:.0}%", 100.0 * self.legendaries_per_floor)),
            ("Turns a second of CPU", self.turns_per_second.to_string()),
        ];
        for (label, value) in rows {
            writeln!(f, "{label:<27}{value}")?;
        }
        if let Some([least, lower, median, upper, most]) = self.deep_floors {
            let spread = format!("half from {lower} to {upper}, all from {least} to {most}");
            writeln!(f, "{:<27}median {median}, {spread}", "Winners' deepest floor")?;
        }
        if !self.faulty_seeds.is_empty() {
            writeln!(f, "{:<27}{:?}", "Faulty seeds", self.faulty_seeds)?;
        }
        writeln!(f, "\nDeaths by floor")?;
        for (&floor, &count) in &self.deaths_by_floor {
            writeln!(f, "  {:<25}{}", format!("{floor:>2}  {}", Depth(floor)), share(count))?;
        }
        let mut killers: Vec<_> = self.killers.iter().collect();
        killers.sort_by_key(|&(_, count)| Reverse(count));
        writeln!(f, "\nChief killers")?;
        killers.truncate(KILLERS_SHOWN);
        killers.iter().try_for_each(|&(name, &count)| writeln!(f, "  {name:<25}{}", share(count)))
    }
}
