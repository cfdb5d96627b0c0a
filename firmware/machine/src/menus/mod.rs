//! Every menu, as a function from the game to a [`Page`].

mod belongings;
mod deeds;
mod fare;
mod front;
mod houses;
mod king_list;
mod naming;
mod reading;
mod sealing;
mod settings;
mod stack;
mod town;

use naqbu_records::{
    BoardPage, House, HouseId, HousePage, Millis, Policy, StoreFault, StoreSummary,
};

use naqbu_rules::{Building, Gold, ItemView, Name, Pos, Service, Shrine, Slot};

pub(crate) use self::belongings::{Picking, quick_use};
pub(crate) use self::fare::Purchase;
pub(crate) use self::front::title_shortcut;
pub(crate) use self::houses::{FILTERS, detail as house_detail, row as house_row};
pub(crate) use self::naming::{Draft, LETTERS, LETTERS_ACROSS, Naming};
pub(crate) use self::sealing::{SealStep, Sealing};
pub(crate) use self::settings::{Setting, Settings};
pub(crate) use self::stack::{Cue, Menus};
pub(crate) use self::town::Transfer;
use crate::controls::Controls;
use crate::hud::credits::Credits;
use crate::machine::Online;
use crate::play::Play;
use crate::service::{self, Leaf};
use crate::setup::KeyLayout;
use crate::ui::page::{Cursor, Page};
use crate::ui::plan::Plan;
use crate::words::help::Lesson;
use crate::world::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    /// The title's list.
    Front,
    /// The list under Continue.
    Houses {
        skip: u32,
    },
    Seal,
    /// An open house that has no hero.
    House,
    Fare(Purchase),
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
    StoreFault(StoreFault),
    Help,

    Pack,
    Pick(Picking),
    Verbs(Slot),
    About(ItemView),
    Consider(Slot),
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

    /// These are kept on the service menu's own stack.
    Service(Leaf),
}

/// All that a page may read.
pub(crate) struct Context<'a> {
    pub play: Option<&'a Play>,
    pub summary: &'a StoreSummary,
    pub board: Option<&'a BoardPage>,
    pub online: &'a Online,
    pub houses: Option<&'a HousePage>,
    pub open_house: Option<&'a House>,
    pub settings: Settings,
    pub credits: Credits,
    pub is_offering_time: bool,
    pub draft: &'a Draft,
    pub keys: KeyLayout,
    pub service: &'a service::Service,
    pub controls: &'a Controls,
    /// The config file's settings.
    pub configured: Policy,
    pub now: Millis,
    pub plan: Plan,
}

impl Menu {
    /// Its name in a status report; without one, it counts as the screen beneath it.
    pub(crate) fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Front | Self::Ending => return None,
            Self::Houses { .. } => "continue",
            Self::Seal => "seal",
            Self::Sealed => "sealed",
            Self::House => "house",
            Self::Fare(_) => "coin",
            Self::PlayOn { .. } => "continue-countdown",
            Self::TimeUp(..) => "time-up",
            Self::Parking => "parking",
            Self::Name => "name",
            Self::Calling => "calling",
            Self::Settings => "settings",
            Self::KingList { .. } => "kinglist",
            Self::StoreFault(_) | Self::NotParked => "fault",
            Self::Help => "help",
            Self::Pack => "pack",
            Self::Pick(_) => "pick",
            Self::Verbs(_) => "verbs",
            Self::About(_) | Self::Consider(_) => "about",
            Self::ItemGuide => "item-guide",
            Self::More => "more",
            Self::Map => "map",
            Self::Travel => "travel",
            Self::Cast => "cast",
            Self::Ranged => "ranged",
            Self::Explored => "explored",
            Self::Shrine(_) => "shrine",
            Self::Door(Building::Home) => "home",
            Self::Door(Building::Bank) => "bank",
            Self::Door(_) => "shop",
            Self::Amount(..) => "amount",
            Self::Confirm(_) => "confirm",
            Self::Details(_) => "details",
            Self::History => "history",
            Self::Explain(_) => "explain",
            Self::DescentGuide(_) => "descent-guide",

            Self::YourGod => "your-god",
            Self::Service(_) => "service",
        })
    }

    /// Where it opens.
    fn first_cursor(self) -> Cursor {
        Cursor {
            tab: if let Self::DescentGuide(lesson) = self { lesson as usize } else { 0 },
            row: 0,
        }
    }

    pub(crate) fn page(self, cursor: Cursor, context: &Context) -> Page {
        let mut page = self.build(cursor, context);
        // The list has shrunk under the cursor, as when the last of something is sold.
        if page.is_list() && page.cursor.row >= page.rows.len() {
            page = self.build(Cursor { row: page.rows.len() - 1, ..cursor }, context);
        }
        page
    }

    fn build(self, cursor: Cursor, context: &Context) -> Page {
        let mut blank = Page::new(cursor);
        let page = &mut blank;
        match (self, context.play) {
            (Self::Front, _) => front::list(page, context),
            (Self::Houses { skip }, _) => houses::list(page, skip, context),
            (Self::House, _) => {
                context.open_house.into_iter().for_each(|house| houses::house(page, house, context))
            }
            (Self::Fare(purchase), _) => fare::ask(page, purchase, context.credits),
            (Self::PlayOn { .. }, _) => fare::play_on(page, context),
            (Self::TimeUp(house, name), _) => fare::time_up(page, house, name, context.credits),
            (Self::StoreFault(fault), _) => front::fault(page, fault),
            // These steer and draw themselves; as pages they only cover the screen.
            (Self::Name | Self::Seal, _) => {}
            (Self::Calling, _) => settings::calling(page, context),
            (Self::Settings, _) => settings::settings(page, context),
            (Self::KingList { self_made_only }, _) => {
                king_list::board(page, self_made_only, context)
            }
            (Self::Help, _) => reading::help(page, context.keys),
            (Self::DescentGuide(_), _) => reading::descent_guide(page, context.settings.shell),
            (Self::Service(leaf), _) => service::build(page, leaf, context),

            (_, None) => {}
            (Self::Pack, Some(play)) => belongings::pack(page, &play.world.game),
            (Self::Pick(picking), Some(play)) => belongings::pick(page, picking, &play.world.game),
            (Self::Verbs(slot), Some(play)) => belongings::verbs(page, slot, &play.world.game),
            (Self::About(item), Some(play)) => belongings::about(page, item, &play.world.game),
            (Self::Consider(slot), Some(play)) => {
                belongings::consider(page, slot, &play.world.game)
            }
            (Self::ItemGuide, Some(play)) => belongings::guide(page, &play.world.game),
            (Self::More, Some(play)) => deeds::more(page, play, context),
            (Self::Map, Some(play)) => crate::site::page(page, &play.world.game, play.world.goal()),
            (Self::Travel, Some(play)) => deeds::travel(page, &play.world.game),
            (Self::Cast, Some(play)) => deeds::cast(page, &play.world.game),
            (Self::Ranged, Some(play)) => deeds::ranged(page, &play.world.game),
            (Self::Explored, Some(play)) => deeds::explored(page, &play.world.game),
            (Self::Shrine(shrine), Some(play)) => deeds::shrine(page, shrine, &play.world.game),
            (Self::NotParked, Some(_)) => front::not_parked(page),
            (Self::Parking, Some(_)) => houses::parking(page, context),
            (Self::Sealed, Some(play)) => houses::sealed(page, play.house.name.unwrap_or_default()),
            (Self::Ending, Some(play)) => front::ending(page, play, context),
            (Self::Door(building), Some(play)) => town::door(page, building, &play.world),
            (Self::Amount(transfer, gold), Some(play)) => {
                town::amount(page, transfer, gold, &play.world.game)
            }
            (Self::Confirm(service), Some(play)) => town::confirm(page, service, &play.world.game),
            (Self::Details(pos), Some(play)) => reading::details(page, pos, &play.world.game),
            (Self::History, Some(play)) => reading::history(page, &play.world.log),
            (Self::Explain(note), Some(play)) => reading::explain(page, note, &play.world.game),
            (Self::YourGod, Some(play)) => reading::your_god(page, &play.world.game),
        }
        blank
    }
}

/// The roguelike keys of a long list: the alphabet, for as far as it goes.
fn letters() -> impl Iterator<Item = Option<char>> {
    ('a'..='z').map(Some).chain(core::iter::repeat(None))
}
