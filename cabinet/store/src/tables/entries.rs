//! The operator's lists of scores, for hiding and renaming.

use naqbu_records::{ENTRY_ROWS, Entry, EntryList, EntryPage, EntryQuery, GameMode, Visibility};

use crate::error::Result;
use crate::singletons::names::RemovedNames;
use crate::system::calendar::Calendar;
use crate::tables::boards;
use crate::tables::censor::Censor;
use crate::tables::flood::boards::Boards;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::score_record::{RankState, ScoreRecord};
use crate::transaction::{TableRecord, Transaction};

type Row = (Entry, Visibility);

pub(crate) fn page(
    tx: &Transaction<'_>,
    query: EntryQuery,
    censor: &Censor<'_>,
    calendar: &Calendar,
) -> Result<EntryPage> {
    match query.mode {
        GameMode::Descent => {
            page_of(tx, query, ScoreRecord::entry, || boards::every_top(tx, censor))
        }
        GameMode::Flood => page_of(tx, query, GameRecord::entry, || {
            let boards = Boards { tx, calendar };
            let tops = boards.all()?.into_iter().map(|board| boards.top(board, censor));
            Ok(tops.collect::<Result<Vec<_>>>()?.concat())
        }),
    }
}

fn page_of<T: TableRecord>(
    tx: &Transaction<'_>,
    query: EntryQuery,
    row: fn(T) -> Row,
    on_boards: impl FnOnce() -> Result<Vec<T>>,
) -> Result<EntryPage> {
    let newest_first = |least: RankState| -> Result<(u32, Vec<Row>)> {
        let filter = format!("WHERE showing >= {}", least as u8);
        let clauses = format!("{filter} ORDER BY id DESC LIMIT {ENTRY_ROWS} OFFSET ?");
        let rows = tx.all(&clauses, [query.skip])?.into_iter().map(row).collect();
        Ok((tx.count(&format!("{} {filter}", T::TABLE), [])?, rows))
    };
    let (total, rows) = match query.list {
        EntryList::Recent => newest_first(RankState::Shown)?,
        EntryList::Hidden => newest_first(RankState::Hidden)?,
        EntryList::OnBoards => {
            let mut rows: Vec<Row> = on_boards()?.into_iter().map(row).collect();
            rows.sort_by_key(|(entry, _)| (entry.name().as_str().to_lowercase(), entry.id().0));
            rows.dedup();
            (rows.len() as u32, rows.into_iter().skip(query.skip as usize).collect())
        }
    };
    let removed: RemovedNames = tx.singleton()?;
    let marked = |(entry, visibility): Row| {
        (entry, if removed.has(entry.name()) { Visibility::NameRemoved } else { visibility })
    };
    Ok(EntryPage { query, total, rows: rows.into_iter().take(ENTRY_ROWS).map(marked).collect() })
}
