//! Keeps each player's best run on each list.

use std::collections::{BTreeSet, HashSet};

use naqbu_wire::HiddenName;
use sqlx::any::AnyRow;

use super::lists::ListPosition;
use super::runs::{Player, StoredRun};
use super::{Db, Result, sql};

/// A row of `standings`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing {
    pub(super) place: ListPosition,
    pub(super) player: Player,
    /// What a search finds it by.
    name: HiddenName,
}

impl Standing {
    pub(super) fn new(run: &StoredRun, place: ListPosition) -> Self {
        Self { place, player: run.player, name: HiddenName::from(&run.run.name) }
    }

    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        let name = sql::parsed(row, "name")?.ok_or_else(|| sql::damaged("name"))?;
        Ok(Self { place: ListPosition::read(row, "place")?, player: Player::read(row)?, name })
    }
}

/// Standings just added (1) and removed (-1).
pub(super) type Changes = Vec<(ListPosition, i64)>;

/// Each player's best standing on each list, in order.
pub(super) fn best_of_each(mut contenders: Vec<Standing>) -> BTreeSet<Standing> {
    contenders.sort_unstable();
    let mut seen = HashSet::new();
    contenders.into_iter().filter(|it| seen.insert((it.player, it.place.list))).collect()
}

pub(super) async fn insert(db: &mut Db, standings: &[Standing]) -> Result<()> {
    let row = |&Standing { place, player, ref name }: &Standing| {
        let ranked_list = if place.list.is_ranked() { place.list.0 } else { -1 };
        [place.into(), player.0.into(), place.run.into(), name.as_str().into(), ranked_list.into()]
    };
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
