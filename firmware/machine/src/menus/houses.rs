//! The pages about houses: the list under Continue, a house with no hero, and parking.

use naqbu_records::{
    GUEST_SLOTS, HOUSE_ROWS, House, HouseFilter, HouseQuery, Listing, StoreFault, StoreSummary,
};
use naqbu_rules::Name;
use naqbu_ui::page::{self, Cursor, PageAction, Shape};
use naqbu_ui::text::{Counted, Line};
use naqbu_ui::theme;

use super::{Context, letters};
use crate::action::{Action, Menu, Page, Row};
use crate::words::FullName;

pub(crate) const FILTERS: [(&str, HouseFilter); 7] = [
    ("Recent", HouseFilter::Recent),
    ("A-D", HouseFilter::Initials(b'A', b'D')),
    ("E-I", HouseFilter::Initials(b'E', b'I')),
    ("J-M", HouseFilter::Initials(b'J', b'M')),
    ("N-R", HouseFilter::Initials(b'N', b'R')),
    ("S-Z", HouseFilter::Initials(b'S', b'Z')),
    ("0-9", HouseFilter::Initials(b'0', b'9')),
];

/// The first page of the list.
pub(super) const LIST: Menu = Menu::Houses { skip: 0 };

impl Menu {
    /// The page of houses that it needs from the store.
    pub(crate) fn houses(self, cursor: Cursor) -> Option<HouseQuery> {
        let Self::Houses { skip } = self else { return None };
        Some(HouseQuery { filter: FILTERS.get(cursor.tab)?.1, skip })
    }
}

/// What Continue does, if there is anything to continue.
pub(crate) fn resume(summary: &StoreSummary) -> Option<Action> {
    let latest = summary.latest?;
    if !summary.health.can_store() {
        return Some(Action::Open(Menu::StoreFault(StoreFault::Unavailable)));
    }
    Some(if summary.houses == 1 { Action::Continue(latest.house) } else { Action::Open(LIST) })
}

pub(super) fn list(page: &mut Page, skip: u32, context: &Context) {
    page.head(Shape::Tablet, "Continue");
    if context.summary.houses as usize > HOUSE_ROWS {
        page.tabs(&FILTERS, |(name, _)| name);
    }
    let query = Menu::Houses { skip }.houses(page.cursor);
    let Some(houses) = context.houses.filter(|loaded| Some(loaded.query) == query) else { return };
    if houses.rows.is_empty() {
        page.paragraph("No house is listed here.");
    }
    for (listing, key) in houses.rows.iter().zip(letters()) {
        let verb = if listing.sealed { "Give its seal" } else { "Play" };
        let row = row(listing).key(key).does(verb, Action::Continue(listing.house));
        page.explained_row(row, detail(listing));
    }
    page.turns(skip, HOUSE_ROWS, houses.total, |skip| Action::Swap(Menu::Houses { skip }));
}

pub(crate) fn row<A: PageAction>(listing: &Listing) -> page::Row<A> {
    let hero = listing.hero.map(|hero| hero.score);
    let row = match (listing.sealed, hero) {
        (true, _) => page::Row::new(format_args!("House of {}", listing.name)),
        (false, Some(hero)) => page::Row::new(FullName(hero.name, hero.numeral)),
        (false, None) => page::Row::new(listing.name),
    };
    let row = match listing.sealed {
        true => page::Row { badge: Some(('⌂', theme::GOLD)), ..row },
        false => page::Row { badge: Some(('@', theme::TEXT)), tag: "guest", ..row },
    };
    match hero {
        Some(hero) => row.value(format_args!("level {}, {}", hero.level, hero.depth)),
        None => row.value("an heir waits"),
    }
}

pub(crate) fn detail(listing: &Listing) -> Line {
    let Some(hero) = listing.hero.map(|hero| hero.score) else {
        return Line::of("No hero is living. The estate passes to the next.");
    };
    let with = if hero.won { "who beat Enki with" } else { "with" };
    Line::of(format_args!(
        "{} the {}: {}, {with} {} in {}.",
        FullName(hero.name, hero.numeral),
        hero.class.title(hero.level),
        hero.class.row().name,
        Counted(hero.kills, "kill"),
        Counted(hero.turns.0, "turn")
    ))
}

/// A house that has been opened and has no living hero.
pub(super) fn house(page: &mut Page, house: &House, context: &Context) {
    let last = house.estate.as_ref().map(|family| FullName(family.name(), family.numeral()));
    let name = house.name.or(last.map(|last| last.0)).unwrap_or_default();
    page.head(Shape::Popup, format_args!("The house of {name}"));
    let (deaths, wins) = (Counted(house.deaths.into(), "death"), Counted(house.wins.into(), "win"));
    page.paragraph(format_args!("{deaths} and {wins} so far."));
    if let Some(last) = last {
        page.paragraph(format_args!("What {last} left is waiting in Eridu."));
    }
    let price = context.credits.price(house.free_heir);
    if context.offers_descent() || house.free_heir {
        page.row(Row::new("Heir").value(price).does("Play on as the heir", Action::Heir));
        page.row(Row::new("Make a hero").value(price).key('n').opens(Action::MakeHero));
    } else {
        page.paragraph("This cabinet is not starting new Descents just now.");
    }
    page.row(Row::new("Leave").opens(Action::Leave));
    page.back = ("Leave", Action::Leave);
    page.start_chooses();
}

pub(super) fn parking(page: &mut Page, context: &Context) {
    page.head(Shape::Popup, "Park hero");
    if context.settings.policy.free_play {
        page.paragraph(format_args!(
            "A guest waits where anybody can play them, until {GUEST_SLOTS} newer guests have parked. A sealed house is kept, and opens only for you."
        ));
    } else {
        page.paragraph(
            "A guest waits where anybody can play them. A sealed house opens only for you.",
        );
    }
    page.row(Row::new("Park as a guest").does("Park", Action::ParkUnsealed));
    page.row(Row::new("Seal your house").key('s').opens(Action::AskSeal));
    page.back = ("Play on", Action::Resume);
    page.start_chooses();
}

pub(super) fn sealed(page: &mut Page, name: Name) {
    page.head(Shape::Popup, "Sealed");
    page.paragraph(format_args!(
        "The house of {name} is yours. To come back, choose Continue on the title, find it, and give your seal."
    ));
    page.back = ("Done", Action::Back);
}
