//! What a player can do to a page.

use naqbu_records::Switch;
use naqbu_rules::Direction;
use strum::VariantArray;

/// A gesture or a key: whatever the player has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerInput {
    Gesture(Gesture),
    Key(Key),
    /// A finger has landed on one of the page's tabs.
    Tab(u8),
}

/// The common presses, short enough to be patterns.
impl PlayerInput {
    pub const A: Self = Self::Gesture(Gesture::Button(Button::A));
    pub const B: Self = Self::Gesture(Gesture::Button(Button::B));
    pub const C: Self = Self::Gesture(Gesture::Button(Button::C));
    pub const D: Self = Self::Gesture(Gesture::Button(Button::D));
    pub const START: Self = Self::Gesture(Gesture::Button(Button::Start));
}

/// What a movement of the stick or a press of the buttons means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// A fresh push from the centre.
    Push(Direction),
    /// The stick is still held.
    Repeat(Direction),
    /// The held stick has settled in a new direction. It is not a step.
    Steer(Direction),
    /// A push with B held.
    Run(Direction),
    /// A tapped with B held.
    Wait,
    /// A and B held together.
    Rest,
    Button(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Button {
    A,
    B,
    C,
    D,
    E,
    F,
    Start,
}

impl Button {
    pub fn on(switch: Switch) -> Option<Self> {
        Some(match switch {
            Switch::A => Self::A,
            Switch::B => Self::B,
            Switch::C => Self::C,
            Switch::D => Self::D,
            Switch::E => Self::E,
            Switch::F => Self::F,
            Switch::Start => Self::Start,
            Switch::Up | Switch::Down | Switch::Left | Switch::Right => return None,
            Switch::Coin | Switch::Test => return None,
        })
    }
}

/// A key press in the roguelike layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character, after Shift and the keyboard's own layout.
    Char(char),
    /// Control with this lower-case letter.
    Ctrl(char),
    /// An arrow or numeric-pad direction.
    Arrow(Direction),
    /// The same with Shift, which runs.
    ShiftArrow(Direction),
    Enter,
    Escape,
    Tab,
    Backspace,
}

impl Key {
    /// The step that it stands for: an arrow, or one of `hjklyubn`.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Arrow(direction) => Some(direction),
            Self::Char(letter) => "kulnjbhy".find(letter).map(|index| Direction::VARIANTS[index]),
            _ => None,
        }
    }

    /// The direction that it runs in, with Shift.
    pub fn run(self) -> Option<Direction> {
        match self {
            Self::ShiftArrow(direction) => Some(direction),
            Self::Char(letter @ 'A'..='Z') => Self::Char(letter.to_ascii_lowercase()).direction(),
            _ => None,
        }
    }
}

/// What the player is playing with, so that the screen can name the right keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyLayout {
    /// A real stick and buttons.
    #[default]
    Cabinet,
    /// A keyboard standing in for the panel: arrows, Z X C V A S and Enter.
    Panel,
    /// A keyboard with a key for every command.
    Roguelike,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Forward,
    Backward,
}

impl Turning {
    /// The neighbour of `index` in a ring of `count`.
    pub fn from(self, index: usize, count: usize) -> usize {
        let count = count.max(1);
        match self {
            Self::Forward => (index + 1) % count,
            Self::Backward => (index + count - 1) % count,
        }
    }

    /// The neighbour of `value` among `values`.
    pub fn among<T: Copy + PartialEq>(self, values: &[T], value: T) -> T {
        let index = values.iter().position(|other| *other == value).unwrap_or(0);
        values[self.from(index, values.len())]
    }

    /// Forward for a positive step, backward for a negative one.
    pub fn of(step: i16) -> Option<Self> {
        match step {
            0 => None,
            1.. => Some(Self::Forward),
            _ => Some(Self::Backward),
        }
    }
}
