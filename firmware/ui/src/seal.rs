//! Entering six moves of the stick, which are never shown.

use heapless::Vec;
use naqbu_records::Seal;
use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, Scene};
use naqbu_rules::Direction;

use crate::input::{Button, Gesture, Key, PlayerInput};
use crate::legend::Legend;
use crate::page_layout::{draw_arrow_keys, tablet};
use crate::pen::bold;
use crate::screen_layout::is_narrow;
use crate::text::Line;
use crate::theme;

/// The size of one move's stamp, with its frame, and the lines inside it.
const STAMP: ((i16, i16), &[&str]) = ((9, 5), &["▾ ▾ ▾", "◂ ✸ ▸", "▴ ▴ ▴"]);
const NARROW_STAMP: ((i16, i16), &[&str]) = ((5, 3), &["✸"]);
const WET_CLAY: Rgb888 = hex(0x7a4a22);

#[derive(Default)]
pub struct SealEntry(Vec<Direction, { Seal::MOVES }>);

/// What an input has made of a [`SealEntry`].
pub enum SealInput {
    Unfinished,
    Cancelled,
    /// The entry is blank again.
    Entered(Seal),
}

/// A title, a question and a note, for the screen or the voice.
pub type SealText = (Line, &'static str, (Line, Rgb888));

impl SealEntry {
    /// Only a fresh push up, down, left or right counts, so that any stick can give any seal.
    pub fn steer(&mut self, input: PlayerInput) -> SealInput {
        let pushed = match input {
            PlayerInput::Gesture(Gesture::Push(direction)) => Some(direction),
            PlayerInput::Key(Key::Escape) => return SealInput::Cancelled,
            PlayerInput::B | PlayerInput::Key(Key::Backspace) => {
                return self.0.pop().map_or(SealInput::Cancelled, |_| SealInput::Unfinished);
            }
            PlayerInput::Key(key) => key.direction(),
            PlayerInput::Gesture(_) | PlayerInput::Tab(_) => None,
        };
        if let Some(direction) = pushed.filter(|way| !way.is_diagonal()) {
            self.0.push(direction).ok();
        }
        let Ok(moves) = self.0.as_slice().try_into() else { return SealInput::Unfinished };
        self.0.clear();
        SealInput::Entered(Seal::new(moves))
    }

    pub fn moves(&self) -> usize {
        self.0.len()
    }

    pub fn legend(&self) -> Legend {
        let label = if self.0.is_empty() { "Back" } else { "Erase" };
        Legend::default().with(Button::B, "Backspace", label)
    }

    pub fn draw(&self, scene: &mut Scene, (title, question, (note, note_colour)): SealText) {
        let (size, impression) = if is_narrow(scene) { NARROW_STAMP } else { STAMP };
        let mut pen = tablet(scene, &title, "");
        pen.centred_prose(2, bold(theme::BRIGHT), question);
        let pitch = size.0 + 1;
        let left = (pen.columns() - pitch * Seal::MOVES as i16 + 1) / 2;
        for index in 0..Seal::MOVES {
            let mut stamp = pen.part(left + index as i16 * pitch, 5, size.0, size.1);
            if index < self.0.len() {
                stamp = stamp.papered(WET_CLAY);
                stamp.frame(theme::CLAY);
                for (y, line) in (1..).zip(impression) {
                    stamp.centre(y, bold(theme::GOLD), line);
                }
            } else {
                stamp.frame(if index == self.0.len() { theme::GOLD } else { theme::FAINT });
            }
        }
        pen.centre(12, theme::TEXT, "Six moves: up, down, left or right.");
        let columns = pen.columns().min(60);
        draw_arrow_keys(&mut pen.part((pen.columns() - 36) / 2, 14, 36, 3));
        let left = (pen.columns() - columns) / 2;
        pen.part(left, 19, columns, 5).centred_prose(0, bold(note_colour), &note);
    }
}
