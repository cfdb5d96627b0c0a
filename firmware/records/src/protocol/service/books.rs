//! The books, as the service menu reads them.

use core::fmt;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::{Currency, Takings};

/// How many days the books show.
pub const BOOK_DAYS: usize = 7;
/// How many weeks the books show.
pub const BOOK_WEEKS: usize = 52;
/// How many collections the books show. The store keeps them all.
pub const BOOK_COLLECTIONS: usize = 52;

/// A day by the host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the parts of a date")]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// A minute by the venue's clock. It displays as `2026-12-25 18:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the parts of a time")]
pub struct LocalTime {
    pub date: Date,
    pub hour: u8,
    pub minute: u8,
}

impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:02}:{:02}", self.date, self.hour, self.minute)
    }
}

/// One emptying of the cash box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    /// When, unless the clock was unset.
    pub at: Option<LocalTime>,
    /// What [`Books::since_reset`] held.
    pub takings: Takings,
    /// The currency that was set then.
    pub currency: Currency,
}

/// What the cabinet has taken. Its days are business days.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Books {
    /// Ever.
    pub lifetime: Takings,
    /// Since the last collection or reset of the books: what the cash box should hold.
    pub since_reset: Takings,
    /// Under an unset clock. It is in the two totals, but in no day or week.
    pub undated: Takings,
    /// Today and the days before it, empty ones too. None while the clock is unset. Just after
    /// the date has been moved back, a later day that has takings comes first.
    pub days: Vec<(Date, Takings), BOOK_DAYS>,
    /// This week and those before it, likewise, each by its Monday.
    pub weeks: Vec<(Date, Takings), BOOK_WEEKS>,
    /// The latest collections, newest first.
    pub collections: Vec<Collection, BOOK_COLLECTIONS>,
}
