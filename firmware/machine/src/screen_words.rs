//! Whatever is on the screen, as words. It tells no more than the screen shows.

use naqbu_records::{Board, Preferences, Seal};
use naqbu_rules::{Fate, Game};
use naqbu_sound::Announcement;
use naqbu_ui::input::KeyLayout;
use naqbu_ui::keyboard::{Keyboard, Prompt};
use naqbu_ui::legend::Legend;
use naqbu_ui::page::{Page, PageAction, Row};
use naqbu_ui::seal::{SealEntry, SealText};
use naqbu_ui::text::{Capital, Counted, Line, Text};

use crate::draft::{Draft, LETTERS};
use crate::hud;
use crate::play::{Ending, Mode, Play, spoke};
use crate::screens::name;
use crate::words::advice::hindsight;
use crate::words::spoken::{Offset, Plain, Vitals};
use crate::words::{Death, FullName, Sighted, shot_warning};

/// The parts of a screen, each of which is announced again when it changes.
#[derive(Default)]
pub(crate) struct ScreenWords {
    /// When this changes, it is another screen.
    pub heading: Line,
    pub aside: Line,
    pub prose: Text<{ Announcement::LONGEST }>,
    pub focus: Text<720>,
    buttons: Line,
}

impl ScreenWords {
    pub(crate) fn parts(&self) -> [&str; 5] {
        [&self.heading, &self.aside, &self.prose, &self.focus, &self.buttons]
    }

    pub(crate) fn title(&mut self, invitation: &str) {
        self.heading.add("Naqbu");
        self.focus.add(invitation);
    }

    pub(crate) fn buttons(&mut self, legend: &Legend, keys: KeyLayout) {
        for (button, label) in legend.entries(keys) {
            self.buttons.join("\n", format_args!("{button}: {label}"));
        }
    }

    pub(crate) fn page(&mut self, page: &Page<impl PageAction>) {
        self.heading.add(&page.title);
        if let Some(tab) = page.tabs.get(page.cursor.tab) {
            let (number, tabs) = (page.cursor.tab + 1, page.tabs.len());
            self.heading.join("\n", format_args!("{tab}, tab {number} of {tabs}"));
        }
        self.aside.add(&page.aside);
        self.prose.add(&page.banner);
        self.prose.join("\n", &page.prose);
        self.card(page);
        if !page.is_list() {
            return self.score_list(page);
        }
        if let Some(row) = page.focus() {
            let (number, rows) = (page.cursor.row + 1, page.rows.len());
            self.focus.add(row_words(row));
            // A lone row under cards is no list: the count that matters is the cards'.
            if rows > 1 || page.cards.is_empty() {
                self.focus.add(format_args!("\n{number} of {rows}"));
            }
        }
        self.focus.join("\n", &page.detail);
    }

    /// The open card, and its place among the others.
    fn card(&mut self, page: &Page<impl PageAction>) {
        let (index, count) = (page.cursor.tab, page.cards.len());
        let Some((card, _)) = page.cards.get(index) else { return };
        self.prose.add(format_args!("{}\n{}.", card.name, card.subtitle));
        // Its lines break for the eye, sometimes within a sentence.
        card.description.lines().for_each(|line| self.prose.join(" ", line));
        if count > 1 {
            self.prose.join("\n", format_args!("Card {} of {count}", index + 1));
        }
    }

    /// Rows that take no focus are all read, each list after its heading.
    fn score_list(&mut self, page: &Page<impl PageAction>) {
        let length = page.rows.len().div_ceil(page.headings.len().max(1)).max(1);
        for (index, list) in page.rows.chunks(length).enumerate() {
            self.prose.join("\n", page.headings.get(index).unwrap_or(&""));
            for row in list.iter().filter(|row| row.label.contains(char::is_alphabetic)) {
                self.prose.join("\n", Plain(&row_words(row)));
            }
        }
    }

    pub(crate) fn name(&mut self, draft: &Draft) {
        let (title, question) = name::heading(draft.naming);
        self.heading.add(format_args!("{title}\n{question}"));
        if draft.refused {
            self.prose.add("That name cannot be used here.");
        }
        match (draft.suggested, draft.letters.as_str()) {
            (_, "") => self.prose.add("No letters yet"),
            (true, name) => {
                self.prose.join(" ", format_args!("Keep the name {name}, or spell your own"))
            }
            (false, name) => {
                name.chars().for_each(|letter| self.prose.join(", ", letter.to_ascii_uppercase()));
            }
        }
        self.focus.add(char::from(LETTERS[draft.cursor]));
    }

    /// It tells the key under the cursor, but never reads back the text, which may be a password.
    pub(crate) fn keyboard(&mut self, keyboard: &Keyboard, prompt: &Prompt) {
        self.heading.add(format_args!("{}\n{}", prompt.title, prompt.question));
        self.aside.add(prompt.note);
        self.prose.add(Counted(keyboard.text().len() as u64, "character"));
        self.focus.add(keyboard.focused_key());
    }

    /// How many moves have been made, and never which.
    pub(crate) fn seal(&mut self, entry: &SealEntry, (title, question, (note, _)): SealText) {
        self.heading.add(format_args!("{title}\n{question}"));
        self.aside.add("Six moves: up, down, left or right.");
        self.prose.add(note);
        self.focus.add(format_args!("{} of {}", entry.moves(), Seal::MOVES));
    }

    pub(crate) fn ending(&mut self, play: &Play) {
        let game = &play.world.game;
        let (hero, score) = (game.hero(), game.totals());
        let name = FullName(hero.name, hero.numeral);
        if let Fate::Dead(harm) = game.fate() {
            self.heading.add(format_args!("Here lies {name} the {}", hero.title));
            self.aside.add(format_args!("{}, in {}", Capital(Death(harm)), whereabouts(game)));
            self.prose.add(hindsight(game, harm));
        } else {
            self.heading.add(format_args!("Victory! {name} the {} has seen the deep", hero.title));
        }
        let (kills, turns) = (Counted(score.kills, "kill"), Counted(score.turns.0, "turn"));
        let (level, gold) = (hero.level, score.gold);
        self.prose.join("\n", format_args!("Level {level}, {kills} in {turns}, {gold} gold"));
        match play.ending {
            Some(Ending::Shown { ranks: Some(ranks) }) => {
                for (board, place) in Board::ALL.iter().zip(ranks.0) {
                    let Some(place) = place else { continue };
                    self.prose.join("\n", format_args!("{}: number {place}", board.name()));
                }
            }
            _ => self.prose.join("\n", "This run could not be recorded"),
        }
    }

    /// Says whether the buttons are worth telling.
    pub(crate) fn map(&mut self, play: &Play, preferences: Preferences, keys: KeyLayout) -> bool {
        let game = &play.world.game;
        match play.mode {
            Mode::Walking => {
                self.heading.add(whereabouts(game));
                let advice = hud::advice(play, preferences, keys);
                advice.iter().for_each(|words| self.prose.add(words));
                return play.is_asking();
            }
            Mode::Wheel(pointed) => {
                let spoke = spoke(pointed);
                let state = if spoke.is_available(game) { "" } else { ", unavailable" };
                self.heading.add("Wheel");
                self.aside.add(Vitals(game));
                self.focus.add(format_args!("{}{state}\n{}", <&str>::from(spoke), spoke.purpose()));
                // They only name the spoke again.
                return false;
            }
            Mode::Look(cursor) => {
                let (seen, offset) = (hud::look_words(game, cursor), Offset(game.pos(), cursor));
                self.heading.add("Look");
                self.focus.add(format_args!("{seen} {}", Capital(offset)));
            }
            Mode::Aim(missile, target) => {
                self.heading.add(format_args!("Aiming {}", missile.short_name()));
                match game.creature_at(target) {
                    Some(creature) => self.focus.add(Capital(Sighted(creature))),
                    None => self.focus.add("Empty air"),
                }
                self.focus.join(", ", Offset(game.pos(), target));
                if let Some(warning) = game.shot_outlook(missile, target).and_then(shot_warning) {
                    self.focus.join("\n", warning);
                }
            }
        }
        true
    }
}

fn whereabouts(game: &Game) -> Line {
    Line::of(format_args!("{}, {}", game.site(), game.depth()))
}

fn row_words(row: &Row<impl PageAction>) -> Text<340> {
    let state = if !row.is_available && row.choice.is_some() { "unavailable" } else { "" };
    Text::of(format_args!("{}  {}  {}  {state}", row.label, row.value, row.tag))
}
