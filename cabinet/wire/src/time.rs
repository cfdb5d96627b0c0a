//! Moments by the server's clock, and days by a cabinet's.

use std::fmt;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// Seconds since 1970 began in UTC, by the server's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct UnixTime(pub i64);

impl UnixTime {
    /// So many seconds later, or earlier if they are negative.
    #[must_use]
    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    /// The seconds until `later`, or none if it has passed.
    pub fn until(self, later: Self) -> u64 {
        later.0.saturating_sub(self.0).max(0).unsigned_abs()
    }

    /// Its day in UTC.
    pub fn day(self) -> Day {
        Day(self.0.div_euclid(Day::SECONDS).clamp(0, Day::LAST.0.into()) as u32)
    }
}

impl From<SystemTime> for UnixTime {
    fn from(moment: SystemTime) -> Self {
        Self(moment.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().cast_signed())
    }
}

/// As `2027-01-31T18:00:00Z`.
impl fmt::Display for UnixTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        jiff::Timestamp::from_second(self.0).unwrap_or(jiff::Timestamp::MAX).fmt(f)
    }
}

/// A date, counted from 1970-01-01 and written as `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(pub u32);

/// Why some text is not a [`Day`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a day is written as 2027-01-31, and is not before 1970")]
pub struct BadDay;

impl Day {
    /// Its length in UTC.
    pub const SECONDS: i64 = 86_400;
    const FIRST_DATE: Date = Date::constant(1970, 1, 1);
    /// 9999-12-31.
    const LAST: Self = Self(2_932_896);

    /// The Monday on which its week begins.
    #[must_use]
    pub fn monday(self) -> Self {
        self.minus((self.0 % 7 + 3) % 7)
    }

    /// So many days earlier.
    #[must_use]
    pub fn minus(self, days: u32) -> Self {
        Self(self.0.saturating_sub(days))
    }

    /// When it begins in UTC.
    pub fn start(self) -> UnixTime {
        UnixTime(i64::from(self.0) * Self::SECONDS)
    }

    /// On the calendar.
    pub fn date(self) -> Date {
        Self::FIRST_DATE.saturating_add(i64::from(self.0.min(Self::LAST.0)).days())
    }
}

impl TryFrom<Date> for Day {
    type Error = BadDay;
    fn try_from(date: Date) -> Result<Self, BadDay> {
        u32::try_from((date - Self::FIRST_DATE).get_days()).map(Self).map_err(|_| BadDay)
    }
}

impl FromStr for Day {
    type Err = BadDay;
    fn from_str(text: &str) -> Result<Self, BadDay> {
        let date = text.parse::<Date>().ok().filter(|date| date.to_string() == text);
        date.ok_or(BadDay)?.try_into()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.date().fmt(f)
    }
}

crate::text::sent_as_text!(Day);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_has_one_spelling_and_its_week_begins_on_monday() {
        let day = |text: &str| text.parse::<Day>();
        assert_eq!(day("2027-01-01"), Ok(UnixTime(1_798_761_600).day()));
        assert_eq!(day("9999-12-31"), Ok(Day::LAST));
        for (text, monday) in [("2027-01-03", "2026-12-28"), ("2027-01-04", "2027-01-04")] {
            assert_eq!(day(text).unwrap().monday().to_string(), monday);
        }
        for text in ["", "1969-12-31", "2027-02-29", "20270101", "2027-01-01T10:00"] {
            assert_eq!(day(text), Err(BadDay), "{text}");
        }
    }
}
