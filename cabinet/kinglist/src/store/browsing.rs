//! Any page of a board, and search by name. None of it reads more as a board grows longer.

use naqbu_wire::{Board, CardId, Entry, EventId, HiddenName, Measure};
use sqlx::Row;

use super::lists::{Arrival, ListId, ListPosition, VenueId};
use super::runs::{self, StoredRun};
use super::sql::{self, Value};
use super::{Db, KnownVenue, Month, Result, Store, cards, rank_index};

/// What players are ranked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Descent(Measure),
    Flood,
    Event(EventId),
}

impl Ranking {
    /// Filters that do not apply to it are ignored.
    pub(super) fn list(
        self,
        self_made: bool,
        month: Option<Month>,
        venue: Option<VenueId>,
    ) -> ListId {
        match self {
            Self::Descent(measure) => ListId::new(Board::of(measure), self_made, month, venue),
            Self::Flood => ListId::flood(month, venue),
            Self::Event(event) => ListId::event(event),
        }
    }
}

/// One board under one set of filters.
#[derive(Clone, Copy)]
pub(crate) struct List(pub(super) ListId);

impl List {
    /// Of all time, unless there is a `month`.
    pub(crate) fn of(
        ranking: Ranking,
        self_made: bool,
        month: Option<Month>,
        venue: Option<&KnownVenue>,
    ) -> Self {
        Self(ranking.list(self_made, month, venue.map(|venue| venue.id)))
    }
}

/// A run as the public sees it.
pub(crate) struct ListedRun {
    pub(crate) entry: Entry,
    pub(crate) card: CardId,
    pub(crate) arrival: Arrival,
}

/// How many players a list ranks.
#[derive(Clone, Copy)]
pub(crate) struct ListLength {
    pub(crate) players: u32,
    /// False if a filtered list has more players than it keeps.
    pub(crate) is_whole: bool,
}

impl Store {
    pub(crate) async fn list_length(&self, List(list): List) -> Result<ListLength> {
        length(&mut *self.readers.acquire().await?, list).await
    }

    /// Up to `rows` runs, after the best `skipped`.
    pub(crate) async fn list_page(
        &self,
        List(list): List,
        skipped: u32,
        rows: u32,
    ) -> Result<Vec<ListedRun>> {
        let mut db = self.readers.acquire().await?;
        let (start, further) = if list.is_ranked() && skipped > 0 {
            rank_index::seek(&mut db, list, skipped.into()).await?
        } else {
            (list.start(), skipped.into())
        };
        let chosen = "SELECT place, run, 0 AS rank FROM standings
            WHERE place >= $1 AND place < $2 ORDER BY place LIMIT $3 OFFSET $4";
        let values = vec![start.into(), list.end().into(), i64::from(rows).into(), further.into()];
        let mut runs = listed(&mut db, chosen, "place", values).await?;
        runs.iter_mut().zip(1..).for_each(|(run, row)| run.entry.rank = skipped + row);
        Ok(runs)
    }

    /// Up to `rows` players whose names begin like this: by name, and equal names by rank. With
    /// `after`, it goes on from that run.
    pub(crate) async fn search(
        &self,
        List(list): List,
        name: &HiddenName,
        after: Option<CardId>,
        rows: u32,
    ) -> Result<Vec<ListedRun>> {
        let mut db = self.readers.acquire().await?;
        let mut from = (name.clone(), list.start());
        if let Some(run) = stored_run(&mut db, "runs", after).await?
            && let Some(&place) = run.places().iter().find(|place| place.list == list)
        {
            from = from.max((HiddenName::from(&run.run.name), place));
        }
        // The brace sorts after every letter and digit.
        let names_end = format!("{name}{{");
        let mut values = vec![from.0.as_str().into(), from.1.into(), names_end.as_str().into()];
        values.push(i64::from(rows).into());
        let matches = "(name, place) > ($1, $2) AND name < $3 ORDER BY name, place LIMIT $4";
        let chosen = if list.is_ranked() {
            values.push(list.0.into());
            rank_index::with_ranks(&format!(
                "SELECT place, run FROM standings
                 WHERE ranked_list >= 0 AND ranked_list = $5 AND {matches}"
            ))
        } else {
            values.extend([list.start().into(), list.end().into()]);
            format!(
                "SELECT place, run, rank FROM (
                     SELECT place, run, name, row_number() OVER (ORDER BY place) AS rank
                     FROM standings WHERE place > $5 AND place < $6) AS kept
                 WHERE {matches}"
            )
        };
        listed(&mut db, &chosen, "folded_name, place", values).await
    }
}

async fn length(db: &mut Db, list: ListId) -> Result<ListLength> {
    if list.is_ranked() {
        return Ok(ListLength { players: rank_index::count(db, list).await?, is_whole: true });
    }
    let select = "SELECT cutoff, players FROM shortlists WHERE list = $1";
    let rows = sql::run(db, select, [list.0.into()]).await?;
    let Some(row) = rows.first() else { return Ok(ListLength { players: 0, is_whole: true }) };
    let is_whole = ListPosition::read(row, "cutoff")? == list.end();
    Ok(ListLength { players: sql::integer(row, "players")?, is_whole })
}

/// The run with this card, if `table` has it.
pub(super) async fn stored_run(
    db: &mut Db,
    table: &str,
    card: Option<CardId>,
) -> Result<Option<StoredRun>> {
    let Some(card) = card else { return Ok(None) };
    let Some(id) = cards::run_of(db, card).await? else { return Ok(None) };
    let select = format!("SELECT * FROM {table} WHERE id = $1");
    Ok(runs::read_all(sql::run(db, &select, [runs::id_value(id.0)]).await?)?.pop())
}

/// The runs of a query that gives each one's `place`, `run` and `rank`.
pub(super) async fn listed(
    db: &mut Db,
    chosen: &str,
    order: &str,
    values: Vec<Value>,
) -> Result<Vec<ListedRun>> {
    let select = format!(
        "WITH chosen AS MATERIALIZED ({chosen})
         SELECT rank, month, arrived, {} FROM chosen CROSS JOIN runs
         WHERE number = run ORDER BY {order}",
        runs::ENTRY_COLUMNS
    );
    let read = |row| {
        let entry = Entry { rank: sql::integer(row, "rank")?, ..runs::read_entry(row)? };
        let arrival =
            Arrival { month: Month(sql::integer(row, "month")?), second: row.try_get("arrived")? };
        Ok(ListedRun { entry, card: runs::card_of(runs::read_id(row)?), arrival })
    };
    sql::run(db, &select, values).await?.iter().map(read).collect()
}
