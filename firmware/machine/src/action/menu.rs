//! The name of every menu that a player can open.

use naqbu_records::{EventId, GameMode, HouseId, Millis, ReplayState, StoreFault};
use naqbu_rules::{Building, Gold, ItemView, Name, Pos, Service, Shrine, Slot};
use naqbu_ui::page::Cursor;
use naqbu_ui::stack::MenuId;
use strum::{IntoStaticStr, VariantArray};

use super::Picking;
use crate::words::Note;
use crate::words::help::Lesson;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Menu {
    /// The title's cards and list.
    Title,
    /// Who is to play the Flood, in this event or in none.
    Class(Option<EventId>),
    /// The list under Continue.
    Houses {
        skip: u32,
    },
    Seal,
    /// An open house that has no hero.
    House,
    Price(Purchase),
    /// Over a game whose time is up, until its hero is parked.
    PlayOn {
        until: Millis,
    },
    TimeUp(HouseId, Name),
    Name,
    /// Class, gear and god.
    Calling,
    Settings,
    KingList {
        self_made_only: bool,
    },
    /// Why a game on a board cannot be watched.
    NoReplay(ReplayState),
    StoreFault(StoreFault),
    Help,

    Pack,
    Pick(Picking),
    Verbs(Slot),
    About(ItemView),
    /// A carried item's About page, from which it can be used.
    AboutCarried(Slot),
    ItemGuide,

    More,
    Map,
    Travel,
    Cast,
    Ranged,
    Explored,
    Shrine(Shrine),
    /// Asks an unsealed house how it will park.
    Parking,
    Sealed,
    NotParked,
    /// The list under the tombstone or the victory.
    Ending,

    Door(Building),
    Amount(Transfer, Gold),
    Confirm(Service),

    Details(Pos),
    History,
    Explain(Note),
    DescentGuide(Lesson),

    YourGod,
}

impl Menu {
    /// With every run, whether or not it began with an inheritance.
    pub(crate) const KING_LIST: Self = Self::KingList { self_made_only: false };

    /// Whether it is a choice between large cards.
    pub(crate) fn has_cards(self) -> bool {
        matches!(self, Self::Title | Self::Class(_))
    }

    /// Its name in a status report; without one, it counts as the screen beneath it.
    pub(crate) fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Title | Self::Ending => return None,
            Self::Houses { .. } => "continue",
            Self::Price(_) => "coin",
            Self::PlayOn { .. } => "continue-countdown",
            Self::KingList { .. } => "kinglist",
            Self::StoreFault(_) | Self::NotParked => "fault",
            Self::AboutCarried(_) => "about",
            Self::Door(Building::Home) => "home",
            Self::Door(Building::Bank) => "bank",
            Self::Door(_) => "shop",
            _ => self.into(),
        })
    }
}

impl MenuId for Menu {
    fn first_cursor(self) -> Cursor {
        let tab = if let Self::DescentGuide(lesson) = self { lesson as usize } else { 0 };
        Cursor { tab, row: 0 }
    }

    /// A variant of the same menu keeps its cursor.
    fn cursor_after(self, old: Self, cursor: Cursor) -> Cursor {
        match self {
            _ if self.name() != old.name() => self.first_cursor(),
            Self::Houses { .. } => Cursor { row: 0, ..cursor },
            _ => cursor,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Transfer {
    Deposit,
    Withdraw,
}

/// What a credit is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    Guest,
    /// One that the player makes.
    Hero,
    Heir,
    Flood(Option<EventId>),
}

impl Purchase {
    pub(crate) fn game(self) -> GameMode {
        match self {
            Self::Guest | Self::Hero | Self::Heir => GameMode::Descent,
            Self::Flood(_) => GameMode::Flood,
        }
    }
}

/// Why a name is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    NewHero,
    Parking,
    Sealing,
    Ending,
    /// The operator is changing a score's name.
    Renaming,
    /// The operator is naming an event.
    Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Setting {
    InheritBank,
    InheritExperience,
    ReducedMotion,
    EventLabels,
    PostScores,
    Gods,
    Hints,
    CleanDisplay,
    View,
    Speech,
    Class,
    Kit,
    Worship,
    God,
}
