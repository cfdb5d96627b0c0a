//! Everything a gesture, a key or a menu row can ask of the machine.

use naqbu_records::HouseId;
use naqbu_rules::{Command, Direction, FireChoice, Pos};

use crate::menus::{Menu, Naming, Setting};
use crate::service::Deed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Open(Menu),
    /// Open a menu in place of the top one.
    Swap(Menu),
    Back,
    /// Close every menu.
    Resume,
    Tab(usize),
    /// Move a setting to its next value, or its last.
    Change(Setting, Turning),

    /// Close every menu and give the hero a command.
    Do(Command),
    /// Give a command at a door in town, and stay there.
    Trade(Command),
    /// The same, from a question that then closes.
    Agree(Command),
    Aim(FireChoice),
    /// The same, and Fire keeps to this missile afterwards.
    Prefer(FireChoice),
    Run(Direction),
    Travel(Pos),
    Explore,
    Rest,
    Look,
    /// Open the pack on its Gear tab.
    ShowGear,
    Zoom(crate::setup::Zooming),
    ResetView,
    /// Tell the player why nothing happened.
    Say(&'static str),
    Save,
    Park,
    ParkUnsealed,

    NewGame,
    MakeHero,
    AskName(Naming),
    AcceptName,
    Continue(HouseId),
    AskSeal,
    BuyTime,
    /// Park a hero whose time is up.
    DeclineTime,
    Heir,
    /// Leave the victory screen for the Deep.
    GoOn,
    /// Return to the title.
    Leave,

    Service(Deed),
}

impl Action {
    /// The same turned this way, if it is the turning of a value.
    pub(crate) fn turned(self, turning: Turning) -> Option<Self> {
        match self {
            Self::Change(setting, _) => Some(Self::Change(setting, turning)),
            Self::Service(Deed::Turn(dial, _)) => Some(Deed::Turn(dial, turning).into()),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turning {
    Forward,
    Backward,
}

impl Turning {
    /// The neighbour of `index` in a ring of `count`.
    pub(crate) fn from(self, index: usize, count: usize) -> usize {
        let count = count.max(1);
        match self {
            Self::Forward => (index + 1) % count,
            Self::Backward => (index + count - 1) % count,
        }
    }

    /// The neighbour of `value` among `values`.
    pub(crate) fn among<T: Copy + PartialEq>(self, values: &[T], value: T) -> T {
        let index = values.iter().position(|other| *other == value).unwrap_or(0);
        values[self.from(index, values.len())]
    }

    /// Forward for a positive step, backward for a negative one.
    pub(crate) fn of(step: i16) -> Option<Self> {
        match step {
            0 => None,
            1.. => Some(Self::Forward),
            _ => Some(Self::Backward),
        }
    }
}
