//! Everything a gesture, a key or a menu row can ask of the machine.

#![expect(missing_docs, reason = "public only for `stage`, and named for what they open or do")]

mod items;
mod menu;

use naqbu_records::{EventId, FloodBoard, HouseId, RunId, Seal};
use naqbu_rules::{Class, Command, Direction, FireChoice, Pos};
use naqbu_ui::input::Turning;
use naqbu_ui::page::PageAction;

pub use self::items::Picking;
pub(crate) use self::items::{default_use, quick_use};
pub use self::menu::{Menu, Naming, Purchase, Setting, Transfer};

pub(crate) type Page = naqbu_ui::page::Page<Action>;
pub(crate) type Row = naqbu_ui::page::Row<Action>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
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
    Zoom(crate::input::Zooming),
    ResetView,
    /// From the whole view to the close one, or back.
    SwitchView,
    /// Tell the player why nothing happened.
    Say(&'static str),
    Save,
    Park,
    ParkUnsealed,

    NewGame,
    /// Ask who is to play the Flood, in this event or in none.
    ChooseClass(Option<EventId>),
    StartFlood(Class, Option<EventId>),
    /// Open the King List at one of the Flood's boards.
    ShowBoard(FloodBoard),
    /// Show this game's replay.
    Watch(RunId),
    MakeHero,
    AskName(Naming),
    AcceptName,
    Continue(HouseId),
    AskSeal,
    SealHouse(Seal),
    BuyTime,
    /// Park a hero whose time is up.
    DeclineTime,
    Heir,
    /// Leave the victory screen for the Deep.
    GoOn,
    /// Return to the title.
    Leave,

    /// The mirror's player writes the house in hand to a file.
    ExportHouse,
    LoadHouse,
}

impl PageAction for Action {
    const BACK: Self = Self::Back;

    fn tab(tab: usize) -> Self {
        Self::Tab(tab)
    }

    fn turned(self, turning: Turning) -> Option<Self> {
        let Self::Change(setting, _) = self else { return None };
        Some(Self::Change(setting, turning))
    }
}
