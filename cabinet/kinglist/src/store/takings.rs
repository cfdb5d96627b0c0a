//! Takings by week. `takings` has each cabinet's days, and `venue_takings` their sums, so that the
//! fleet's page adds up few rows however many cabinets there are.

use std::collections::HashMap;

use naqbu_wire::{Day, Takings, Venue, VenueTakings};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::sql::{self, Value};
use super::{CabinetNumber, Db, Result, Store, venues};

/// How many weeks are kept, with the present one.
pub(crate) const MOST_WEEKS: u8 = 54;
/// So many cabinets or venues are read at a time for a spreadsheet.
const EXPORTED_AT_ONCE: i64 = 200;

/// Some whole weeks, which begin on Mondays.
#[derive(Clone, Copy)]
pub(crate) struct Weeks {
    pub(super) first: Day,
    count: u8,
}

impl Weeks {
    /// The week of `today` is the last of them.
    pub(crate) fn up_to(today: Day, count: u8) -> Self {
        Self { first: today.monday().minus(7 * u32::from(count.saturating_sub(1))), count }
    }

    pub(super) fn mondays(self) -> Vec<Day> {
        (0..self.count).map(|week| Day(self.first.0 + 7 * u32::from(week))).collect()
    }

    pub(super) fn blank(self) -> Vec<Takings> {
        vec![Takings::default(); self.count.into()]
    }

    /// The first day, the day after the last, and the only venue that counts or 0.
    fn bounds(self, venue: Option<VenueId>) -> [Value; 3] {
        let first = i64::from(self.first.0);
        [first.into(), (first + 7 * i64::from(self.count)).into(), VenueId::value(venue)]
    }

    /// Gathers rows of `id`, `monday` and figures into the weeks of each id.
    fn gather(self, rows: &[AnyRow]) -> Result<HashMap<i64, Vec<Takings>>> {
        let mut gathered = HashMap::new();
        for row in rows {
            let weeks = gathered.entry(row.try_get("id")?).or_insert_with(|| self.blank());
            let index = sql::integer::<u32>(row, "monday")?.saturating_sub(self.first.0) / 7;
            *weeks.get_mut(index as usize).ok_or_else(|| sql::damaged("day"))? = read(row)?;
        }
        Ok(gathered)
    }
}

/// Which rows count, by the arguments of [`Weeks::bounds`].
const WITHIN: &str = "day >= $1 AND day < $2 AND (venue = $3 OR $3 = 0)";
/// Day 0 was a Thursday.
const MONDAY: &str = "day - (day + 3) % 7";

/// The columns of figures, each added up.
fn sums() -> String {
    Takings::NAMES.map(|name| format!("CAST(sum({name}) AS BIGINT) AS {name}")).join(", ")
}

/// A statement that adds the figures of `rows` to those of the table's rows with the same `key`.
pub(super) fn add(table: &str, key: &str, rows: &str) -> String {
    let sums = Takings::NAMES.map(|name| format!("{name} = {table}.{name} + excluded.{name}"));
    format!("INSERT INTO {table} {rows} ON CONFLICT ({key}) DO UPDATE SET {}", sums.join(", "))
}

/// A row of either table: its first columns, and then the figures.
pub(super) fn row<const COLUMNS: usize>(first: &[i64], takings: Takings) -> [Value; COLUMNS] {
    let all = [first, &takings.figures().map(u64::cast_signed)].concat();
    std::array::from_fn(|column| all[column].into())
}

pub(super) fn read(row: &AnyRow) -> Result<Takings> {
    let figures = Takings::NAMES.iter().map(|name| sql::integer(row, name));
    let figures = figures.collect::<Result<Vec<u64>>>()?;
    Ok(Takings::from_fn(|index| figures[index]))
}

/// Adds one venue's weeks to another's, as the two become one.
pub(super) async fn merge_venues(db: &mut Db, from: VenueId, into: VenueId) -> Result<()> {
    let [from, into] = [from, into].map(|venue| VenueId::value(Some(venue)));
    let rows = format!(
        "SELECT day, $1, {} FROM venue_takings WHERE venue = $2",
        Takings::NAMES.join(", ")
    );
    sql::run(db, &add("venue_takings", "day, venue", &rows), [into, from.clone()]).await?;
    sql::run(db, "DELETE FROM venue_takings WHERE venue = $1", [from]).await.map(drop)
}

/// Every cabinet's together.
pub(super) async fn total(
    db: &mut Db,
    weeks: Weeks,
    venue: Option<VenueId>,
) -> Result<Vec<Takings>> {
    let sums = sums();
    let select = format!(
        "SELECT 0 AS id, day AS monday, {sums} FROM venue_takings WHERE {WITHIN} GROUP BY day"
    );
    let rows = sql::run(db, &select, weeks.bounds(venue)).await?;
    Ok(weeks.gather(&rows)?.remove(&0).unwrap_or_else(|| weeks.blank()))
}

/// The venues that took the most coins, best first.
pub(super) async fn of_best_venues(
    db: &mut Db,
    weeks: Weeks,
    venue: Option<VenueId>,
    most: u32,
) -> Result<Vec<VenueTakings>> {
    let select = format!(
        "SELECT venue, (SELECT name FROM venues WHERE id = venue) AS name FROM
         (SELECT venue, sum(coins) AS taken FROM venue_takings WHERE {WITHIN} GROUP BY venue
          ORDER BY taken DESC, venue LIMIT {most}) AS best ORDER BY taken DESC, venue"
    );
    let best = sql::run(db, &select, weeks.bounds(venue)).await?;
    let ids = best.iter().map(|row| row.try_get("venue")).collect::<Result<Vec<i64>>>()?;
    let select = "WITH asked (id, monday) AS (VALUES {rows}) SELECT * FROM asked
        CROSS JOIN venue_takings WHERE day = monday AND venue = id";
    let weeks_of = |&id: &i64| {
        weeks.mondays().into_iter().map(move |day| [id.into(), i64::from(day.0).into()])
    };
    let rows = sql::run_for(db, select, ids.iter().flat_map(weeks_of).collect()).await?;
    let mut gathered = weeks.gather(&rows)?;
    let one = |(row, id)| {
        let takings = gathered.remove(&id).unwrap_or_else(|| weeks.blank());
        Ok(VenueTakings { venue: sql::parsed(row, "name")?, takings })
    };
    best.iter().zip(ids).map(one).collect()
}

/// For those that took anything.
pub(super) async fn of_cabinets(
    db: &mut Db,
    cabinets: &[CabinetNumber],
    weeks: Weeks,
    venue: Option<VenueId>,
) -> Result<HashMap<CabinetNumber, Vec<Takings>>> {
    let select = format!(
        "WITH asked (id, first_day, end_day, only_venue) AS (VALUES {{rows}})
         SELECT id, {MONDAY} AS monday, {} FROM asked CROSS JOIN takings WHERE cabinet = id
         AND day >= first_day AND day < end_day AND (venue = only_venue OR only_venue = 0)
         GROUP BY 1, 2",
        sums()
    );
    let asked = |&id: &CabinetNumber| {
        let [first, end, venue] = weeks.bounds(venue);
        [id.into(), first, end, venue]
    };
    let rows = sql::run_for(db, &select, cabinets.iter().map(asked).collect()).await?;
    Ok(weeks.gather(&rows)?.into_iter().map(|(id, weeks)| (CabinetNumber(id), weeks)).collect())
}

/// What each row of an export adds up, within its week.
#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grouping {
    #[default]
    Cabinet,
    Venue,
    Week,
}

/// One week of a cabinet, of a venue or of them all.
pub(crate) struct TakingsRow {
    pub(crate) monday: Day,
    pub(crate) venue: Option<String>,
    pub(crate) cabinet: Option<String>,
    pub(crate) takings: Takings,
}

impl Store {
    /// Hands over the takings of one venue or of all, a row at a time. False if there is no such venue.
    pub(crate) async fn export_takings(
        &self,
        venue: Option<&Venue>,
        weeks: Weeks,
        grouping: Grouping,
        mut take: impl FnMut(TakingsRow),
    ) -> Result<bool> {
        let mut db = self.readers.acquire().await?;
        let Some(venue) = venues::id_of(&mut db, venue).await? else { return Ok(false) };
        let (owners, table, owner, cabinet) = match grouping {
            Grouping::Cabinet => {
                ("cabinets", "takings", "cabinet", "(SELECT name FROM cabinets WHERE id = cabinet)")
            }
            Grouping::Venue => ("venues", "venue_takings", "venue", "CAST(NULL AS TEXT)"),
            Grouping::Week => {
                for (monday, takings) in
                    weeks.mondays().into_iter().zip(total(&mut db, weeks, venue).await?)
                {
                    take(TakingsRow { monday, venue: None, cabinet: None, takings });
                }
                return Ok(true);
            }
        };
        let select = format!(
            "SELECT {MONDAY} AS monday, {cabinet} AS cabinet_name,
                 (SELECT name FROM venues WHERE id = venue) AS venue_name, {}
             FROM {table} WHERE {WITHIN} AND {owner} >= $4 AND {owner} < $4 + {EXPORTED_AT_ONCE}
             GROUP BY {owner}, venue, monday ORDER BY {owner}, monday, venue",
            sums()
        );
        let last = format!("SELECT coalesce(max(id), 0) AS last_id FROM {owners}");
        let last: i64 = sql::only(&sql::run(&mut db, &last, []).await?)?.try_get("last_id")?;
        for first in (0..=last).step_by(EXPORTED_AT_ONCE as usize) {
            let values = [&weeks.bounds(venue)[..], &[first.into()]].concat();
            for row in sql::run(&mut db, &select, values).await? {
                let (venue, cabinet) = (row.try_get("venue_name")?, row.try_get("cabinet_name")?);
                let monday = Day(sql::integer(&row, "monday")?);
                take(TakingsRow { monday, venue, cabinet, takings: read(&row)? });
            }
        }
        Ok(true)
    }
}
