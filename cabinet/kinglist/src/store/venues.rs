//! Venues: finding and adding them, however they are spelt.

use anyhow::Context;
use naqbu_wire::Venue;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::{Db, Reader, Result, Store, labels, packed, sql};

/// A longer menu would be hard to use, and slow to put on every page.
const MOST_IN_A_MENU: i64 = 100;

/// A row of `venues`.
#[derive(Clone, Debug)]
pub(crate) struct KnownVenue {
    pub(crate) id: VenueId,
    /// As it was first spelt, or last renamed.
    pub(crate) name: Venue,
}

impl KnownVenue {
    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        let name = sql::parsed(row, "name")?.ok_or_else(|| sql::damaged("name"))?;
        Ok(Self { id: VenueId(sql::integer(row, "id")?), name })
    }
}

/// The venue with this name, however it is spelt.
pub(super) async fn find(db: &mut Db, name: &Venue) -> Result<Option<KnownVenue>> {
    find_where(db, "folded_name = $1", name).await
}

async fn find_where(db: &mut Db, condition: &str, name: &Venue) -> Result<Option<KnownVenue>> {
    let select = format!("SELECT id, name FROM venues WHERE {condition}");
    let rows = sql::run(db, &select, [labels::folded(name.as_str()).as_str().into()]).await?;
    rows.first().map(KnownVenue::read).transpose()
}

/// Like [`find`], for an operator's command.
pub(super) async fn named(db: &mut Db, name: &Venue) -> anyhow::Result<KnownVenue> {
    let missing = || format!("there is no venue named {:?}; see `venue list`", name.as_str());
    find(db, name).await?.with_context(missing)
}

/// A venue, or none for the world. Nothing if there is no such venue.
pub(super) async fn chosen(
    db: &mut Db,
    name: Option<&Venue>,
) -> Result<Option<Option<KnownVenue>>> {
    let Some(name) = name else { return Ok(Some(None)) };
    Ok(find(db, name).await?.map(Some))
}

/// Like [`chosen`], for its id alone.
pub(super) async fn id_of(db: &mut Db, name: Option<&Venue>) -> Result<Option<Option<VenueId>>> {
    Ok(chosen(db, name).await?.map(|venue| venue.map(|known| known.id)))
}

/// Like [`id_of`], for an operator's command.
pub(super) async fn id_named(db: &mut Db, name: Option<&Venue>) -> anyhow::Result<Option<VenueId>> {
    let Some(name) = name else { return Ok(None) };
    Ok(Some(named(db, name).await?.id))
}

/// Like [`id_named`], but a new venue is added.
pub(super) async fn id_of_any(
    db: &mut Db,
    name: Option<&Venue>,
) -> anyhow::Result<Option<VenueId>> {
    let Some(name) = name else { return Ok(None) };
    Ok(Some(find_or_add(db, name).await?.id))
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

impl Store {
    pub(crate) async fn venue(&self, name: &Venue) -> Result<Option<KnownVenue>> {
        find(&mut *self.readers.acquire().await?, name).await
    }
}

impl Reader {
    /// Like [`Store::venue`], or else the venue that last went by this name.
    pub(crate) async fn linked_venue(&mut self, name: &Venue) -> Result<Option<KnownVenue>> {
        if let Some(known) = find(&mut self.0, name).await? {
            return Ok(Some(known));
        }
        let former = "id = (SELECT venue FROM former_venue_names AS former
            WHERE former.folded_name = $1)";
        find_where(&mut self.0, former, name).await
    }

    /// [`Self::venues`], unless there are too many for a menu.
    pub(crate) async fn venue_menu(&mut self) -> Result<Option<Vec<Venue>>> {
        let select = "SELECT id FROM venues LIMIT 1 OFFSET $1";
        let beyond = sql::run(&mut self.0, select, [MOST_IN_A_MENU.into()]).await?;
        Ok(if beyond.is_empty() { Some(self.venues().await?) } else { None })
    }

    /// The venues that have a cabinet which is not hidden, or a run on their boards, in order.
    pub(crate) async fn venues(&mut self) -> Result<Vec<Venue>> {
        // A venue's list 0 is its deepest of all time, and 127 is its Flood.
        let rest = "venues
            WHERE EXISTS (SELECT 1 FROM cabinets WHERE venue = venues.id AND hidden = 0)
            OR EXISTS (SELECT 1 FROM shortlists WHERE list = id * 4294967296 AND players > 0)
            OR EXISTS (SELECT 1 FROM standings
                WHERE ranked_list >= 0 AND ranked_list = id * 4294967296 + 127)";
        let names = packed::select(&mut self.0, "name", rest, []).await?;
        let mut venues =
            names.iter().map(|mut line| line.parsed()).collect::<Result<Vec<Venue>>>()?;
        venues.sort_by_cached_key(|venue| venue.as_str().to_lowercase());
        Ok(venues)
    }
}
