//! Renaming and merging venues, and moving cabinets between them.

use naqbu_wire::Venue;

use super::flood_row::RANKED;
use super::lists::{ListId, VenueId};
use super::names::Affected;
use super::venues::{KnownVenue, find, find_or_add, named};
use super::{Db, Result, Store, cabinets, hiding, labels, rank_index, shortlists, sql, takings};

/// The tables whose `venue` column names a row of `venues`.
const TABLES_WITH_A_VENUE: [&str; 5] =
    ["cabinets", "runs", "operators", "takings", "former_venue_names"];
/// Those in which it is part of the key, each with the other part.
const TABLES_KEYED_BY_VENUE: [(&str, &str); 3] = [
    ("tournament_venues", "tournament"),
    ("venue_hidden_names", "name"),
    ("blocked_names", "sender, name"),
];

/// Works out afresh every list of some venues, whose runs have moved.
async fn rebuild_lists(db: &mut Db, venues: &[VenueId]) -> Result<()> {
    shortlists::rebuild(db, venues).await?;
    for &venue in venues {
        rank_index::forget(db, ListId::all_at(venue)).await?;
    }
    let venues = venues.iter().map(|&venue| vec![VenueId::value(Some(venue))]).collect();
    // A run may also have moved to where its name is blocked.
    let affected = format!(
        "venue = $1 AND (flood = {RANKED} OR EXISTS (SELECT 1 FROM blocked_names AS blocked
         WHERE blocked.sender = runs.sender AND blocked.name = runs.name))"
    );
    hiding::rank_again(db, &affected, venues).await.map(drop)
}

/// Gives a venue a name. If another has it already, the two become that one.
async fn rename(db: &mut Db, id: VenueId, name: &Venue) -> Result<Venue> {
    let value = |id| VenueId::value(Some(id));
    let Some(other) = find(db, name).await?.filter(|other| other.id != id) else {
        let update = "UPDATE venues SET name = $1, folded_name = $2 WHERE id = $3";
        let folded = labels::folded(name.as_str());
        sql::run(db, update, [name.as_str().into(), folded.as_str().into(), value(id)]).await?;
        return Ok(name.clone());
    };
    for table in TABLES_WITH_A_VENUE {
        let update = format!("UPDATE {table} SET venue = $1 WHERE venue = $2");
        sql::run(db, &update, [value(other.id), value(id)]).await?;
    }
    for (table, rest) in TABLES_KEYED_BY_VENUE {
        let copy = format!(
            "INSERT INTO {table} (venue, {rest})
             SELECT $1, {rest} FROM {table} WHERE venue = $2 ON CONFLICT DO NOTHING"
        );
        sql::run(db, &copy, [value(other.id), value(id)]).await?;
        sql::run(db, &format!("DELETE FROM {table} WHERE venue = $1"), [value(id)]).await?;
    }
    takings::merge_venues(db, id, other.id).await?;
    sql::run(db, "DELETE FROM venues WHERE id = $1", [value(id)]).await?;
    rebuild_lists(db, &[id, other.id]).await?;
    hiding::review_names_at(db, other.id, None).await?;
    Ok(other.name)
}

/// Folds the names of an older schema's venues, which merges the spellings of each into the first.
/// One that cannot be seen is given a number to go by.
pub(super) async fn fold_all(db: &mut Db) -> Result<()> {
    let rows = sql::run(db, "SELECT id, name FROM venues ORDER BY id", []).await?;
    let venues = rows.iter().map(KnownVenue::read).collect::<Result<Vec<_>>>()?;
    let (visible, blank): (Vec<_>, Vec<_>) =
        venues.into_iter().partition(|venue| labels::is_visible(venue.name.as_str()));
    for KnownVenue { id, name } in visible {
        rename(db, id, &name).await?;
    }
    for KnownVenue { id, .. } in blank {
        let name = format!("Unnamed venue {}", id.0).parse().map_err(|_| sql::damaged("name"))?;
        rename(db, id, &name).await?;
    }
    Ok(())
}

impl Store {
    /// Returns the name that it now goes by.
    pub(crate) async fn rename_venue(&self, old: &Venue, new: &Venue) -> anyhow::Result<Venue> {
        labels::ensure_visible(new.as_str())?;
        let mut db = self.write().await?;
        let id = named(&mut db, old).await?.id;
        let remember = "INSERT INTO former_venue_names SELECT folded_name, id FROM venues
            WHERE id = $1 ON CONFLICT (folded_name) DO UPDATE SET venue = excluded.venue";
        sql::run(&mut db, remember, [VenueId::value(Some(id))]).await?;
        let name = rename(&mut db, id, new).await?;
        db.commit().await?;
        Ok(name)
    }

    /// Its future runs belong to the venue, which is added if it is new. Returns the venue's name.
    pub(crate) async fn move_cabinet(
        &self,
        name: &str,
        venue: &Venue,
        past_runs: PastRuns,
    ) -> anyhow::Result<Venue> {
        let mut db = self.write().await?;
        let cabinet = cabinets::named(&mut db, name).await?;
        let venue = find_or_add(&mut db, venue).await?;
        let values = || [VenueId::value(Some(venue.id)), cabinet.id.into()];
        cabinets::set_venue(&mut db, cabinet.id, Some(venue.id)).await?;
        if past_runs == PastRuns::Move {
            let select = "SELECT DISTINCT venue FROM runs WHERE venue <> $1 AND sender = $2";
            let mut changed = vec![venue.id];
            for row in sql::run(&mut db, select, values()).await? {
                changed.extend(VenueId::read(&row, "venue")?);
            }
            for change in [
                "UPDATE runs SET venue = $1 WHERE sender = $2",
                "INSERT INTO blocked_names SELECT sender, name, $1 FROM blocked_names
                 WHERE sender = $2 ON CONFLICT DO NOTHING",
                "DELETE FROM blocked_names WHERE venue <> $1 AND sender = $2",
            ] {
                sql::run(&mut db, change, values()).await?;
            }
            rebuild_lists(&mut db, &changed).await?;
            hiding::review_names(&mut db, Affected { sender: Some(cabinet.id), like: None })
                .await?;
        }
        db.commit().await?;
        Ok(venue.name)
    }
}

/// What becomes of the runs of a cabinet that moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PastRuns {
    Stay,
    Move,
}
