//! One board's rows, in the game's words.

use maud::{Markup, html};
use naqbu_wire::{Board, BoardPage, Class, Entry};

const FEET_TO_A_FLOOR: u64 = 50;

pub(super) fn title(board: Board) -> &'static str {
    match board {
        Board::Deepest => "Deepest",
        Board::Swiftest => "Swiftest win",
        Board::Kills => "Most kills",
        Board::Richest => "Richest",
    }
}

pub(super) fn list(page: &BoardPage) -> Markup {
    html! {
        @if page.entries.is_empty() {
            p.blank {
                @if page.board == Board::Swiftest { "Nobody on this list has beaten Enki yet." }
                @else { "The clay is still blank. Yours could be the first name." }
            }
        } @else {
            ol aria-label=(title(page.board)) { @for entry in &page.entries { (row(page.board, entry)) } }
        }
    }
}

fn row(board: Board, entry: &Entry) -> Markup {
    let class = match entry.class {
        Class::Warrior => "Warrior",
        Class::Asipu => "Āšipu",
    };
    let others = Board::ALL.into_iter().filter(|&other| other != board);
    html! {
        li {
            span.rank { (entry.rank) }
            span.name {
                (entry.name.to_string())
                @if entry.won { " " span.won role="img" title="Beat Enki" aria-label="beat Enki" { "★" } }
            }
            span.measure { (measure(board, entry)) }
            span.about {
                "Level " (entry.level) " " (class)
                @if entry.inherited { ", heir" }
                @if let Some(venue) = &entry.venue { " · " bdi.venue { (venue.as_str()) } }
            }
            span.others { (others.map(|other| measure(other, entry)).collect::<Vec<_>>().join(" · ")) }
        }
    }
}

/// What a board measures.
fn measure(board: Board, entry: &Entry) -> String {
    let counted =
        |count, noun| format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" });
    match board {
        Board::Deepest if entry.depth == 0 => "Town".to_owned(),
        Board::Deepest => format!("{} ft", with_commas(u64::from(entry.depth) * FEET_TO_A_FLOOR)),
        Board::Swiftest => counted(entry.turns, "turn"),
        Board::Kills => counted(entry.kills, "kill"),
        Board::Richest => format!("{} gold", with_commas(entry.gold)),
    }
}

/// A number with its thousands marked.
fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
