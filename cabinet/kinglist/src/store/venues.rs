//! Venues: finding, renaming and merging them, and moving cabinets between them.

use anyhow::Context;
use naqbu_wire::Venue;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::names::Affected;
use super::{Db, Result, Store, cabinets, hiding, labels, shortlists, sql, takings};

/// The tables whose `venue` column names a row of `venues`.
const TABLES_WITH_A_VENUE: [&str; 4] = ["cabinets", "runs", "operators", "takings"];
/// Those in which it is part of the key, each with the other part.
const TABLES_KEYED_BY_VENUE: [(&str, &str); 2] =
    [("tournament_venues", "tournament"), ("venue_hidden_names", "name")];

/// A row of `venues`.
#[derive(Clone, Debug)]
pub(crate) struct KnownVenue {
    pub(super) id: VenueId,
    /// As it was first spelt, or last renamed.
    pub(crate) name: Venue,
}

impl KnownVenue {
    fn read(row: &AnyRow) -> Result<Self> {
        let name = sql::parsed(row, "name")?.ok_or_else(|| sql::damaged("name"))?;
        Ok(Self { id: VenueId(sql::integer(row, "id")?), name })
    }
}

/// The venue with this name, however it is spelt.
pub(super) async fn find(db: &mut Db, name: &Venue) -> Result<Option<KnownVenue>> {
    let select = "SELECT id, name FROM venues WHERE folded_name = $1";
    let rows = sql::run(db, select, [labels::folded(name.as_str()).as_str().into()]).await?;
    rows.first().map(KnownVenue::read).transpose()
}

/// Like [`find`], for an operator's command.
pub(super) async fn named(db: &mut Db, name: &Venue) -> anyhow::Result<KnownVenue> {
    let missing = || format!("there is no venue named {:?}; see `venue list`", name.as_str());
    find(db, name).await?.with_context(missing)
}

/// The id of a venue, or none for the world. Nothing if there is no such venue.
pub(super) async fn id_of(db: &mut Db, name: Option<&Venue>) -> Result<Option<Option<VenueId>>> {
    let Some(name) = name else { return Ok(Some(None)) };
    Ok(find(db, name).await?.map(|known| Some(known.id)))
}

/// Like [`id_of`], for an operator's command.
pub(super) async fn id_named(db: &mut Db, name: Option<&Venue>) -> anyhow::Result<Option<VenueId>> {
    let Some(name) = name else { return Ok(None) };
    Ok(Some(named(db, name).await?.id))
}

pub(super) async fn find_or_add(db: &mut Db, name: &Venue) -> anyhow::Result<KnownVenue> {
    labels::ensure_visible(name.as_str())?;
    if let Some(known) = find(db, name).await? {
        return Ok(known);
    }
    let insert = "INSERT INTO venues VALUES ((SELECT coalesce(max(id), 0) + 1 FROM venues), $1, $2)
        RETURNING id, name";
    let values = [name.as_str().into(), labels::folded(name.as_str()).as_str().into()];
    Ok(KnownVenue::read(sql::only(&sql::run(db, insert, values).await?)?)?)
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
    hiding::review_names_at(db, other.id, None).await?;
    sql::run(db, "DELETE FROM venues WHERE id = $1", [value(id)]).await?;
    shortlists::rebuild(db, &[id, other.id]).await?;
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
    pub(crate) async fn venue(&self, name: &Venue) -> Result<Option<KnownVenue>> {
        find(&mut *self.readers.acquire().await?, name).await
    }

    /// The venues that have a cabinet which is not hidden, or a run on their boards, in order.
    pub(crate) async fn venues(&self) -> Result<Vec<Venue>> {
        // A venue's list 0 is its deepest of all time, and 127 is its Flood.
        let select = "SELECT name FROM venues
            WHERE id IN (SELECT venue FROM cabinets WHERE hidden = 0)
            OR EXISTS (SELECT 1 FROM shortlists
                WHERE list IN (id * 4294967296, id * 4294967296 + 127) AND players > 0)";
        let mut venues: Vec<Venue> =
            sql::names(&mut *self.readers.acquire().await?, select).await?;
        venues.sort_by_cached_key(|venue| venue.as_str().to_lowercase());
        Ok(venues)
    }

    /// Returns the name that it now goes by.
    pub(crate) async fn rename_venue(&self, old: &Venue, new: &Venue) -> anyhow::Result<Venue> {
        labels::ensure_visible(new.as_str())?;
        let mut db = self.write().await?;
        let id = named(&mut db, old).await?.id;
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
        sql::run(&mut db, "UPDATE cabinets SET venue = $1 WHERE id = $2", values()).await?;
        hiding::review_names(&mut db, Affected { sender: Some(cabinet.id), like: None }).await?;
        if past_runs == PastRuns::Move {
            let select = "SELECT DISTINCT venue FROM runs WHERE venue <> $1 AND sender = $2";
            let mut changed = vec![venue.id];
            for row in sql::run(&mut db, select, values()).await? {
                changed.extend(VenueId::read(&row, "venue")?);
            }
            sql::run(&mut db, "UPDATE runs SET venue = $1 WHERE sender = $2", values()).await?;
            shortlists::rebuild(&mut db, &changed).await?;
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
