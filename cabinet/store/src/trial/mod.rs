//! Carries the books from a version on trial back to the version before it.

mod conversion;
mod format;

use std::path::Path;

use naqbu_records::{GameTakings, Takings, TakingsDelta};

pub(crate) use self::format::TrialBooks;
use self::format::{Books, Counts, Period};
use crate::error::{Result, StoreError};
use crate::singletons::money::{Accounts, BooksChange, Restores};
use crate::system::calendar::Calendar;
use crate::tables::books;
use crate::transaction::Transaction;

/// Brings the file up to date, or begins it. Books that have become another cabinet's are not
/// followed.
pub(crate) fn record(tx: &Transaction<'_>, file: &Path) -> Result<()> {
    let latest = Books::of(tx)?;
    // A restore stores its id with its books, so neither a power cut nor another program hides it.
    let restore = tx.singleton::<Restores>()?.last.map(|(id, _)| id.0);
    let mut trial = TrialBooks::read(file).unwrap_or_default();
    match trial.periods.last_mut() {
        Some(period) if period.latest.cabinet != latest.cabinet => return Ok(()),
        Some(period) if trial.restore == restore && follows(&latest, &period.latest) => {
            if period.latest == latest {
                return Ok(());
            }
            period.latest = latest;
        }
        _ => trial.periods.push(Period { first: latest.clone(), latest }),
    }
    Ok(TrialBooks { restore, ..trial }.write(file).map_err(StoreError::io(file))?)
}

/// False once a repair has lost a count, a day or a collection, which play never does.
fn follows(later: &Books, earlier: &Books) -> bool {
    let covers = |(now, _): &Counts, (then, _): &Counts| now.iter().zip(then).all(|(a, b)| a >= b);
    let has_day = |(day, then)| later.days.get(day).is_some_and(|now| covers(now, then));
    covers(&later.lifetime, &earlier.lifetime)
        && earlier.days.iter().all(has_day)
        && earlier.collections.iter().all(|collected| later.collections.contains(collected))
}

/// Enters what changed during the trial, and then the part of `tallied` that its store never had.
/// These books may have moved on since, so the trial's cannot simply replace them.
pub(crate) fn book(
    tx: &Transaction<'_>,
    TrialBooks { periods, .. }: &TrialBooks,
    tallied: TakingsDelta,
    calendar: &Calendar,
) -> Result<()> {
    let mut missing = tallied.takings;
    for period in periods {
        let counts = [missing, book_period(tx, period)?];
        missing = Takings::combine(counts, |[all, booked]| all.saturating_sub(booked));
    }
    let returned_credits = periods.last().map_or(0, |period| period.latest.open_credits);
    let returned = GameTakings { returned_credits, ..GameTakings::default() };
    let takings = missing.and(Takings::of_flood(returned));
    if !takings.is_empty() {
        books::add_takings(tx, TakingsDelta { takings, ..tallied }, calendar)?;
    }
    books::outrank_trial(tx)
}

/// Gives what was taken in it.
fn book_period(tx: &Transaction<'_>, Period { first, latest }: &Period) -> Result<Takings> {
    let (start, end) = (first.to_live(), latest.to_live());
    let is_new = |id| !start.collections.contains(&id);
    for collected in latest.collections.iter().filter(|collected| is_new(collected.id)) {
        tx.put(&collected.to_live())?;
    }
    let counts = [start.accounts.lifetime, end.accounts.lifetime];
    let (was, is) = (start.accounts.purse, end.accounts.purse);
    let own = tx.singleton::<Accounts>()?.purse;
    BooksChange::between(start, end).make(tx)?;
    let streak = if own == was { is.streak } else { own.streak };
    tx.change(|accounts: &mut Accounts| accounts.purse.streak = streak)?;
    Ok(Takings::combine(counts, |[start, end]| end.saturating_sub(start)))
}
