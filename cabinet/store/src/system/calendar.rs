//! The wall clock, which only dates the books and backups. Nothing is ordered or timed by it.

use std::sync::Arc;
use std::time::SystemTime;
use std::{fmt, io};

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use naqbu_records::LocalTime;
use serde::{Deserialize, Serialize};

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

/// A source of today's date.
pub(crate) trait Clock: Send + Sync {
    /// Today, unless the clock is not to be trusted.
    fn today(&self) -> Option<Day>;

    /// The time as far as it is known, if the operator may set it.
    fn settable_time(&self) -> Option<LocalTime> {
        None
    }

    fn set(&self, _: LocalTime) -> io::Result<()> {
        Err(io::Error::other("this clock is set in the system's own settings"))
    }
}

impl<F: Fn() -> Option<Day> + Send + Sync> Clock for F {
    fn today(&self) -> Option<Day> {
        self()
    }
}

/// Where today's date comes from.
#[derive(Clone)]
pub struct Calendar {
    pub(crate) clock: Arc<dyn Clock>,
}

impl Calendar {
    /// Takes the date from a function, which gives nothing while its clock is unset.
    pub fn new(today: impl Fn() -> Option<Day> + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(today) }
    }

    /// Today, unless the clock is unset.
    pub fn today(&self) -> Option<Day> {
        self.clock.today()
    }
}

impl Default for Calendar {
    /// The system's clock, taken on trust. A desktop's user sees it, and keeps it right.
    fn default() -> Self {
        Self::new(|| Day::at(Timestamp::try_from(SystemTime::now()).ok()?))
    }
}
