//! The books.

use core::fmt::Display;

use naqbu_records::{Books, Date, GameMode, GameTakings, ServiceReply, Takings};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Counted, Figure, Line};
use strum::VariantArray;

use super::{explain_absence, link};
use crate::operator::action::{ClockField, Page, Row, ServicePage};
use crate::operator::exchange::Answer;
use crate::operator::state::Context;

#[derive(Clone, Copy)]
enum Tab {
    Totals,
    Days,
    Weeks,
    Games,
}

const TABS: [(&str, Tab); 4] = [
    ("Totals", Tab::Totals),
    ("7 days", Tab::Days),
    ("52 weeks", Tab::Weeks),
    ("By game", Tab::Games),
];
const HEADINGS: [&str; 5] = ["Coins", "Service", "Free", "Paid", "Minutes"];
const GAME_HEADINGS: [&str; 5] = ["Free", "Paid", "Continues", "Returned", "Minutes"];
/// The width of a line, and that of each of its figures in the two kinds of table.
const LINE_WIDTH: usize = 71;
const TOTALS_WIDTH: usize = 11;
const GAMES_WIDTH: usize = 10;
const GAMES_NOTE: &str = "Free and paid are starts, continues among them. A credit is returned if the power or this menu cuts the Flood off, and still counts as paid.";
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
        Tab::Games => return by_game(page, books, context),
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
    head_columns(page, columns(heading, HEADINGS, TOTALS_WIDTH), context);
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
    let Takings { coins, service_credits, free_starts, paid_starts, seconds_played, .. } = takings;
    let counts = [coins, service_credits, free_starts, paid_starts, seconds_played / 60];
    let figures = counts.map(|count| Figure(count.into()));
    let (row, detail) = if context.layout.is_upright() {
        (
            Row::new(label).value(Counted(coins.into(), "coin")),
            listed(&HEADINGS[1..], &figures[1..]),
        )
    } else {
        (Row::new(columns(label, figures, TOTALS_WIDTH)), Line::of(note))
    };
    page.explained_row(row.available(!takings.is_empty()), detail);
}

fn by_game(page: &mut Page, books: &Books, context: &Context) {
    head_columns(page, columns("", GAME_HEADINGS, GAMES_WIDTH), context);
    let latest = |dated: &[(Date, Takings)]| dated.first().map(|&(_, takings)| takings);
    let periods = [
        ("Lifetime", Some(books.lifetime)),
        ("Since reset", Some(books.since_reset)),
        ("This week", latest(&books.weeks)),
        ("Today", latest(&books.days)),
    ];
    for (period, takings) in periods {
        let Some(takings) = takings else { continue };
        for &mode in GameMode::VARIANTS {
            let label = format_args!("{period:<13}{}", mode.name());
            game_line(page, label, takings.of_game(mode), context);
        }
    }
}

fn game_line(page: &mut Page, label: impl Display, takings: GameTakings, context: &Context) {
    let GameTakings { free_starts, paid_starts, continues, returned_credits, .. } = takings;
    let counts =
        [free_starts, paid_starts, continues, returned_credits, takings.seconds_played / 60];
    let figures = counts.map(|count| Figure(count.into()));
    let (row, detail) = if context.layout.is_upright() {
        let paid = format_args!("{} paid", Figure(paid_starts.into()));
        (Row::new(label).value(paid), listed(&GAME_HEADINGS, &figures))
    } else {
        (Row::new(columns(label, figures, GAMES_WIDTH)), Line::of(GAMES_NOTE))
    };
    page.explained_row(row.available(takings != GameTakings::default()), detail);
}

fn head_columns(page: &mut Page, headings: Line, context: &Context) {
    if !context.layout.is_upright() {
        let indent = if context.keys == KeyLayout::Roguelike { "  " } else { "" };
        page.paragraph(format_args!("# {indent}{headings}"));
    }
}

fn columns(label: impl Display, cells: [impl Display; 5], width: usize) -> Line {
    let room = LINE_WIDTH - cells.len() * width;
    let mut line = Line::of(format_args!("{:<room$}", Line::of(label)));
    cells.iter().for_each(|cell| line.add(format_args!("{cell:>width$}")));
    line
}

/// The same as one figure to a line.
fn listed(headings: &[&str], figures: &[Figure]) -> Line {
    let mut lines = Line::default();
    for (heading, figure) in headings.iter().zip(figures) {
        lines.join("\n", format_args!("{heading:<10}{figure:>9}"));
    }
    lines
}
