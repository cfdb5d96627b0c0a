//! The King List server, how the outbox is getting on, and the way to Wi-Fi.

use naqbu_records::{Membership, Millis, Network, SyncOrder};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Capital, Counted, Line};
use naqbu_ui::theme;

use super::{Span, join, wifi};
use crate::operator::action::{Page, Row, ServiceAction, ServicePage};
use crate::operator::state::Context;

pub(super) fn network(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Network");
    let (network, now) = (&context.online.status.network, context.now);
    let has_trouble = network.trouble().is_some();
    match &network.server {
        Some(server) => page.paragraph(format_args!("Server        {server}")),
        None if has_trouble => page.paragraph("Server        none that can be used"),
        None => page.paragraph("Scores stay on this cabinet, since it has joined no King List."),
    }
    match network.outbox {
        _ if network.server.is_none() && !has_trouble => {}
        0 => page.paragraph("Outbox        empty"),
        runs => page.paragraph(format_args!("Outbox        {}", Counted(runs.into(), "run"))),
    }
    if network.refused > 0 {
        let runs = Counted(network.refused.into(), "run");
        page.paragraph(format_args!("Refused       {runs} since power-on; the journal says why"));
    }
    if network.server.is_some() || network.last_error.is_some() {
        history(page, network, now);
    }
    if network.server.is_some() {
        let next = network.next_call.map_or(Line::of("calling the server"), |due| {
            Line::of(format_args!("next in {}", Span(due - now)))
        });
        let row = Row::new("Sync now").does("Sync", ServiceAction::Sync(SyncOrder::SyncNow));
        let purpose = "Sends the outbox, fetches the world's boards and tries the token.";
        page.explained_row(row.value(next), purpose);
        page.outcome = match network.last_success {
            _ if has_trouble => Some((Line::of("No run is lost meanwhile."), theme::WARNING)),
            _ if network.membership == Membership::NotJoined => {
                Some((Line::of("Scores wait until the cabinet has joined."), theme::WARNING))
            }
            Some(_) => Some((Line::of("All is well."), theme::GOOD)),
            None => None,
        };
    } else if network.world.is_some() {
        page.explained_row(
            Row::new("Forget the world's boards").does("Forget", ServiceAction::Sync(SyncOrder::ForgetWorld)),
            "The King List then shows only this cabinet's, and names that the server hid come back.",
        );
    }
    let row = Row::new("Wi-Fi").value(wifi::state(context)).does("Open", ServicePage::Wifi.open());
    page.explained_row(row, "Join a network, or forget one.");
    join::membership_rows(page, network);
}

fn history(page: &mut Page, network: &Network, now: Millis) {
    let ago = |then: Option<Millis>| match then.map(|then| now - then) {
        None => Line::of("none since power-on"),
        Some(Millis(..1000)) => Line::of("just now"),
        Some(span) => Line::of(format_args!("{} ago", Span(span))),
    };
    page.paragraph(format_args!("Last success  {}", ago(network.last_success)));
    let error = network.last_error.as_ref();
    let is_over = if error.is_some_and(|error| error.is_over) { ", over now" } else { "" };
    page.paragraph(format_args!("Last error    {}{is_over}", ago(error.map(|error| error.at))));
    if let Some(error) = error {
        page.paragraph(format_args!("\n{}.", Capital(&error.words)));
    }
    if let Some(error) = network.trouble() {
        page.paragraph(error.remedy);
    }
}
