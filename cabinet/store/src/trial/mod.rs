//! Carries the books from a version on trial back to the version before it.

mod conversion;
mod format;

use std::path::Path;

use naqbu_records::{GameTakings, Takings, TakingsDelta};

pub(crate) use self::format::{Books, TrialBooks};
use crate::error::{Result, StoreError};
use crate::singletons::money::{Accounts, BooksChange};
use crate::system::calendar::Calendar;
use crate::tables::books;
use crate::transaction::Transaction;

/// Brings the file up to date, or begins it. Books that have become another cabinet's, or have lost
/// some of what they counted, are no longer followed.
pub(crate) fn record(file: &Path, latest: Books) -> Result<()> {
    let first = match TrialBooks::read(file) {
        Some(known) if known.latest == latest || !follows(&latest, &known.latest) => return Ok(()),
        Some(known) => known.first,
        None => latest.clone(),
    };
    Ok(TrialBooks { first, latest }.write(file).map_err(StoreError::io(file))?)
}

fn follows(later: &Books, earlier: &Books) -> bool {
    let ((now, _), (then, _)) = (later.lifetime, earlier.lifetime);
    later.cabinet == earlier.cabinet && now.iter().zip(&then).all(|(now, then)| now >= then)
}

/// Enters what changed during the trial, and then the part of `tallied` that its store never had.
/// These books may have moved on since, so the trial's cannot simply replace them.
pub(crate) fn book(
    tx: &Transaction<'_>,
    TrialBooks { first, latest }: &TrialBooks,
    tallied: TakingsDelta,
    calendar: &Calendar,
) -> Result<()> {
    let (start, end) = (first.to_live(), latest.to_live());
    let is_new = |id| !start.collections.contains(&id);
    for collected in latest.collections.iter().filter(|collected| is_new(collected.id)) {
        tx.put(&collected.to_live())?;
    }
    let counts = [tallied.takings, start.accounts.lifetime, end.accounts.lifetime];
    let missing =
        Takings::combine(counts, |[all, start, end]| all.saturating_sub(end.saturating_sub(start)));
    let (was, is) = (start.accounts.purse, end.accounts.purse);
    let own = tx.singleton::<Accounts>()?.purse;
    BooksChange::between(start, end).make(tx)?;
    let streak = if own == was { is.streak } else { own.streak };
    tx.change(|accounts: &mut Accounts| accounts.purse.streak = streak)?;

    let returned = GameTakings { returned_credits: latest.open_credits, ..GameTakings::default() };
    let takings = missing.and(Takings::of_flood(returned));
    if !takings.is_empty() {
        books::add_takings(tx, TakingsDelta { takings, ..tallied }, calendar)?;
    }
    books::outrank_trial(tx)
}
