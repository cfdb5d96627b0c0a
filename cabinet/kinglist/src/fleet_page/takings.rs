//! Takings by week, venue and cabinet. The charts are SVG, since the page allows no inline style.

use maud::{Markup, html};
use naqbu_wire::Takings;

use super::{FleetView, health};
use crate::page::words::{count, with_commas};

/// A chart's longest bar, in its own units.
const FULL: u64 = 1000;

fn length(figure: u64, largest: u64) -> u64 {
    (figure * FULL).div_ceil(largest.max(1))
}

fn games(takings: &Takings) -> u64 {
    takings.descent.games() + takings.flood.games()
}

/// One bar, of parts that each have a class.
fn bar(parts: &[(&str, u64)], largest: u64) -> Markup {
    let starts =
        parts.iter().scan(0, |start, &(_, figure)| Some(std::mem::replace(start, *start + figure)));
    html! {
        svg.bar viewBox={ "0 0 " (FULL) " 1" } preserveAspectRatio="none" aria-hidden="true" {
            @for (&(class, figure), start) in parts.iter().zip(starts) {
                rect class=(class) x=(length(start, largest)) width=(length(figure, largest)) height="1" {}
            }
        }
    }
}

/// A small column for each week: of coins, or of games where play is free.
fn columns(weeks: &[Takings]) -> Markup {
    let is_free = weeks.iter().all(|week| week.coins == 0);
    let (class, noun) = if is_free { ("flood", "Games") } else { ("coins", "Coins") };
    let figures: Vec<_> =
        weeks.iter().map(|week| if is_free { games(week) } else { week.coins }).collect();
    let largest = figures.iter().copied().max().unwrap_or(0);
    let label = figures.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    let column = |(week, &figure): (usize, &u64)| {
        format!("M{} {FULL}v-{}h4V{FULL}z", 5 * week, length(figure, largest))
    };
    html! {
        svg.columns viewBox={ "0 0 " (5 * weeks.len()) " " (FULL) } preserveAspectRatio="none" role="img" {
            title { (noun) " by week: " (label) }
            path class=(class) d=(figures.iter().enumerate().map(column).collect::<String>()) {}
        }
    }
}

/// A venue's or a cabinet's row.
fn row(name: &Markup, note: &Markup, weeks: &[Takings]) -> Markup {
    let total: Takings = weeks.iter().copied().sum();
    html! {
        li {
            span.name { (name) }
            span.note.whole { (note) }
            (columns(weeks))
            span.taken { (count(total.coins, "coin")) }
            span.games { (count(games(&total), "game")) }
        }
    }
}

fn by_week(view: &FleetView) -> Markup {
    let weeks = &view.fleet.takings;
    let most_coins = weeks.iter().map(|week| week.coins).max().unwrap_or(0);
    let most_games = weeks.iter().map(games).max().unwrap_or(0);
    html! {
        table.weeks {
            thead { tr {
                th scope="col" { "Week" }
                th scope="col" colspan="2" { span.key.coins { "Coins" } }
                th scope="col" colspan="2" { span.key.flood { "Flood" } " " span.key.descent { "Descent" } span.roomy { " games" } }
            } }
            tbody {
                @for (monday, week) in view.fleet.weeks.iter().zip(weeks).rev() {
                    @let (flood, descent) = (week.flood.games(), week.descent.games());
                    tr {
                        th scope="row" { (monday.date().strftime("%-d %b")) }
                        td.figure { (with_commas(week.coins)) }
                        td { (bar(&[("coins", week.coins)], most_coins)) }
                        td.figure { (with_commas(games(week))) }
                        td title={ (flood) " Flood, " (descent) " Descent" } { (bar(&[("flood", flood), ("descent", descent)], most_games)) }
                    }
                }
            }
        }
    }
}

pub(super) fn section(view: &FleetView) -> Markup {
    let total: Takings = view.fleet.takings.iter().copied().sum();
    let hours = (total.descent.seconds_played + total.flood.seconds_played) / 3600;
    html! {
        p.total {
            b { (count(total.coins, "coin")) } ", " (count(games(&total), "game")) " and "
            (count(hours, "hour")) " of play in " (count(view.fleet.weeks.len() as u64, "week"))
        }
        (by_week(view))
        nav.downloads aria-label="Downloads" {
            span { "CSV by" }
            @for by in ["cabinet", "venue", "week"] { a href={ "fleet.csv?" (view.query()) "&by=" (by) } download { (by) } }
        }
        @if view.fleet.venue.is_none() && !view.fleet.venues.is_empty() {
            h3 { "Venues, best first" }
            ul.rows {
                @for taken in &view.fleet.venues {
                    @let name = match &taken.venue {
                        Some(venue) => html! { a href={ "fleet?" (view.query_for(Some(venue))) } { bdi.venue { (venue) } } },
                        None => html! { "No venue" },
                    };
                    @let this_week = taken.takings.last().map_or(0, |week| week.coins);
                    (row(&name, &html! { (count(this_week, "coin")) " this week" }, &taken.takings))
                }
            }
        }
    }
}

pub(super) fn by_cabinet(view: &FleetView) -> Markup {
    html! {
        ul.rows {
            @for cabinet in &view.fleet.cabinets {
                @let name = html! {
                    bdi.cabinet { (cabinet.name) } " "
                    span.state.(cabinet.health.word()) { (health::in_words(cabinet.health)) }
                };
                @let note = html! {
                    @if let (Some(venue), None) = (&cabinet.venue, &view.fleet.venue) { bdi.venue { (venue) } " " }
                    span { (health::about(cabinet)) }
                };
                (row(&name, &note, &cabinet.takings))
            }
        }
        (health::pages(view, "cabinets"))
    }
}
