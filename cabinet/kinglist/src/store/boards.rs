//! Reading the boards.

use naqbu_wire::{Board, BoardPage, Entry, Period, Venue};

use super::listing::{self, ListedRun};
use super::lists::ListId;
use super::{Db, Month, Result, Store, venues};

/// The most rows of a board that can be asked for.
pub(crate) const MAX_ROWS: u8 = if cfg!(test) { 3 } else { 100 };

/// Which runs count.
pub(crate) struct BoardScope {
    /// The world, if none.
    pub(crate) venue: Option<Venue>,
    /// The month that a monthly board is of.
    pub(crate) month: Month,
}

impl Store {
    /// The top of some boards, each with whether heirs are left out, all as of one moment.
    /// Nothing if there is no such venue.
    pub(crate) async fn boards(
        &self,
        scope: &BoardScope,
        boards: &[(Board, bool)],
        rows: u8,
    ) -> Result<Option<Vec<BoardPage>>> {
        let mut db = self.readers.acquire().await?;
        let Some(venue) = venues::chosen(&mut db, scope.venue.as_ref()).await? else {
            return Ok(None);
        };
        let list = |&(board, self_made): &(Board, bool)| {
            let month = (board.period == Period::Month).then_some(scope.month);
            ListId::new(board, self_made, month, venue.as_ref().map(|venue| venue.id))
        };
        let tops = tops(&mut db, &boards.iter().map(list).collect::<Vec<_>>(), rows).await?;
        let page = |(&(board, self_made), entries): (&(Board, bool), _)| BoardPage {
            board: board.measure,
            self_made,
            period: board.period,
            venue: venue.as_ref().map(|venue| venue.name.clone()),
            entries,
        };
        Ok(Some(boards.iter().zip(tops).map(page).collect()))
    }
}

/// The top of each of some lists, all as of one moment.
pub(super) async fn tops(db: &mut Db, lists: &[ListId], rows: u8) -> Result<Vec<Vec<Entry>>> {
    let mut values = vec![i64::from(rows).into()];
    let mut tops = Vec::new();
    // The column for a rank carries the list's index.
    for (index, list) in lists.iter().enumerate() {
        values.extend([list.start().into(), list.end().into()]);
        let (start, end) = (values.len() - 1, values.len());
        tops.push(format!(
            "SELECT * FROM (SELECT place, run, {index} AS rank FROM standings
             WHERE place > ${start} AND place < ${end} ORDER BY place LIMIT 0 + $1) AS top"
        ));
    }
    let runs = listing::listed(db, &tops.join(" UNION ALL "), "place", values).await?;
    let mut tops = vec![Vec::new(); lists.len()];
    for ListedRun { entry, .. } in runs {
        let entries = &mut tops[entry.rank as usize];
        entries.push(Entry { rank: entries.len() as u32 + 1, ..entry });
    }
    Ok(tops)
}
