//! The lists that hang from the wheel, and the questions that the map asks.

use core::fmt::{self, Display};

use naqbu_rules::{
    Category, Command, Direction, FireChoice, Game, Landmark, LandmarkKind, Pos, Shrine, Terrain,
};
use naqbu_ui::page::{MAX_ROWS, Shape};
use naqbu_ui::text::{Capital, Counted, Line};
use naqbu_ui::theme;

use super::belongings::{carried_row, item_row};
use super::{Context, letters};
use crate::action::{Action, Menu, Page, Row, Setting};
use crate::play::Play;
use crate::words::help::Lesson;

pub(super) fn more(page: &mut Page, play: &Play, context: &Context) {
    page.head(Shape::Popup, "More");
    let mut keys = letters();
    let mut row = |row: Row| page.row(row.key(keys.next().flatten()));
    let link = |label, menu| Row::new(label).opens(Action::Open(menu));
    row(link("Help", Menu::Help));
    row(link("Item guide", Menu::ItemGuide));
    row(link("Descent guide", Menu::DescentGuide(Lesson::Recall)));
    if play.world.game.hero().god.is_some() {
        row(link("Your god", Menu::YourGod));
    }
    row(link("Message history", Menu::History));
    row(link("Map", Menu::Map));
    row(Row::new("Look").opens(Action::Look));
    row(Setting::View.row(context));
    row(Setting::Hints.row(context));
    row(Setting::CleanDisplay.row(context));
    row(link("Settings", Menu::Settings));
    row(link("King List", Menu::KING_LIST));
    if play.house.name.is_none() {
        row(Row::new("Seal your house").opens(Action::AskSeal));
    }
    row(Row::new("Park hero").does("Save and leave", Action::Park));
    if play.is_short_of_time(context.credits.policy) && context.credits.can_buy_time() {
        row(Row::new("More time").value(context.credits.price(false)).does("Buy", Action::BuyTime));
    }
}

/// Where one square lies from another: `12 NE`.
pub(super) struct Bearing(pub Pos, pub Pos);

impl Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (east, south) = (self.1.x - self.0.x, self.1.y - self.0.y);
        // A leg under two fifths of the other is within a sixteenth of a turn of straight.
        let leg = |leg: i16, other: i16| if leg.abs() * 5 < other.abs() * 2 { 0 } else { leg };
        match Direction::from_delta(leg(east, south), leg(south, east)) {
            Some(direction) => {
                let point = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][direction as usize];
                write!(f, "{} {point:<2}", self.0.distance(self.1))
            }
            None => f.write_str("here"),
        }
    }
}

fn landmark_row(Landmark { pos, kind }: Landmark, game: &Game) -> Row {
    let marked =
        |glyph, label: &dyn Display| Row { badge: Some((glyph, theme::GOLD)), ..Row::new(label) };
    let fixture = |terrain: Terrain, label: &dyn Display| marked(terrain.glyph(), label);
    let row = match kind {
        LandmarkKind::StairsDown => fixture(Terrain::StairsDown, &"Stairs down"),
        LandmarkKind::StairsUp => fixture(Terrain::StairsUp, &"Stairs up"),
        LandmarkKind::Obelisk => fixture(Terrain::Obelisk, &"Obelisk"),
        LandmarkKind::Building(building) => {
            fixture(Terrain::Entrance(building), &building.row().name)
        }
        LandmarkKind::Shrine(shrine) => {
            fixture(Terrain::Shrine(shrine), &format_args!("Shrine of {}", shrine.row().name))
        }
        LandmarkKind::Gold(gold) => marked('$', &format_args!("{gold} gold")),
        LandmarkKind::Item(item) => item_row(item),
    };
    // Underfoot, it is used instead: A on the map would strike any foe in reach.
    let (verb, action) = match kind {
        _ if pos != game.pos() => ("Go", Action::Travel(pos)),
        LandmarkKind::StairsDown => ("Go down", Action::Do(Command::Descend)),
        LandmarkKind::StairsUp => ("Go up", Action::Do(Command::Ascend)),
        LandmarkKind::Building(_) | LandmarkKind::Obelisk => ("Go in", Action::Do(Command::Enter)),
        LandmarkKind::Shrine(shrine) => ("Offer", Action::Swap(Menu::Shrine(shrine))),
        LandmarkKind::Item(_) | LandmarkKind::Gold(_) => ("Take", Action::Do(Command::PickUp)),
    };
    row.value(Bearing(game.pos(), pos)).does(verb, action)
}

pub(super) fn travel(page: &mut Page, game: &Game) {
    page.head(Shape::Popup, "Travel");
    for (landmark, letter) in game.landmarks().take(MAX_ROWS).zip(letters()) {
        let row = landmark_row(landmark, game);
        let key = match landmark.kind {
            LandmarkKind::StairsDown | LandmarkKind::StairsUp | LandmarkKind::Building(_) => {
                row.badge.map(|(glyph, _)| glyph)
            }
            _ => letter,
        };
        page.row(row.key(key));
    }
}

pub(super) fn explored(page: &mut Page, game: &Game) {
    page.head(Shape::Popup, "Explored");
    page.back.0 = "Stay";
    page.paragraph(match (game.depth().is_town(), game.stairs_down()) {
        (true, _) => "You know every street of Eridu.",
        (false, Some(_)) => "You have seen all that you can reach.",
        (false, None) => "You have seen all that you can reach, and no stairs lead further down.",
    });
    // The first row takes a hasty A, so it is never the way back.
    if game.stairs_down().is_none() {
        page.row(Row::new("Stay here").does("Stay", Action::Back));
    }
    let is_stairs = |landmark: &Landmark| {
        matches!(landmark.kind, LandmarkKind::StairsDown | LandmarkKind::StairsUp)
    };
    game.landmarks().filter(is_stairs).for_each(|stairs| page.row(landmark_row(stairs, game)));
}

pub(super) fn cast(page: &mut Page, game: &Game) {
    page.head(Shape::Tablet, "Incantations");
    let points = game.hero().sp;
    page.aside = Line::of(format_args!("{} of {} spell points", points.now, points.max));
    for (incantation, key) in game.incantations().zip(letters()) {
        let about = incantation.row();
        let castable = game.castable().any(|castable| castable == incantation);
        let action = match about.aimed {
            true if castable => Action::Aim(FireChoice::Incantation(incantation)),
            aimed => Action::Do(Command::Cast { incantation, target: aimed.then(|| game.pos()) }),
        };
        let row = Row::new(about.name).value(format_args!("{} SP", about.cost));
        let row = row.tinted(theme::MAGIC).available(castable).key(key);
        page.explained_row(row.does("Cast", action), about.description);
    }
}

pub(super) fn ranged(page: &mut Page, game: &Game) {
    page.head(Shape::Popup, "Ranged");
    let mut keys = letters();
    for choice in game.fire_choices() {
        let row = match choice {
            FireChoice::Ready(item) if item.charges.is_none() => Row {
                tag: "ready",
                ..item_row(item).value(Counted(game.ammunition().into(), "shot"))
            },
            FireChoice::Ready(item) => Row { tag: "ready", ..item_row(item) },
            FireChoice::Wand(_, item) => item_row(item),
            FireChoice::Incantation(bolt) => {
                Row { badge: Some(('✦', theme::MAGIC)), ..Row::new(bolt.row().name) }
                    .value(format_args!("{} SP", bolt.row().cost))
            }
        };
        page.row(row.key(keys.next().flatten()).does("Aim", Action::Prefer(choice)));
    }
    for carried in game.pack().filter(|carried| carried.item.category == Category::Launcher) {
        let row = carried_row(carried).value("in the pack").key(keys.next().flatten());
        page.row(row.does("Ready", Action::Do(Command::Use(carried.slot))));
    }
    if page.rows.is_empty() {
        page.paragraph("You have nothing to fire. The Weaponsmith sells slings and shots, and the Magic Shop wands.");
    }
}

pub(super) fn shrine(page: &mut Page, shrine: Shrine, game: &Game) {
    let (about, price) = (shrine.row(), Shrine::price(game.depth()));
    page.head(Shape::Popup, format_args!("Shrine of {}", about.name));
    let (domain, gold) = (Capital(about.domain), game.hero().gold);
    page.paragraph(format_args!("{domain}.\n\n{}\n\nYou carry {gold} gold.", about.boon));
    let offer = Row::new(format_args!("Offer {price} gold")).available(price <= gold);
    page.row(offer.key('5').does("Offer", Action::Do(Command::Offer)));
    page.row(Row::new("Not now").opens(Action::Back));
}
