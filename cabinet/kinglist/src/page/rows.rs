//! A board's rows.

use maud::{Markup, html};
use naqbu_wire::{Board, CardId, Entry};

use super::frame::Site;
use super::words;
use crate::store::{ListedRun, Ranking};

/// Text longer than this is set smaller, so that it need not be broken.
pub(super) const LONG: usize = 15;

/// `own` is marked out.
pub(super) fn list(
    site: &Site,
    ranking: Ranking,
    runs: &[ListedRun],
    own: Option<CardId>,
) -> Markup {
    html! {
        ol.rows {
            @for run in runs {
                @let entry = &run.entry;
                li.first[entry.rank == 1].own[own == Some(run.card)] id=(run.card) value=(entry.rank) {
                    span.rank { (words::with_commas(entry.rank)) }
                    span.line {
                        a.who href=(site.link(&run.card.path())) { (name(entry)) }
                        (figure(&words::ranked_figure(ranking, entry)))
                    }
                    span.line.about {
                        span { (hero(entry)) " · " (place_and_date(run)) }
                        span.others { (others(ranking, entry)) }
                    }
                }
            }
        }
    }
}

pub(super) fn name(entry: &Entry) -> Markup {
    html! {
        span.name { (entry.name) }
        @if entry.won { span.won role="img" aria-label="beat Enki" { "\u{a0}★" } }
    }
}

pub(super) fn figure(text: &str) -> Markup {
    html! { span.figure.long[text.len() > LONG] { (text) } }
}

/// As "Level 9 Warrior, heir".
pub(super) fn hero(entry: &Entry) -> String {
    let class = entry.score().class.row().name;
    match (entry.flood, entry.inherited) {
        (Some(_), _) => class.to_owned(),
        (None, false) => format!("Level {} {class}", entry.level),
        (None, true) => format!("Level {} {class}, heir", entry.level),
    }
}

pub(super) fn place_and_date(run: &ListedRun) -> Markup {
    html! {
        @if let Some(venue) = &run.entry.venue { bdi.venue { (venue) } " · " }
        span.date { (words::date(run.arrival)) }
    }
}

fn others(ranking: Ranking, entry: &Entry) -> Markup {
    let figures = match entry.flood {
        Some(flood) => {
            let kills = words::count(flood.kills, "kill");
            vec![format!("floor {}", flood.depth), kills, words::length(flood.ticks)]
        }
        None => {
            let all = Board::ALL.map(|board| Ranking::Descent(board.measure)).into_iter();
            all.filter(|&other| other != ranking)
                .map(|other| words::ranked_figure(other, entry))
                .collect()
        }
    };
    html! { @for (index, text) in figures.iter().enumerate() { @if index > 0 { " · " } span { (text) } } }
}
