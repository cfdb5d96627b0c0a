//! The King List. Each player's best run is worked out when a run ends, so reading is one short
//! scan.

use naqbu_records::{BOARD_ROWS, Board, BoardPage, BoardQuery, Ranks, RunId};
use rusqlite::types::Value;
use strum::VariantArray;

use super::censor::Censor;
use super::record::Flaw;
use super::scores::ScoreRecord;
use super::session::{Session, key};
use super::{Failure, Result};

/// A rank passes over refused names among so many leading places. Further down it is not worth
/// reading every name for.
const PLACES_CENSORED: u32 = 25;

/// Bytes that sort a list, best first. SQLite's own integers cannot hold every `u64`.
type Place = Vec<u8>;

/// Where a score stands on a list, if it belongs there. `id` gives ties to the earlier run.
fn place(record: &ScoreRecord, id: i64, query: BoardQuery) -> Option<Place> {
    let score = &record.score;
    if !score.ranked || record.hidden || (query.self_made_only && score.inherited) {
        return None;
    }
    let most = |count: u64| u64::MAX - count;
    let measures = match query.board {
        Board::Deepest => {
            vec![most(score.won.into()), most(score.depth.0.into()), most(score.level.into())]
        }
        Board::Swiftest => score.won.then(|| vec![score.turns.0])?,
        Board::Kills => vec![most(score.kills)],
        Board::Richest => vec![most(score.gold.0)],
    };
    Some(measures.into_iter().chain([id.cast_unsigned()]).flat_map(u64::to_be_bytes).collect())
}

/// A list's number in the `standings` table.
fn list(query: BoardQuery) -> u8 {
    (query.board as u8) << 1 | u8::from(query.self_made_only)
}

fn lists() -> impl Iterator<Item = BoardQuery> {
    let with_and_without =
        |&board| [false, true].map(|self_made_only| BoardQuery { board, self_made_only });
    Board::VARIANTS.iter().flat_map(with_and_without)
}

/// Lets a score take its player's standing on each list where it is better.
pub(super) fn consider(session: &Session<'_>, id: i64, record: &ScoreRecord) -> Result<()> {
    let mut places = lists().filter_map(|query| Some((query, place(record, id, query)?)));
    places.try_for_each(|(query, place)| stand(session, &record.player(), query, place, id))
}

fn stand(session: &Session<'_>, player: &Value, on: BoardQuery, at: Place, id: i64) -> Result<()> {
    session.run(
        "INSERT INTO standings VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT DO UPDATE SET place = ?3, score = ?4 WHERE ?3 < place",
        (player, list(on), at, id),
    )
}

/// Works out one player's standings afresh from their scores.
pub(super) fn rank_player(session: &Session<'_>, player: &Value) -> Result<()> {
    let scores = session.rows::<ScoreRecord>("WHERE player = ?", [player])?;
    session.run("DELETE FROM standings WHERE player = ?", [player])?;
    for query in lists() {
        let places = scores.iter().filter_map(|(id, score)| Some((place(score, *id, query)?, *id)));
        if let Some((best, id)) = places.min() {
            stand(session, player, query, best, id)?;
        }
    }
    Ok(())
}

pub(super) fn ranks(session: &Session<'_>, run: RunId, censor: &Censor<'_>) -> Result<Ranks> {
    let mut ranks = Ranks::default();
    let found = session.rows::<ScoreRecord>("WHERE run = ?", [key(run.0)])?.pop();
    let Some((id, record)) = found.filter(|(_, record)| is_allowed(record, censor)) else {
        return Ok(ranks);
    };
    for (rank, &board) in ranks.0.iter_mut().zip(Board::VARIANTS) {
        let query = BoardQuery { board, self_made_only: false };
        let own = (record.player(), list(query), id);
        if session.count("standings WHERE player = ? AND list = ? AND score = ?", own)? == 0 {
            continue;
        }
        let own = (list(query), place(&record, id, query));
        let ahead = session.count("standings WHERE list = ? AND place < ?", own)?;
        let (mut unread, mut refused) = (ahead.min(PLACES_CENSORED), 0);
        scan(session, query, |leader| {
            refused += u32::from(unread > 0 && !is_allowed(&leader, censor));
            unread = unread.saturating_sub(1);
            unread > 0
        })?;
        *rank = Some(ahead - refused + 1);
    }
    Ok(ranks)
}

pub(super) fn page(
    session: &Session<'_>,
    query: BoardQuery,
    censor: &Censor<'_>,
) -> Result<BoardPage> {
    let rows = top(session, query, censor)?.iter().map(|record| record.score).collect();
    Ok(BoardPage { query, rows })
}

/// What every list shows, with repeats.
pub(super) fn every_top(session: &Session<'_>, censor: &Censor<'_>) -> Result<Vec<ScoreRecord>> {
    let tops = lists().map(|query| top(session, query, censor));
    Ok(tops.collect::<Result<Vec<_>>>()?.concat())
}

fn is_allowed(record: &ScoreRecord, censor: &Censor<'_>) -> bool {
    censor.allows(record.score.name.as_str())
}

fn top(session: &Session<'_>, query: BoardQuery, censor: &Censor<'_>) -> Result<Vec<ScoreRecord>> {
    let mut top = Vec::new();
    scan(session, query, |record| {
        top.extend(is_allowed(&record, censor).then_some(record));
        top.len() < BOARD_ROWS
    })?;
    Ok(top)
}

/// Reads a list from the top while `wants_more`. A standing has no checksum, but must agree with
/// its score.
fn scan(
    session: &Session<'_>,
    query: BoardQuery,
    mut wants_more: impl FnMut(ScoreRecord) -> bool,
) -> Result<()> {
    let mut standings = session.prepare_cached(
        "SELECT score, place, player FROM standings WHERE list = ? ORDER BY place",
    )?;
    for standing in standings.query_map([list(query)], |row| row.try_into())? {
        let (id, filed, player): (i64, Place, Vec<u8>) = standing?;
        let record = session.at(id)?;
        if place(&record, id, query) != Some(filed) || record.player() != Value::Blob(player) {
            return Err(Failure::flawed("standings", &Flaw::Misfiled));
        }
        if !wants_more(record) {
            break;
        }
    }
    Ok(())
}
