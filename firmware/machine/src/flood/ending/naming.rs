//! The panel on which a name is picked or spelled.

use naqbu_records::Millis;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Line, width};
use naqbu_ui::theme;

use crate::draft::{LETTERS, LETTERS_ACROSS};
use crate::flood::hud::LargeText;
use crate::flood::name_entry::NameEntry;

pub(super) const ROWS: i16 = 16;
pub(super) const MOST_COLUMNS: i16 = 66;
const KEY_ROWS: i16 = 2;
const GRID_ROW: i16 = 7;

pub(super) fn draw(entry: &NameEntry, left: Millis, pen: &mut Pen, large_text: LargeText) {
    pen.target(Target::Cover);
    pen.frame(theme::GOLD);
    pen.centre(0, bold(theme::GOLD), format_args!(" YOUR NAME · {} ", left.0.div_ceil(1000)));
    let pen = &mut pen.part(1, 0, pen.columns() - 2, ROWS);
    let cursor = if entry.picked.is_none() && !entry.draft.is_full() { "_" } else { "" };
    let letters =
        if entry.picked.is_none() && entry.draft.suggested { "" } else { &entry.draft.letters };
    let name = Line::of(format_args!("{letters}{cursor}"));
    large_text.write(&mut pen.part(0, 1, pen.columns(), 3), theme::BRIGHT, &name);
    draw_offered(entry, &mut pen.row(0, 5));
    match entry.picked {
        _ if entry.draft.refused => {
            pen.centre(4, bold(theme::WARNING), "That name cannot be used.")
        }
        Some(_) => pen.centre(6, theme::QUIET, "◄ ► picks a name    ▼ spells your own"),
        None => {}
    }
    let across = LETTERS_ACROSS as i16;
    let columns = (pen.columns() / across) & !1;
    let margin = (pen.columns() - columns * across) / 2;
    for (index, &letter) in (0..).zip(LETTERS) {
        let (x, y) = (margin + index % across * columns, GRID_ROW + index / across * KEY_ROWS);
        let mut key = pen.part(x, y, columns, KEY_ROWS);
        key.target(Target::Letter(index as u8));
        let colour = match entry.picked {
            Some(_) => theme::QUIET,
            None if index as usize != entry.draft.cursor => theme::TEXT,
            None => {
                key = key.papered(theme::GOLD);
                theme::NIGHT
            }
        };
        large_text.write(&mut key, colour, &Line::of(char::from(letter)));
    }
}

/// As many as fit, the picked one among them.
fn draw_offered(entry: &NameEntry, pen: &mut Pen) {
    let span = |first: usize, end: usize| -> i16 {
        entry.offered[first..end].iter().map(|name| width(name.as_str()) + 3).sum()
    };
    let picked = entry.picked.unwrap_or(0);
    let fits = |first, end| span(first, end) <= pen.columns();
    let first = (0..picked).find(|&first| fits(first, picked + 1)).unwrap_or(picked);
    let end = (picked + 1..=entry.offered.len()).rfind(|&end| fits(first, end)).unwrap_or(first);
    let mut x = (pen.columns() + 1 - span(first, end)) / 2;
    for (index, name) in entry.offered.iter().enumerate().take(end).skip(first) {
        let paper = if entry.picked == Some(index) { theme::GOLD } else { theme::QUIET };
        let next = pen.chip(x, 0, paper, name.as_str());
        pen.part(x, -1, next - x, 3).target(Target::Card(index as u8));
        x = next + 1;
    }
}
