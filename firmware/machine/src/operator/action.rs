//! The name of every page of the service menu, and all that their rows can ask for.

#![expect(missing_docs, reason = "public only for `stage`, and named for what they open or do")]

use naqbu_records::{FileKind, GameMode, Reset, SettingOverride, SyncOrder, Visibility};
use naqbu_ui::input::Turning;
use naqbu_ui::page::{Cursor, PageAction};
use naqbu_ui::stack::MenuId;
use strum::{EnumCount, IntoStaticStr, VariantArray};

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

    Data,
    Files(FileKind),
    Import(FileKind),
    Resets,

    Lock,
    NewCode,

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

/// What cannot be undone, and so is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Reset(Reset),
    Code,
    Wiring,
    EndEvent,
    RemoveEvent,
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
    GiveCredit,
    /// Move the seed's digit at this power of ten.
    TurnDigit(u8, Turning),
    /// Make the seed on the page the fixed one, or have none.
    FixSeed(bool),
    /// Make the seed on the page that of the event being set up.
    SeedEvent,
    TurnEventLength(Turning),
    StartEvent,
    TurnClock(ClockField, Turning),
    /// Make the time on the page the cabinet's.
    SetClock,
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
}

/// A setting, by its place in the table of `setting_rows.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingRow(pub(super) usize);

/// One of the numbers in a date and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum ClockField {
    Year,
    Month,
    Day,
    Hour,
    Minute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Host(Trouble),
    Disk,
    /// One of the store's, by its place in their list.
    Damage(u8),
    Switches,
    Untaught,
}

/// Something wrong that only the host can know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Trouble {
    /// The config file has a mistake, and the last good settings hold.
    Config,
    /// The King List server will not have this cabinet's scores.
    Server,
    /// Another program has grabbed a stick, keyboard or touchscreen.
    Controls,
}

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
        use ServicePage::{
            Clock, Confirm, Entry, Import, NewCode, NewEvent, NewSeal, Notice, Rename,
        };
        matches!(
            self,
            Clock(_)
                | Confirm(_)
                | Entry
                | Import(_)
                | NewCode
                | NewEvent
                | NewSeal
                | Notice(_)
                | Rename
        )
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
