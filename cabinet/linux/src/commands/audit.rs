//! The books, the scores and the houses, as CSV.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use naqbu_records::{Score, ScoredRun, Takings};
use naqbu_store::{Day, Inspection};

use super::CabinetFiles;

#[derive(Clone, Copy, ValueEnum)]
pub enum AuditTable {
    /// Takings: lifetime, since reset, undated, and by day and week
    Books,
    /// Every finished run
    Scores,
    /// Every house, with its living hero
    Houses,
}

const BOOKS: &str = "period,from,coins,service_credits,free_starts,paid_starts,minutes_played";
const SCORES: &str = "name,generation,class,floor,level,kills,turns,gold,won,inherited,ranked";
const HOUSES: &str = "name,sealed,hero,floor";

pub fn print(cabinet: &CabinetFiles, table: AuditTable, out: &mut impl Write) -> Result<()> {
    let store = cabinet.inspect()?;
    ensure!(cabinet.state_dir.is_dir(), cabinet.nothing_stored());
    let (heading, rows) = match table {
        AuditTable::Books => (BOOKS, store.map(|store| books(&store, cabinet.today()))),
        AuditTable::Scores => (SCORES, store.as_ref().map(scores)),
        AuditTable::Houses => (HOUSES, store.as_ref().map(houses)),
    };
    // Reading comes first, so that a failure leaves no half of a table.
    let rows = rows.transpose()?.unwrap_or_default();
    writeln!(out, "{heading}")?;
    Ok(rows.iter().try_for_each(|row| writeln!(out, "{row}"))?)
}

fn books(store: &Inspection, today: Option<Day>) -> Result<Vec<String>> {
    let ledger = store.books(today)?;
    let row = |period: &str, from: &str, takings: Takings| {
        let Takings { coins, service_credits, free_starts, paid_starts, seconds_played } = takings;
        let minutes = seconds_played / 60;
        format!("{period},{from},{coins},{service_credits},{free_starts},{paid_starts},{minutes}")
    };
    let mut rows = vec![
        row("lifetime", "", ledger.lifetime),
        row("since reset", "", ledger.since_reset),
        row("undated", "", ledger.undated),
    ];
    for (period, spans) in [("day", ledger.days), ("week", ledger.weeks)] {
        rows.extend(spans.into_iter().map(|(from, sum)| row(period, &from.to_string(), sum)));
    }
    Ok(rows)
}

fn scores(store: &Inspection) -> Result<Vec<String>> {
    let rows = store.scores()?.into_iter().map(|ScoredRun { score, ranked, .. }| {
        let Score { class, level, kills, won, inherited, .. } = score;
        let (name, generation) = (text(score.name.as_str()), score.numeral.0);
        let (floor, turns, gold) = (score.depth.0, score.turns.0, score.gold.0);
        format!(
            "{name},{generation},{class:?},{floor},{level},{kills},{turns},{gold},{won},{inherited},{ranked}"
        )
    });
    Ok(rows.collect())
}

fn houses(store: &Inspection) -> Result<Vec<String>> {
    let rows = store.houses()?.into_iter().map(|house| {
        let hero = house
            .hero
            .map(|hero| format!("{},{}", text(hero.score.name.as_str()), hero.score.depth.0));
        format!("{},{},{}", text(house.name.as_str()), house.sealed, hero.as_deref().unwrap_or(","))
    });
    Ok(rows.collect())
}

/// A spreadsheet takes 007, 1E5, MAR1 and TRUE for values, even in quotes, but not after an
/// apostrophe. A name has only letters and digits, so it needs no other escaping.
fn text(name: &str) -> String {
    let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic())
        && !["true", "false"].iter().any(|value| name.eq_ignore_ascii_case(value));
    if is_word { name.to_owned() } else { format!("'{name}") }
}
