//! The wall clock, which dates the books, backups and today's board, and ends events. Nothing is
//! ordered by it.

use std::fmt;
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use jiff::civil::{Date, DateTime, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use naqbu_records::{Hour, LocalTime, WeekTime, Weekday};
use serde::{Deserialize, Serialize};

use crate::system::entropy::entropy;

/// A Monday. A clock that shows an earlier day has not been set, since Naqbu is younger.
pub(crate) const FIRST_DAY: Date = date(2025, 12, 29);
const HOURS_PER_DAY: i64 = 24;

/// A local calendar day. It displays as `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub(crate) u16);

impl Day {
    /// That day, unless no clock that has been set could show it.
    pub fn new(year: i16, month: i8, day: i8) -> Option<Self> {
        Self::of(Date::new(year, month, day).ok()?)
    }

    /// The day of that moment, in the system's time zone.
    pub(crate) fn at(moment: Timestamp) -> Option<Self> {
        Self::of(TimeZone::system().to_datetime(moment).date())
    }

    /// The business day that holds a time on the wall clock, so that one with a change to or from
    /// daylight saving has 23 or 25 hours. It bears the date on which most of it falls.
    fn of_business(time: DateTime, day_ends: Hour) -> Option<Self> {
        let hour = i64::from(day_ends.get());
        let after_midnight = if hour <= 12 { hour } else { hour - HOURS_PER_DAY };
        Self::of(time.checked_sub(SignedDuration::from_hours(after_midnight)).ok()?.date())
    }

    /// From what it displays as.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::of(text.parse().ok()?)
    }

    fn of(date: Date) -> Option<Self> {
        u16::try_from(date.duration_since(FIRST_DAY).as_hours() / HOURS_PER_DAY).ok().map(Self)
    }

    fn date(self) -> Date {
        FIRST_DAY.saturating_add(SignedDuration::from_hours(i64::from(self.0) * HOURS_PER_DAY))
    }

    pub(crate) fn monday(self) -> Self {
        Self(self.0 - self.0 % 7)
    }

    pub(crate) fn before(self, days: u16) -> Option<Self> {
        self.0.checked_sub(days).map(Self)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.date().fmt(out)
    }
}

impl From<Day> for naqbu_records::Date {
    fn from(day: Day) -> Self {
        let date = day.date();
        let (month, day) = (date.month().unsigned_abs(), date.day().unsigned_abs());
        Self { year: date.year().unsigned_abs(), month, day }
    }
}

/// A moment, in seconds since 1970 began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnixTime(pub i64);

impl UnixTime {
    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    pub fn after_hours(self, hours: u16) -> Self {
        self.plus(i64::from(hours) * 3600)
    }

    pub fn seconds_until(self, later: Self) -> u32 {
        later.0.saturating_sub(self.0).max(0).try_into().unwrap_or(u32::MAX)
    }
}

/// A moment within one start of the program, which needs no clock.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Uptime {
    /// A random number for each start.
    pub start: u64,
    pub seconds: i64,
}

/// What "today" means to a board.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum BoardDay {
    Dated(Day),
    /// With no date, each start of the program is a day of its own, known by a random number.
    Undated(u32),
}

impl BoardDay {
    pub fn date(self) -> Option<Day> {
        if let Self::Dated(day) = self { Some(day) } else { None }
    }

    /// As a column.
    pub fn key(self) -> i64 {
        match self {
            Self::Dated(day) => day.0.into(),
            Self::Undated(start) => !i64::from(start),
        }
    }
}

/// A source of the date and time.
pub(crate) trait Clock: Send + Sync {
    /// The time, unless the clock is not to be trusted.
    fn now(&self) -> Option<Timestamp>;
}

impl<F: Fn() -> Option<Timestamp> + Send + Sync> Clock for F {
    fn now(&self) -> Option<Timestamp> {
        self()
    }
}

/// Where the date and time come from.
#[derive(Clone)]
pub struct Calendar {
    pub(crate) clock: Arc<dyn Clock>,
    /// The store fills in this and the rest for each transaction.
    pub(crate) day_ends: Hour,
    pub(crate) uptime: Uptime,
    /// The server's time when the uptime was zero, once it has answered in this start.
    pub(crate) server_epoch: Option<UnixTime>,
}

impl Calendar {
    pub(crate) fn of(clock: impl Clock + 'static) -> Self {
        let (day_ends, uptime) = (Hour::default(), Uptime::default());
        Self { clock: Arc::new(clock), day_ends, uptime, server_epoch: None }
    }

    /// Takes the date from a function, which gives nothing while its clock is unset. It is always
    /// noon.
    pub fn new(today: impl Fn() -> Option<Day> + Send + Sync + 'static) -> Self {
        let noon = move || TimeZone::system().to_timestamp(today()?.date().at(12, 0, 0, 0)).ok();
        Self::of(noon)
    }

    /// The same, from a function that gives the time.
    pub fn by_time(now: impl Fn() -> Option<SystemTime> + Send + Sync + 'static) -> Self {
        Self::of(move || Timestamp::try_from(now()?).ok())
    }

    /// Today, unless the clock is unset.
    pub fn today(&self) -> Option<Day> {
        Day::at(self.clock.now()?)
    }

    /// The same calendar, with business days that end at this hour.
    #[must_use]
    pub fn ending_days_at(self, day_ends: Hour) -> Self {
        Self { day_ends, ..self }
    }

    /// Today as the books count it, unless the clock is unset.
    pub fn business_day(&self) -> Option<Day> {
        Day::of_business(self.wall_clock()?, self.day_ends)
    }

    fn wall_clock(&self) -> Option<DateTime> {
        let now = TimeZone::system().to_datetime(self.clock.now()?);
        Day::of(now.date()).map(|_| now)
    }

    pub(crate) fn local_time(&self) -> Option<LocalTime> {
        let now = self.wall_clock()?;
        let (hour, minute) = (now.hour().unsigned_abs(), now.minute().unsigned_abs());
        Some(LocalTime { date: Day::of(now.date())?.into(), hour, minute })
    }

    pub(crate) fn week_time(&self) -> Option<WeekTime> {
        let since_monday = self.wall_clock()?.duration_since(FIRST_DAY.into()).as_mins();
        let monday = WeekTime::new(Weekday::Monday, Hour::default());
        Some(monday.plus_minutes(since_monday.unsigned_abs()))
    }

    pub(crate) fn now(&self) -> Option<UnixTime> {
        let now = self.clock.now().filter(|&now| Day::at(now).is_some())?;
        Some(UnixTime(now.as_second()))
    }

    pub(crate) fn board_day(&self) -> BoardDay {
        static THIS_START: LazyLock<u32> = LazyLock::new(|| entropy().unwrap_or_default() as u32);
        self.business_day().map_or_else(|| BoardDay::Undated(*THIS_START), BoardDay::Dated)
    }
}

impl Default for Calendar {
    /// The system's clock, taken on trust. A desktop's user sees it, and keeps it right.
    fn default() -> Self {
        Self::by_time(|| Some(SystemTime::now()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn business_days_follow_the_wall_clock_through_daylight_saving() {
        // In the second zone the clocks change at midnight.
        for rule in ["CET-1CEST,M3.5.0,M10.5.0/3", "<-04>4<-03>,M9.1.6/24,M4.1.6/24"] {
            let zone = TimeZone::posix(rule).unwrap();
            let start = zone.to_timestamp(date(2027, 1, 1).into()).unwrap();
            for hour in 0..24 {
                let moments = start.series(jiff::Span::new().hours(1)).take(365 * 24);
                let day_of = |moment| Day::of_business(zone.to_datetime(moment), hour.into());
                let days: Vec<_> = moments.map(|moment| day_of(moment).unwrap()).collect();
                assert!(days.windows(2).all(|two| [0, 1].contains(&(two[1].0 - two[0].0))));
                let lengths: Vec<_> = days.chunk_by(Day::eq).map(<[_]>::len).collect();
                let odd = lengths[1..lengths.len() - 1].iter().filter(|&&hours| hours != 24);
                let mut odd: Vec<_> = odd.copied().collect();
                odd.sort_unstable();
                assert_eq!(odd, [23, 25], "{rule} at {hour}");
            }
        }
    }
}
