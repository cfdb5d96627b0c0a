//! The lists at either end of a run: the title's, and the one under the tombstone.

use naqbu_records::{FloodBoard, GameMode, StoreFault, StoreSummary};
use naqbu_rules::Fate;
use naqbu_ui::input::{Key, Turning};
use naqbu_ui::page::Shape;
use naqbu_ui::text::Figure;

use super::Context;
use super::games::Offer;
use super::houses::{self, resume};
use crate::action::{Action, Menu, Naming, Page, Row, Setting};
use crate::play::Play;
use crate::screens::ending;
use crate::words::FullName;

const KING_LIST: Action = Action::Open(Menu::KING_LIST);

/// What a roguelike key does on the title, with or without its list.
pub(crate) fn title_shortcut(key: Key, summary: &StoreSummary) -> Option<Action> {
    let Key::Char(letter) = key else { return None };
    match letter.to_ascii_lowercase() {
        'c' => resume(summary),
        'n' => Some(Action::MakeHero),
        's' => Some(Action::Open(Menu::Settings)),
        'l' | 'h' | 'k' => Some(KING_LIST),
        'f' => Some(Action::Change(Setting::ReducedMotion, Turning::Forward)),
        _ => None,
    }
}

pub(super) fn list(page: &mut Page, context: &Context) {
    let summary = context.summary;
    page.head(Shape::Cards { heading: "CHOOSE YOUR GAME" }, "");
    page.cards(Offer::all(context).map(|offer| offer.card(context.credits)));
    let can_store = context.credits.health.can_store();
    if summary.houses > 0 && !can_store {
        let why = Action::Open(Menu::StoreFault(StoreFault::Unavailable));
        page.row(Row::new("Saved heroes").value("must wait").available(false).does("Why", why));
    } else if let (Some(action), Some(latest)) = (resume(summary), summary.latest) {
        let row = Row::new("Continue").key('c').opens(action);
        page.row(match (summary.houses, latest.hero) {
            (1, Some(hero)) if !latest.sealed => {
                row.value(FullName(hero.score.name, hero.score.numeral))
            }
            (1, _) => row.value(latest.name),
            (houses, _) => row.value(format_args!("{} waiting", Figure(houses.into()))),
        });
    }
    if context.offers_descent() {
        page.row(Row::new("Make a hero").key('n').opens(Action::MakeHero));
    }
    let boards = match Offer::all(context).nth(page.cursor.tab) {
        Some(Offer::Game(GameMode::Flood)) => Action::ShowBoard(FloodBoard::AllTime),
        Some(Offer::Event(event)) => Action::ShowBoard(FloodBoard::Event(event.id)),
        Some(Offer::Game(GameMode::Descent)) | None => KING_LIST,
    };
    page.row(Row::new("King List").key('k').opens(boards));
    page.row(Row::new("Settings").key('s').opens(Action::Open(Menu::Settings)));
    if summary.latest.is_none() && summary.guest_estates > 0 && can_store {
        page.row(Row::new("Take up an estate").key('e').opens(Action::Open(houses::LIST)));
    }
    page.start_chooses();
}

pub(super) fn fault(page: &mut Page, fault: StoreFault) {
    page.head(Shape::Popup, "Trouble with the records");
    page.paragraph(match fault {
        StoreFault::Unavailable => "The cabinet cannot use its storage just now.\nSaved heroes wait, unharmed.\nPlease tell the operator.",
        StoreFault::Damaged => "That hero's record is damaged. It has been set aside, not deleted. Please tell the operator.",
    });
}

pub(super) fn not_parked(page: &mut Page) {
    page.head(Shape::Popup, "Not saved");
    page.paragraph(
        "The cabinet cannot use its storage, so leaving now loses everything since the last save.",
    );
    page.back = ("Play on", Action::Resume);
    page.row(Row::new("Play on").opens(Action::Resume));
    page.row(Row::new("Leave anyway").opens(Action::Leave));
}

pub(super) fn ending(page: &mut Page, play: &Play, context: &Context) {
    let has_qr = context.online.posted(play.header.id).is_some();
    let shape = if has_qr { ending::LIST_WITH_QR } else { ending::LIST };
    page.head(if context.layout.is_upright() { Shape::Footer } else { shape }, "");
    if play.header.guest {
        page.row(Row::new("Enter your name").opens(Action::AskName(Naming::Ending)));
    }
    let policy = context.settings.policy;
    let may_go_on = policy.bottomless && play.world.game.fate() == Fate::Won;
    if may_go_on {
        page.row(Row::new("Go on down").key('>').does("Into the Deep", Action::GoOn));
    }
    let is_heir_owed = play.house_after_run(policy).free_heir;
    let (price, has_heir) =
        (context.credits.price(is_heir_owed), is_heir_owed || context.offers_descent());
    let verb = if may_go_on { "Retire for your heir" } else { "Play on as your heir" };
    if has_heir {
        page.row(Row::new("Heir").value(price).does(verb, Action::Heir));
    }
    page.row(Row::new("King List").key('k').opens(KING_LIST));
    if play.house.name.is_none() {
        page.row(Row::new("Seal your house").opens(Action::AskSeal));
    }
    page.row(Row::new("Leave").opens(Action::Leave));
    page.back = ("Leave", Action::Leave);
    page.shortcut(Key::Char('K'), KING_LIST);
    // A stray key must not retire a hero who could go on.
    page.any_key = (has_heir && !may_go_on).then_some(Action::Heir);
    page.start_chooses();
}
