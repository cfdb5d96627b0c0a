//! The first page, its notices, and the operator's code.

use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, abridged, wrap};
use naqbu_ui::theme;

use super::link;
use crate::operator::action::{Confirmation, Notice, Page, Row, ServiceAction, ServicePage};
use crate::operator::state::Context;

/// The columns and rows under a list, sideways and upright.
const DETAIL: [(i16, usize); 2] = [(74, 3), (39, 6)];
/// So many letters fit that room however they wrap.
const GIST: usize = 110;

pub(super) fn home(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Service");
    let purpose = "Test the stick and the buttons, and put wrong wiring right.";
    link(page, "Controls", ServicePage::Controls, purpose);
    let purpose = "Fit the picture to the screen, rotate it, and set the volume.";
    link(page, "Display", ServicePage::Display, purpose);
    let purpose = "Free play or prices, the time limit, service credits and opening hours.";
    link(page, "Coins", ServicePage::Coins, purpose);
    link(page, "Books", ServicePage::Books, "Takings, starts and minutes played, and collections.");
    link(
        page,
        "Game",
        ServicePage::Game,
        "Inheritance, gods, a fixed seed, watch mode, the games on offer and events.",
    );
    let purpose = "Hide or rename a score, reset a seal, bring back an archived house.";
    link(page, "Names", ServicePage::Names, purpose);
    let purpose = "Wi-Fi, and joining a King List server or seeing how that is going.";
    link(page, "Network", ServicePage::Network, purpose);
    link(page, "Data", ServicePage::Data, "Backups and single houses on a USB stick, and resets.");
    let code = if context.summary.has_code { "set" } else { "none" };
    let row = Row::new("Operator's code").value(code).does("Open", ServicePage::Lock.open());
    page.explained_row(row, "Six moves of the stick that keep players out of this menu.");
    let purpose =
        "Shut down or restart, updates, the time, the cabinet's name and the set-up guide.";
    link(page, "System", ServicePage::System, purpose);
    let row = Row::new("Leave").does("Leave", ServiceAction::Back);
    page.explained_row(row, "So does the Test switch.");
    page.back = ("Leave", ServiceAction::Back);

    // They come last, so that the rows above are always in the same places.
    for notice in Notice::all() {
        let Some(text) = notice.text(context) else { continue };
        let row = Row::new(notice.headline(context.credits.health)).tinted(theme::WARNING);
        let row = Row { badge: Some(('!', theme::WARNING)), ..row };
        let fits = DETAIL.iter().all(|&(columns, rows)| wrap(&text, columns).count() <= rows);
        let gist = abridged(&text, if fits { text.len() } else { GIST });
        page.explained_row(row.does("Read", ServicePage::Notice(notice).open()), gist);
    }
}

pub(super) fn notice(page: &mut Page, notice: Notice, context: &Context) {
    page.head(Shape::Popup, notice.headline(context.credits.health));
    page.paragraph(notice.text(context).as_deref().unwrap_or("That is no longer so."));
    if let Notice::Damage(_) = notice {
        page.row(Row::new("Keep this notice").opens(ServiceAction::Back));
        page.row(Row::new("Clear every notice of damage").opens(ServiceAction::ClearDamageNotices));
    }
}

pub(super) fn lock(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Operator's code");
    page.paragraph(
        "Once there is a code, this menu asks for it, whether the Test switch opens it or B, C and D held together. With no code, the buttons work only in free play, in the first minute after power-on.",
    );
    let label = if context.summary.has_code { "Change the code" } else { "Set a code" };
    let purpose =
        "Five wrong tries at the buttons lock them for five minutes, but not the Test switch.";
    link(page, label, ServicePage::NewCode, purpose);
    if context.summary.has_code {
        link(page, "Remove the code", ServicePage::Confirm(Confirmation::Code), "It asks first.");
    }
    warn_of_lockout(page, context);
}

pub(super) fn warn_of_lockout(page: &mut Page, context: &Context) {
    if !context.policy.free_play && !context.summary.has_code {
        let warning = "In coin mode with no code, only the Test switch opens this menu.";
        page.outcome = Some((Line::of(warning), theme::WARNING));
    }
}
