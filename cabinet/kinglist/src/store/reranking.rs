//! Brings the standings, the rank index and the shortlists up to date after runs have changed.

use std::collections::BTreeSet;

use super::lists::ListId;
use super::runs::{self, Player, StoredRun};
use super::shortlists::Shortlists;
use super::standings::{Standing, best_of_each, insert};
use super::{Db, Result, rank_index, sql};

/// Offers `new_runs` to the lists, and works out `changed_players` afresh, since their runs have
/// changed or been hidden. Returns the lists that now need [`super::shortlists::refill`].
pub(super) async fn update(
    db: &mut Db,
    new_runs: Vec<StoredRun>,
    changed_players: &BTreeSet<Player>,
) -> Result<BTreeSet<ListId>> {
    let mut offered = new_runs;
    offered.extend(runs::shown_of(db, changed_players).await?);

    let mut players = changed_players.clone();
    players.extend(offered.iter().map(|run| run.player));
    let select = "SELECT place, player, name FROM standings WHERE player IN ({rows})";
    let mut held = BTreeSet::new();
    for row in sql::run_for(db, select, Player::as_rows(&players)).await? {
        held.insert(Standing::read(&row)?);
    }

    let is_unchanged = |standing: &&Standing| !changed_players.contains(&standing.player);
    let mut contenders: Vec<_> = held.iter().filter(is_unchanged).cloned().collect();
    for run in &offered {
        contenders.extend(run.places().iter().map(|&place| Standing::new(run, place)));
    }
    let lists = held.iter().chain(&contenders).map(|standing| standing.place.list).collect();
    let shortlists = Shortlists::load(db, lists).await?;
    contenders.retain(|standing| shortlists.admit(standing.place));
    let wanted = best_of_each(contenders);

    let removed: Vec<_> = held.difference(&wanted).cloned().collect();
    let added: Vec<_> = wanted.difference(&held).cloned().collect();
    let places = removed.iter().map(|standing| [standing.place.into()]).collect();
    sql::run_for(db, "DELETE FROM standings WHERE place IN ({rows})", places).await?;
    insert(db, &added).await?;

    let mut changes: Vec<_> = removed.iter().map(|standing| (standing.place, -1)).collect();
    changes.extend(added.iter().map(|standing| (standing.place, 1)));
    let (ranked, others) = changes.into_iter().partition(|(place, _)| place.list.is_ranked());
    rank_index::recount(db, ranked).await?;
    shortlists.recount(db, others).await
}
