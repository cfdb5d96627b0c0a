//! The purse and the books.

use std::collections::BTreeSet;
use std::mem::take;

use naqbu_records::{BOOK_DAYS, BOOK_WEEKS, Purse, Takings, TakingsDelta};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::singletons::money::{Accounts, BooksChange, BooksCopy};
use crate::system::calendar::{Calendar, Day};
use crate::tables::collections;
use crate::transaction::{TableRecord, Transaction};

/// More entries than any trial of an update can make.
const ENTRIES_OF_A_TRIAL: u64 = 1 << 32;

/// What a restore did with a backup's books.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merged {
    Ignored,
    /// They were another cabinet's.
    Added,
    /// They were a later state of this cabinet's.
    Adopted,
}

/// Merges a backup's books. Money never goes back to an earlier state, which would return spent
/// credits and lose counted coins.
pub(crate) fn merge(tx: &Transaction<'_>, backup: Accounts) -> Result<Merged> {
    let own: Accounts = tx.singleton()?;
    if backup.opened_by.is_empty() {
        return Ok(Merged::Ignored);
    }
    if backup.opened_by.is_disjoint(&own.opened_by) {
        tx.set(Accounts {
            opened_by: &own.opened_by | &backup.opened_by,
            entries: own.entries.saturating_add(backup.entries),
            purse: if own.purse == Purse::default() { backup.purse } else { own.purse },
            lifetime: own.lifetime.and(backup.lifetime),
            since_reset: own.since_reset.and(backup.since_reset),
            undated: own.undated.and(backup.undated),
            flood_credits: own.flood_credits,
        })?;
        return Ok(Merged::Added);
    }
    let is_later = backup.opened_by.is_superset(&own.opened_by) && backup.entries > own.entries;
    if is_later {
        tx.clear(&["days"])?;
        // A game that was open in the backup has most likely been played since.
        tx.set(Accounts { flood_credits: own.flood_credits, ..backup })?;
    }
    Ok(if is_later { Merged::Adopted } else { Merged::Ignored })
}

/// Makes these books later than any backup from a trial that has been undone.
pub(crate) fn outrank_trial(tx: &Transaction<'_>) -> Result<()> {
    tx.change(|accounts: &mut Accounts| {
        accounts.entries = accounts.entries.saturating_add(ENTRIES_OF_A_TRIAL);
    })
}

/// Takes a collection out of what the cash box should hold.
pub(crate) fn deduct(tx: &Transaction<'_>, collected: Takings) -> Result<()> {
    tx.change(|accounts: &mut Accounts| {
        let counts = [accounts.since_reset, collected];
        accounts.since_reset = Takings::combine(counts, |[held, taken]| held.saturating_sub(taken));
    })
}

impl BooksCopy {
    pub fn of(tx: &Transaction<'_>) -> Result<Self> {
        let days = tx.all::<DayRecord>("", [])?.into_iter().map(|it| (it.day, it.takings));
        let collections = collections::all(tx)?.iter().map(|record| record.id).collect();
        let (cabinet, accounts) = (tx.singleton()?, tx.singleton()?);
        Ok(Self { cabinet, accounts, days: days.collect(), collections })
    }
}

impl BooksChange {
    pub fn between(mut before: BooksCopy, mut after: BooksCopy) -> Self {
        let is_same = |(day, takings): &(&Day, &Takings)| after.days.get(day) == Some(takings);
        let unchanged: Vec<_> = before.days.iter().filter(is_same).map(|(day, _)| *day).collect();
        for day in &unchanged {
            before.days.remove(day);
            after.days.remove(day);
        }
        after.collections = &after.collections - &take(&mut before.collections);
        Self { before, after }
    }

    /// Whether nothing has been entered since.
    pub fn is_latest(&self, tx: &Transaction<'_>) -> Result<bool> {
        Ok(tx.singleton::<Accounts>()?.entries == self.after.accounts.entries)
    }

    /// Makes the change to the counts and the purse of books that have not had it.
    pub fn make(self, tx: &Transaction<'_>) -> Result<()> {
        let own: Accounts = tx.singleton()?;
        let (mut before, mut after) = (self.after, self.before);
        // Taking back the opposite change makes this one.
        after.collections.clear();
        before.accounts.opened_by = own.opened_by;
        if before.accounts.opened_by.is_empty() && !before.accounts.lifetime.is_empty() {
            before.accounts.opened_by.insert(tx.singleton()?);
        }
        before.cabinet = tx.singleton()?;
        Self { before, after }.take_back(tx)
    }

    pub fn take_back(&self, tx: &Transaction<'_>) -> Result<()> {
        let (before, after) = (&self.before.accounts, &self.after.accounts);
        let now: Accounts = tx.singleton()?;
        let takings = |of: fn(&Accounts) -> Takings| undone(of(&now), of(before), of(after));
        let purse = |of: fn(Purse) -> u32| {
            let counts = [&now, before, after].map(|accounts| of(accounts.purse).into());
            undone_count(counts).try_into().unwrap_or(u32::MAX)
        };
        let entries = now.entries.saturating_sub(after.entries).saturating_add(before.entries);
        let mut opened_by = before.opened_by.clone();
        if opened_by.is_empty() && entries > 0 {
            opened_by.insert(self.before.cabinet);
        }
        tx.set(Accounts {
            opened_by,
            entries,
            purse: Purse {
                credits: purse(|it| it.credits),
                coins: purse(|it| it.coins),
                streak: 0,
            },
            lifetime: takings(|accounts| accounts.lifetime),
            since_reset: takings(|accounts| accounts.since_reset),
            undated: takings(|accounts| accounts.undated),
            flood_credits: now.flood_credits.clone(),
        })?;
        let days: BTreeSet<_> = self.before.days.keys().chain(self.after.days.keys()).collect();
        for &day in days {
            let now = tx.find::<DayRecord>(day.0.into())?.map(|found| found.takings);
            let then = |books: &BooksCopy| books.days.get(&day).copied().unwrap_or_default();
            let takings = undone(now.unwrap_or_default(), then(&self.before), then(&self.after));
            if takings.is_empty() {
                tx.run("DELETE FROM days WHERE day = ?", [day.0])?;
            } else {
                tx.put(&DayRecord { day, takings })?;
            }
        }
        self.after.collections.iter().try_for_each(|&id| collections::remove(tx, id))
    }
}

/// What a count would be now, had it not once gone from `before` to `after`.
fn undone_count([now, before, after]: [u64; 3]) -> u64 {
    now.saturating_add(before).saturating_sub(after)
}

fn undone(now: Takings, before: Takings, after: Takings) -> Takings {
    Takings::combine([now, before, after], undone_count)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct DayRecord {
    day: Day,
    takings: Takings,
}

impl DayRecord {
    /// Adds these takings to the day's.
    pub fn add(self, tx: &Transaction<'_>) -> Result<()> {
        let earlier = tx.find::<Self>(self.day.0.into())?;
        let takings = earlier.map_or(self.takings, |earlier| earlier.takings.and(self.takings));
        tx.put(&Self { takings, ..self }).map(drop)
    }
}

impl TableRecord for DayRecord {
    const TABLE: &str = "days";
    const KEYS: &[&str] = &["day"];
    const IS_STORED_TWICE: bool = true;

    fn keys(&self) -> Vec<Value> {
        vec![self.day.0.into()]
    }
}

/// What a cabinet has taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// Ever.
    pub lifetime: Takings,
    /// Since the last collection or reset of the books.
    pub since_reset: Takings,
    /// Under an unset clock. It is in the two totals, but in no day or week.
    pub undated: Takings,
    /// Today and the six business days before it, empty ones too. None while the clock is unset.
    pub days: Vec<(Day, Takings)>,
    /// This week and the 51 before it, likewise, each by its Monday.
    pub weeks: Vec<(Day, Takings)>,
}

pub(crate) fn add_takings(
    tx: &Transaction<'_>,
    delta: TakingsDelta,
    calendar: &Calendar,
) -> Result<()> {
    let mut accounts: Accounts = tx.singleton()?;
    let (purse, takings) = (accounts.purse.after(delta), delta.valued());
    if takings.is_empty() && purse == accounts.purse {
        return Ok(());
    }
    match calendar.business_day() {
        Some(day) => DayRecord { day, takings }.add(tx)?,
        None => accounts.undated = accounts.undated.and(takings),
    }
    if accounts.opened_by.is_empty() {
        accounts.opened_by.insert(tx.singleton()?);
    }
    tx.set(Accounts {
        entries: accounts.entries.saturating_add(1),
        purse,
        lifetime: accounts.lifetime.and(takings),
        since_reset: accounts.since_reset.and(takings),
        ..accounts
    })
}

/// The takings of the latest days that had any, newest first.
pub(crate) fn latest_days(tx: &Transaction<'_>, most: u32) -> Result<Vec<(Day, Takings)>> {
    let days = tx.all::<DayRecord>("ORDER BY day DESC LIMIT ?", [most])?;
    Ok(days.into_iter().map(|record| (record.day, record.takings)).collect())
}

pub(crate) fn ledger(tx: &Transaction<'_>, today: Option<Day>) -> Result<Ledger> {
    let Accounts { lifetime, since_reset, undated, .. } = tx.singleton()?;
    // A new zone, or a later end to the day, can move today back past takings that are dated.
    let ahead = tx.all::<DayRecord>("WHERE day = ? + 1", [today.map(|day| day.0)])?;
    let today = ahead.first().map(|record| record.day).or(today);
    let periods = |latest: Option<Day>, count: usize, length: u16| {
        let firsts = (0..).take(count).map_while(|ago: u16| latest?.before(ago * length));
        let total = |first: Day| {
            let days = tx.all("WHERE day >= ?1 AND day < ?1 + ?2", [first.0, length])?;
            let add = |sum: Takings, day: &DayRecord| sum.and(day.takings);
            Ok((first, days.iter().fold(Takings::default(), add)))
        };
        firsts.map(total).collect::<Result<Vec<_>>>()
    };
    let days = periods(today, BOOK_DAYS, 1)?;
    let weeks = periods(today.map(Day::monday), BOOK_WEEKS, 7)?;
    Ok(Ledger { lifetime, since_reset, undated, days, weeks })
}
