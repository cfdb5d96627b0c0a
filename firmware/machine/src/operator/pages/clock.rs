//! The page on which the operator gives the date and time.

use naqbu_records::{Date, LocalTime};
use naqbu_ui::input::Turning;
use naqbu_ui::page::Shape;
use strum::VariantArray;

use crate::operator::action::{ClockField, Page, Row, ServiceAction, ServicePage};
use crate::operator::state::Context;

const YEARS: (u16, u16) = (2025, 2099);

impl ClockField {
    /// The time with this number turned. It wraps, and the day stays within its month.
    pub(crate) fn turn(self, mut time: LocalTime, turning: Turning) -> LocalTime {
        let turned = |value: u16, (least, most): (u16, u16)| {
            let place = usize::from(value.clamp(least, most) - least);
            least + turning.from(place, usize::from(most - least) + 1) as u16
        };
        let small = |value: u8, least: u8, most: u8| {
            turned(value.into(), (least.into(), most.into())) as u8
        };
        match self {
            Self::Year => time.date.year = turned(time.date.year, YEARS),
            Self::Month => time.date.month = small(time.date.month, 1, 12),
            Self::Day => time.date.day = small(time.date.day, 1, days_in_month(time.date)),
            Self::Hour => time.hour = small(time.hour, 0, 23),
            Self::Minute => time.minute = small(time.minute, 0, 59),
        }
        time.date.day = time.date.day.min(days_in_month(time.date));
        time
    }
}

/// Within [`YEARS`], every fourth is a leap year.
fn days_in_month(Date { year, month, .. }: Date) -> u8 {
    match month {
        2 => 28 + u8::from(year.is_multiple_of(4)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

pub(super) fn clock(page: &mut Page, field: ClockField, context: &Context) {
    let Some(LocalTime { date, hour, minute }) = context.service.time else { return };
    page.head(Shape::Popup, "Date and time");
    page.paragraph("Left and right choose a number; up and down turn it.");
    // The year has four digits, and each later number two and a mark.
    let before = 3 + 3 * field as usize;
    page.paragraph(format_args!("\n{:17}{:before$}▲", "", ""));
    page.paragraph(format_args!("{:17}{date} {hour:02}:{minute:02}", ""));
    page.paragraph(format_args!("{:17}{:before$}▼", "", ""));
    page.row(Row::new("Use this until the power goes off").opens(ServiceAction::SetClock));
    let beside =
        |turning: Turning| ServicePage::Clock(turning.among(ClockField::VARIANTS, field)).swap();
    page.stick_actions = Some([
        ServiceAction::TurnClock(field, Turning::Forward),
        beside(Turning::Forward),
        ServiceAction::TurnClock(field, Turning::Backward),
        beside(Turning::Backward),
    ]);
}
