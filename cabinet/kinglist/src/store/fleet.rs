//! Reading how the cabinets are.

use std::collections::HashMap;

use naqbu_wire::{
    Condition, FleetCabinet, FleetStatus, Health, HealthCounts, LastReport, UnixTime, Venue,
    VenueTakings,
};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::takings::{self, Weeks};
use super::{CabinetNumber, Db, Result, Store, packed, sql, venues};

/// A cabinet reports every minute or two, so it is down once it has missed two or more.
const DOWN_AFTER_SECONDS: i64 = 300;
const MOST_VENUES: u32 = 50;
const CABINETS_TO_A_PAGE: usize = 50;

/// Which part of the fleet is read.
pub(crate) struct FleetScope {
    /// All, if none.
    pub(crate) venue: Option<Venue>,
    pub(crate) weeks: Weeks,
    /// From 1. A page past the end is the last.
    pub(crate) page: u32,
}

/// Each cabinet of one venue or of all, worst first and then by name. Joining the two tables in SQL
/// would look up each cabinet's report on its own.
async fn by_health(
    db: &mut Db,
    venue: Option<VenueId>,
    now: UnixTime,
) -> Result<Vec<(Health, CabinetNumber)>> {
    let mut reported = HashMap::new();
    let fields = "cabinet, heard, CASE WHEN problems = '[]' THEN 0 ELSE 1 END";
    for mut line in packed::select(db, fields, "reports", []).await?.iter() {
        let (cabinet, heard) = (CabinetNumber(line.parsed()?), UnixTime(line.parsed()?));
        let health = match line.flag()? {
            _ if heard < now.plus(-DOWN_AFTER_SECONDS) => Health::Down,
            true => Health::Unwell,
            false => Health::Well,
        };
        reported.insert(cabinet, health);
    }
    let rest = "cabinets WHERE venue = $1 OR $1 = 0 ORDER BY name";
    let mut all = Vec::new();
    for mut line in packed::select(db, "id, revoked", rest, [VenueId::value(venue)]).await?.iter() {
        let (id, is_revoked) = (CabinetNumber(line.parsed()?), line.flag()?);
        let health = reported.get(&id).copied().filter(|_| !is_revoked);
        all.push((health.unwrap_or(Health::Unknown), id));
    }
    all.sort_by_key(|&(health, _)| health as usize);
    Ok(all)
}

fn read_report(row: &AnyRow) -> Result<Option<LastReport>> {
    let Some(heard) = row.try_get("heard")? else { return Ok(None) };
    let problems = serde_json::from_str(&row.try_get::<String, _>("problems")?);
    let condition = Condition {
        version: row.try_get("version")?,
        uptime_seconds: sql::integer(row, "uptime")?,
        problems: problems.map_err(|_| sql::damaged("problems"))?,
    };
    Ok(Some(LastReport { at: UnixTime(heard), condition }))
}

/// All about some of [`by_health`]'s cabinets.
async fn cabinets(
    db: &mut Db,
    chosen: &[(Health, CabinetNumber)],
    venue: Option<VenueId>,
    weeks: Weeks,
) -> Result<Vec<FleetCabinet>> {
    let select = "SELECT id, name, heard, version, uptime, problems,
        (SELECT name FROM venues WHERE venues.id = venue) AS venue_name
        FROM cabinets LEFT JOIN reports ON cabinet = id WHERE id IN ({rows})";
    let ids = Vec::from_iter(chosen.iter().map(|&(_, id)| id));
    let mut rows = HashMap::new();
    for row in sql::run_for(db, select, ids.iter().map(|&id| [id.into()]).collect()).await? {
        rows.insert(CabinetNumber(row.try_get("id")?), row);
    }
    let mut takings = takings::of_cabinets(db, &ids, weeks, venue).await?;
    let cabinet = |&(health, id): &(Health, CabinetNumber)| {
        let row = rows.get(&id).ok_or(sqlx::Error::RowNotFound)?;
        Ok(FleetCabinet {
            name: row.try_get("name")?,
            venue: sql::parsed(row, "venue_name")?,
            health,
            report: read_report(row)?,
            takings: takings.remove(&id).unwrap_or_else(|| weeks.blank()),
        })
    };
    chosen.iter().map(cabinet).collect()
}

impl Store {
    /// Nothing if there is no such venue.
    pub(crate) async fn fleet(
        &self,
        scope: FleetScope,
        now: UnixTime,
    ) -> Result<Option<FleetStatus>> {
        let FleetScope { venue: name, weeks, page } = scope;
        let mut db = self.readers.acquire().await?;
        let Some(venue) = venues::id_of(&mut db, name.as_ref()).await? else { return Ok(None) };
        let all = by_health(&mut db, venue, now).await?;
        let [down, unwell, well, unknown] =
            Health::ALL.map(|health| all.iter().filter(|it| it.0 == health).count() as u32);
        let pages = all.len().div_ceil(CABINETS_TO_A_PAGE).max(1) as u32;
        let page = page.clamp(1, pages);
        let shown = all.chunks(CABINETS_TO_A_PAGE).nth(page as usize - 1).unwrap_or_default();
        Ok(Some(FleetStatus {
            now,
            venue: name,
            counts: HealthCounts { down, unwell, well, unknown },
            weeks: weeks.mondays(),
            takings: takings::total(&mut db, weeks, venue).await?,
            venues: takings::of_best_venues(&mut db, weeks, venue, MOST_VENUES).await?,
            cabinets: cabinets(&mut db, shown, venue, weeks).await?,
            page,
            pages,
        }))
    }

    /// Every cabinet and venue, or those of one venue, with this week's takings.
    pub(crate) async fn whole_fleet(
        &self,
        venue: Option<&Venue>,
        now: UnixTime,
    ) -> Result<(Vec<FleetCabinet>, Vec<VenueTakings>)> {
        let mut db = self.readers.acquire().await?;
        let Some(venue) = venues::id_of(&mut db, venue).await? else {
            return Ok(Default::default());
        };
        let week = Weeks::up_to(now.day(), 1);
        let all = by_health(&mut db, venue, now).await?;
        let cabinets = cabinets(&mut db, &all, venue, week).await?;
        Ok((cabinets, takings::of_best_venues(&mut db, week, venue, u32::MAX).await?))
    }
}
