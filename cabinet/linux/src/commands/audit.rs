//! The books, the scores and the houses, as CSV.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use naqbu_records::{
    Collection, Currency, FloodGame, GameMode, GameTakings, Score, ScoredRun, Takings,
};
use naqbu_store::{CabinetClock, Calendar, Day, Inspection};

use super::CabinetFiles;

#[derive(Clone, Copy, ValueEnum)]
pub enum AuditTable {
    /// Takings: lifetime, since reset, undated, and by day and week
    Books,
    /// The same periods for each game: starts, continues and returned credits
    Games,
    /// The same periods in money, at what each coin was worth when it was taken
    Money,
    /// Every emptying of the cash box
    Collections,
    /// Every finished run of the Descent
    Scores,
    /// Every game of the Flood that is kept
    Flood,
    /// Every house, with its living hero
    Houses,
}

const BOOKS: &str = "period,from,coins,service_credits,free_starts,paid_starts,minutes_played";
const GAMES: &str =
    "period,from,game,free_starts,paid_starts,continues,returned_credits,minutes_played";
const MONEY: &str = "period,from,coins,money,currency,coins_without_value";
const COLLECTIONS: &str = "number,date,time,coins,money,currency,coins_without_value,\
    service_credits,free_starts,paid_starts,minutes_played";
const FLOOD: &str = "name,day,class,score,floor,kills,seconds,won,in_event,ranked";
const SCORES: &str = "name,generation,class,floor,level,kills,turns,gold,won,inherited,ranked";
const HOUSES: &str = "name,sealed,hero,floor";

pub fn print(cabinet: &CabinetFiles, table: AuditTable, out: &mut impl Write) -> Result<()> {
    let choices = cabinet.choices()?;
    let policy = cabinet.in_force().policy.with(&choices);
    let store = cabinet.inspect()?;
    ensure!(cabinet.state_dir.is_dir(), cabinet.nothing_stored());
    let calendar = Calendar::from(CabinetClock::new(&cabinet.state_dir));
    let today = calendar.ending_days_at(policy.day_ends).business_day();
    let (heading, rows) = match table {
        AuditTable::Books => (BOOKS, store.map(|store| books(&store, today))),
        AuditTable::Games => (GAMES, store.map(|store| games(&store, today))),
        AuditTable::Money => (MONEY, store.map(|store| money(&store, today, policy.currency))),
        AuditTable::Collections => (COLLECTIONS, store.as_ref().map(collections)),
        AuditTable::Flood => (FLOOD, store.as_ref().map(flood)),
        AuditTable::Scores => (SCORES, store.as_ref().map(scores)),
        AuditTable::Houses => (HOUSES, store.as_ref().map(houses)),
    };
    // Reading comes first, so that a failure leaves no half of a table.
    let rows = rows.transpose()?.unwrap_or_default();
    writeln!(out, "{heading}")?;
    Ok(rows.iter().try_for_each(|row| writeln!(out, "{row}"))?)
}

/// Each span of the books, after the two columns that name it.
fn periods(store: &Inspection, today: Option<Day>) -> Result<Vec<(String, Takings)>> {
    let ledger = store.books(today)?;
    let mut periods = vec![
        ("lifetime,".to_owned(), ledger.lifetime),
        ("since reset,".to_owned(), ledger.since_reset),
        ("undated,".to_owned(), ledger.undated),
    ];
    for (period, spans) in [("day", ledger.days), ("week", ledger.weeks)] {
        periods.extend(spans.into_iter().map(|(from, sum)| (format!("{period},{from}"), sum)));
    }
    Ok(periods)
}

fn books(store: &Inspection, today: Option<Day>) -> Result<Vec<String>> {
    let rows = periods(store, today)?.into_iter();
    Ok(rows.map(|(period, sum)| format!("{period},{},{}", sum.coins, play(sum))).collect())
}

fn money(store: &Inspection, today: Option<Day>, currency: Currency) -> Result<Vec<String>> {
    let rows = periods(store, today)?.into_iter();
    Ok(rows.map(|(period, sum)| format!("{period},{}", worth(sum, currency))).collect())
}

fn collections(store: &Inspection) -> Result<Vec<String>> {
    let rows = store.collections()?.into_iter().zip(1..).map(|(collection, number)| {
        let Collection { at, takings, currency } = collection;
        let at = at.map_or(",".into(), |at| format!("{},{:02}:{:02}", at.date, at.hour, at.minute));
        format!("{number},{at},{},{}", worth(takings, currency), play(takings))
    });
    Ok(rows.collect())
}

fn worth(takings: Takings, currency: Currency) -> String {
    let Takings { coins, money, .. } = takings;
    format!("{coins},{money},{},{}", currency.code(), takings.unvalued_coins())
}

fn play(takings: Takings) -> String {
    let Takings { service_credits, free_starts, paid_starts, seconds_played, .. } = takings;
    format!("{service_credits},{free_starts},{paid_starts},{}", seconds_played / 60)
}

fn games(store: &Inspection, today: Option<Day>) -> Result<Vec<String>> {
    let rows = periods(store, today)?.into_iter().flat_map(|(period, takings)| {
        [GameMode::Descent, GameMode::Flood].map(|mode| {
            let GameTakings { free_starts, paid_starts, continues, returned_credits, seconds_played } =
                takings.of_game(mode);
            let (game, minutes) = (mode.name().to_lowercase(), seconds_played / 60);
            format!("{period},{game},{free_starts},{paid_starts},{continues},{returned_credits},{minutes}")
        })
    });
    Ok(rows.collect())
}

fn flood(store: &Inspection) -> Result<Vec<String>> {
    let rows = store.flood_games()?.into_iter().map(|(game, day)| {
        let FloodGame { result, ranked, .. } = game;
        let (name, day) = (text(game.name.as_str()), day.map(|day| day.to_string()));
        let (class, score, floor) = (result.class, result.points.0, result.depth.0);
        let (kills, seconds, won) = (result.kills, result.seconds(), result.won);
        let (day, in_event) = (day.unwrap_or_default(), game.event.is_some());
        format!(
            "{name},{day},{class:?},{score},{floor},{kills},{seconds},{won},{in_event},{ranked}"
        )
    });
    Ok(rows.collect())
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
