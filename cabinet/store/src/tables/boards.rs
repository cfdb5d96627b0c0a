//! The King List. Each player's best run is worked out when a run ends, so reading is one short
//! scan.

use naqbu_records::{BOARD_ROWS, Board, BoardPage, BoardQuery, Ranks, RunId};
use rusqlite::types::Value;

use crate::error::{Failure, Result};
use crate::record::Flaw;
use crate::tables::censor::Censor;
use crate::tables::score_record::ScoreRecord;
use crate::transaction::{Transaction, key};

/// A rank passes over refused names among so many leading places. Further down it is not worth
/// reading every name for.
pub(crate) const PLACES_CENSORED: u32 = 25;

/// Bytes that sort a list, best first. SQLite's own integers cannot hold every `u64`.
type SortKey = Vec<u8>;

/// Where a score stands on a list, if it belongs there. `id` gives ties to the earlier run.
fn sort_key(record: &ScoreRecord, id: i64, query: BoardQuery) -> Option<SortKey> {
    let score = &record.run.score;
    if !record.run.ranked || record.hidden || (query.self_made_only && score.inherited) {
        return None;
    }
    let words = query.board.sort_key(score)?.words().chain([id.cast_unsigned()]);
    Some(words.flat_map(u64::to_be_bytes).collect())
}

/// A list's number in the `standings` table.
fn list_id(query: BoardQuery) -> u8 {
    (query.board.index() as u8) << 1 | u8::from(query.self_made_only)
}

fn lists() -> impl Iterator<Item = BoardQuery> {
    let with_and_without =
        |board| [false, true].map(|self_made_only| BoardQuery { board, self_made_only });
    Board::ALL.into_iter().flat_map(with_and_without)
}

/// Lets a score take its player's standing on each list where it is better.
pub(crate) fn add_standings(tx: &Transaction<'_>, id: i64, record: &ScoreRecord) -> Result<()> {
    for query in lists() {
        if let Some(place) = sort_key(record, id, query) {
            offer_place(tx, &record.player(), list_id(query), place, id)?;
        }
    }
    Ok(())
}

fn offer_place(tx: &Transaction<'_>, player: &Value, list: u8, at: SortKey, id: i64) -> Result<()> {
    tx.run(
        "INSERT INTO standings VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT DO UPDATE SET place = ?3, score = ?4 WHERE ?3 < place",
        (player, list, at, id),
    )
}

/// Works out one player's standings afresh from their scores.
pub(crate) fn rank_player(tx: &Transaction<'_>, player: &Value) -> Result<()> {
    let scores = tx.rows::<ScoreRecord>("WHERE player = ?", [player])?;
    tx.run("DELETE FROM standings WHERE player = ?", [player])?;
    for query in lists() {
        let places =
            scores.iter().filter_map(|(id, score)| Some((sort_key(score, *id, query)?, *id)));
        if let Some((best, id)) = places.min() {
            offer_place(tx, player, list_id(query), best, id)?;
        }
    }
    Ok(())
}

pub(crate) fn ranks(tx: &Transaction<'_>, run: RunId, censor: &Censor<'_>) -> Result<Ranks> {
    let mut ranks = Ranks::default();
    let found = tx.rows::<ScoreRecord>("WHERE run = ?", [key(run.0)])?.pop();
    let Some((id, record)) = found.filter(|(_, record)| is_allowed(record, censor)) else {
        return Ok(ranks);
    };
    for (rank, board) in ranks.0.iter_mut().zip(Board::ALL) {
        let query = BoardQuery { board, self_made_only: false };
        let own = (record.player(), list_id(query), id);
        if tx.count("standings WHERE player = ? AND list = ? AND score = ?", own)? == 0 {
            continue;
        }
        let own = (list_id(query), sort_key(&record, id, query));
        let ahead = tx.count("standings WHERE list = ? AND place < ?", own)?;
        let (mut unread, mut refused) = (ahead.min(PLACES_CENSORED), 0);
        scan(tx, query, |leader| {
            refused += u32::from(unread > 0 && !is_allowed(&leader, censor));
            unread = unread.saturating_sub(1);
            unread > 0
        })?;
        *rank = Some(ahead - refused + 1);
    }
    Ok(ranks)
}

pub(crate) fn page(
    tx: &Transaction<'_>,
    query: BoardQuery,
    censor: &Censor<'_>,
) -> Result<BoardPage> {
    let rows = top(tx, query, censor)?.iter().map(|record| record.run).collect();
    Ok(BoardPage { query, rows })
}

/// What every list shows, with repeats.
pub(crate) fn every_top(tx: &Transaction<'_>, censor: &Censor<'_>) -> Result<Vec<ScoreRecord>> {
    let tops = lists().map(|query| top(tx, query, censor));
    Ok(tops.collect::<Result<Vec<_>>>()?.concat())
}

fn is_allowed(record: &ScoreRecord, censor: &Censor<'_>) -> bool {
    censor.allows(record.run.score.name.as_str())
}

fn top(tx: &Transaction<'_>, query: BoardQuery, censor: &Censor<'_>) -> Result<Vec<ScoreRecord>> {
    let mut top = Vec::new();
    scan(tx, query, |record| {
        top.extend(is_allowed(&record, censor).then_some(record));
        top.len() < BOARD_ROWS
    })?;
    Ok(top)
}

/// Reads a list from the top while `wants_more`. A standing has no checksum, but must agree with
/// its score.
fn scan(
    tx: &Transaction<'_>,
    query: BoardQuery,
    mut wants_more: impl FnMut(ScoreRecord) -> bool,
) -> Result<()> {
    let select = "SELECT score, place, player FROM standings WHERE list = ? ORDER BY place";
    let mut standings = tx.prepare_cached(select)?;
    for standing in standings.query_map([list_id(query)], |row| row.try_into())? {
        let (id, stored_key, player): (i64, SortKey, Vec<u8>) = standing?;
        let record = tx.at(id)?;
        let is_in_place = sort_key(&record, id, query) == Some(stored_key);
        if !is_in_place || record.player() != Value::Blob(player) {
            return Err(Failure::flawed("standings", &Flaw::Misfiled));
        }
        if !wants_more(record) {
            break;
        }
    }
    Ok(())
}
