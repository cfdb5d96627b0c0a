//! Joining a King List by a short code, and leaving it.

use naqbu_records::{Joining, Membership, Network, SyncOrder};
use naqbu_ui::input::Key;
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Clock, Line, Text, abridged};
use naqbu_ui::theme;

use super::{in_full, link};
use crate::operator::action::{Confirmation, Page, Row, ServiceAction, ServicePage, TextField};
use crate::operator::state::Context;

const DISMISS: ServiceAction = ServiceAction::Sync(SyncOrder::CancelJoin);

/// The rows that lead here. A cabinet with a token in its config has none.
pub(super) fn membership_rows(page: &mut Page, network: &Network) {
    let (label, purpose) = match network.membership {
        Membership::Configured => return,
        Membership::Joined => ("Join again", "For when the server no longer knows this cabinet."),
        Membership::NoServer | Membership::NotJoined => {
            ("Join a King List", "Shares scores with other cabinets. There is no token to type.")
        }
    };
    let is_waiting = matches!(network.joining, Some(Joining::Waiting { .. }));
    let row = Row::new(label).value(if is_waiting { "awaiting approval" } else { "" });
    page.explained_row(row.does("Open", ServicePage::Join.open()), purpose);
    if network.membership == Membership::Joined {
        let leave = ServicePage::Confirm(Confirmation::LeaveServer);
        link(page, "Leave the King List", leave, "It asks first.");
    }
}

pub(super) fn join(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Join a King List");
    let network = &context.online.status.network;
    match &network.joining {
        None => {
            page.paragraph("The cabinet asks the server for a short code. Whoever runs the server approves that code on its fleet page.");
            ask_row(page, network);
        }
        Some(Joining::Asking) => {
            page.paragraph("Asking the server for a code.");
            offer_to_give_up(page);
        }
        Some(Joining::Waiting { code, page: address, expires }) => {
            page.banner = Text::of(abridged(code, code.len()));
            let address = address.split('?').next().unwrap_or_default();
            page.paragraph(format_args!("Approve this code at\n{}", in_full(address)));
            page.paragraph("It stays good if you leave this page or the menu.");
            let left = Clock((*expires - context.now).0.div_ceil(1000));
            page.aside = Line::of(format_args!("Good for {left}"));
            if context.online.joining_qr.is_some() {
                let purpose = "A phone's camera then opens that page, with the code filled in.";
                link(page, "Show it as a QR code", ServicePage::JoinQr, purpose);
            }
            offer_to_give_up(page);
            page.outcome = Some((Line::of("Waiting for approval."), theme::WARNING));
        }
        Some(Joining::Done) => {
            page.banner = Text::of("JOINED");
            page.paragraph("Scores now go to the server, and players see the world's boards.");
            page.back = ("Done", DISMISS);
        }
        Some(Joining::Failed(why)) => {
            page.paragraph(format_args!("# The cabinet has not joined.\n{}", in_full(why)));
            ask_row(page, network);
        }
    }
}

/// The code itself is drawn under these words.
pub(super) fn qr(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Join a King List");
    match &context.online.status.network.joining {
        Some(Joining::Waiting { code, .. }) => {
            page.paragraph(format_args!("Scan this, and approve {}.", in_full(code)))
        }
        _ => page.paragraph("The server has answered. Go back to see how."),
    }
}

/// Sync reports on cancelling a token as it does on joining, with nothing left over if it worked.
pub(super) fn leaving(page: &mut Page, context: &Context) {
    let network = &context.online.status.network;
    let has_left = network.membership != Membership::Joined;
    match &network.joining {
        Some(Joining::Failed(why)) => {
            page.head(Shape::Popup, "Token not cancelled");
            let state = if has_left { "has left" } else { "is still joined" };
            page.paragraph(format_args!("The cabinet {state}. {}", in_full(why)));
            page.back.1 = DISMISS;
        }
        None if has_left => {
            page.head(Shape::Popup, "Done");
            page.paragraph("The cabinet has left, and its token is cancelled.");
        }
        _ => {
            page.head(Shape::Popup, "Working");
            page.paragraph("Wait here to see whether the server cancels the token.");
        }
    }
}

fn offer_to_give_up(page: &mut Page) {
    page.extra = Some(("Give up", "Tab", DISMISS));
    page.shortcut(Key::Tab, DISMISS);
}

fn ask_row(page: &mut Page, network: &Network) {
    match network.server.as_ref().filter(|_| network.membership != Membership::NoServer) {
        Some(server) => {
            let row = Row::new("Ask for a code").opens(ServiceAction::Sync(SyncOrder::Join));
            page.explained_row(row, format_args!("From {}", in_full(server)));
        }
        None => {
            let typing = ServicePage::Typing(TextField::ServerAddress);
            link(page, "Type the server's address", typing, "The cabinet must be on a network.");
        }
    }
}
