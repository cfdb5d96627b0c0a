//! The wheel that Start opens. Its spokes never move, so that hands can learn them.

use naqbu_rules::{Command, Direction, Game};
use naqbu_ui::input::{Button, Gesture, Key, PlayerInput};
use strum::VariantArray;

use super::{Mode, Play};
use crate::action::{Action, Menu};
use crate::input::Gate;

/// Clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
pub(crate) enum Spoke {
    Explore,
    Travel,
    Cast,
    Pray,
    Rest,
    More,
    Wait,
    Ranged,
}

pub(crate) fn spoke(direction: Direction) -> Spoke {
    Spoke::VARIANTS[direction as usize]
}

impl Spoke {
    pub(crate) fn purpose(self) -> &'static str {
        match self {
            Self::Explore => "Uncover the floor and gather its loot",
            Self::Travel => "Walk to stairs, a shop or an item",
            Self::Cast => "Use one of your incantations",
            Self::Pray => "Call on your personal god",
            Self::Rest => "Get your health back while all is quiet",
            Self::More => "Help, guides, settings, park your hero",
            Self::Wait => "Pass a turn and search the walls",
            Self::Ranged => "Pick a missile, wand or bolt",
        }
    }

    pub(crate) fn is_available(self, game: &Game) -> bool {
        match self {
            Self::Cast => game.incantations().next().is_some(),
            Self::Pray => game.hero().god.is_some() && game.hero().prayer_wait == 0,
            _ => true,
        }
    }

    pub(super) fn action(self, game: &Game) -> Action {
        match self {
            Self::Explore => Action::Explore,
            Self::Travel => Action::Open(Menu::Travel),
            Self::Cast if self.is_available(game) => Action::Open(Menu::Cast),
            Self::Cast => Action::Say("Only an āšipu knows incantations."),
            Self::Pray => Action::Do(Command::Pray),
            Self::Rest => Action::Rest,
            Self::More => Action::Open(Menu::More),
            Self::Wait => Action::Do(Command::Wait),
            Self::Ranged => Action::Open(Menu::Ranged),
        }
    }
}

impl Play {
    pub(super) fn wheel_meaning(
        &mut self,
        pointed: Direction,
        input: PlayerInput,
        gate: Gate,
    ) -> Option<Action> {
        use Gesture::{Push, Repeat, Steer};
        self.mode = match input {
            PlayerInput::Gesture(Push(direction) | Repeat(direction)) if gate == Gate::FourWay => {
                Mode::Wheel(pointed.turned(direction.delta().0 as i8))
            }
            PlayerInput::Gesture(Push(direction) | Steer(direction)) if gate == Gate::EightWay => {
                Mode::Wheel(direction)
            }
            PlayerInput::A | PlayerInput::Key(Key::Enter | Key::Char(' ')) => {
                self.mode = Mode::Walking;
                return Some(spoke(pointed).action(&self.world.game));
            }
            PlayerInput::Gesture(Gesture::Button(Button::D)) | PlayerInput::Key(Key::Char('0')) => {
                self.mode = Mode::Walking;
                return Some(Action::SwitchView);
            }
            PlayerInput::B | PlayerInput::START | PlayerInput::Key(Key::Escape) => Mode::Walking,
            PlayerInput::Key(Key::Tab) => Mode::Wheel(pointed.turned(1)),
            PlayerInput::Key(key) => Mode::Wheel(key.direction()?),
            PlayerInput::Gesture(_) | PlayerInput::Tab(_) => self.mode,
        };
        None
    }
}
