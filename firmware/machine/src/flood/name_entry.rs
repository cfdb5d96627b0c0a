//! A name for the boards: one to pick from a row, or one to spell on the letter grid under it.

use heapless::Vec;
use naqbu_rules::{Direction, Name};
use naqbu_ui::input::{Gesture, Key, PlayerInput, Turning};

use crate::action::Naming;
use crate::draft::{Draft, LETTERS, LETTERS_ACROSS, NameAction};

pub(super) const MOST_OFFERED: usize = 6;

pub(super) struct NameEntry {
    /// The first is kept for a player who enters none.
    pub offered: Vec<Name, MOST_OFFERED>,
    /// Which of those has the focus, unless the grid has it.
    pub picked: Option<usize>,
    pub draft: Draft,
}

impl NameEntry {
    pub(super) fn new(usual: Name, recent: impl Iterator<Item = Name>) -> Self {
        let others = recent.filter(|name| !name.as_str().eq_ignore_ascii_case(usual.as_str()));
        let offered = [usual].into_iter().chain(others).take(MOST_OFFERED).collect();
        let draft = Draft { untouched: None, ..Draft::new(Naming::Ending, usual) };
        Self { offered, picked: Some(0), draft }
    }

    /// Gives the name once the player has settled on one.
    pub(super) fn steer(&mut self, input: PlayerInput) -> Option<Name> {
        let way = match input {
            PlayerInput::Gesture(Gesture::Push(way) | Gesture::Repeat(way)) => Some(way),
            PlayerInput::Key(Key::Arrow(way)) => Some(way),
            _ => None,
        };
        match (way, input, self.picked) {
            (Some(way), ..) => self.point(way),
            (_, PlayerInput::D | PlayerInput::START | PlayerInput::Key(Key::Enter), _)
            | (_, PlayerInput::A, Some(_)) => return Some(self.name()),
            (_, PlayerInput::Tab(index), _) => self.pick(index.into()),
            (_, PlayerInput::C | PlayerInput::Key(Key::Char('?')), _) => {}
            _ => {
                let usual = self.offered[0];
                let action = self.draft.steer(input, || usual);
                self.picked.take_if(|_| !self.draft.suggested);
                if let Some(NameAction::Back) = action {
                    self.pick(0);
                }
                return matches!(action, Some(NameAction::Accept)).then(|| self.name());
            }
        }
        None
    }

    /// The name as it stands.
    pub(super) fn name(&self) -> Name {
        self.draft.name().unwrap_or(self.offered[0])
    }

    fn pick(&mut self, index: usize) {
        let Some(&name) = self.offered.get(index) else { return };
        self.picked = Some(index);
        self.draft = Draft { untouched: None, ..Draft::new(Naming::Ending, name) };
    }

    pub(super) fn focus_letter(&mut self, place: usize) {
        (self.picked, self.draft.cursor) = (None, place.min(LETTERS.len() - 1));
    }

    pub(super) fn refuse(&mut self) {
        self.pick(0);
        self.draft.refused = true;
    }

    fn point(&mut self, way: Direction) {
        let (east, south) = way.delta();
        let last_row = LETTERS.len() - LETTERS_ACROSS;
        match (self.picked, Turning::of(east)) {
            (Some(_), _) if south != 0 => self.focus_letter(if south > 0 { 0 } else { last_row }),
            (Some(index), Some(turning)) => self.pick(turning.from(index, self.offered.len())),
            // Once a letter has been spelled, the grid wraps round, so that a slip erases nothing.
            (None, _)
                if south < 0
                    && self.draft.cursor < LETTERS_ACROSS
                    && (self.draft.suggested || self.draft.letters.is_empty()) =>
            {
                self.pick(0)
            }
            _ => self.draft.point(way),
        }
    }
}
