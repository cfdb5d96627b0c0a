//! Saving cabinets' reports. A cabinet has one row of health, and one of takings for each day that
//! is kept, however much it sends.

use std::collections::{BTreeMap, BTreeSet};

use naqbu_wire::{Day, DayTakings, Receipts, Report, Takings, UnixTime};

use super::lists::VenueId;
use super::sql::{self, Value};
use super::takings::{self, MOST_WEEKS, Weeks};
use super::{Cabinet, CabinetNumber, Db, Result, Store, receipts};

/// A report within its limits, and whose token it came with.
pub(crate) struct ArrivedReport {
    cabinet: CabinetNumber,
    venue: Option<VenueId>,
    report: Report,
}

impl ArrivedReport {
    pub(crate) fn new(sender: &Cabinet, report: Report) -> Self {
        Self { cabinet: sender.id, venue: sender.venue, report }
    }
}

/// Rows of `takings` by cabinet and day, each with its venue's id.
type Days = BTreeMap<(CabinetNumber, Day), (i64, Takings)>;

async fn save_conditions(db: &mut Db, reports: &[ArrivedReport], now: UnixTime) -> Result<()> {
    let mut rows = BTreeMap::new();
    for &ArrivedReport { cabinet, report: Report { ref condition, .. }, .. } in reports {
        let problems = serde_json::to_string(&condition.problems).expect("they are plain data");
        let (version, uptime) = (condition.version.as_str(), i64::from(condition.uptime_seconds));
        let row =
            [cabinet.into(), now.0.into(), version.into(), uptime.into(), Value::Text(problems)];
        rows.insert(cabinet, row);
    }
    let upsert = "INSERT INTO reports VALUES {rows} ON CONFLICT (cabinet) DO UPDATE SET
        heard = excluded.heard, version = excluded.version, uptime = excluded.uptime,
        problems = excluded.problems";
    sql::run_for(db, upsert, rows.into_values().collect()).await.map(drop)
}

async fn stored_days(db: &mut Db, sent: &Days) -> Result<Days> {
    let select = "WITH asked (who, its_day) AS (VALUES {rows})
        SELECT takings.* FROM asked CROSS JOIN takings WHERE cabinet = who AND day = its_day";
    let asked = sent.keys().map(|&(cabinet, day)| [cabinet.into(), i64::from(day.0).into()]);
    let read = |row| {
        let key = (CabinetNumber(sql::integer(row, "cabinet")?), Day(sql::integer(row, "day")?));
        Ok((key, (sql::integer(row, "venue")?, takings::read(row)?)))
    };
    sql::run_for(db, select, asked.collect()).await?.iter().map(read).collect()
}

/// Raises each figure to the highest that has been sent. Returns the cabinets whose figures rose.
async fn save_takings(
    db: &mut Db,
    reports: &[ArrivedReport],
    today: Day,
) -> Result<Vec<CabinetNumber>> {
    let oldest = Weeks::up_to(today, MOST_WEEKS).first;
    let mut sent = Days::new();
    for ArrivedReport { cabinet, venue, report } in reports {
        // East of Greenwich it may already be tomorrow.
        let is_kept = |day: &&DayTakings| day.day >= oldest && day.day.minus(1) <= today;
        for day in report.takings.iter().filter(is_kept) {
            let venue = venue.map_or(0, |venue| venue.0.into());
            let (_, highest) = sent.entry((*cabinet, day.day)).or_insert((venue, day.takings));
            *highest = highest.combine(day.takings, u64::max);
        }
    }

    let stored = stored_days(db, &sent).await?;
    let (mut days, mut weeks) = (Vec::new(), BTreeMap::<_, Takings>::new());
    let (mut changed, mut grown) = (Vec::new(), BTreeSet::new());
    for (key @ (cabinet, day), (venue, new)) in sent {
        let (venue, old) = stored.get(&key).copied().unwrap_or((venue, Takings::default()));
        let gain = new.combine(old, u64::saturating_sub);
        if gain != Takings::default() {
            days.push(takings::row::<15>(&[cabinet.0, day.0.into(), venue], gain));
            let week = weeks.entry((day.monday(), venue)).or_default();
            *week = [*week, gain].into_iter().sum();
            changed.push(cabinet);
            grown.extend((!stored.contains_key(&key)).then_some(cabinet));
        }
    }
    sql::run_for(db, &takings::add("takings", "cabinet, day", "VALUES {rows}"), days).await?;
    let week = |((monday, venue), gain): ((Day, i64), _)| {
        takings::row::<14>(&[monday.0.into(), venue], gain)
    };
    let add = takings::add("venue_takings", "day, venue", "VALUES {rows}");
    sql::run_for(db, &add, weeks.into_iter().map(week).collect()).await?;

    let oldest = Value::from(i64::from(oldest.0));
    if !grown.is_empty() {
        sql::run(db, "DELETE FROM venue_takings WHERE day < $1", [oldest.clone()]).await?;
    }
    for cabinet in grown {
        let delete = "DELETE FROM takings WHERE cabinet = $1 AND day < $2";
        sql::run(db, delete, [cabinet.into(), oldest.clone()]).await?;
    }
    Ok(changed)
}

impl Store {
    /// Saves reports in one transaction, and returns the receipts of each.
    pub(crate) async fn save_reports(
        &self,
        reports: Vec<ArrivedReport>,
        now: UnixTime,
    ) -> Result<Vec<Receipts>> {
        let mut db = self.write().await?;
        save_conditions(&mut db, &reports, now).await?;
        let changed = save_takings(&mut db, &reports, now.day()).await?;
        let cabinets: Vec<_> = reports.iter().map(|report| report.cabinet).collect();
        let receipts = receipts::renew(&mut db, &cabinets, &changed).await?;
        db.commit().await?;
        Ok(receipts)
    }
}
