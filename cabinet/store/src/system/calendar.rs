//! The wall clock, which dates the books, backups and today's board, and ends events. Nothing is
//! ordered by it.

use std::sync::{Arc, LazyLock};
use std::time::SystemTime;
use std::{fmt, io};

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use naqbu_records::LocalTime;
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

    /// The time as far as it is known, if the operator may set it.
    fn settable_time(&self) -> Option<LocalTime> {
        None
    }

    fn set(&self, _: LocalTime) -> io::Result<()> {
        Err(io::Error::other("this clock is set in the system's own settings"))
    }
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
    /// The store fills in this and the next for each transaction.
    pub(crate) uptime: Uptime,
    /// The server's time when the uptime was zero, once it has answered in this start.
    pub(crate) server_epoch: Option<UnixTime>,
}

impl Calendar {
    pub(crate) fn of(clock: impl Clock + 'static) -> Self {
        Self { clock: Arc::new(clock), uptime: Uptime::default(), server_epoch: None }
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

    pub(crate) fn now(&self) -> Option<UnixTime> {
        let now = self.clock.now().filter(|&now| Day::at(now).is_some())?;
        Some(UnixTime(now.as_second()))
    }

    pub(crate) fn board_day(&self) -> BoardDay {
        static THIS_START: LazyLock<u32> = LazyLock::new(|| entropy().unwrap_or_default() as u32);
        self.today().map_or_else(|| BoardDay::Undated(*THIS_START), BoardDay::Dated)
    }
}

impl Default for Calendar {
    /// The system's clock, taken on trust. A desktop's user sees it, and keeps it right.
    fn default() -> Self {
        Self::by_time(|| Some(SystemTime::now()))
    }
}
