//! Pages that are only read: help, history and what the hero can tell by looking.

use naqbu_rules::{Command, Game, Pos, Sight};
use naqbu_ui::input::{Key, KeyLayout};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Capital, Counted, Figure, Line};
use strum::VariantArray;

use super::actions::Bearing;
use crate::action::{Action, Menu, Page, Row};
use crate::setup::Shell;
use crate::words::help::{Lesson, Topic};
use crate::words::messages::{self, Stack};
use crate::words::{Log, Note, One, Sighted, explain};

/// How many items of a pile Details describes.
const DESCRIBED: usize = 2;

pub(super) fn help(page: &mut Page, keys: KeyLayout) {
    page.head(Shape::Tablet, "Help");
    page.tabs(Topic::VARIANTS, Topic::name).write(page, keys);
    page.number_tabs();
    let guide = Action::Swap(Menu::DescentGuide(Lesson::Recall));
    page.extra = Some(("Descent guide", "d", guide));
    page.shortcut(Key::Char('d'), guide);
}

pub(super) fn descent_guide(page: &mut Page, shell: Shell) {
    page.head(Shape::Tablet, "Descent guide");
    let lesson = page.tabs(Lesson::VARIANTS, Lesson::name);
    page.number_tabs();
    page.paragraph(lesson.text());
    match (lesson, shell) {
        (Lesson::Backups, Shell::Mirror) => {
            page.paragraph("\n# Making one\nExport from this page. Settings has Load a house.");
            page.extra = Some(("Export", "x", Action::ExportHouse));
            page.shortcut(Key::Char('x'), Action::ExportHouse);
        }
        (Lesson::Backups, Shell::Cabinet) => page
            .paragraph("\n# Making one\nAsk the operator, who can put your house on a USB stick."),
        _ => {}
    }
}

pub(super) fn history(page: &mut Page, log: &Log) {
    page.head(Shape::Tablet, "Message history");
    page.aside = Line::of("newest first");
    for entry in log.newest_first() {
        if let Some((words, colour)) = messages::word(entry) {
            let explain = Action::Open(Menu::Explain(entry.note));
            let row = Row::new(words).tinted(colour).does("Explain", explain);
            page.explained_row(row, format_args!("Turn {}.", Figure(entry.turn.0)));
        }
    }
    if page.rows.is_empty() {
        page.paragraph("Nothing has happened yet.");
    }
}

pub(super) fn explain(page: &mut Page, note: Note, game: &Game) {
    page.head(Shape::Popup, "Explain");
    page.paragraph(explain::note(note, game));
}

pub(super) fn details(page: &mut Page, pos: Pos, game: &Game) {
    let bearing = Line::of(Bearing(game.pos(), pos));
    page.head(Shape::Popup, format_args!("Details: {}", bearing.trim_end()));
    let square = game.square(pos);
    if pos == game.pos() {
        let (hero, score) = (game.hero(), game.totals());
        page.paragraph(format_args!(
            "# You\nLevel {}, with {} of {} health and armor {}. {} in {}.\n",
            hero.level,
            hero.hp.now,
            hero.hp.max,
            hero.armor_class,
            Counted(score.kills, "kill"),
            Counted(score.turns.0, "turn")
        ));
        if hero.me.0 > 0 {
            page.paragraph(format_args!("{}\n", explain::mastery(hero.me)));
        }
    }
    if let Some(creature) = game.creature_at(pos) {
        let (name, about) = (Capital(Sighted(creature)), explain::monster(creature.kind, game));
        page.paragraph(format_args!("# {name}\n{about}\n"));
    } else if let Some(kind) = square.last_seen {
        page.paragraph(format_args!("You last saw {} here.\n", One(kind)));
    }
    for item in game.pile(pos).take(DESCRIBED) {
        page.paragraph(format_args!("# {}\n{}", Stack(item), item.description()));
    }
    if let Some(more @ 1..) = usize::from(square.pile).checked_sub(DESCRIBED) {
        page.paragraph(format_args!("And {more} more."));
    }
    if let Some(gold) = square.gold {
        page.paragraph(format_args!("# {gold} gold"));
    }
    let remembered = if square.sight == Sight::Remembered { ", as you remember it" } else { "" };
    let (name, about) = (Capital(square.terrain.name()), explain::terrain(square.terrain));
    match square.sight {
        Sight::Unknown => page.paragraph("You have not seen this square."),
        _ => page.paragraph(format_args!("# {name}{remembered}\n{about}")),
    }
}

pub(super) fn your_god(page: &mut Page, game: &Game) {
    let hero = game.hero();
    let Some(god) = hero.god.map(|god| god.row()) else { return };
    page.head(Shape::Tablet, god.name);
    page.aside = Line::of(god.domain);
    page.paragraph(format_args!("# Gift\n{}\n\n# Prayer\n{}\n", god.gift, god.prayer));
    match hero.prayer_wait {
        0 => page.explained_row(
            Row::new("Pray now").key('p').does("Pray", Action::Do(Command::Pray)),
            "Your god is listening, and after this will not for 400 turns.",
        ),
        wait => {
            page.paragraph(format_args!("You may pray again in {}.", Counted(wait.into(), "turn")))
        }
    }
}
