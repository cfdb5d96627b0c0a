//! Reading how the cabinets are.

use naqbu_wire::{
    Condition, FleetCabinet, FleetStatus, Health, HealthCounts, LastReport, UnixTime, Venue,
    VenueTakings,
};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::sql::{self, Value};
use super::takings::{self, Weeks};
use super::{Db, Result, Store, venues};

/// A cabinet reports every minute or two, so it is down once it has missed two or more.
const DOWN_AFTER_SECONDS: i64 = 300;
const MOST_VENUES: u32 = 50;
const CABINETS_TO_A_PAGE: u32 = 50;

/// Which part of the fleet is read.
pub(crate) struct FleetScope {
    /// All, if none.
    pub(crate) venue: Option<Venue>,
    pub(crate) weeks: Weeks,
    /// From 1. A page past the end is the last.
    pub(crate) page: u32,
}

/// The cabinets of venue `$2`, or all if that is 0, each with its place in [`Health::ALL`]. Those
/// last heard before `$1` are down.
const CABINETS: &str = "(SELECT id, name, venue, heard, version, uptime, problems,
    CASE WHEN revoked = 1 OR heard IS NULL THEN 3 WHEN heard < $1 THEN 0
        WHEN problems <> '[]' THEN 1 ELSE 2 END AS health
    FROM cabinets LEFT JOIN reports ON cabinet = id WHERE venue = $2 OR $2 = 0) AS fleet";

fn arguments(venue: Option<VenueId>, now: UnixTime) -> Vec<Value> {
    vec![now.plus(-DOWN_AFTER_SECONDS).0.into(), VenueId::value(venue)]
}

fn read_health(row: &AnyRow) -> Result<Health> {
    let health = Health::ALL.get(sql::integer::<usize>(row, "health")?);
    health.copied().ok_or_else(|| sql::damaged("health"))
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

async fn counts(db: &mut Db, venue: Option<VenueId>, now: UnixTime) -> Result<[u32; 4]> {
    let select = format!("SELECT health, count(*) AS cabinets FROM {CABINETS} GROUP BY health");
    let mut counts = [0; Health::ALL.len()];
    for row in sql::run(db, &select, arguments(venue, now)).await? {
        counts[read_health(&row)? as usize] = sql::integer(&row, "cabinets")?;
    }
    Ok(counts)
}

/// So many cabinets after the first `skipped`, worst first.
async fn cabinets(
    db: &mut Db,
    venue: Option<VenueId>,
    weeks: Weeks,
    [skipped, most]: [u32; 2],
    now: UnixTime,
) -> Result<Vec<FleetCabinet>> {
    let select = format!(
        "SELECT *, (SELECT name FROM venues WHERE venues.id = venue) AS venue_name
         FROM (SELECT * FROM {CABINETS} ORDER BY health, name LIMIT $4 OFFSET $3) AS page
         ORDER BY health, name"
    );
    let mut values = arguments(venue, now);
    values.extend([skipped, most].map(|count| i64::from(count).into()));
    let rows = sql::run(db, &select, values).await?;
    let ids = rows.iter().map(|row| row.try_get("id")).collect::<Result<Vec<i64>>>()?;
    let mut takings = takings::of_cabinets(db, &ids, weeks, venue).await?;
    let cabinet = |(row, id): (&AnyRow, i64)| {
        Ok(FleetCabinet {
            name: row.try_get("name")?,
            venue: sql::parsed(row, "venue_name")?,
            health: read_health(row)?,
            report: read_report(row)?,
            takings: takings.remove(&id).unwrap_or_else(|| weeks.blank()),
        })
    };
    rows.iter().zip(ids).map(cabinet).collect()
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
        let counts @ [down, unwell, well, unknown] = counts(&mut db, venue, now).await?;
        let pages = counts.iter().sum::<u32>().div_ceil(CABINETS_TO_A_PAGE).max(1);
        let page = page.clamp(1, pages);
        let shown = [(page - 1) * CABINETS_TO_A_PAGE, CABINETS_TO_A_PAGE];
        Ok(Some(FleetStatus {
            now,
            venue: name,
            counts: HealthCounts { down, unwell, well, unknown },
            weeks: weeks.mondays(),
            takings: takings::total(&mut db, weeks, venue).await?,
            venues: takings::of_best_venues(&mut db, weeks, venue, MOST_VENUES).await?,
            cabinets: cabinets(&mut db, venue, weeks, shown, now).await?,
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
        let cabinets = cabinets(&mut db, venue, week, [0, u32::MAX], now).await?;
        Ok((cabinets, takings::of_best_venues(&mut db, week, venue, u32::MAX).await?))
    }
}
