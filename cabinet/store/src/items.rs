//! Everything stored, as one sequence. Backups, the good copy and salvage all go through it.

use naqbu_records::RunId;
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::books::DayRecord;
use super::heroes::{self, Hero, Snapshot};
use super::houses::{self, HouseRecord};
use super::outbox::OutboxEntry;
use super::record::{Flaw, encode};
use super::scores::{self, ScoreRecord};
use super::session::{Filed, Reading, Session, bytes};
use super::singles::Single;
use super::{Failure, Result, format_1};

/// A scan gives up on a table once this many ids in a row have led to bad pages.
const MOST_SKIPPED: i64 = 1 << 40;

/// The variants are in the order in which they must be stored.
#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(super) enum Item {
    Single(Single),
    Day(DayRecord),
    House(HouseRecord),
    Hero(Hero),
    Score(ScoreRecord),
    OutboxEntry(OutboxEntry),
    /// Parcels that are just as their scores say. A cabinet with no server has one for every run.
    Queued(Vec<(RunId, u32)>),
}

impl Item {
    pub fn check(&self) -> Result<(), Flaw> {
        match self {
            Self::House(house) => house.check(),
            Self::Hero(hero) => hero.run().map(drop),
            Self::Single(_) | Self::Day(_) | Self::Score(_) => Ok(()),
            Self::OutboxEntry(_) | Self::Queued(_) => Ok(()),
        }
    }

    /// Stores a checked item in place of any earlier state of the same thing, so that nothing is
    /// ever doubled. [`settle`] must follow the last.
    pub fn put(self, session: &Session<'_>) -> Result<()> {
        match self {
            Self::Single(single) => session.set(single),
            Self::Day(day) => session.put(&day).map(drop),
            Self::OutboxEntry(parcel) => session.put(&parcel).map(drop),
            Self::Queued(runs) => runs.into_iter().try_for_each(|(run, _)| {
                let parcel = scores::parcel(session, run)?;
                parcel.map_or(Ok(()), |parcel| Self::OutboxEntry(parcel).put(session))
            }),
            Self::House(mut house) => {
                house.note_payment(None);
                session.put(&house).map(drop)
            }
            Self::Hero(hero) => {
                let run = hero.run().map_err(|flaw| Failure::flawed("parts", &flaw))?;
                let Some(mut house) = houses::find(session, run.header.house)? else {
                    return Ok(());
                };
                house.note_payment(Some(run.header));
                heroes::save(session, &run)?;
                session.put(&HouseRecord { hero: Some(run.score()), ..house }).map(drop)
            }
            Self::Score(score) => scores::put(session, &score),
        }
    }
}

/// Makes houses, heroes and scores agree, when they may have come from different days.
pub(super) fn settle(session: &Session<'_>) -> Result<()> {
    for id in session.ids("SELECT rowid FROM houses", [])? {
        let mut record: HouseRecord = session.at(id)?;
        let saved = heroes::snapshots(session, record.house.id)?.first().map(|latest| latest.score);
        let living = match record.hero {
            Some(hero) if scores::find(session, hero.run)?.is_none_or(|end| end.lives_on) => {
                Some(hero)
            }
            _ => None,
        };
        record.hero = saved.filter(|saved| living.is_some_and(|hero| hero.run == saved.run));
        if record.hero.is_none() {
            heroes::discard(session, record.house.id)?;
            if let Some(hero) = living {
                record.lost_hero = true;
                session.tell(format!(
                    "{}{} is lost: no save could be read.",
                    hero.name, hero.numeral
                ))?;
            }
        }
        houses::put(session, &record)?;
    }
    houses::make_room(session)
}

/// Something that could not be read.
pub(super) struct Casualty {
    pub table: &'static str,
    pub failure: Failure,
    /// What is left of it, unless its page is lost.
    pub remains: Option<Vec<u8>>,
}

/// Which of each hero's snapshots a walk yields.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Snapshots {
    Latest,
    /// The older first.
    Both,
}

type Visit<'a> = &'a mut dyn FnMut(Result<Item, Casualty>) -> Result<()>;

/// Yields every item of a sound database, checked. The first damage stops it.
pub(super) fn each(session: &Session<'_>, mut visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
    walk(session, Snapshots::Latest, &mut |found| visit(found.map_err(|lost| lost.failure)?))
}

/// Yields every item that can be read, checked, and every casualty on the way.
pub(super) fn walk(session: &Session<'_>, which: Snapshots, visit: Visit<'_>) -> Result<()> {
    scan(session, visit, |single, visit| visit(Ok(Item::Single(single))))?;
    scan(session, visit, |day, visit| visit(Ok(Item::Day(day))))?;
    scan(session, visit, |house, visit| visit(Ok(Item::House(house))))?;
    scan(session, visit, |snapshot: Snapshot, visit| {
        if which == Snapshots::Latest && !snapshot.is_latest(session)? {
            return Ok(());
        }
        let casualty = |failure, remains| Casualty { table: "parts", failure, remains };
        visit(match snapshot.gather(session) {
            Ok(hero) => match hero.run() {
                Ok(_) => Ok(Item::Hero(hero)),
                Err(flaw) => Err(casualty(Failure::flawed("parts", &flaw), encode(&hero).ok())),
            },
            Err(failure) => Err(casualty(failure, encode(&snapshot).ok())),
        })
    })?;
    scan(session, visit, |score, visit| visit(Ok(Item::Score(score))))?;
    scan(session, visit, |parcel, visit| visit(Ok(Item::OutboxEntry(parcel))))
}

/// SQLite's own scan stops at the first bad page, so this one feels its way past.
fn scan<T: Filed>(
    session: &Session<'_>,
    visit: Visit<'_>,
    found: impl Fn(T, Visit<'_>) -> Result<()>,
) -> Result<()> {
    let lost = |error| Casualty { table: T::TABLE, failure: Failure::Sql(error), remains: None };
    let mut query =
        match session.prepare(&format!("{} WHERE rowid >= ? ORDER BY rowid", T::select())) {
            Ok(query) => query,
            Err(error) => return visit(Err(lost(error))),
        };
    let take = |row: &Row<'_>, visit: Visit<'_>| {
        let Reading { value, flaw } = Reading::<T>::of(row);
        if let Some(flaw) = flaw {
            let (failure, remains) = (Failure::flawed(T::TABLE, &flaw), bytes(row, 1).to_vec());
            visit(Err(Casualty { table: T::TABLE, failure, remains: Some(remains) }))?;
        }
        value.map_or(Ok(()), |value| found(value, visit))
    };
    let (mut next, mut skipped) = (0_i64, 0);
    while skipped < MOST_SKIPPED && next < i64::MAX {
        let mut rows = query.query([next])?;
        let error = loop {
            match rows.next() {
                Ok(Some(row)) => {
                    let after = row.get(0).unwrap_or(0_i64).saturating_add(1);
                    if after > next {
                        (next, skipped) = (after, 0);
                    }
                    take(row, visit)?;
                }
                Ok(None) => return Ok(()),
                Err(error) => break error,
            }
        };
        if skipped == 0 {
            visit(Err(lost(error)))?;
        }
        let stride = 1 + skipped / 16;
        (next, skipped) = (next.saturating_add(stride), skipped + stride);
    }
    Ok(())
}

/// Has SQLite check its own structure, then checks and yields every item.
pub(super) fn verify(session: &Session<'_>, visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
    let verdict: String = session.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Failure::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    let format: i64 = session.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let singles = if format == 1 { format_1::SINGLES } else { Single::defaults().len() };
    if (session.count("singles", [])? as usize) < singles {
        return Err(Failure::flawed(Single::TABLE, &Flaw::Missing));
    }
    each(session, visit)
}
