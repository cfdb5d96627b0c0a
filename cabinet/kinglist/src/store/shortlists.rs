//! The Descent's filtered lists, of which only the top is kept.
//!
//! A run belongs to as many as 28 of them, so each keeps only the players above a cutoff, and most
//! runs change none. If hiding or revisions leave too few, the list is refilled from `runs`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use naqbu_wire::Board;
use sqlx::Row;

use super::lists::{ListId, ListPosition, VenueId};
use super::standings::{self, Changes, Standing};
use super::{Db, MAX_ROWS, Month, Result, RunNumber, runs, sql};

/// A list that has been cut keeps at least this many players.
const FEWEST: i64 = if cfg!(test) { MAX_ROWS as i64 } else { 1000 };
/// A list is cut to this. The surplus makes refills rare.
const KEPT: i64 = FEWEST + MAX_ROWS as i64;
/// It is cut when it has grown to this.
const MOST: i64 = KEPT + 2 * MAX_ROWS as i64;

/// A row of `shortlists`. Exactly the players whose best is above `cutoff` have standings.
#[derive(Clone, Copy)]
struct Shortlist {
    cutoff: ListPosition,
    players: i64,
}

/// Some shortlists, as they were before a change.
pub(super) struct Shortlists(BTreeMap<ListId, Shortlist>);

impl Shortlists {
    pub(super) async fn load(db: &mut Db, mut lists: BTreeSet<ListId>) -> Result<Self> {
        lists.retain(|list| !list.is_ranked());
        let empty = |&list: &ListId| (list, Shortlist { cutoff: list.end(), players: 0 });
        let mut loaded: BTreeMap<_, _> = lists.iter().map(empty).collect();
        let lists = lists.iter().map(|list| [list.0.into()]).collect();
        let select = "SELECT * FROM shortlists WHERE list IN ({rows})";
        for row in sql::run_for(db, select, lists).await? {
            let (cutoff, players) = (ListPosition::read(&row, "cutoff")?, row.try_get("players")?);
            loaded.insert(ListId(row.try_get("list")?), Shortlist { cutoff, players });
        }
        Ok(Self(loaded))
    }

    /// Whether a place is worth keeping. On a ranked list every place is.
    pub(super) fn admit(&self, place: ListPosition) -> bool {
        self.0.get(&place.list).is_none_or(|shortlist| place < shortlist.cutoff)
    }

    /// Counts the changes and cuts the overgrown lists. Returns those that need [`refill`].
    pub(super) async fn recount(self, db: &mut Db, changes: Changes) -> Result<BTreeSet<ListId>> {
        let mut changed = BTreeMap::new();
        for (ListPosition { list, .. }, change) in changes {
            changed.entry(list).or_insert(self.0[&list]).players += change;
        }
        let mut short = BTreeSet::new();
        for (&list, shortlist) in &mut changed {
            if shortlist.players >= MOST {
                let cutoff = standings::place_after(db, list.start(), KEPT).await?;
                standings::delete_from(db, cutoff).await?;
                *shortlist = Shortlist { cutoff, players: KEPT };
            } else if shortlist.players < FEWEST && shortlist.cutoff != list.end() {
                short.insert(list);
            }
        }
        save(db, changed).await?;
        Ok(short)
    }
}

async fn save(db: &mut Db, shortlists: BTreeMap<ListId, Shortlist>) -> Result<()> {
    let upsert = "INSERT INTO shortlists VALUES {rows} ON CONFLICT (list)
        DO UPDATE SET cutoff = excluded.cutoff, players = excluded.players";
    let rows =
        shortlists.iter().map(|(id, row)| [id.0.into(), row.cutoff.into(), row.players.into()]);
    sql::run_for(db, upsert, rows.collect()).await.map(drop)
}

/// The top of a list among the runs seen so far.
struct Leaders {
    standings: Vec<Standing>,
    cutoff: ListPosition,
}

impl Leaders {
    fn prune(&mut self) {
        let best = standings::best_of_each(std::mem::take(&mut self.standings));
        self.cutoff =
            best.iter().nth(KEPT as usize).map_or(self.cutoff, |first_out| first_out.place);
        self.standings = best.into_iter().take(KEPT as usize).collect();
    }
}

/// Deletes the standings of some venues, and works out their shortlists afresh.
pub(super) async fn rebuild(db: &mut Db, venues: &[VenueId]) -> Result<()> {
    let mut lists = BTreeSet::new();
    for &venue in venues {
        let Range { start, end } = ListId::all_at(venue);
        let delete = "DELETE FROM standings WHERE place >= $1 AND place < $2";
        sql::run(db, delete, [start.start().into(), end.start().into()]).await?;
        let delete = "DELETE FROM shortlists WHERE list >= $1 AND list < $2";
        sql::run(db, delete, [start.0.into(), end.0.into()]).await?;

        let select = "SELECT DISTINCT month FROM runs WHERE venue = $1";
        for row in sql::run(db, select, [VenueId::value(Some(venue))]).await? {
            for month in [None, Some(Month(sql::integer(&row, "month")?))] {
                for self_made in [false, true] {
                    let list = |board| ListId::new(board, self_made, month, Some(venue));
                    lists.extend(Board::ALL.map(list));
                }
            }
        }
    }
    refill(db, &lists).await
}

/// Works some lists out afresh, in one pass over the runs.
pub(super) async fn refill(db: &mut Db, lists: &BTreeSet<ListId>) -> Result<()> {
    let Some(first) = lists.first() else { return Ok(()) };
    let only_venue =
        first.venue().filter(|_| lists.iter().all(|list| list.venue() == first.venue()));
    let empty = |&list: &ListId| (list, Leaders { standings: Vec::new(), cutoff: list.end() });
    let mut leaders: BTreeMap<_, _> = lists.iter().map(empty).collect();

    let select = "SELECT * FROM shown_runs WHERE number > $1 AND (venue = $2 OR $2 = 0)
        ORDER BY number LIMIT 2000";
    let mut seen = RunNumber(0);
    loop {
        let page = sql::run(db, select, [seen.into(), VenueId::value(only_venue)]).await?;
        if page.is_empty() {
            break;
        }
        for run in runs::read_all(page)? {
            seen = run.number;
            for place in run.places() {
                if let Some(list) = leaders.get_mut(&place.list).filter(|list| place < list.cutoff)
                {
                    list.standings.push(Standing::new(&run, place));
                }
            }
        }
        let overgrown = leaders.values_mut().filter(|list| list.standings.len() >= MOST as usize);
        overgrown.for_each(Leaders::prune);
    }
    leaders.values_mut().for_each(Leaders::prune);

    let mut refilled = BTreeMap::new();
    for (list, Leaders { standings, cutoff }) in leaders {
        standings::delete_from(db, list.start()).await?;
        standings::insert(db, &standings).await?;
        refilled.insert(list, Shortlist { cutoff, players: standings.len() as i64 });
    }
    save(db, refilled).await
}
