//! Everything stored, as one sequence. Backups, the good copy and salvage all go through it.

use naqbu_records::{RunId, Score};
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::error::{Failure, Result};
use crate::format_1;
use crate::record::{Flaw, encode};
use crate::singletons::table::Singleton;
use crate::tables::books::DayRecord;
use crate::tables::collections::CollectionRecord;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::flood::outbox::QueuedGame;
use crate::tables::flood::replays::ReplayRecord;
use crate::tables::heroes::{self, EncodedRun, Snapshot};
use crate::tables::houses::{self, HouseRecord};
use crate::tables::outbox::OutboxEntry;
use crate::tables::score_record::ScoreRecord;
use crate::tables::scores;
use crate::tables::withdrawals::{self, Withdrawal};
use crate::transaction::{DecodedRow, TableRecord, Transaction, bytes};

/// A scan gives up on a table once this many ids in a row have led to bad pages.
const MOST_SKIPPED: i64 = 1 << 40;

/// The variants are in the order in which they must be stored.
#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Item {
    Singleton(Singleton),
    Day(DayRecord),
    House(HouseRecord),
    Hero(EncodedRun),
    Score(ScoreRecord),
    OutboxEntry(OutboxEntry),
    /// The run and revision of outbox entries that can be rebuilt from their scores. It saves
    /// space, since a cabinet with no server has an entry for every run.
    Queued(Vec<(RunId, u32)>),
    FloodGame(GameRecord),
    Replay(ReplayRecord),
    QueuedGame(QueuedGame),
    Withdrawal(Withdrawal),
    Collection(CollectionRecord),
}

impl Item {
    pub fn check(&self) -> Result<(), Flaw> {
        match self {
            Self::House(house) => house.check(),
            Self::Hero(hero) => hero.run().map(drop),
            Self::Replay(replay) => replay.check(),
            Self::Singleton(_) | Self::Day(_) | Self::Score(_) => Ok(()),
            Self::OutboxEntry(_) | Self::Queued(_) | Self::FloodGame(_) => Ok(()),
            Self::QueuedGame(_) | Self::Withdrawal(_) | Self::Collection(_) => Ok(()),
        }
    }

    /// Stores a checked item in place of any earlier state of the same thing, so that nothing is
    /// ever doubled. [`reconcile`] must follow the last.
    pub fn put(self, tx: &Transaction<'_>) -> Result<()> {
        match self {
            Self::Singleton(singleton) => tx.set(singleton),
            Self::Day(day) => tx.put(&day).map(drop),
            Self::OutboxEntry(entry) => tx.put(&entry).map(drop),
            Self::Queued(runs) => runs.into_iter().try_for_each(|(run, _)| {
                let entry = scores::outbox_entry(tx, run)?;
                entry.map_or(Ok(()), |entry| Self::OutboxEntry(entry).put(tx))
            }),
            Self::House(mut house) => {
                house.note_payment(None);
                tx.put(&house).map(drop)
            }
            Self::Hero(hero) => {
                let run = hero.run().map_err(|flaw| Failure::flawed("parts", &flaw))?;
                let Some(mut house) = houses::find(tx, run.header.house)? else {
                    return Ok(());
                };
                house.note_payment(Some(run.header));
                heroes::save(tx, &run)?;
                tx.put(&HouseRecord { hero: Some(run.scored()), ..house }).map(drop)
            }
            Self::Score(score) => scores::put(tx, &score),
            Self::FloodGame(game) => tx.put(&game).map(drop),
            Self::Replay(replay) => tx.put(&replay).map(drop),
            Self::QueuedGame(game) => tx.put(&game).map(drop),
            Self::Withdrawal(withdrawal) => tx.put(&withdrawal).map(drop),
            Self::Collection(collection) => tx.put(&collection).map(drop),
        }
    }
}

/// Makes houses, heroes and scores agree, when they may have come from different days.
pub(crate) fn reconcile(tx: &Transaction<'_>) -> Result<()> {
    for id in tx.ids("SELECT rowid FROM houses", [])? {
        let mut record: HouseRecord = tx.at(id)?;
        let saved = heroes::snapshots(tx, record.house.id)?.first().map(|latest| latest.run);
        let living = match record.hero {
            Some(hero) if scores::find(tx, hero.id)?.is_none_or(|end| end.lives_on) => Some(hero),
            _ => None,
        };
        record.hero = saved.filter(|saved| living.is_some_and(|hero| hero.id == saved.id));
        if record.hero.is_none() {
            heroes::discard(tx, record.house.id)?;
            if let Some(hero) = living {
                record.lost_hero = true;
                let Score { name, numeral, .. } = hero.score;
                tx.notify_operator(format!("{name}{numeral} is lost: no save could be read."))?;
            }
        }
        houses::put(tx, &record)?;
    }
    withdrawals::reconcile(tx)?;
    houses::make_room(tx)
}

/// Something that could not be read.
pub(crate) struct UnreadableRecord {
    pub table: &'static str,
    pub failure: Failure,
    /// What is left of it, unless its page is lost.
    pub remains: Option<Vec<u8>>,
}

/// Which of each hero's snapshots a walk yields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WhichSnapshots {
    Latest,
    /// The older first.
    Both,
}

type Visit<'a> = &'a mut dyn FnMut(Result<Item, UnreadableRecord>) -> Result<()>;

/// Yields every item that can be read, checked, and every unreadable record on the way.
pub(crate) fn walk(tx: &Transaction<'_>, which: WhichSnapshots, visit: Visit<'_>) -> Result<()> {
    scan(tx, visit, |singleton, visit| visit(Ok(Item::Singleton(singleton))))?;
    scan(tx, visit, |day, visit| visit(Ok(Item::Day(day))))?;
    scan(tx, visit, |house, visit| visit(Ok(Item::House(house))))?;
    scan(tx, visit, |snapshot: Snapshot, visit| {
        if which == WhichSnapshots::Latest && !snapshot.is_latest(tx)? {
            return Ok(());
        }
        let unreadable = |failure, remains| UnreadableRecord { table: "parts", failure, remains };
        visit(match snapshot.read_parts(tx) {
            Ok(hero) => match hero.run() {
                Ok(_) => Ok(Item::Hero(hero)),
                Err(flaw) => Err(unreadable(Failure::flawed("parts", &flaw), encode(&hero).ok())),
            },
            Err(failure) => Err(unreadable(failure, encode(&snapshot).ok())),
        })
    })?;
    scan(tx, visit, |score, visit| visit(Ok(Item::Score(score))))?;
    scan(tx, visit, |entry, visit| visit(Ok(Item::OutboxEntry(entry))))?;
    if is_format_1(tx).unwrap_or(false) {
        return Ok(());
    }
    scan(tx, visit, |game, visit| visit(Ok(Item::FloodGame(game))))?;
    scan(tx, visit, |replay, visit| visit(Ok(Item::Replay(replay))))?;
    scan(tx, visit, |game, visit| visit(Ok(Item::QueuedGame(game))))?;
    scan(tx, visit, |withdrawal, visit| visit(Ok(Item::Withdrawal(withdrawal))))?;
    scan(tx, visit, |collection, visit| visit(Ok(Item::Collection(collection))))
}

/// A damaged database is read as it is, without a migration.
fn is_format_1(tx: &Transaction<'_>) -> Result<bool> {
    Ok(tx.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))? == 1)
}

/// SQLite's own scan stops at the first bad page, so this one skips ids until it can read again.
fn scan<T: TableRecord>(
    tx: &Transaction<'_>,
    visit: Visit<'_>,
    found: impl Fn(T, Visit<'_>) -> Result<()>,
) -> Result<()> {
    let lost =
        |error| UnreadableRecord { table: T::TABLE, failure: Failure::Sql(error), remains: None };
    let mut query = match tx.prepare(&format!("{} WHERE rowid >= ? ORDER BY rowid", T::select())) {
        Ok(query) => query,
        Err(error) => return visit(Err(lost(error))),
    };
    let take = |row: &Row<'_>, visit: Visit<'_>| {
        let DecodedRow { value, flaw } = DecodedRow::<T>::of(row);
        if let Some(flaw) = flaw {
            let (failure, remains) = (Failure::flawed(T::TABLE, &flaw), bytes(row, 1).to_vec());
            visit(Err(UnreadableRecord { table: T::TABLE, failure, remains: Some(remains) }))?;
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

/// Has SQLite check its own structure, then checks and yields every item. The first damage
/// stops it.
pub(crate) fn verify(
    tx: &Transaction<'_>,
    mut visit: impl FnMut(Item) -> Result<()>,
) -> Result<()> {
    let verdict: String = tx.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Failure::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    let singletons =
        if is_format_1(tx)? { format_1::SINGLETONS } else { Singleton::defaults().len() };
    if (tx.count("singles", [])? as usize) < singletons {
        return Err(Failure::flawed(Singleton::TABLE, &Flaw::Missing));
    }
    walk(tx, WhichSnapshots::Latest, &mut |found| visit(found.map_err(|lost| lost.failure)?))
}
