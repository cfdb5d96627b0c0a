//! The name of every page of the service menu, and all that their rows can ask for.

#![expect(missing_docs, reason = "public only for `stage`, and named for what they open or do")]

mod details;

use naqbu_records::{FileKind, GameMode, SettingOverride, SyncOrder, Tier, Visibility};
use naqbu_ui::input::Turning;
use naqbu_ui::page::{Cursor, PageAction};
use naqbu_ui::stack::MenuId;
use strum::IntoStaticStr;

pub use self::details::*;

pub(super) type Page = naqbu_ui::page::Page<ServiceAction>;
pub(super) type Row = naqbu_ui::page::Row<ServiceAction>;

/// One page of the service menu.
/// As a string it is its name in a status report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ServicePage {
    /// Asks for the operator's code.
    Code,
    Home,
    Notice(Notice),

    Controls,
    Wizard,
    SwitchTest,
    Switches,

    Display,
    Pattern,
    Coins,
    Prices,
    /// One of the tiers, as it is being changed.
    Offer {
        slot: u8,
        tier: Tier,
    },
    Hours,
    /// Asks what the marked hours are to be.
    MarkedHours,
    CopyDay,
    Books,
    Clock(ClockField),
    Game,
    /// With the cursor on this power of ten.
    Seed(u8),
    Event,
    NewEvent,
    EventName,

    Names,
    Entries {
        mode: GameMode,
        skip: u32,
    },
    Entry,
    Rename,
    Houses {
        task: HouseTask,
        skip: u32,
    },
    NewSeal,

    Network,
    Wifi,
    WifiNetwork,
    Join,
    JoinQr,
    /// Whether the server has cancelled the token, or that it is still being asked.
    Leaving,

    Data,
    Files(FileKind),
    Import(FileKind),
    Resets,

    Lock,
    NewCode,

    System,
    Time,
    Regions {
        skip: u32,
    },
    Zones {
        skip: u32,
    },
    Guide(GuideStep),

    Typing(TextField),
    /// How the last order to the computer went, or that it is still going.
    Order,
    Confirm(Confirmation),
    /// How the last task went, or that it is still going.
    Outcome,
    /// A task was not taken, because the last is still going.
    Busy,
}

/// What a house is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseTask {
    Reseal,
    Recall,
    Export,
}

/// What a row of the service menu can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServiceAction {
    Open(ServicePage),
    /// Open a page in place of the top one.
    Swap(ServicePage),
    Back,
    Tab(usize),
    Turn(SettingRow, Turning),
    Choose(SettingOverride),
    /// Make the change, and close the page.
    Keep(SettingOverride),
    GiveCredit,
    Collect,
    /// Move the seed's digit at this power of ten.
    TurnDigit(u8, Turning),
    /// Make the seed on the page the fixed one, or have none.
    FixSeed(bool),
    /// Make the seed on the page that of the event being set up.
    SeedEvent,
    TurnEventLength(Turning),
    StartEvent,
    TurnClock(ClockField, Turning),
    /// Take up this row of the list from the store.
    Pick(u8),
    Hide(Visibility),
    RemoveName,
    AllowName,
    Backup,
    Import(FileKind),
    Accept(Confirmation),
    ClearDamageNotices,
    Sync(SyncOrder),
    System(SystemAction),
    /// Go on to this page of the guide, or back to it.
    Step(GuideStep),
    FinishGuide,
    /// Leave the guide for the title's games.
    SkipGuide,
}

/// A setting, by its place in the table of `setting_rows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingRow(pub(super) usize);

impl HouseTask {
    /// The start of the list from which its house is chosen.
    pub fn page(self) -> ServicePage {
        ServicePage::Houses { task: self, skip: 0 }
    }
}

impl ServicePage {
    pub fn open(self) -> ServiceAction {
        ServiceAction::Open(self)
    }

    pub(crate) fn swap(self) -> ServiceAction {
        ServiceAction::Swap(self)
    }

    pub(crate) fn first_page(self) -> Self {
        match self {
            Self::Entries { mode, .. } => Self::Entries { mode, skip: 0 },
            Self::Houses { task, .. } => task.page(),
            other => other,
        }
    }

    /// Whether it is only a step towards a task, and closes when that begins.
    pub(crate) fn leads_to_task(self) -> bool {
        use ServicePage::*;
        matches!(self, Clock(_) | Confirm(_) | Entry | Import(_) | Notice(_) | Rename | Typing(_))
            || matches!(self, NewCode | NewEvent | NewSeal)
            || matches!(self, WifiNetwork | Regions { .. } | Zones { .. })
    }

    /// Whether it, or a page that it opens, shows the computer's state.
    pub(crate) fn shows_computer(self) -> bool {
        matches!(self, Self::Network | Self::System | Self::Clock(_) | Self::Order | Self::Guide(_))
    }
}

impl MenuId for ServicePage {
    fn cursor_after(self, _: Self, cursor: Cursor) -> Cursor {
        cursor
    }
}

impl PageAction for ServiceAction {
    const BACK: Self = Self::Back;

    fn tab(tab: usize) -> Self {
        Self::Tab(tab)
    }

    fn turned(self, turning: Turning) -> Option<Self> {
        match self {
            Self::Turn(row, _) => Some(Self::Turn(row, turning)),
            Self::TurnEventLength(_) => Some(Self::TurnEventLength(turning)),
            _ => None,
        }
    }
}
