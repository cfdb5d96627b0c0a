//! The letter grid.

use naqbu_render::Scene;
use naqbu_rules::Name;
use naqbu_ui::input::Button::{A, B, C, D, Start};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::legend::Legend;
use naqbu_ui::page_layout::tablet;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::is_narrow;
use naqbu_ui::target::Target;
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use crate::action::Naming;
use crate::draft::{Draft, LETTERS, LETTERS_ACROSS};

/// The columns of one letter of the name, and of one key: on the terminal, and upright.
const SLOT: (i16, i16) = (4, 3);
const KEY_COLUMNS: (i16, i16) = (7, 4);
const KEY_ROWS: i16 = 3;

/// The title and the question.
pub(crate) fn heading(naming: Naming) -> (&'static str, &'static str) {
    match naming {
        Naming::NewHero => ("Make a hero", "Who goes down?"),
        Naming::Parking => ("Park hero", "What name will you look for when you come back?"),
        Naming::Sealing => ("Seal your house", "What is the house called?"),
        Naming::Renaming => ("Rename a score", "What name shall the King List show?"),
        Naming::Event => ("Set up an event", "What is the event called?"),
        Naming::Ending => {
            ("Enter the King List", "What name shall the scribes press into the clay?")
        }
    }
}

pub(crate) fn draw(draft: &Draft, scene: &mut Scene) {
    let (title, question) = heading(draft.naming);
    let narrow = is_narrow(scene);
    let (slot, key_columns, top) =
        if narrow { (SLOT.1, KEY_COLUMNS.1, 10) } else { (SLOT.0, KEY_COLUMNS.0, 8) };
    let mut pen = tablet(scene, title, "");
    pen.centred_prose(1, theme::TEXT, question);
    let left = (pen.columns() - slot * Name::MAX_LENGTH as i16 + 1) / 2;
    draw_name(draft, slot, &mut pen.part(left, top / 2 - 1, pen.columns(), 2));
    if draft.refused {
        let words = "That name cannot be used here. Take this one, or spell another.";
        pen.centred_prose(top / 2 + 2, bold(theme::WARNING), words);
    } else if draft.suggested {
        pen.centre(top / 2 + 2, theme::QUIET, "Keep this name, or spell your own.");
    }
    let left = (pen.columns() - key_columns * LETTERS_ACROSS as i16 + 1) / 2;
    for (index, &letter) in LETTERS.iter().enumerate() {
        let (x, y) = ((index % LETTERS_ACROSS) as i16, (index / LETTERS_ACROSS) as i16);
        let mut key = pen.part(left + x * key_columns, top + y * KEY_ROWS, key_columns, KEY_ROWS);
        key.target(Target::Letter(index as u8));
        // An odd width has a middle for the letter.
        let mut key = key.part(0, 0, (key_columns - 1) | 1, KEY_ROWS);
        let has_focus = index == draft.cursor && draft.name_to_keep().is_none();
        if has_focus {
            key = key.papered(theme::FOCUS);
        }
        key.frame(if has_focus { theme::GOLD } else { theme::FAINT });
        key.centre(1, bold(theme::BRIGHT), char::from(letter));
    }
    if draft.naming == Naming::NewHero {
        let mut choices =
            Line::of(format_args!("{} · {}", draft.class.row().name, draft.kit.name(draft.class)));
        if draft.worships {
            choices.add(format_args!(" · {}", draft.god.row().name));
        }
        pen.centred_prose(top + 14, theme::GOLD, &choices);
    }
}

fn draw_name(draft: &Draft, pitch: i16, pen: &mut Pen) {
    let mut letters = draft.letters.chars();
    let next = if draft.suggested { 0 } else { draft.letters.len() };
    let ink = bold(if draft.suggested { theme::TEXT } else { theme::GOLD });
    for slot in 0..Name::MAX_LENGTH {
        let x = slot as i16 * pitch;
        pen.put(x + pitch / 2 - 1, 0, letters.next().unwrap_or(' '), ink);
        let underline = if slot == next { theme::GOLD } else { theme::CLAY };
        pen.text(x, 1, underline, format_args!("{:▔<1$}", "", pitch as usize - 1));
    }
}

pub(crate) fn legend(draft: &Draft, keys: KeyLayout) -> Legend {
    let typing = keys == KeyLayout::Roguelike;
    let a = match draft.name_to_keep() {
        Some(name) if !typing => Line::of(format_args!("Keep {name}")),
        _ => Line::of(if draft.is_full() && !typing { "Done" } else { "Add" }),
    };
    let mut legend = Legend::default()
        .with(A, "A-Z", a)
        .with(B, "Esc", if typing || draft.letters.is_empty() { "Back" } else { "Erase" })
        .with(C, "?", "Suggest")
        .with(Start, "Enter", if draft.naming == Naming::NewHero { "Begin" } else { "Accept" });
    if draft.naming == Naming::NewHero {
        legend.set(D, "Tab", "Class, god");
    }
    legend
}
