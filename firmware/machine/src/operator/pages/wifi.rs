//! The Wi-Fi networks in range, and what can be done with one that is saved.

use naqbu_records::{OrderKind, OrderState, Wifi, WifiNetwork, WifiSecurity, WifiState};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, abridged};
use naqbu_ui::theme;

use super::{link, note_if_simulated};
use crate::operator::action::{Page, Row, ServiceAction, ServicePage, SystemAction, TextField};
use crate::operator::state::{Context, Subject};

/// So much of the host's advice leaves room for the list.
const NOTE_ROOM: usize = 200;

/// A few words on how it stands, for a row that leads here.
pub(super) fn state(context: &Context) -> Line {
    match context.service.computer.status.wifi.as_ref().map(|wifi| &wifi.state) {
        None => Line::default(),
        Some(WifiState::Unavailable(_)) => Line::of("not available"),
        Some(WifiState::Off) => Line::of("off"),
        Some(WifiState::Idle) => Line::of("not joined"),
        Some(WifiState::Joining) => Line::of("joining"),
        Some(WifiState::Joined(ssid)) => Line::of(ssid),
    }
}

pub(super) fn wifi(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Wi-Fi");
    networks(page, context);
}

/// How it stands, and a row for each network.
pub(super) fn networks(page: &mut Page, context: &Context) {
    let computer = &context.service.computer;
    note_if_simulated(page, context);
    let Some(wifi) = &computer.status.wifi else { return page.paragraph("Looking for networks.") };
    describe(page, wifi);
    if let WifiState::Unavailable(_) = wifi.state {
        return;
    }
    let scan = computer.state_of(OrderKind::Scan);
    // The operator may have come back here before a join had failed.
    if let Some(OrderState::Failed(why)) = scan.or(computer.state_of(OrderKind::Join)) {
        page.paragraph(abridged(why, NOTE_ROOM));
    } else if let Some(note) = &wifi.note {
        page.paragraph(abridged(note, NOTE_ROOM));
    }
    for (index, network) in (0..).zip(&wifi.networks) {
        network_row(page, index, network, &wifi.state);
    }
    let row = Row::new("Look again").does("Look", ServiceAction::System(SystemAction::Scan));
    let row = row.value(if scan == Some(&OrderState::Working) { "looking" } else { "" });
    page.explained_row(row.tinted(theme::MAGIC), "Lists the networks that are in range now.");
    let hidden = ServicePage::Typing(TextField::WifiName);
    link(page, "Join a hidden network", hidden, "For one that does not announce its name.");
}

fn describe(page: &mut Page, wifi: &Wifi) {
    match (&wifi.state, &wifi.address) {
        (WifiState::Unavailable(why), _) => page.paragraph(abridged(why, why.len())),
        (WifiState::Off, _) => page.paragraph("Wi-Fi is off. Looking again turns it on."),
        (WifiState::Idle, _) => page.paragraph("No network is joined."),
        (WifiState::Joining, _) => page.paragraph("A network is being joined."),
        (WifiState::Joined(ssid), Some(address)) => {
            page.paragraph(format_args!("Joined to {ssid}, as {address}."))
        }
        (WifiState::Joined(ssid), None) => page.paragraph(format_args!("Joined to {ssid}.")),
    }
    if let Some(address) = &wifi.cable_address {
        page.paragraph(format_args!("A network cable is connected, as {address}."));
    }
}

fn network_row(page: &mut Page, index: u8, network: &WifiNetwork, state: &WifiState) {
    let is_joined = matches!(state, WifiState::Joined(ssid) if *ssid == network.ssid);
    let (tag, purpose) = match network.security {
        _ if is_joined => ("joined", "The cabinet joins it again by itself."),
        _ if network.is_saved => ("saved", "The cabinet knows how to join it."),
        WifiSecurity::Open => ("open", "It needs no password."),
        WifiSecurity::Password => ("", "It needs a password."),
        WifiSecurity::Unsupported => {
            ("", "It needs a user name, or uses WEP, so it cannot be joined from here.")
        }
    };
    let signal = match network.signal {
        None => "not seen",
        Some(..35) => "weak",
        Some(35..65) => "fair",
        Some(65..) => "strong",
    };
    let row = Row { tag, ..Row::new(&network.ssid).value(signal) };
    let pick = ServiceAction::System(SystemAction::PickNetwork(index));
    let row = match network.security {
        _ if network.is_saved => row.opens(pick),
        WifiSecurity::Unsupported => row.available(false),
        _ => row.does("Join", pick),
    };
    page.explained_row(if is_joined { row.tinted(theme::GOOD) } else { row }, purpose);
}

pub(super) fn saved_network(page: &mut Page, context: &Context) {
    let Subject::Network(network) = &context.service.subject else { return };
    page.head(Shape::Popup, &network.ssid);
    page.row(Row::new("Join it").opens(ServiceAction::System(SystemAction::Join)));
    if network.security == WifiSecurity::Password {
        let retype = ServicePage::Typing(TextField::WifiPassword);
        page.row(Row::new("Type a new password").opens(retype.open()));
    }
    let forget = ServiceAction::System(SystemAction::Forget);
    page.row(Row::new("Forget it").tinted(theme::WARNING).opens(forget));
}
