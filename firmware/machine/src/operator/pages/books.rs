//! The books.

use core::fmt::Display;

use naqbu_records::{Books, Currency, Date, GameMode, GameTakings, Money, ServiceReply, Takings};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Counted, Figure, Line};
use strum::VariantArray;

use super::clock::clock_row;
use super::explain_absence;
use crate::operator::action::{Page, Row, ServiceAction};
use crate::operator::exchange::Answer;
use crate::operator::setting_rows::Group;
use crate::operator::state::Context;

#[derive(Clone, Copy)]
enum Tab {
    Totals,
    Days,
    Weeks,
    Games,
    Collections,
}

const TABS: [(&str, Tab); 5] = [
    ("Totals", Tab::Totals),
    ("7 days", Tab::Days),
    ("52 weeks", Tab::Weeks),
    ("By game", Tab::Games),
    ("Collections", Tab::Collections),
];
const HEADINGS: [&str; 5] = ["Coins", "Service", "Free", "Paid", "Minutes"];
const GAME_HEADINGS: [&str; 5] = ["Free", "Paid", "Continues", "Returned", "Minutes"];
/// The width of a line, and that of each of its figures in the two kinds of table.
const LINE_WIDTH: usize = 71;
const TOTALS_WIDTH: usize = 11;
const GAMES_WIDTH: usize = 10;
/// The same for the totals' figures when a sum of money comes before them.
const NARROWED_WIDTH: usize = 9;
const MONEY_WIDTH: usize = 15;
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
        Tab::Collections => return collections(page, books),
    };
    if dated.is_empty() && !matches!(tab, Tab::Totals) {
        page.paragraph("The clock is not set, so there are no days or weeks. What is taken meanwhile is under Totals, as undated.");
        return clock_row(page);
    }
    let has_money = context.policy.coin_value.is_some() || books.lifetime.money > Money(0);
    let currency = has_money.then_some(context.policy.currency);
    head_columns(page, totals(heading, currency.map(|_| "Takings"), HEADINGS), context);
    if let Tab::Totals = tab {
        let since = "Since the last collection, or since the books were reset under Data.";
        let undated =
            "Taken while the clock was not set. It is in the totals above, but in no day or week.";
        line(page, ("Lifetime", books.lifetime), COLUMNS_NOTE, currency, context);
        line(page, ("Since reset", books.since_reset), since, currency, context);
        line(page, ("Undated", books.undated), undated, currency, context);
        clock_row(page);
        let row = Row::new("Collect").value(cash(books.since_reset, context.policy.currency));
        let purpose = "Do this as you empty the cash box. The count since reset is dated and kept under Collections, and begins again.";
        page.explained_row(row.does("Collect", ServiceAction::Collect), purpose);
        Group::Books.add_to(page, context);
    }
    dated.iter().for_each(|&dated| line(page, dated, COLUMNS_NOTE, currency, context));
}

/// What the coins come to, with any that were taken before a coin had a worth.
pub(super) fn cash(takings: Takings, currency: Currency) -> Line {
    let (money, unvalued) = (takings.money.as_sum(currency), takings.unvalued_coins());
    match (takings.valued_coins, Counted(unvalued.into(), "coin")) {
        (0, coins) => Line::of(coins),
        _ if unvalued == 0 => Line::of(money),
        (_, coins) => Line::of(format_args!("{money} + {coins}")),
    }
}

/// An upright page has room for the cash alone, and the rest go under the list.
fn line(
    page: &mut Page,
    (label, takings): (impl Display, Takings),
    note: &str,
    currency: Option<Currency>,
    context: &Context,
) {
    let figures = figures(takings);
    let (row, detail) = if context.layout.is_upright() {
        let first = usize::from(currency.is_none());
        let row = Row::new(label).value(cash(takings, context.policy.currency));
        (row, listed(&HEADINGS[first..], &figures[first..]))
    } else {
        let mut detail = Line::of(note);
        let unvalued = Counted(takings.unvalued_coins().into(), "coin");
        if currency.is_some() && unvalued.0 > 0 {
            detail.join(
                "\n",
                format_args!("The sum leaves out {unvalued} from before a coin had a worth."),
            );
        }
        let money = currency.map(|currency| Line::of(takings.money.as_sum(currency)));
        (Row::new(totals(label, money, figures)), detail)
    };
    page.explained_row(row.available(!takings.is_empty()), detail);
}

/// In the order of [`HEADINGS`].
fn figures(takings: Takings) -> [Figure; 5] {
    let Takings { coins, service_credits, free_starts, paid_starts, seconds_played, .. } = takings;
    [coins, service_credits, free_starts, paid_starts, seconds_played / 60]
        .map(|count| Figure(count.into()))
}

fn totals(label: impl Display, money: Option<impl Display>, cells: [impl Display; 5]) -> Line {
    let Some(money) = money else { return columns(label, cells, TOTALS_WIDTH) };
    let room = LINE_WIDTH - cells.len() * NARROWED_WIDTH - MONEY_WIDTH;
    let label = format_args!("{:<room$} {money:>1$}", Line::of(label), MONEY_WIDTH - 1);
    columns(label, cells, NARROWED_WIDTH)
}

fn collections(page: &mut Page, books: &Books) {
    if books.collections.is_empty() {
        page.paragraph("There has been no collection. Choose Collect, under Totals, whenever you empty the cash box.");
    }
    for collection in &books.collections {
        let row = Row::new(collection.at.map_or(Line::of("Undated"), Line::of));
        let mut detail = Line::default();
        for (heading, figure) in HEADINGS.iter().zip(figures(collection.takings)) {
            detail.join(" · ", format_args!("{heading} {figure}"));
        }
        page.explained_row(row.value(cash(collection.takings, collection.currency)), detail);
    }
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
    cells.iter().for_each(|cell| line.add(format_args!(" {cell:>0$}", width - 1)));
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
