//! The computer: its version and updates, its power, and how an order to it has gone.

use naqbu_records::{CardUpdate, OrderKind, OrderState, WifiSecurity};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, abridged};

use super::{in_full, link, note_if_simulated};
use crate::operator::action::{
    Confirmation, GuideStep, Page, Row, ServiceAction, ServicePage, SystemAction, TextField,
};
use crate::operator::state::{Context, Subject};

/// As many letters of a name as fit a row's value.
const NAME_ROOM: usize = 32;

pub(super) fn system(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "System");
    let computer = &context.service.computer;
    let row = Row::new("Look for an update");
    if let Some(card) = computer.card() {
        page.paragraph(format_args!("This card has version {}.", in_full(&card.version)));
        match computer.state_of(OrderKind::Update) {
            Some(OrderState::Failed(why)) => page.paragraph(in_full(why)),
            Some(OrderState::Working) if !matches!(card.update, CardUpdate::Installing(..)) => {
                describe_update(page, &CardUpdate::Looking)
            }
            _ => describe_update(page, &card.update),
        }
        let row = row.does("Look", ServiceAction::System(SystemAction::Update));
        page.explained_row(row, "On the USB stick, and then at the address in the card's settings. Play goes on while it is installed.");
    } else {
        page.paragraph(format_args!("Naqbu {}", in_full(&computer.status.version)));
        page.explained_row(
            row.available(false),
            "Only the card image updates itself. Here, install the newer package.",
        );
    }
    let row = Row::new("Date and time").does("Open", ServicePage::Time.open());
    let time = computer.status.clock.as_ref().map(|clock| match clock.source {
        Some(_) => Line::of(clock.time),
        None => Line::of("not set"),
    });
    page.explained_row(row.value(time.unwrap_or_default()), "The clock and the time zone.");
    name_row(page, context);
    let purpose = "Goes through the controls, picture, code, name, price and Wi-Fi.";
    link(page, "Set-up guide", ServicePage::Guide(GuideStep::Controls), purpose);
    link(page, "Restart", ServicePage::Confirm(Confirmation::Restart), "It asks first.");
    link(page, "Shut down", ServicePage::Confirm(Confirmation::ShutDown), "It asks first.");
    note_if_simulated(page, context);
}

pub(super) fn name_row(page: &mut Page, context: &Context) {
    let name = Some(context.cabinet_name).filter(|name| !name.is_empty()).unwrap_or("none");
    let row = Row::new("The cabinet's name").value(abridged(name, NAME_ROOM));
    let row = row.does("Change", ServicePage::Typing(TextField::CabinetName).open());
    page.explained_row(row, "Backups carry it, and a King List server shows it.");
}

fn describe_update(page: &mut Page, update: &CardUpdate) {
    match update {
        CardUpdate::Unchecked => page.paragraph("No update has been looked for since power-on."),
        CardUpdate::Looking => page.paragraph("Looking for an update."),
        CardUpdate::NoneFound => page.paragraph("There is nothing newer."),
        CardUpdate::Installing(version, percent) => {
            page.paragraph(format_args!("Installing version {}: {percent}%", in_full(version)));
            page.progress = Some(*percent);
        }
        CardUpdate::Ready(version) => page.paragraph(format_args!(
            "Version {} is ready. The cabinet restarts once nobody is at it.",
            in_full(version)
        )),
        CardUpdate::Failed(why) => page.paragraph(in_full(why)),
    }
}

pub(super) fn order(page: &mut Page, context: &Context) {
    let status = &context.service.computer.status;
    let Some((kind, state)) = &status.order else {
        page.head(Shape::Popup, "Not done");
        return page.paragraph("The computer did not take the order.");
    };
    let (title, words) = match (state, kind) {
        (OrderState::Failed(why), _) => {
            page.head(Shape::Popup, "Not done");
            page.paragraph(in_full(why));
            return offer_to_retype(page, *kind, context);
        }
        (OrderState::Done, OrderKind::Restart | OrderKind::ShutDown) if status.is_simulated => {
            ("Done", "A cabinet would stop now. This is only simulated.")
        }
        (_, OrderKind::Restart) => ("Restarting", "Leave the power on."),
        (_, OrderKind::ShutDown) => {
            ("Shutting down", "Switch off ten seconds after the screen goes dark.")
        }
        (OrderState::Working, OrderKind::Join) => {
            ("Joining", "This can take a minute. It carries on if you go back.")
        }
        (OrderState::Working, _) => ("Working", "It carries on if you go back."),
        (OrderState::Done, OrderKind::Join) => {
            ("Joined", "The cabinet will join this network by itself from now on.")
        }
        (OrderState::Done, OrderKind::Forget) => ("Done", "The network is forgotten."),
        (OrderState::Done, OrderKind::SetTime) => ("Done", "The clock is set."),
        (OrderState::Done, OrderKind::SetZone) => ("Done", "The time zone is set."),
        (OrderState::Done, OrderKind::Scan | OrderKind::Update) => ("Done", ""),
    };
    page.head(Shape::Popup, title);
    page.paragraph(words);
}

/// What was typed is still there, so that one wrong letter is soon put right.
fn offer_to_retype(page: &mut Page, kind: OrderKind, context: &Context) {
    if let (OrderKind::Join, Subject::Network(network)) = (kind, &context.service.subject)
        && network.security == WifiSecurity::Password
    {
        let retype = ServicePage::Typing(TextField::WifiPassword).swap();
        page.row(Row::new("Correct the password").opens(retype));
    }
}
