//! The purse and the books.

use std::collections::{BTreeMap, BTreeSet};

use naqbu_records::{BOOK_DAYS, BOOK_WEEKS, Purse, Takings, TakingsDelta};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use super::Result;
use super::calendar::{Calendar, Day};
use super::session::{Filed, Session};
use super::singles::CabinetId;

/// All of the money but the days.
#[derive(Clone, Default, Serialize, Deserialize)]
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

/// The books at one moment.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct BooksCopy {
    cabinet: CabinetId,
    till: Till,
    days: BTreeMap<Day, Takings>,
}

impl BooksCopy {
    pub fn of(session: &Session<'_>) -> Result<Self> {
        let days = session.all::<DayRecord>("", [])?.into_iter().map(|it| (it.day, it.takings));
        Ok(Self { cabinet: session.single()?, till: session.single()?, days: days.collect() })
    }
}

/// What a restore did to the books. It can be taken back, leaving what has come in since.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct BooksChange {
    before: BooksCopy,
    after: BooksCopy,
}

impl BooksChange {
    pub fn between(mut before: BooksCopy, mut after: BooksCopy) -> Self {
        let is_same = |(day, takings): &(&Day, &Takings)| after.days.get(day) == Some(takings);
        let unchanged: Vec<_> = before.days.iter().filter(is_same).map(|(day, _)| *day).collect();
        for day in &unchanged {
            before.days.remove(day);
            after.days.remove(day);
        }
        Self { before, after }
    }

    /// Whose books they were before.
    pub fn former_cabinet(&self) -> CabinetId {
        self.before.cabinet
    }

    /// Whether nothing has been entered since.
    pub fn is_latest(&self, session: &Session<'_>) -> Result<bool> {
        Ok(session.single::<Till>()?.entries == self.after.till.entries)
    }

    /// What the operator has reset since leaves nothing to take back.
    pub fn follow_reset(&mut self, reset: fn(&mut Till)) {
        reset(&mut self.before.till);
        reset(&mut self.after.till);
    }

    pub fn take_back(&self, session: &Session<'_>) -> Result<()> {
        let (before, after) = (&self.before.till, &self.after.till);
        let now: Till = session.single()?;
        let takings = |of: fn(&Till) -> Takings| undone(of(&now), of(before), of(after));
        let purse =
            |of: fn(Purse) -> u32| undone_count(of(now.purse), of(before.purse), of(after.purse));
        let entries = now.entries.saturating_sub(after.entries).saturating_add(before.entries);
        let mut opened_by = before.opened_by.clone();
        if opened_by.is_empty() && entries > 0 {
            opened_by.insert(self.before.cabinet);
        }
        session.set(Till {
            opened_by,
            entries,
            purse: Purse { credits: purse(|it| it.credits), coins: purse(|it| it.coins) },
            lifetime: takings(|till| till.lifetime),
            since_reset: takings(|till| till.since_reset),
            undated: takings(|till| till.undated),
        })?;
        let days: BTreeSet<_> = self.before.days.keys().chain(self.after.days.keys()).collect();
        for &day in days {
            let now = session.find::<DayRecord>(day.0.into())?.map(|found| found.takings);
            let then = |books: &BooksCopy| books.days.get(&day).copied().unwrap_or_default();
            let takings = undone(now.unwrap_or_default(), then(&self.before), then(&self.after));
            if takings.is_empty() {
                session.run("DELETE FROM days WHERE day = ?", [day.0])?;
            } else {
                session.put(&DayRecord { day, takings })?;
            }
        }
        Ok(())
    }
}

/// What a count would be now, had it not once gone from `before` to `after`.
fn undone_count(now: u32, before: u32, after: u32) -> u32 {
    (u64::from(now) + u64::from(before)).saturating_sub(after.into()).try_into().unwrap_or(u32::MAX)
}

fn undone(now: Takings, before: Takings, after: Takings) -> Takings {
    let count = |of: fn(Takings) -> u32| undone_count(of(now), of(before), of(after));
    Takings {
        coins: count(|it| it.coins),
        service_credits: count(|it| it.service_credits),
        free_starts: count(|it| it.free_starts),
        paid_starts: count(|it| it.paid_starts),
        seconds_played: count(|it| it.seconds_played),
    }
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

pub(super) fn bank(session: &Session<'_>, tally: TakingsDelta, calendar: &Calendar) -> Result<()> {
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
