//! All that a Descent's card shows.

use naqbu_wire::{Board, CardId, Measure};

use super::browsing::{self, ListedRun};
use super::lists::{ListId, ListPosition};
use super::{Db, Result, Store, rank_index, sql};

/// Players shown on each side of the card's own.
pub(crate) const NEIGHBOURS: u32 = 2;

pub(crate) struct RunCard {
    pub(crate) run: ListedRun,
    /// On each of the world's all-time boards that its player is on.
    pub(crate) places: Vec<CardPlace>,
    /// The board that the rest is about.
    pub(crate) board: Measure,
    /// Its player's best run, among those just above and below.
    pub(crate) neighbours: Vec<ListedRun>,
    /// This run's rank at its venue, if it holds one.
    pub(crate) venue_rank: Option<u32>,
}

pub(crate) struct CardPlace {
    pub(crate) board: Measure,
    pub(crate) rank: u32,
    pub(crate) players: u32,
    /// False if a better run by the same player holds the place.
    pub(crate) is_this_run: bool,
}

impl Store {
    /// Nothing if there is no such run, or it is hidden. Unless `board` says otherwise, the card is
    /// about the board on which this run stands highest.
    pub(crate) async fn run_card(
        &self,
        card: CardId,
        board: Option<Measure>,
    ) -> Result<Option<RunCard>> {
        let mut db = self.readers.acquire().await?;
        let Some(stored) = browsing::stored_run(&mut db, "shown_runs", Some(card)).await? else {
            return Ok(None);
        };
        let ranks = rank_index::ranks(&mut db, &[(stored.player, None)].into()).await?;
        let mut places = Vec::new();
        for board in Board::ALL {
            let list = ListId::ranked(board);
            let Some(&(position, rank)) = ranks.get(&(stored.player, list)) else { continue };
            let players = rank_index::count(&mut db, list).await?.max(rank);
            let is_this_run = position.run == stored.number;
            places.push((position, CardPlace { board: board.measure, rank, players, is_this_run }));
        }
        let preference = |place: &CardPlace| (Some(place.board) != board, !place.is_this_run);
        let chosen = places.iter().min_by_key(|(_, place)| (preference(place), place.rank));
        // It was hidden a moment ago.
        let Some(&(position, CardPlace { board, rank, .. })) = chosen else { return Ok(None) };

        let alone = "SELECT CAST($1 AS BIGINT) AS run, 0 AS rank";
        let run = browsing::listed(&mut db, alone, "run", vec![stored.number.into()]).await?.pop();
        let at_venue = ListId::new(Board::of(board), false, None, stored.venue);
        let at_venue = stored.places().into_iter().find(|place| place.list == at_venue);
        let venue_rank = match at_venue.filter(|_| stored.venue.is_some()) {
            Some(place) => shortlist_rank(&mut db, place).await?,
            None => None,
        };
        let neighbours = neighbours(&mut db, position, rank).await?;
        let places = places.into_iter().map(|(_, place)| place).collect();
        Ok(run.map(|run| RunCard { run, places, board, neighbours, venue_rank }))
    }
}

async fn shortlist_rank(db: &mut Db, place: ListPosition) -> Result<Option<u32>> {
    let select = "SELECT (SELECT count(*) FROM standings WHERE place > $1 AND place <= $2) AS rank
        FROM standings WHERE place = $2";
    let rows = sql::run(db, select, [place.list.start().into(), place.into()]).await?;
    rows.first().map(|row| sql::integer(row, "rank")).transpose()
}

async fn neighbours(db: &mut Db, place: ListPosition, rank: u32) -> Result<Vec<ListedRun>> {
    let above = NEIGHBOURS.min(rank.saturating_sub(1));
    let chosen = "SELECT * FROM (SELECT place, run, 0 AS rank FROM standings
            WHERE place > $1 AND place < $2 ORDER BY place DESC LIMIT $4) AS above
        UNION ALL SELECT * FROM (SELECT place, run, 0 AS rank FROM standings
            WHERE place >= $2 AND place < $3 ORDER BY place LIMIT $5) AS below";
    let mut values = vec![place.list.start().into(), place.into(), place.list.end().into()];
    values.extend([above, NEIGHBOURS + 1].map(|rows| i64::from(rows).into()));
    let mut runs = browsing::listed(db, chosen, "place", values).await?;
    runs.iter_mut().zip(rank - above..).for_each(|(run, rank)| run.entry.rank = rank);
    Ok(runs)
}
