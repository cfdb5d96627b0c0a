//! One board's rows, in the game's words.

use maud::{Markup, html};
use naqbu_records::Amount;
use naqbu_wire::{Board, BoardPage, Entry, Measure};

const FEET_TO_A_FLOOR: u64 = 50;

pub(super) fn list(page: &BoardPage) -> Markup {
    html! {
        @if page.entries.is_empty() {
            p.blank {
                @if page.board == Measure::Swiftest { "Nobody on this list has beaten Enki yet." }
                @else { "The clay is still blank. Yours could be the first name." }
            }
        } @else {
            ol aria-label=(page.board.name()) { @for entry in &page.entries { (row(page.board, entry)) } }
        }
    }
}

fn row(measure: Measure, entry: &Entry) -> Markup {
    let (score, all) = (entry.score(), Board::ALL.map(|board| board.measure));
    let others = all.into_iter().filter(|&other| other != measure);
    html! {
        li {
            span.rank { (entry.rank) }
            span.name {
                (entry.name.to_string())
                @if entry.won { " " span.won role="img" title="Beat Enki" aria-label="beat Enki" { "★" } }
            }
            span.measure { (in_words(measure.amount(&score))) }
            span.about {
                "Level " (entry.level) " " (score.class.row().name)
                @if entry.inherited { ", heir" }
                @if let Some(venue) = &entry.venue { " · " bdi.venue { (venue.as_str()) } }
            }
            span.others { (others.map(|other| in_words(other.amount(&score))).collect::<Vec<_>>().join(" · ")) }
        }
    }
}

fn in_words(amount: Amount) -> String {
    match amount {
        Amount::Depth(depth) if depth.is_town() => "Town".to_owned(),
        Amount::Depth(depth) => format!("{} ft", with_commas(u64::from(depth.0) * FEET_TO_A_FLOOR)),
        Amount::Count(1, noun) => format!("1 {noun}"),
        Amount::Count(count, noun) => format!("{} {noun}s", with_commas(count)),
        Amount::Gold(gold) => format!("{} gold", with_commas(gold.0)),
    }
}

/// A number with its thousands marked.
fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
