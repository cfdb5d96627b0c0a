//! The books.

use core::fmt::Display;

use naqbu_records::{ServiceReply, Takings};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Counted, Figure, Line};

use super::{explain_absence, link};
use crate::operator::action::{ClockField, Page, Row, ServicePage};
use crate::operator::exchange::Answer;
use crate::operator::state::Context;

#[derive(Clone, Copy)]
enum Tab {
    Totals,
    Days,
    Weeks,
}

const TABS: [(&str, Tab); 3] =
    [("Totals", Tab::Totals), ("7 days", Tab::Days), ("52 weeks", Tab::Weeks)];
const HEADINGS: [&str; 5] = ["Coins", "Service", "Free", "Paid", "Minutes"];
const COLUMNS_NOTE: &str = "Service credits are those given here. Free and paid are starts, and a credit spent on more time is a paid start.";

pub(super) fn books(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Books");
    let (_, tab) = page.tabs(&TABS, |(name, _)| name);
    let Answer::Service(ServiceReply::Books(books)) = context.reading else {
        return explain_absence(page, context.reading);
    };
    let (heading, dated): (_, &[_]) = match tab {
        Tab::Totals => ("", &[]),
        Tab::Days => ("Day", &books.days),
        Tab::Weeks => ("Week from", &books.weeks),
    };
    let offer_clock = |page: &mut Page| {
        if books.clock.is_some() {
            let purpose = "With no time sync and no clock with a battery, takings are dated only once you have given the time.";
            link(page, "Set the date and time", ServicePage::Clock(ClockField::Year), purpose);
        }
    };
    if dated.is_empty() && !matches!(tab, Tab::Totals) {
        page.paragraph("The clock is not set, so there are no days or weeks. What is taken meanwhile is under Totals, as undated.");
        return offer_clock(page);
    }
    if !context.layout.is_upright() {
        let indent = if context.keys == KeyLayout::Roguelike { "  " } else { "" };
        page.paragraph(format_args!("# {indent}{}", columns(heading, HEADINGS)));
    }
    if let Tab::Totals = tab {
        line(page, ("Lifetime", books.lifetime), COLUMNS_NOTE, context);
        let restart = "To begin this count again, see Data, Resets.";
        line(page, ("Since reset", books.since_reset), restart, context);
        let undated =
            "Taken while the clock was not set. It is in the totals above, but in no day or week.";
        line(page, ("Undated", books.undated), undated, context);
        offer_clock(page);
    }
    dated.iter().for_each(|&dated| line(page, dated, COLUMNS_NOTE, context));
}

/// An upright page has room for the coins alone, and the rest go under the list.
fn line(page: &mut Page, (label, takings): (impl Display, Takings), note: &str, context: &Context) {
    let Takings { coins, service_credits, free_starts, paid_starts, seconds_played } = takings;
    let counts = [coins, service_credits, free_starts, paid_starts, seconds_played / 60];
    let figures = counts.map(|count| Figure(count.into()));
    let (row, detail) = if context.layout.is_upright() {
        let mut detail = Line::default();
        for (heading, figure) in HEADINGS.iter().zip(figures).skip(1) {
            detail.join("\n", format_args!("{heading:<10}{figure:>9}"));
        }
        (Row::new(label).value(Counted(coins.into(), "coin")), detail)
    } else {
        (Row::new(columns(label, figures)), Line::of(note))
    };
    page.explained_row(row.available(!takings.is_empty()), detail);
}

fn columns(label: impl Display, cells: [impl Display; 5]) -> Line {
    let mut line = Line::of(format_args!("{:<16}", Line::of(label)));
    cells.iter().for_each(|cell| line.add(format_args!("{cell:>11}")));
    line
}
