//! Entering a name on the letter grid, and the rest of a hero in the making.

use naqbu_rules::{Class, Direction, Family, Game, God, Kit, Name};
use naqbu_ui::input::{Gesture, Key, PlayerInput, Turning};

use crate::action::Naming;

pub(crate) const LETTERS: &[u8; 36] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
pub(crate) const LETTERS_ACROSS: usize = 9;

/// What the letter grid asks for, besides its own changes.
#[derive(Clone, Copy)]
pub(crate) enum NameAction {
    Accept,
    Back,
    ChooseClass,
    TurnGod(Turning),
}

#[derive(Clone)]
pub(crate) struct Draft {
    pub naming: Naming,
    pub letters: heapless::String<{ Name::MAX_LENGTH }>,
    /// The letters are only a suggestion, which the player's first letter replaces.
    pub suggested: bool,
    /// The last name offered was not allowed.
    pub refused: bool,
    /// The place on the letter grid.
    pub cursor: usize,
    /// The grid was opened by a press left over from a fight.
    pub is_hurried: bool,
    /// How many presses in a row have come quickly after the one before.
    pub quick_presses: u8,
    /// The suggestion, for as long as nothing but A has been pressed.
    pub untouched: Option<Name>,
    pub class: Class,
    pub kit: Kit,
    pub worships: bool,
    pub god: God,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new(Naming::NewHero, Name::default())
    }
}

impl Draft {
    pub(crate) fn new(naming: Naming, suggestion: Name) -> Self {
        Self {
            naming,
            letters: suggestion.into(),
            suggested: true,
            refused: false,
            cursor: 0,
            is_hurried: false,
            quick_presses: 0,
            untouched: Some(suggestion),
            class: Class::Warrior,
            kit: Kit::Standard,
            worships: false,
            god: God::Samas,
        }
    }

    /// The next of this family's line. `god` is theirs if the family has none and they worship.
    pub(crate) fn heir(family: &Family, worships: bool, god: God) -> Self {
        Self {
            class: family.class(),
            kit: family.kit(),
            worships: worships || family.god().is_some(),
            god: family.god().unwrap_or(god),
            ..Self::new(Naming::NewHero, family.name())
        }
    }

    /// This hero over again.
    pub(crate) fn like(game: &Game) -> Self {
        let family =
            game.bequeath(naqbu_rules::InheritanceRules { bank: false, experience_percent: 0 });
        Self::heir(&family, false, God::Samas)
    }

    pub(crate) fn refuse(&mut self, suggestion: Name) {
        self.suggest(suggestion);
        (self.refused, self.untouched) = (true, self.untouched.and(Some(suggestion)));
    }

    pub(crate) fn name(&self) -> Option<Name> {
        Name::new(&self.letters).ok()
    }

    /// With no room for another letter, A accepts the name.
    pub(crate) fn is_full(&self) -> bool {
        !self.suggested && self.letters.len() == Name::MAX_LENGTH
    }

    /// The suggested name, if A would now keep it however slowly it is pressed. Whoever presses only
    /// A is not spelling if they are hurried, or have filled the name with it.
    pub(crate) fn name_to_keep(&self) -> Option<Name> {
        self.untouched.filter(|_| self.cursor == 0 && (self.is_hurried || self.is_full()))
    }

    /// Called before [`Self::steer`]. Three quick presses of A, and nothing else, are hammering.
    pub(crate) fn note_pace(&mut self, is_quick: bool) {
        self.quick_presses = if is_quick { self.quick_presses.saturating_add(1) } else { 0 };
        self.is_hurried |= self.quick_presses >= 2 && !self.suggested && self.letters.len() >= 2;
    }

    pub(crate) fn steer(
        &mut self,
        input: PlayerInput,
        suggest: impl FnOnce() -> Name,
    ) -> Option<NameAction> {
        let making = self.naming == Naming::NewHero;
        if input != PlayerInput::A || self.cursor != 0 {
            self.untouched = None;
        }
        if let Some(name) = self.name_to_keep() {
            self.suggest(name);
            return Some(NameAction::Accept);
        }
        match input {
            PlayerInput::Gesture(Gesture::Push(way) | Gesture::Repeat(way)) => self.point(way),
            PlayerInput::A if self.is_full() => return Some(NameAction::Accept),
            PlayerInput::A => {
                let letter = char::from(LETTERS[self.cursor]);
                let first = self.suggested || self.letters.is_empty();
                self.add(if first { letter } else { letter.to_ascii_lowercase() });
            }
            PlayerInput::Key(Key::Char(typed)) if typed.is_ascii_alphanumeric() => self.add(typed),
            PlayerInput::B if self.letters.is_empty() => return Some(NameAction::Back),
            PlayerInput::B | PlayerInput::Key(Key::Backspace) => self.erase(),
            PlayerInput::C | PlayerInput::Key(Key::Char('?')) => self.suggest(suggest()),
            PlayerInput::D | PlayerInput::Key(Key::Tab) if making => {
                return Some(NameAction::ChooseClass);
            }
            PlayerInput::D | PlayerInput::START | PlayerInput::Key(Key::Enter)
                if self.letters.is_empty() =>
            {
                self.suggest(suggest());
            }
            PlayerInput::D | PlayerInput::START | PlayerInput::Key(Key::Enter) => {
                return Some(NameAction::Accept);
            }
            PlayerInput::Key(Key::Escape) => return Some(NameAction::Back),
            PlayerInput::Key(Key::Arrow(direction)) if making && self.worships => {
                return Some(NameAction::TurnGod(Turning::of(direction.delta().1)?));
            }
            _ => {}
        }
        None
    }

    pub(crate) fn point(&mut self, direction: Direction) {
        let (east, south) = direction.delta();
        let turned = |step, index, count| {
            Turning::of(step).map_or(index, |turning| turning.from(index, count))
        };
        let column = turned(east, self.cursor % LETTERS_ACROSS, LETTERS_ACROSS);
        let row = turned(south, self.cursor / LETTERS_ACROSS, LETTERS.len() / LETTERS_ACROSS);
        self.cursor = row * LETTERS_ACROSS + column;
    }

    /// A thirteenth letter is not taken.
    fn add(&mut self, letter: char) {
        if self.suggested {
            self.erase();
        }
        self.letters.push(letter).ok();
    }

    fn erase(&mut self) {
        let kept = if self.suggested { 0 } else { self.letters.len().saturating_sub(1) };
        self.letters.truncate(kept);
        (self.suggested, self.refused) = (false, false);
    }

    fn suggest(&mut self, name: Name) {
        (self.letters, self.suggested, self.refused) = (name.into(), true, false);
    }
}
