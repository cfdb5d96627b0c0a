//! Asking for a coin.

use naqbu_records::{GameMode, HouseId};
use naqbu_rules::Name;
use naqbu_ui::page::Shape;
use naqbu_ui::text::Counted;

use super::Context;
use crate::action::{Action, Menu, Page, Purchase, Row};
use crate::hud::credits::CreditStatus;
use crate::screens::play_on::offer;
use crate::words::prices;

pub(super) fn ask(page: &mut Page, purchase: Purchase, credits: CreditStatus) {
    let (label, action) = match purchase {
        Purchase::Guest => ("New game", Action::NewGame),
        Purchase::Hero => ("Make a hero", Action::MakeHero),
        Purchase::Heir => ("Heir", Action::Heir),
        Purchase::Flood(event) => ("The Flood", Action::ChooseClass(event)),
    };
    if credits.is_closed() {
        page.head(Shape::Popup, "Closed");
        return page.paragraph(format_args!("No new game can begin now.\n{}.", credits.opening()));
    }
    if let Some(trouble) = credits.trouble().filter(|_| !credits.can_play()) {
        page.head(Shape::Popup, "Out of order");
        return page.paragraph(format_args!(
            "No coins, please: {trouble}, so your game could not be kept. Please tell the operator."
        ));
    }
    page.head(Shape::Popup, if credits.can_play() { "Ready" } else { "Insert coin" });
    match credits.minutes() {
        _ if purchase.game() == GameMode::Flood => page.paragraph("One credit buys one game."),
        Some(minutes) => page.paragraph(format_args!(
            "One credit buys one life, and {} of play. Another credit adds as long again. Parking and coming back are free.",
            Counted(minutes.into(), "minute")
        )),
        None => page.paragraph("One credit buys one life. Parking and coming back are free."),
    }
    if credits.shows_price_list() {
        page.paragraph(format_args!("\n# {}\n", prices::offers(credits.policy, "\n# ")));
        page.paragraph(credits.balance());
    } else {
        page.paragraph(credits.line());
    }
    if credits.can_play() {
        page.row(Row::new(label).value(credits.price(false)).does("Play", action));
        page.start_chooses();
    } else {
        page.row(Row::new(label).value(credits.price(false)).available(false));
    }
}

/// It draws itself; the page steers it, and is what spoken mode reads.
pub(super) fn play_on(page: &mut Page, context: &Context) {
    page.head(Shape::Popup, "Play on?");
    page.paragraph(format_args!("Time is up. {}.", offer(context.credits, context.keys)));
    let row = Row::new("Play on").value(context.credits.price(false));
    page.row(match context.credits.can_play() {
        true => row.does("Play on", Action::BuyTime),
        false => row.available(false),
    });
    page.back = ("Park hero", Action::DeclineTime);
    page.start_chooses();
}

pub(super) fn time_up(page: &mut Page, house: HouseId, name: Name, credits: CreditStatus) {
    page.head(Shape::Popup, "Time is up");
    page.paragraph(format_args!(
        "{name} is parked, unharmed, and waits under Continue. A credit plays on from the same square."
    ));
    let row = Row::new(format_args!("Continue as {name}")).value(credits.price(false));
    page.row(row.opens(Action::Continue(house)));
    page.back = ("Done", Action::Swap(Menu::Title));
    page.start_chooses();
}
