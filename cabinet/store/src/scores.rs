//! Finished runs.

use naqbu_records::{
    BoardRow, ENTRY_ROWS, EntryList, EntryPage, EntryQuery, HouseId, RunId, Score, Visibility,
};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use super::censor::Censor;
use super::session::{Filed, Session, key};
use super::{Result, boards, outbox};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct ScoreRecord {
    pub score: Score,
    /// Whether it competes with its house's other runs, or with the other guests' of its name.
    pub of_sealed_house: bool,
    pub hidden: bool,
    /// Whether its hero had won and was still alive.
    pub lives_on: bool,
    /// Whether its player lets it go to the server.
    pub posting: bool,
    /// How many times it has been put in the outbox.
    pub revision: u32,
}

/// The `showing` column.
enum Showing {
    Unranked,
    Shown,
    Hidden,
}

impl Filed for ScoreRecord {
    const TABLE: &str = "scores";
    const KEYS: &[&str] = &["run", "house", "player", "showing"];

    fn keys(&self) -> Vec<Value> {
        let showing = match (self.score.ranked, self.hidden) {
            (false, _) => Showing::Unranked,
            (true, false) => Showing::Shown,
            (true, true) => Showing::Hidden,
        };
        vec![key(self.score.run.0), key(self.score.house.0), self.player(), (showing as u8).into()]
    }
}

impl ScoreRecord {
    pub fn new(score: Score) -> Self {
        let (of_sealed_house, hidden, lives_on, posting) = Default::default();
        Self { score, of_sealed_house, hidden, lives_on, posting, revision: 0 }
    }

    /// A name is shorter than an id, so the two cannot be confused.
    pub fn player(&self) -> Value {
        if self.of_sealed_house {
            key(self.score.house.0)
        } else {
            Value::Blob(self.score.name.as_str().to_lowercase().into_bytes())
        }
    }

    /// What the server should have of it.
    fn published(&self) -> Option<(Score, bool)> {
        let is_public = self.posting && self.score.ranked && !self.hidden;
        is_public.then_some((self.score, self.of_sealed_house))
    }

    fn entry(self) -> (Score, Visibility) {
        (self.score, if self.hidden { Visibility::Hidden } else { Visibility::Shown })
    }
}

pub(super) fn find(session: &Session<'_>, run: RunId) -> Result<Option<ScoreRecord>> {
    session.find(key(run.0))
}

/// Whether this is a run that the operator has hidden. The server gives no ids, so it is known by
/// its figures.
pub(super) fn is_hidden(session: &Session<'_>, board_row: &BoardRow) -> Result<bool> {
    let clauses = "WHERE player IN (SELECT ?1 UNION SELECT house FROM houses WHERE name = ?2)
                   AND showing = ?3";
    let name = board_row.name.as_str();
    let parameters = (name.to_lowercase().into_bytes(), name.to_uppercase(), Showing::Hidden as u8);
    let hidden = session.all::<ScoreRecord>(clauses, parameters)?;
    Ok(hidden.iter().any(|record| BoardRow::from(&record.score) == *board_row))
}

/// A finished run as it would be posted, if it would be.
pub(super) fn parcel(session: &Session<'_>, run: RunId) -> Result<Option<outbox::OutboxEntry>> {
    Ok(find(session, run)?.and_then(|record| {
        let (score, of_sealed_house) = record.published()?;
        Some(outbox::OutboxEntry { score, of_sealed_house, revision: record.revision })
    }))
}

/// Adds or changes a finished run, and its entry in the outbox with it.
pub(super) fn enter(session: &Session<'_>, mut record: ScoreRecord) -> Result<()> {
    let published = find(session, record.score.run)?.and_then(|former| former.published());
    match record.published() {
        same if same == published => {}
        Some((score, of_sealed_house)) => {
            record.revision = record.revision.saturating_add(1);
            session.put(&outbox::OutboxEntry {
                score,
                of_sealed_house,
                revision: record.revision,
            })?;
        }
        None => outbox::withdraw(session, record.score.run)?,
    }
    put(session, &record)
}

/// Stores the record as it is, and keeps the standings true.
pub(super) fn put(session: &Session<'_>, record: &ScoreRecord) -> Result<()> {
    let former = find(session, record.score.run)?;
    if !session.put(record)? {
        return Ok(());
    }
    let Some(former) = former else {
        return boards::consider(session, session.last_insert_rowid(), record);
    };
    if former.player() != record.player() {
        boards::rank_player(session, &former.player())?;
    }
    boards::rank_player(session, &record.player())
}

/// A guest has sealed their house, so its runs no longer compete by name.
pub(super) fn adopt(session: &Session<'_>, house: HouseId) -> Result<()> {
    for record in session.all::<ScoreRecord>("WHERE house = ?", [key(house.0)])? {
        enter(session, ScoreRecord { of_sealed_house: true, ..record })?;
    }
    Ok(())
}

/// A page of the operator's lists.
pub(super) fn entries(
    session: &Session<'_>,
    query: EntryQuery,
    censor: &Censor<'_>,
) -> Result<EntryPage> {
    let newest_first = |least: Showing| -> Result<(u32, Vec<ScoreRecord>)> {
        let filter = format!("WHERE showing >= {}", least as u8);
        let clauses = format!("{filter} ORDER BY id DESC LIMIT {ENTRY_ROWS} OFFSET ?");
        Ok((session.count(&format!("scores {filter}"), [])?, session.all(&clauses, [query.skip])?))
    };
    let (total, records) = match query.list {
        EntryList::Recent => newest_first(Showing::Shown)?,
        EntryList::Hidden => newest_first(Showing::Hidden)?,
        EntryList::OnBoards => {
            let mut records = boards::every_top(session, censor)?;
            records.sort_by_key(|ScoreRecord { score, .. }| {
                (score.name.as_str().to_lowercase(), score.run.0)
            });
            records.dedup();
            (records.len() as u32, records.into_iter().skip(query.skip as usize).collect())
        }
    };
    let rows = records.into_iter().take(ENTRY_ROWS).map(ScoreRecord::entry).collect();
    Ok(EntryPage { query, total, rows })
}
