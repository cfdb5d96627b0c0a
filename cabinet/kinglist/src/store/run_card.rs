//! All that a run's card shows.

use naqbu_wire::{Board, CardId, Measure};
use sqlx::Row;

use super::listing::{ListedRun, listed};
use super::lists::{ListPosition, Ranking};
use super::runs::StoredRun;
use super::{Db, Eligibility, Result, Store, cards, rank_index, sql};

/// Players shown on each side of the card's own.
const NEIGHBOURS: u32 = 2;

pub(crate) struct RunCard {
    pub(crate) run: ListedRun,
    /// None for a Descent.
    pub(crate) eligibility: Option<Eligibility>,
    /// Its player's, in its event or on the world's all-time boards of its game.
    pub(crate) places: Vec<CardPlace>,
    /// The one that the rest is about. None if the run counts nowhere.
    pub(crate) focus: Option<CardPlace>,
    /// On that board.
    pub(crate) players: u32,
    /// Its player's best run, among those just above and below.
    pub(crate) neighbours: Vec<ListedRun>,
    /// This run's rank at its venue, if it holds one.
    pub(crate) venue_rank: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CardPlace {
    pub(crate) ranking: Ranking,
    pub(crate) rank: u32,
    /// False if a better run by the same player holds the place.
    pub(crate) is_this_run: bool,
    position: ListPosition,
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
        let Some(stored) = cards::shown_run(&mut db, card).await? else {
            return Ok(None);
        };
        let alone = "SELECT CAST($1 AS BIGINT) AS run, 0 AS rank";
        let run = listed(&mut db, alone, "rank", vec![stored.number.into()]).await?.pop();
        let places = places(&mut db, &stored).await?;
        let asked = board.map(Ranking::Descent);
        let preference = |it: &CardPlace| (Some(it.ranking) != asked, !it.is_this_run, it.rank);
        let focus = places.iter().copied().min_by_key(preference);

        let (mut around, mut players, mut venue_rank) = (Vec::new(), 0, None);
        if let Some(CardPlace { ranking, rank, position, .. }) = focus {
            around = neighbours(&mut db, position, rank).await?;
            players = rank_index::count(&mut db, position.list).await?.max(rank);
            let at_venue = ranking.list(false, None, stored.venue);
            if let Some(&place) = stored.places().iter().find(|place| place.list == at_venue)
                && at_venue != position.list
            {
                venue_rank = rank_of(&mut db, place).await?;
            }
        }
        let eligibility = stored.flood.map(|flood| flood.eligibility);
        Ok(run.map(|run| RunCard {
            run,
            eligibility,
            places,
            focus,
            players,
            neighbours: around,
            venue_rank,
        }))
    }

    /// A Flood game's replay and where it counts, unless it is hidden.
    pub(crate) async fn replay(&self, card: CardId) -> Result<Option<(Eligibility, Vec<u8>)>> {
        let mut db = self.readers.acquire().await?;
        let stored = cards::shown_run(&mut db, card).await?;
        let Some(StoredRun { number, flood: Some(flood), .. }) = stored else { return Ok(None) };
        let select = "SELECT replay FROM replays WHERE run = $1";
        let rows = sql::run(&mut db, select, [number.into()]).await?;
        rows.first().map(|row| Ok((flood.eligibility, row.try_get("replay")?))).transpose()
    }
}

async fn places(db: &mut Db, run: &StoredRun) -> Result<Vec<CardPlace>> {
    let rankings = match run.flood.map(|flood| flood.eligibility) {
        None => Board::ALL.map(|board| Ranking::Descent(board.measure)).to_vec(),
        Some(Eligibility::MainBoards) => vec![Ranking::Flood],
        Some(Eligibility::Event(event)) => vec![Ranking::Event(event)],
        Some(
            Eligibility::Late(_)
            | Eligibility::TournamentLost(_)
            | Eligibility::OutsideEvent
            | Eligibility::Unverified,
        ) => Vec::new(),
    };
    let event = run.flood.and_then(|flood| flood.event());
    let ranks = rank_index::ranks(db, &[(run.player, event)].into()).await?;
    let mut places = Vec::new();
    for ranking in rankings {
        let list = ranking.list(false, None, None);
        let Some(&(position, rank)) = ranks.get(&(run.player, list)) else { continue };
        let is_this_run = position.run == run.number;
        places.push(CardPlace { ranking, rank, is_this_run, position });
    }
    Ok(places)
}

/// Nothing unless a standing has this place.
async fn rank_of(db: &mut Db, place: ListPosition) -> Result<Option<u32>> {
    let select = if place.list.is_ranked() {
        &rank_index::with_ranks("SELECT place FROM standings WHERE place > $1 AND place = $2")
    } else {
        "SELECT (SELECT count(*) FROM standings WHERE place > $1 AND place <= $2) AS rank
         FROM standings WHERE place = $2"
    };
    let rows = sql::run(db, select, [place.list.start().into(), place.into()]).await?;
    rows.first().map(|row| sql::integer(row, "rank")).transpose()
}

async fn neighbours(db: &mut Db, place: ListPosition, rank: u32) -> Result<Vec<ListedRun>> {
    let above = NEIGHBOURS.min(rank.saturating_sub(1));
    let chosen = "SELECT * FROM (SELECT place, run, 0 AS rank FROM standings
            WHERE place > $1 AND place < $2 ORDER BY place DESC LIMIT 0 + $4) AS above
        UNION ALL SELECT * FROM (SELECT place, run, 0 AS rank FROM standings
            WHERE place >= $2 AND place < $3 ORDER BY place LIMIT 0 + $5) AS below";
    let mut values = vec![place.list.start().into(), place.into(), place.list.end().into()];
    values.extend([above, NEIGHBOURS + 1].map(|rows| i64::from(rows).into()));
    let mut runs = listed(db, chosen, "place", values).await?;
    runs.iter_mut().zip(rank - above..).for_each(|(run, rank)| run.entry.rank = rank);
    Ok(runs)
}
