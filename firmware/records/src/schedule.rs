//! The week's paid, free and closed hours, by the venue's wall clock.

use core::fmt;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::Millis;

const HOURS_A_WEEK: u16 = 7 * 24;
/// By the wall clock, leaving daylight saving aside.
pub const MINUTES_A_DAY: u16 = 24 * 60;
const MINUTES_A_WEEK: u16 = 7 * MINUTES_A_DAY;

/// A day of the week. As a string it is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[expect(missing_docs, reason = "the days")]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

/// An hour on the clock. It displays as `04:00`, and the default is midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Hour(u8);

impl Hour {
    /// From 0 to 23.
    pub fn get(self) -> u8 {
        self.0
    }
}

/// It wraps, so 24 is midnight.
impl From<u8> for Hour {
    fn from(hour: u8) -> Self {
        Self(hour % 24)
    }
}

impl fmt::Display for Hour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:02}:00", self.0)
    }
}

/// A minute of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeekTime(u16);

impl WeekTime {
    /// The start of that hour.
    pub fn new(day: Weekday, hour: Hour) -> Self {
        Self(day as u16 * MINUTES_A_DAY + u16::from(hour.0) * 60)
    }

    /// So many minutes later, going round the week.
    #[must_use]
    pub fn plus_minutes(self, minutes: u64) -> Self {
        Self((self.0 + (minutes % u64::from(MINUTES_A_WEEK)) as u16) % MINUTES_A_WEEK)
    }

    /// So much later.
    #[must_use]
    pub fn after(self, span: Millis) -> Self {
        self.plus_minutes(span.0 / 60_000)
    }

    /// How long it is until the clock next shows `later`.
    pub fn minutes_until(self, later: Self) -> u16 {
        (later.0 + MINUTES_A_WEEK - self.0) % MINUTES_A_WEEK
    }

    /// Its day.
    pub fn weekday(self) -> Weekday {
        Weekday::VARIANTS[usize::from(self.0 / MINUTES_A_DAY)]
    }

    /// Its hour.
    pub fn hour(self) -> Hour {
        Hour((self.0 % MINUTES_A_DAY / 60) as u8)
    }
}

/// What play costs during an hour. As a string it is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Admission {
    /// The usual price, which in free play is nothing.
    Paid,
    /// Nothing, even in coin mode.
    Free,
    /// No game begins.
    Closed,
}

/// An [`Admission`] for each hour of the week, in two bits. By default every hour is paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule([[u8; 6]; 7]);

impl Schedule {
    /// What is set for the hour that holds this time.
    pub fn at(&self, time: WeekTime) -> Admission {
        let hour = time.hour().0;
        match self.0[time.weekday() as usize][usize::from(hour / 4)] >> (hour % 4 * 2) & 3 {
            1 => Admission::Free,
            2 => Admission::Closed,
            _ => Admission::Paid,
        }
    }

    /// Sets the hour that holds this time.
    pub fn set(&mut self, time: WeekTime, admission: Admission) {
        let hour = time.hour().0;
        let (byte, shift) =
            (&mut self.0[time.weekday() as usize][usize::from(hour / 4)], hour % 4 * 2);
        *byte = *byte & !(3 << shift) | (admission as u8) << shift;
    }

    /// Makes one day the same as another.
    pub fn copy_day(&mut self, from: Weekday, to: Weekday) {
        self.0[to as usize] = self.0[from as usize];
    }

    /// Whether any hour is set so.
    pub fn has(&self, admission: Admission) -> bool {
        hours_after(WeekTime(0)).any(|time| self.at(time) == admission)
    }

    /// Whether every hour is paid, so that no clock is needed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What holds now. With no clock the cabinet is open, at its usual price.
    pub(crate) fn opening(&self, now: Option<WeekTime>, free_play: bool) -> Opening {
        let usual = if free_play { Admission::Free } else { Admission::Paid };
        let Some(now) = now.filter(|_| !self.is_empty()) else {
            return Opening { admission: usual, until: None };
        };
        let at = |time| Some(self.at(time)).filter(|&it| it != Admission::Paid).unwrap_or(usual);
        let admission = at(now);
        Opening { admission, until: hours_after(now).find(|&time| at(time) != admission) }
    }
}

/// The start of each hour in the week that follows.
fn hours_after(time: WeekTime) -> impl Iterator<Item = WeekTime> {
    let start = WeekTime::new(time.weekday(), time.hour());
    (1..=HOURS_A_WEEK).map(move |hours| start.plus_minutes(u64::from(hours) * 60))
}

/// What holds now, and until when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// In free play it is never `Paid`.
    pub admission: Admission,
    /// When something else begins, if it ever does.
    pub until: Option<WeekTime>,
}

#[cfg(test)]
mod tests {
    use super::Admission::{Closed, Free, Paid};
    use super::Weekday::{Monday, Sunday};
    use super::*;

    #[test]
    fn an_opening_runs_over_the_weeks_end_and_free_play_joins_paid_hours_to_free_ones() {
        let at = |day, hour: u8| WeekTime::new(day, hour.into());
        let mut schedule = Schedule::default();
        schedule.set(at(Sunday, 22), Closed);
        schedule.set(at(Sunday, 22), Free);
        schedule.set(at(Sunday, 23), Closed);
        schedule.set(at(Monday, 0), Closed);
        for (now, free_play, admission, until) in [
            (at(Sunday, 21).plus_minutes(59), false, Paid, at(Sunday, 22)),
            (at(Sunday, 22), false, Free, at(Sunday, 23)),
            (at(Sunday, 23).after(Millis(90 * 60_000)), false, Closed, at(Monday, 1)),
            (at(Sunday, 23), true, Closed, at(Monday, 1)),
            (at(Monday, 1), true, Free, at(Sunday, 23)),
        ] {
            let expected = Opening { admission, until: Some(until) };
            assert_eq!(schedule.opening(Some(now), free_play), expected, "{now:?}");
        }
        assert_eq!(at(Sunday, 23).minutes_until(at(Monday, 1)), 120);
        assert_eq!(schedule.opening(None, false), Opening { admission: Paid, until: None });
    }
}
