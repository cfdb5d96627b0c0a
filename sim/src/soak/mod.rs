//! `soak`: the bot plays many runs, to find faults and to gauge the balance.

pub mod flood;
mod report;
mod run;
mod targets;
#[cfg(test)]
mod tests;

use std::io::Write;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use cpu_time::ThreadTime;
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use naqbu_bot::Goal;
use naqbu_rules::{Class, Depth, Start};

use report::SoakReport;
use run::SoakRun;

#[derive(Args)]
pub struct SoakOptions {
    /// How many seeds to play, from --seed (or 0) onward
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// The class to play
    #[arg(long, value_enum, ignore_case = true, default_value_t = ClassName::Warrior)]
    class: ClassName,
    /// Let winners go on into the Deep, for at most 200 floors of it
    #[arg(long, conflicts_with = "check")]
    deep: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Fail if a balance target is missed; the targets are meant for 1,000 runs, from
    /// which on the Flood's are always checked
    #[arg(long)]
    check: bool,
    /// With --mode flood: the one simulated player to use, instead of all three
    #[arg(long, value_enum, ignore_case = true)]
    player: Option<flood::Player>,
    /// With --mode flood: also play the expert with each boon forced as the first pick
    #[arg(long)]
    boons: bool,
}

impl SoakOptions {
    fn seeds(&self, first: Option<u64>) -> impl ExactSizeIterator<Item = u64> {
        (0..self.runs).map(move |run| first.unwrap_or(0).wrapping_add(run.into()))
    }

    /// A bar for playing the seeds so many times over.
    fn progress(&self, times: u64) -> Result<ProgressBar> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left")?;
        Ok(ProgressBar::new(u64::from(self.runs) * times).with_style(style))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum ClassName {
    Warrior,
    #[value(alias = "āšipu")]
    Asipu,
}

impl From<ClassName> for Class {
    fn from(name: ClassName) -> Self {
        match name {
            ClassName::Warrior => Self::Warrior,
            ClassName::Asipu => Self::Asipu,
        }
    }
}

pub fn run(
    options: &SoakOptions,
    first_seed: Option<u64>,
    floor: Option<Depth>,
    out: &mut impl Write,
) -> Result<()> {
    ensure!(options.player.is_none() && !options.boons, "--player and --boons need --mode flood");
    let seeds = options.seeds(first_seed).progress_with(options.progress(1)?);
    let goal = if options.deep { Goal::Delve } else { Goal::Win };
    let report = play_seeds(options.class.into(), floor, goal, seeds);
    if options.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        write!(out, "{report}")?;
    }
    if options.check {
        let mut missed = targets::missed(&report);
        missed.extend(targets::missed_speed(&report));
        ensure!(missed.is_empty(), "balance targets missed: {}", missed.join("; "));
    }
    Ok(())
}

fn play_seeds(
    class: Class,
    floor: Option<Depth>,
    goal: Goal,
    seeds: impl Iterator<Item = u64>,
) -> SoakReport {
    let began = ThreadTime::now();
    let runs: Vec<SoakRun> =
        seeds.map(|seed| SoakRun::play(Start { floor, ..Start::new(seed, class) }, goal)).collect();
    SoakReport::new(class, &runs, began.elapsed())
}
