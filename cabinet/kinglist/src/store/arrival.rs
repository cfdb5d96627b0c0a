//! When a run arrived, which decides its month's lists.

use std::time::SystemTime;

use jiff::civil::Date;
use naqbu_wire::UnixTime;

/// A calendar month in UTC, as `year * 12 + month - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Month(pub(super) u32);

impl Month {
    pub(crate) fn of(moment: SystemTime) -> Self {
        let date = UnixTime::from(moment).day().date();
        Self(date.year() as u32 * 12 + date.month() as u32 - 1)
    }
}

/// When the server first heard of a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(super) month: Month,
    /// Since 1970. It is 0 for a run from before schema 3.
    pub(super) second: i64,
}

impl Arrival {
    pub(crate) fn at(moment: SystemTime) -> Self {
        Self { month: Month::of(moment), second: UnixTime::from(moment).0 }
    }

    /// The first day of its month.
    pub(crate) fn month(self) -> Date {
        Date::new((self.month.0 / 12) as i16, (self.month.0 % 12 + 1) as i8, 1).unwrap_or_default()
    }

    /// Its day in UTC, if that is known.
    pub(crate) fn day(self) -> Option<Date> {
        (self.second != 0).then(|| UnixTime(self.second).day().date())
    }
}
