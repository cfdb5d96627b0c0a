//! Descents that are possible but too good to believe. They wait, hidden, for the operator.

use std::collections::BTreeSet;

use super::hiding::HiddenBy;
use super::runs::{self, StoredRun};
use super::{Db, Result, sql};

pub(super) fn is_doubtful(stored: &StoredRun) -> bool {
    stored.flood.is_none() && stored.run.score().doubts().next().is_some()
}

/// Hides each run with a doubt that none of its player's shown runs has. So the operator is asked
/// once about a rich house, and not about each of its heirs. It must come before they are saved.
pub(super) async fn hold(db: &mut Db, doubtful: Vec<StoredRun>) -> Result<()> {
    let players = BTreeSet::from_iter(doubtful.iter().map(|stored| stored.player));
    let shown = runs::shown_of(db, &players).await?;
    let is_believed = |new: &StoredRun| {
        let own = shown.iter().filter(|old| old.player == new.player && old.flood.is_none());
        let believed = Vec::from_iter(own.flat_map(|old| old.run.score().doubts()));
        new.run.score().doubts().all(|doubt| believed.contains(&doubt))
    };
    let held = doubtful.iter().filter(|new| !is_believed(new));
    let rows = held.map(|new| [runs::id_value(new.run.run.0), (HiddenBy::Operator as i64).into()]);
    let insert = "INSERT INTO hidden_runs VALUES {rows} ON CONFLICT DO NOTHING";
    sql::run_for(db, insert, rows.collect()).await.map(drop)
}
