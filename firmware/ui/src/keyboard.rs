//! Typing any printable ASCII with a stick, a finger or real keys.

use core::ops::Range;

use heapless::String;
use naqbu_render::Scene;
use naqbu_rules::Direction;

use crate::input::{Button, Gesture, Key, KeyLayout, PlayerInput, Turning};
use crate::legend::Legend;
use crate::page_layout::tablet;
use crate::pen::{Pen, bold};
use crate::screen_layout::is_narrow;
use crate::target::Target;
use crate::text::Line;
use crate::theme;

/// The keys stand on a grid of places, and a wide key takes several.
const ACROSS: usize = 13;
const DOWN: usize = 6;
const CHARACTERS: &[u8; 68] =
    b"abcdefghijklmnopqrstuvwxyz0123456789.-_!?@#$%&*+=/\\:,;'\"()[]{}<>^`|~";
const WIDEST_KEY: i16 = 5;
const KEY_ROWS: i16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyCap {
    Character(char),
    Capitals,
    Erase,
    Done,
}

/// What an input has made of a [`Keyboard`].
pub enum Typed {
    Unfinished,
    Cancelled,
    Done,
}

/// What is being asked for.
pub struct Prompt {
    pub title: Line,
    pub question: &'static str,
    pub note: &'static str,
    /// How many characters it may have.
    pub longest: usize,
}

#[derive(Default)]
pub struct Keyboard {
    text: String<200>,
    place: usize,
    has_capitals: bool,
}

impl Keyboard {
    /// It begins with this text, if that could have been typed on it.
    pub fn holding(text: &str, longest: usize) -> Self {
        let can_be_typed = text.len() <= longest && text.chars().all(is_printable);
        let text = if can_be_typed { text.try_into().unwrap_or_default() } else { String::new() };
        Self { text, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self) -> usize {
        self.place
    }

    /// A finger has landed on this place.
    pub fn focus(&mut self, place: usize) {
        self.place = place % (ACROSS * DOWN);
    }

    /// The key in focus, as it is spoken.
    pub fn focused_key(&self) -> Line {
        match self.key_at(self.place).0 {
            KeyCap::Character(letter @ 'A'..='Z') => Line::of(format_args!("Capital {letter}")),
            key => label(key),
        }
    }

    pub fn steer(&mut self, input: PlayerInput, longest: usize) -> Typed {
        let key = match input {
            PlayerInput::Gesture(Gesture::Push(way) | Gesture::Repeat(way))
            | PlayerInput::Key(Key::Arrow(way)) => {
                self.point(way);
                return Typed::Unfinished;
            }
            PlayerInput::A => self.key_at(self.place).0,
            PlayerInput::Key(Key::Char(typed)) if is_printable(typed) => KeyCap::Character(typed),
            PlayerInput::Key(Key::Backspace) if self.text.is_empty() => return Typed::Unfinished,
            PlayerInput::B | PlayerInput::Key(Key::Backspace) => KeyCap::Erase,
            PlayerInput::C => KeyCap::Capitals,
            PlayerInput::D | PlayerInput::Key(Key::Escape) => return Typed::Cancelled,
            PlayerInput::START | PlayerInput::Key(Key::Enter) => KeyCap::Done,
            _ => return Typed::Unfinished,
        };
        match key {
            KeyCap::Character(_) if self.text.len() >= longest => {}
            KeyCap::Character(letter) => _ = self.text.push(letter),
            KeyCap::Capitals => self.has_capitals = !self.has_capitals,
            KeyCap::Erase if self.text.is_empty() => return Typed::Cancelled,
            KeyCap::Erase => _ = self.text.pop(),
            KeyCap::Done => return Typed::Done,
        }
        Typed::Unfinished
    }

    pub fn legend(&self, keys: KeyLayout) -> Legend {
        let legend =
            Legend::default().with(Button::D, "Esc", "Cancel").with(Button::Start, "Enter", "Done");
        if keys == KeyLayout::Roguelike {
            return legend;
        }
        legend
            .with(Button::A, "", "Type")
            .with(Button::B, "", if self.text.is_empty() { "Back" } else { "Erase" })
            .with(Button::C, "", if self.has_capitals { "abc" } else { "ABC" })
    }

    pub fn draw(&self, scene: &mut Scene, prompt: &Prompt) {
        let (question_rows, note_rows) = if is_narrow(scene) { (4, 5) } else { (1, 2) };
        let count = Line::of(format_args!("{} of {}", self.text.len(), prompt.longest));
        let mut pen = tablet(scene, &prompt.title, &count);
        let key_columns = (pen.columns() / ACROSS as i16).min(WIDEST_KEY);
        let columns = key_columns * ACROSS as i16;
        let mut pen = pen.part((pen.columns() - columns) / 2, 0, columns, pen.rows());
        pen.centred_prose(question_rows / 4, theme::TEXT, prompt.question);
        self.draw_field(pen.part(0, question_rows, columns, 3).papered(theme::PLAQUE));
        let top = question_rows + 3 + note_rows;
        pen.part(0, top - note_rows, columns, note_rows).centred_prose(
            0,
            theme::QUIET,
            prompt.note,
        );
        for place in 0..ACROSS * DOWN {
            let (key, places) = self.key_at(place);
            if place != places.start {
                continue;
            }
            let (x, y) =
                ((place % ACROSS) as i16 * key_columns, (place / ACROSS) as i16 * KEY_ROWS);
            let mut cap = pen.part(x, top + y, key_columns * places.len() as i16, KEY_ROWS);
            cap.target(Target::Letter(place as u8));
            let has_focus = places.contains(&self.place);
            if has_focus {
                cap = cap.papered(theme::FOCUS);
            }
            cap.frame(if has_focus { theme::GOLD } else { theme::FAINT });
            let is_lit = key == KeyCap::Done || key == KeyCap::Capitals && self.has_capitals;
            cap.centre(1, bold(if is_lit { theme::GOOD } else { theme::BRIGHT }), label(key));
        }
    }

    /// It shows the end of a text that is too long for it.
    fn draw_field(&self, mut pen: Pen) {
        pen.frame(theme::CLAY);
        let hidden = self.text.len().saturating_sub(pen.columns() as usize - 5);
        if hidden > 0 {
            pen.put(1, 1, '◄', theme::QUIET);
        }
        let end = pen.text(2, 1, bold(theme::GOLD), &self.text[hidden..]);
        pen.put(end, 1, '▌', theme::BRIGHT);
    }

    /// The key on this place, and all the places that it takes.
    fn key_at(&self, place: usize) -> (KeyCap, Range<usize>) {
        let Some(letter) = CHARACTERS.get(place) else {
            return match place {
                ..70 => (KeyCap::Capitals, 68..70),
                70..73 => (KeyCap::Character(' '), 70..73),
                73..76 => (KeyCap::Erase, 73..76),
                76.. => (KeyCap::Done, 76..78),
            };
        };
        let letter = if self.has_capitals { letter.to_ascii_uppercase() } else { *letter };
        (KeyCap::Character(letter.into()), place..place + 1)
    }

    /// It wraps round every edge.
    fn point(&mut self, direction: Direction) {
        let ((east, south), (_, places)) = (direction.delta(), self.key_at(self.place));
        let column = match Turning::of(east) {
            Some(Turning::Forward) => places.end % ACROSS,
            Some(backward) => backward.from(places.start % ACROSS, ACROSS),
            None => self.place % ACROSS,
        };
        let row = self.place / ACROSS;
        self.place = Turning::of(south).map_or(row, |way| way.from(row, DOWN)) * ACROSS + column;
    }
}

fn is_printable(letter: char) -> bool {
    matches!(letter, ' '..='~')
}

fn label(key: KeyCap) -> Line {
    match key {
        KeyCap::Character(' ') => Line::of("Space"),
        KeyCap::Character(letter) => Line::of(letter),
        KeyCap::Capitals => Line::of("Caps"),
        KeyCap::Erase => Line::of("Erase"),
        KeyCap::Done => Line::of("Done"),
    }
}
