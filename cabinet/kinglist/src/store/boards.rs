//! Reading the boards.

use naqbu_wire::{Board, BoardPage, Entry, Period, Venue};

use super::lists::{ListId, ListPosition, VenueId};
use super::{Month, Result, Store, runs, sql};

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
        let mut venue = None;
        if let Some(name) = &scope.venue {
            let select = "SELECT id FROM venues WHERE name = $1";
            let found = sql::run(&mut db, select, [name.as_str().into()]).await?;
            let Some(row) = found.first() else { return Ok(None) };
            venue = VenueId::read(row, "id")?;
        }
        let list = |&(board, self_made): &(Board, bool)| {
            let month = (board.period == Period::Month).then_some(scope.month);
            ListId::new(board, self_made, month, venue)
        };

        let mut values = vec![i64::from(rows).into()];
        let mut tops = Vec::new();
        for list in boards.iter().map(list) {
            values.extend([list.start().into(), list.end().into()]);
            let (start, end) = (values.len() - 1, values.len());
            tops.push(format!(
                "SELECT * FROM (SELECT place, run FROM standings
                 WHERE place > ${start} AND place < ${end} ORDER BY place LIMIT $1) AS top"
            ));
        }
        let select = format!(
            "WITH tops AS MATERIALIZED ({})
             SELECT place, name, numeral, class, depth, level, kills, turns, gold, won, inherited,
                 (SELECT name FROM venues WHERE id = runs.venue) AS venue_name
             FROM tops CROSS JOIN runs WHERE number = run ORDER BY place",
            tops.join(" UNION ALL ")
        );

        let blank = |&(board, self_made): &(Board, bool)| BoardPage {
            board: board.measure,
            self_made,
            period: board.period,
            venue: scope.venue.clone(),
            entries: Vec::new(),
        };
        let mut pages: Vec<_> = boards.iter().map(blank).collect();
        for row in sql::run(&mut db, &select, values).await? {
            let place = ListPosition::read(&row, "place")?;
            let page = boards.iter().position(|board| list(board) == place.list);
            let entries = &mut pages[page.ok_or_else(|| sql::damaged("place"))?].entries;
            let (rank, venue) = (entries.len() as u32 + 1, sql::parsed(&row, "venue_name")?);
            entries.push(Entry { rank, venue, ..runs::read_score(&row)? });
        }
        Ok(Some(pages))
    }

    /// The venues that have a cabinet which is not hidden, in order.
    pub(crate) async fn venues(&self) -> Result<Vec<Venue>> {
        let select =
            "SELECT name FROM venues WHERE id IN (SELECT venue FROM cabinets WHERE hidden = 0)";
        let mut venues: Vec<Venue> =
            sql::names(&mut *self.readers.acquire().await?, select).await?;
        venues.sort_by_cached_key(|venue| venue.as_str().to_lowercase());
        Ok(venues)
    }
}
