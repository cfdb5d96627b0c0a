//! Keeps each player's best run on each list.

use std::collections::{BTreeSet, HashMap};

use super::lists::ListPosition;
use super::runs::Player;
use super::{Db, Result, sql};

/// A row of `standings`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing {
    pub(super) place: ListPosition,
    pub(super) player: Player,
}

/// Standings just added (1) and removed (-1).
pub(super) type Changes = Vec<(ListPosition, i64)>;

/// Each player's best standing on each list, in order.
pub(super) fn best_of_each(contenders: Vec<Standing>) -> BTreeSet<Standing> {
    let mut best = HashMap::new();
    for standing in contenders {
        let leader = best.entry((standing.player, standing.place.list)).or_insert(standing);
        *leader = standing.min(*leader);
    }
    best.into_values().collect()
}

pub(super) async fn insert(db: &mut Db, standings: &[Standing]) -> Result<()> {
    let row =
        |&Standing { place, player }: &Standing| [place.into(), player.0.into(), place.run.into()];
    let rows = standings.iter().map(row).collect();
    sql::run_for(db, "INSERT INTO standings VALUES {rows}", rows).await.map(drop)
}

/// The place that is `steps` standings on from `start`, which must exist.
pub(super) async fn place_after(
    db: &mut Db,
    start: ListPosition,
    steps: i64,
) -> Result<ListPosition> {
    let select = "SELECT place FROM standings WHERE place >= $1 ORDER BY place LIMIT 1 OFFSET $2";
    let rows = sql::run(db, select, [start.into(), steps.into()]).await?;
    ListPosition::read(sql::only(&rows)?, "place")
}

/// Deletes the standings from `start` to the end of its list.
pub(super) async fn delete_from(db: &mut Db, start: ListPosition) -> Result<()> {
    let delete = "DELETE FROM standings WHERE place >= $1 AND place < $2";
    sql::run(db, delete, [start.into(), start.list.end().into()]).await.map(drop)
}
