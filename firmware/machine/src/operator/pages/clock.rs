//! The date, the time and the time zone.

use naqbu_records::{ClockSource, Date, LocalTime, ZONE_ROWS};
use naqbu_ui::input::{Key, Turning};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, abridged};
use strum::VariantArray;

use super::{link, note_if_simulated};
use crate::operator::action::{ClockField, Page, Row, ServiceAction, ServicePage, SystemAction};
use crate::operator::state::Context;

const YEARS: (u16, u16) = (2025, 2099);
/// As many letters of a zone's name as fit a row.
const ZONE_ROOM: usize = 36;
const READING: &str = "Reading the clock.";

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
    page.head(Shape::Popup, "Date and time");
    let Some(time) = context.service.time_on_page() else { return page.paragraph(READING) };
    if is_synced(context) {
        return page.paragraph(format_args!("It is {time}. The network keeps the clock right. If the hour is wrong, choose the time zone under System."));
    }
    page.paragraph("Left and right choose a number; up and down turn it.");
    // The year has four digits, and each later number two and a mark.
    let before = 3 + 3 * field as usize;
    page.paragraph(format_args!("\n{:17}{:before$}▲", "", ""));
    page.paragraph(format_args!("{:17}{time}", ""));
    page.paragraph(format_args!("{:17}{:before$}▼", "", ""));
    page.row(Row::new("Set the clock").opens(ServiceAction::System(SystemAction::SetTime)));
    let beside =
        |turning: Turning| ServicePage::Clock(turning.among(ClockField::VARIANTS, field)).swap();
    page.stick_actions = Some([
        ServiceAction::TurnClock(field, Turning::Forward),
        beside(Turning::Forward),
        ServiceAction::TurnClock(field, Turning::Backward),
        beside(Turning::Backward),
    ]);
}

fn is_synced(context: &Context) -> bool {
    let clock = context.service.computer.status.clock.as_ref();
    clock.is_some_and(|clock| clock.source == Some(ClockSource::TimeSync))
}

pub(super) fn time(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Date and time");
    match context.service.computer.status.clock.as_ref().map(|clock| (clock.time, clock.source)) {
        None => page.paragraph(READING),
        Some((time, Some(source))) => page.paragraph(format_args!("It is {time}, by {source}.")),
        Some((_, None)) => page.paragraph(
            "The clock is not set, so takings are undated and opening hours are not in force.",
        ),
    }
    zone_row(page, context);
    clock_row(page);
    note_if_simulated(page, context);
}

pub(super) fn clock_row(page: &mut Page) {
    let purpose = "With no network and no clock with a battery, give the time after each power-on, so that takings are dated.";
    link(page, "Set the date and time", ServicePage::Clock(ClockField::Year), purpose);
}

pub(super) fn zone_row(page: &mut Page, context: &Context) {
    let zone = context.service.computer.status.clock.as_ref().map_or("", |clock| &clock.zone);
    let row = Row::new("Time zone").value(zone_label(zone));
    let row = row.does("Change", ServicePage::Regions { skip: 0 }.open());
    page.explained_row(row, "The books and the opening hours go by it.");
}

/// The regions, or one region's zones.
pub(super) fn zones(page: &mut Page, id: ServicePage, context: &Context) {
    page.head(Shape::Tablet, "Time zone");
    let is_regions = matches!(id, ServicePage::Regions { .. });
    page.paragraph(if is_regions {
        "Choose your part of the world."
    } else {
        "Choose a city in your country that keeps your time."
    });
    let Some(zones) = context.service.zones() else { return };
    for (index, name) in (0..).zip(&zones.rows) {
        let place = name.split_once('/').map_or(name.as_str(), |(_, place)| place);
        page.row(
            Row::new(zone_label(place)).opens(ServiceAction::System(SystemAction::PickZone(index))),
        );
    }
    let turn = |skip| match is_regions {
        true => ServicePage::Regions { skip }.swap(),
        false => ServicePage::Zones { skip }.swap(),
    };
    page.turns(zones.query.skip, ZONE_ROWS, zones.total, turn);
    if zones.total as usize > ZONE_ROWS {
        let next = zones.query.skip + ZONE_ROWS as u32;
        let next = turn(if next < zones.total { next } else { 0 });
        page.extra = Some(("Next page", "Tab", next));
        page.shortcut(Key::Tab, next);
    }
}

/// The zone database files UTC under `Etc`, which would mean nothing to an operator.
fn zone_label(name: &str) -> Line {
    let name = if matches!(name, "Etc" | "Etc/UTC") { "UTC" } else { name };
    let mut words = Line::default();
    name.split('_').for_each(|word| words.join(" ", word));
    Line::of(abridged(&words, ZONE_ROOM))
}
