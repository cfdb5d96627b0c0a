//! What a lesson is made of: an arranged game, and two parts with a caption each.

use naqbu_records::Millis;
use naqbu_rules::{Command, Game};
use naqbu_ui::input::Button;

use crate::attract::press::Stepping;

#[derive(Clone, Copy)]
pub(in crate::attract) enum Caption {
    Plain(&'static str),
    /// What follows "Press" and the button's name.
    Press(Button, &'static str),
}

pub(super) struct Part {
    pub caption: Caption,
    pub stepping: Stepping,
    pub pace: Millis,
    pub decide: fn(&Game) -> Option<Command>,
}

pub(super) const fn by_stick(
    caption: Caption,
    pace: u64,
    decide: fn(&Game) -> Option<Command>,
) -> Part {
    Part { caption, stepping: Stepping::ByStick, pace: Millis(pace), decide }
}

pub(super) const fn by_button(
    words: &'static str,
    pace: u64,
    decide: fn(&Game) -> Option<Command>,
) -> Part {
    let caption = Caption::Press(Button::A, words);
    Part { caption, stepping: Stepping::ByButton, pace: Millis(pace), decide }
}

pub(super) struct Script {
    pub arrange: fn() -> Game,
    pub parts: [Part; 2],
}

/// How many lessons each game has.
pub(in crate::attract) const COUNT: usize = 4;
