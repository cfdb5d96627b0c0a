//! Every menu, as a function from the game to a [`Page`].

mod actions;
mod belongings;
mod flood_boards;
mod games;
mod houses;
mod keepers;
mod king_list;
mod portraits;
mod prices;
mod reading;
mod settings;
mod title;
mod town;

use naqbu_records::{BoardPage, GameMode, House, HousePage, StoreSummary};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::screen_layout::ScreenLayout;

pub(crate) use self::houses::{FILTERS, detail as house_detail, row as house_row};
pub(crate) use self::king_list::AnyBoard;
pub(crate) use self::settings::Settings;
pub(crate) use self::title::title_shortcut;
pub(crate) use self::town::upgrade_row;
use crate::action::{Menu, Page};
use crate::draft::Draft;
use crate::hud::credits::CreditStatus;
use crate::online::Online;
use crate::play::Play;

/// All that a page may read.
pub(crate) struct Context<'a> {
    pub play: Option<&'a Play>,
    /// On offer, the preselected one first.
    pub games: &'static [GameMode],
    /// Whether a replay may take the screen: a player has opened the page, and has no hero on it.
    pub can_watch: bool,
    pub summary: &'a StoreSummary,
    pub board: Option<&'a BoardPage>,
    pub online: &'a Online,
    pub houses: Option<&'a HousePage>,
    pub open_house: Option<&'a House>,
    pub settings: Settings,
    pub credits: CreditStatus,
    pub draft: &'a Draft,
    pub keys: KeyLayout,
    pub layout: ScreenLayout,
}

impl Context<'_> {
    /// Whether a new hero may be started. One who is saved can always go on.
    fn offers_descent(&self) -> bool {
        self.games.contains(&GameMode::Descent)
    }
}

impl Menu {
    pub(crate) fn fill(self, page: &mut Page, context: &Context) {
        match (self, context.play) {
            (Self::Title, _) => title::list(page, context),
            (Self::Class(event), _) => games::classes(page, event, context),
            (Self::NoReplay(state), _) => flood_boards::no_replay(page, state),
            (Self::Houses { skip }, _) => houses::list(page, skip, context),
            (Self::House, _) => {
                context.open_house.into_iter().for_each(|house| houses::house(page, house, context))
            }
            (Self::Price(purchase), _) => prices::ask(page, purchase, context.credits),
            (Self::PlayOn { .. }, _) => prices::play_on(page, context),
            (Self::TimeUp(house, name), _) => prices::time_up(page, house, name, context.credits),
            (Self::StoreFault(fault), _) => title::fault(page, fault),
            // These steer and draw themselves; as pages they only cover the screen.
            (Self::Name | Self::Seal, _) => {}
            (Self::Calling, _) => settings::calling(page, context),
            (Self::Settings, _) => settings::settings(page, context),
            (Self::KingList { self_made_only }, _) => {
                king_list::board(page, self_made_only, context)
            }
            (Self::Help, _) => reading::help(page, context.keys),
            (Self::DescentGuide(_), _) => reading::descent_guide(page, context.settings.shell),

            (_, None) => {}
            (Self::Pack, Some(play)) => belongings::pack(page, &play.world.game),
            (Self::Pick(picking), Some(play)) => belongings::pick(page, picking, &play.world.game),
            (Self::Verbs(slot), Some(play)) => belongings::verbs(page, slot, &play.world.game),
            (Self::About(item), Some(play)) => belongings::about(page, item, &play.world.game),
            (Self::AboutCarried(slot), Some(play)) => {
                belongings::about_carried(page, slot, &play.world.game)
            }
            (Self::ItemGuide, Some(play)) => belongings::guide(page, &play.world.game),
            (Self::More, Some(play)) => actions::more(page, play, context),
            (Self::Map, Some(play)) => crate::site::page(page, &play.world.game, play.world.goal()),
            (Self::Travel, Some(play)) => actions::travel(page, &play.world.game),
            (Self::Cast, Some(play)) => actions::cast(page, &play.world.game),
            (Self::Ranged, Some(play)) => actions::ranged(page, &play.world.game),
            (Self::Explored, Some(play)) => actions::explored(page, &play.world.game),
            (Self::Shrine(shrine), Some(play)) => actions::shrine(page, shrine, &play.world.game),
            (Self::NotParked, Some(_)) => title::not_parked(page),
            (Self::Parking, Some(_)) => houses::parking(page, context),
            (Self::Sealed, Some(play)) => houses::sealed(page, play.house.name.unwrap_or_default()),
            (Self::Ending, Some(play)) => title::ending(page, play, context),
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
    }
}

/// The roguelike keys of a long list: the alphabet, for as far as it goes.
fn letters() -> impl Iterator<Item = Option<char>> {
    ('a'..='z').map(Some).chain(core::iter::repeat(None))
}
