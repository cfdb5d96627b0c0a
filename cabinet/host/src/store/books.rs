//! The purse and the books.

use std::collections::BTreeSet;

use naqbu_machine::{BOOK_DAYS, BOOK_WEEKS, Purse, Takings, Tally};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use super::Result;
use super::calendar::{Calendar, Day};
use super::session::{Filed, Session};
use super::singles::CabinetId;

/// All of the money but the days.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Till {
    /// The cabinet that took its first entry, and those of any books that a restore has added.
    pub opened_by: BTreeSet<CabinetId>,
    /// How many entries it has had, which tells the later of two copies without a clock.
    pub entries: u64,
    pub purse: Purse,
    pub lifetime: Takings,
    pub since_reset: Takings,
    pub undated: Takings,
}

/// Takes in a backup's books. Money is never wound back, which would bring spent credits to life
/// and lose counted coins. Says whether the backup's days are to be added.
pub(super) fn merge(session: &Session<'_>, backup: Till) -> Result<bool> {
    let own: Till = session.single()?;
    if backup.opened_by.is_empty() {
        return Ok(false);
    }
    if backup.opened_by.is_disjoint(&own.opened_by) {
        session.set(Till {
            opened_by: &own.opened_by | &backup.opened_by,
            entries: own.entries.saturating_add(backup.entries),
            purse: if own.purse == Purse::default() { backup.purse } else { own.purse },
            lifetime: own.lifetime.and(backup.lifetime),
            since_reset: own.since_reset.and(backup.since_reset),
            undated: own.undated.and(backup.undated),
        })?;
        return Ok(true);
    }
    let is_later = backup.opened_by.is_superset(&own.opened_by) && backup.entries > own.entries;
    if is_later {
        session.clear(&["days"])?;
        session.set(backup)?;
    }
    Ok(is_later)
}

#[derive(Serialize, Deserialize)]
pub(super) struct DayRecord {
    day: Day,
    takings: Takings,
}

impl DayRecord {
    /// Adds these takings to the day's.
    pub fn add(self, session: &Session<'_>) -> Result<()> {
        let earlier = session.find::<Self>(self.day.0.into())?;
        let takings = earlier.map_or(self.takings, |earlier| earlier.takings.and(self.takings));
        session.put(&Self { takings, ..self }).map(drop)
    }
}

impl Filed for DayRecord {
    const TABLE: &str = "days";
    const KEYS: &[&str] = &["day"];
    const HAS_TWIN: bool = true;

    fn keys(&self) -> Vec<Value> {
        vec![self.day.0.into()]
    }
}

/// What a cabinet has taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// Ever.
    pub lifetime: Takings,
    /// Since the operator last reset the books.
    pub since_reset: Takings,
    /// Under an unset clock. It is in the two totals, but in no day or week.
    pub undated: Takings,
    /// Today and the six days before it, empty ones too. None while the clock is unset.
    pub days: Vec<(Day, Takings)>,
    /// This week and the 51 before it, likewise, each by its Monday.
    pub weeks: Vec<(Day, Takings)>,
}

pub(super) fn bank(session: &Session<'_>, tally: Tally, calendar: &Calendar) -> Result<()> {
    let mut till: Till = session.single()?;
    let (purse, takings) = (till.purse.after(tally), tally.takings);
    if takings.is_empty() && purse == till.purse {
        return Ok(());
    }
    match calendar.today() {
        Some(day) => DayRecord { day, takings }.add(session)?,
        None => till.undated = till.undated.and(takings),
    }
    if till.opened_by.is_empty() {
        till.opened_by.insert(session.single()?);
    }
    session.set(Till {
        opened_by: till.opened_by,
        entries: till.entries.saturating_add(1),
        purse,
        lifetime: till.lifetime.and(takings),
        since_reset: till.since_reset.and(takings),
        undated: till.undated,
    })
}

pub(super) fn ledger(session: &Session<'_>, today: Option<Day>) -> Result<Ledger> {
    let Till { lifetime, since_reset, undated, .. } = session.single()?;
    let periods = |latest: Option<Day>, count: usize, length: u16| {
        let firsts = (0..).take(count).map_while(|ago: u16| latest?.before(ago * length));
        let total = |first: Day| {
            let days = session.all("WHERE day >= ?1 AND day < ?1 + ?2", [first.0, length])?;
            let add = |sum: Takings, day: &DayRecord| sum.and(day.takings);
            Ok((first, days.iter().fold(Takings::default(), add)))
        };
        firsts.map(total).collect::<Result<Vec<_>>>()
    };
    let days = periods(today, BOOK_DAYS, 1)?;
    let weeks = periods(today.map(Day::monday), BOOK_WEEKS, 7)?;
    Ok(Ledger { lifetime, since_reset, undated, days, weeks })
}
