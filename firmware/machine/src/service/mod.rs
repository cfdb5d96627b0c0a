//! The operator's service menu: its state and its pages. It lies over whatever else the machine
//! is doing, with a stack of menus of its own.

mod desk;
mod dials;
mod notices;
mod pages;
mod panel;
mod seals;
mod sockets;
mod usage;
mod wizard;

use naqbu_records::{
    Entrance, FileKind, FileName, Listing, LocalTime, Millis, Reset, Score, SettingOverride,
    SyncOrder, Visibility,
};

pub(crate) use self::desk::{Answer, Ask, Desk, Settled};
pub(crate) use self::dials::Dial;
pub use self::notices::Trouble;
pub(crate) use self::notices::{Notice, Troubles};
pub(crate) use self::pages::{ClockField, PATTERN_PLAQUE, build};
pub(crate) use self::panel::draw_panel;
pub(crate) use self::seals::Signet;
pub(crate) use self::sockets::Sockets;
pub(crate) use self::usage::Usage;
pub(crate) use self::wizard::{Audience, Progress, Wizard};
use crate::action::{Action, Turning};
use crate::menus::{Draft, Menu, Menus};

/// One page of the service menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaf {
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

    Names,
    Entries {
        skip: u32,
    },
    Entry,
    Rename,
    Houses {
        errand: HouseErrand,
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

    Confirm(Loss),
    /// How the last task went, or that it is still going.
    Outcome,
    /// A task was not taken, because the last is still going.
    Busy,
}

/// What a house is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseErrand {
    Reseal,
    Recall,
    Export,
}

/// What cannot be undone, and so is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Reset(Reset),
    Code,
    Wiring,
}

/// What a row of the service menu can ask for, besides another page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Turn(Dial, Turning),
    Choose(SettingOverride),
    GiveCredit,
    /// Move the seed's digit at this power of ten.
    TurnDigit(u8, Turning),
    /// Make the seed on the page the fixed one, or have none.
    FixSeed(bool),
    TurnClock(ClockField, Turning),
    /// Make the time on the page the cabinet's.
    SetClock,
    /// Take up this row of the list from the store.
    Pick(u8),
    Hide(Visibility),
    Backup,
    Import(FileKind),
    Accept(Loss),
    ClearDamageNotices,
    Sync(SyncOrder),
    /// The mirror's player exports the house in hand.
    ExportOwn,
    /// The mirror's player loads a house.
    LoadOwn,
}

/// What was picked from the last list.
#[derive(Clone, Default)]
pub(crate) enum Subject {
    #[default]
    None,
    Entry(Score, Visibility),
    House(Listing),
    File(FileName),
}

#[derive(Default)]
pub(crate) struct Service {
    /// Empty while the service menu is closed.
    pub menus: Menus,
    /// What has been held since before this does not open it again.
    pub closed_at: Millis,
    pub entrance: Entrance,
    pub desk: Desk,
    pub troubles: Troubles,
    pub sockets: Sockets,
    pub usage: Usage,
    pub wizard: Wizard,
    pub signet: Signet,
    pub subject: Subject,
    pub draft: Draft,
    /// The seed being spelled.
    pub seed: u64,
    /// The date and time being given.
    pub time: Option<LocalTime>,
    /// In the switch test, the last thing done was to press B.
    pub is_leaving_test: bool,
}

impl Service {
    /// The page on top, while the menu is open.
    pub(crate) fn leaf(&self) -> Option<Leaf> {
        if let Some(Menu::Service(leaf)) = self.menus.top() { Some(leaf) } else { None }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.menus.top().is_some()
    }

    /// The name of the page on top, or of the wizard's step, in a status report.
    pub(crate) fn page_name(&self) -> Option<&'static str> {
        Some(match self.leaf()? {
            Leaf::Code => "code",
            Leaf::Home => "home",
            Leaf::Notice(_) => "notice",
            Leaf::Controls => "controls",
            Leaf::Wizard => self.wizard.step_name(self.desk.wiring_is_pending()),
            Leaf::SwitchTest => "switch-test",
            Leaf::Switches => "switches",
            Leaf::Display => "display",
            Leaf::Pattern => "pattern",
            Leaf::Coins => "coins",
            Leaf::Books => "books",
            Leaf::Clock(_) => "clock",
            Leaf::Game => "game",
            Leaf::Seed(_) => "seed",
            Leaf::Names => "names",
            Leaf::Entries { .. } => "entries",
            Leaf::Entry => "entry",
            Leaf::Rename => "rename",
            Leaf::Houses { .. } => "houses",
            Leaf::NewSeal => "new-seal",
            Leaf::Network => "network",
            Leaf::Data => "data",
            Leaf::Files(_) => "files",
            Leaf::Import(_) => "import",
            Leaf::Resets => "resets",
            Leaf::Lock => "lock",
            Leaf::NewCode => "new-code",
            Leaf::Confirm(_) => "confirm",
            Leaf::Outcome => self.desk.outcome_name(),
            Leaf::Busy => "busy",
        })
    }
}

impl Leaf {
    pub(crate) fn open(self) -> Action {
        Action::Open(Menu::Service(self))
    }

    pub(crate) fn swap(self) -> Action {
        Action::Swap(Menu::Service(self))
    }

    pub(crate) fn first_page(self) -> Self {
        match self {
            Self::Entries { .. } => Self::Entries { skip: 0 },
            Self::Houses { errand, .. } => Self::Houses { errand, skip: 0 },
            other => other,
        }
    }

    /// Whether it is only a step towards a task, and closes when that begins.
    pub(crate) fn leads_to_task(self) -> bool {
        use Leaf::{Clock, Confirm, Entry, Import, NewCode, NewSeal, Notice, Rename};
        matches!(
            self,
            Clock(_) | Confirm(_) | Entry | Import(_) | NewCode | NewSeal | Notice(_) | Rename
        )
    }
}

impl From<Deed> for Action {
    fn from(deed: Deed) -> Self {
        Self::Service(deed)
    }
}
