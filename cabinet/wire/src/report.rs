//! What a cabinet tells the server of its health and takings, if its operator has opted in.

use std::iter::Sum;

use naqbu_records::GameMode;
use serde::{Deserialize, Serialize};

use crate::{Day, Receipts};

/// How a cabinet is now, and some days' takings. Sending one again changes nothing.
///
/// Send one every minute or two, with the last few days. Send every day, in several reports, at
/// start-up and whenever the receipts differ. Fields that the server does not know are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Report {
    /// Its version, uptime and problems.
    #[serde(flatten)]
    pub condition: Condition,
    /// Each day's totals so far, for any days. The server keeps the highest that it has seen of
    /// each figure. It ignores a day that is over 53 weeks old, or after tomorrow in UTC.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub takings: Vec<DayTakings>,
}

/// How a cabinet is. Each report replaces the last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Condition {
    /// The game's version.
    #[cfg_attr(feature = "openapi", schema(min_length = 1, max_length = 40))]
    pub version: String,
    /// Since the game started.
    pub uptime_seconds: u32,
    /// All that is wrong now.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 16))]
    pub problems: Vec<Fault>,
}

/// One thing that is wrong with a cabinet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Fault {
    /// What sort of thing.
    pub kind: FaultKind,
    /// One line for the operator, such as which switches. It may be empty.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub detail: String,
}

impl Fault {
    /// Cuts the detail to one line that the server will take.
    pub fn new(kind: FaultKind, detail: &str) -> Self {
        let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
        Self { kind, detail: detail.chars().take(Report::MOST_DETAIL).map(plain).collect() }
    }
}

/// The sorts of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// No screen is attached, or it cannot be drawn on.
    NoDisplay,
    /// A switch stays closed.
    StuckSwitch,
    /// A switch is never pressed, though the others are.
    SilentSwitch,
    /// The controls are missing, unwired or held by another program.
    Controls,
    /// The disk is full or cannot be written.
    Disk,
    /// Stored data was found damaged.
    Damage,
    /// The config file has a mistake.
    Config,
    /// The date is unknown, so takings are undated and cannot be reported.
    Clock,
    /// Anything else, and any word that the server does not know.
    #[serde(other)]
    Other,
}

impl FaultKind {
    /// As in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::NoDisplay => "no_display",
            Self::StuckSwitch => "stuck_switch",
            Self::SilentSwitch => "silent_switch",
            Self::Controls => "controls",
            Self::Disk => "disk",
            Self::Damage => "damage",
            Self::Config => "config",
            Self::Clock => "clock",
            Self::Other => "other",
        }
    }
}

/// One day's takings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DayTakings {
    /// In the cabinet's own time zone.
    pub day: Day,
    /// Each figure is at most 1,000,000.
    #[serde(flatten)]
    pub takings: Takings,
}

/// What a cabinet's books count. A coin goes in before a game is chosen, so it belongs to neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Takings {
    /// Coins put in.
    pub coins: u64,
    /// Credits that the operator gave.
    pub service_credits: u64,
    /// The Descent's share.
    pub descent: Plays,
    /// The Flood's share.
    pub flood: Plays,
}

/// How often one game was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Plays {
    /// Games and continues begun for nothing.
    pub free_starts: u64,
    /// Credits spent on a game or a continue.
    pub paid_starts: u64,
    /// How many of those starts were continues of the Flood.
    pub continues: u64,
    /// Credits given back for a game that was cut off.
    pub returned_credits: u64,
    /// Time in play.
    pub seconds_played: u64,
}

impl Plays {
    /// Games begun, free or paid, without their continues.
    pub fn games(self) -> u64 {
        (self.free_starts + self.paid_starts).saturating_sub(self.continues)
    }
}

impl Takings {
    /// The names of [`Self::figures`].
    pub const NAMES: [&str; 12] = [
        "coins",
        "service_credits",
        "descent_free_starts",
        "descent_paid_starts",
        "descent_continues",
        "descent_returned_credits",
        "descent_seconds_played",
        "flood_free_starts",
        "flood_paid_starts",
        "flood_continues",
        "flood_returned_credits",
        "flood_seconds_played",
    ];

    /// Every figure, as in a row of a table.
    pub fn figures(mut self) -> [u64; Self::NAMES.len()] {
        self.figures_mut().map(|figure| *figure)
    }

    /// Asks for each of [`Self::figures`] by its index.
    pub fn from_fn(mut figure: impl FnMut(usize) -> u64) -> Self {
        let mut takings = Self::default();
        takings.figures_mut().into_iter().enumerate().for_each(|(at, own)| *own = figure(at));
        takings
    }

    /// Combines each figure with the other's.
    #[must_use]
    pub fn combine(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let (own, other) = (self.figures(), other.figures());
        Self::from_fn(|at| combine(own[at], other[at]))
    }

    fn figures_mut(&mut self) -> [&mut u64; Self::NAMES.len()] {
        let Self { coins, service_credits, descent, flood } = self;
        [
            coins,
            service_credits,
            &mut descent.free_starts,
            &mut descent.paid_starts,
            &mut descent.continues,
            &mut descent.returned_credits,
            &mut descent.seconds_played,
            &mut flood.free_starts,
            &mut flood.paid_starts,
            &mut flood.continues,
            &mut flood.returned_credits,
            &mut flood.seconds_played,
        ]
    }
}

impl From<naqbu_records::Takings> for Takings {
    fn from(books: naqbu_records::Takings) -> Self {
        let [descent, flood] = [GameMode::Descent, GameMode::Flood].map(|mode| {
            let game = books.of_game(mode);
            Plays {
                free_starts: game.free_starts.into(),
                paid_starts: game.paid_starts.into(),
                continues: game.continues.into(),
                returned_credits: game.returned_credits.into(),
                seconds_played: game.seconds_played.into(),
            }
        });
        Self {
            coins: books.coins.into(),
            service_credits: books.service_credits.into(),
            descent,
            flood,
        }
    }
}

impl Sum for Takings {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, takings| sum.combine(takings, u64::saturating_add))
    }
}

/// Why a [`Report`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum BadReport {
    #[error("a version is 1 to 40 printable ASCII characters")]
    Version,
    #[error("a report has at most 16 problems, each one line of at most 200 characters")]
    Problems,
    #[error("a report has at most 100 days' takings")]
    Days,
    #[error("no figure of a day's takings is over 1,000,000")]
    Figure,
}

impl Report {
    /// Problems in one report.
    pub const MOST_PROBLEMS: usize = 16;
    /// Days in one report.
    pub const MOST_DAYS: usize = 100;
    const MOST_DETAIL: usize = 200;
    const LARGEST_FIGURE: u64 = 1_000_000;

    /// Holds it to the stated limits.
    pub fn check(&self) -> Result<(), BadReport> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let Condition { version, problems, .. } = &self.condition;
        let is_printable = version.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        require(is_printable && (1..=40).contains(&version.len()), BadReport::Version)?;
        let is_clean = |fault: &Fault| *fault == Fault::new(fault.kind, &fault.detail);
        let are_few = problems.len() <= Self::MOST_PROBLEMS;
        require(are_few && problems.iter().all(is_clean), BadReport::Problems)?;
        require(self.takings.len() <= Self::MOST_DAYS, BadReport::Days)?;
        let mut figures = self.takings.iter().flat_map(|day| day.takings.figures());
        require(figures.all(|figure| figure <= Self::LARGEST_FIGURE), BadReport::Figure)
    }
}

/// The answer to a `Report`, sent once it is on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ReportAck {
    /// They are equal unless the takings changed, so an idle cabinet has nothing to write.
    pub receipts: Receipts,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_report_fits_a_request_and_survives_json() {
        let fault = Fault::new(FaultKind::SilentSwitch, &"𒀭\n".repeat(300));
        let problems = vec![fault; Report::MOST_PROBLEMS];
        let condition = Condition { version: "\"".repeat(40), uptime_seconds: u32::MAX, problems };
        let takings = Takings::from_fn(|at| Report::LARGEST_FIGURE - at as u64);
        let takings = vec![DayTakings { day: Day(20_000), takings }; Report::MOST_DAYS];
        let report = Report { condition, takings };
        assert_eq!(report.check(), Ok(()));
        let json = serde_json::to_vec(&report).unwrap();
        assert!(json.len() <= crate::MAX_REQUEST_BYTES);
        assert_eq!(serde_json::from_slice::<Report>(&json).unwrap(), report);
    }
}
