//! The named scenes of Wi-Fi, the clock, updates, power and joining a server.

use naqbu_machine::stage::{
    ClockField, Confirmation, ServiceAction, ServicePage, Stage, SystemAction,
};
use naqbu_machine::{Input, Key};
use naqbu_records::{
    Card, CardUpdate, ClockSource, Date, Joining, LocalTime, Millis, Network, OrderKind,
    OrderState, Ssid, SyncStatus, SystemClock, SystemStatus, Wifi, WifiNetwork, WifiSecurity,
    WifiState, ZonePage, ZoneQuery,
};

use crate::service::open;
use crate::staging::{Staging, still};

pub(crate) const SCREENS: &[Staging] = &[
    still("service-system", |s| show(s, &[ServicePage::System], status())),
    still("service-updating", |s| {
        let card = Card { update: CardUpdate::Installing(text("1.1.0"), 42), ..card() };
        show(s, &[ServicePage::System], SystemStatus { card: Some(card), ..status() });
    }),
    still("service-shut-down", |s| {
        show(s, &[ServicePage::System, ServicePage::Confirm(Confirmation::ShutDown)], status())
    }),
    still("service-time", |s| show(s, &[ServicePage::Time], status())),
    still("service-clock", |s| {
        show(s, &[ServicePage::Books, ServicePage::Clock(ClockField::Day)], status())
    }),
    still("service-regions", |s| {
        let regions = ["Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Pacific"];
        let zones =
            ZonePage { query: ZoneQuery::default(), total: 7, rows: regions.map(text).into() };
        show(
            s,
            &[ServicePage::Regions { skip: 0 }],
            SystemStatus { zones: Some(zones), ..status() },
        );
    }),
    still("service-wifi", wifi),
    still("service-wifi-network", |s| pick(s, 0)),
    still("service-wifi-password", password),
    still("service-wifi-refused", |s| {
        password(s);
        s.0.input(s.now(), Input::Key(Key::Enter));
        let refusal = OrderState::Failed(text("The network did not accept that password."));
        s.answer_system(SystemStatus { order: Some((OrderKind::Join, refusal)), ..status() });
    }),
    still("service-join", |s| join(s, None)),
    still("service-join-code", waiting),
    still("service-join-qr", |s| {
        waiting(s);
        s.operate(ServicePage::JoinQr.open());
    }),
    still("service-join-done", |s| join(s, Some(Joining::Done))),
    still("title-card-mistake", |s| s.answer_system(troubled())),
    still("service-card-notices", |s| show(s, &[], troubled())),
];

fn text<T: Default + TryFrom<&'static str>>(words: &'static str) -> T {
    words.try_into().unwrap_or_default()
}

fn card() -> Card {
    Card { version: text("1.0.0"), update: CardUpdate::NoneFound, ..Card::default() }
}

/// A card that has joined a network.
pub(crate) fn status() -> SystemStatus {
    let ssid = |name| Ssid::new(name).unwrap_or_default();
    let networks = [
        ("Harbour Bar", 88, WifiSecurity::Password),
        ("Harbour Guests", 71, WifiSecurity::Password),
        ("Ferry Terminal", 48, WifiSecurity::Open),
        ("Customs House", 22, WifiSecurity::Unsupported),
    ]
    .map(|(name, signal, security)| WifiNetwork {
        ssid: ssid(name),
        signal: Some(signal),
        security,
        is_saved: name == "Harbour Bar",
    });
    let (state, address) = (WifiState::Joined(ssid("Harbour Bar")), Some(text("192.0.2.17")));
    let time = LocalTime { date: Date { year: 2026, month: 3, day: 2 }, hour: 17, minute: 30 };
    SystemStatus {
        wifi: Some(Wifi { state, address, networks: networks.into(), ..Wifi::default() }),
        clock: Some(SystemClock {
            time,
            source: Some(ClockSource::Operator),
            zone: text("Europe/London"),
        }),
        card: Some(card()),
        ..SystemStatus::default()
    }
}

fn troubled() -> SystemStatus {
    let settings_mistake =
        Some(text("naqbu.txt, line 12: there is no time zone called Europe/Londn"));
    let card = Card { settings_mistake, failed_version: Some(text("1.1.0")), ..card() };
    SystemStatus { card: Some(card), ..status() }
}

fn show(stage: &mut Stage, pages: &[ServicePage], status: SystemStatus) {
    stage.summary().name = text("Harbour Bar");
    open(stage, pages);
    stage.answer_system(status);
}

fn wifi(stage: &mut Stage) {
    show(stage, &[ServicePage::Network, ServicePage::Wifi], status());
}

fn pick(stage: &mut Stage, network: u8) {
    wifi(stage);
    stage.operate(ServiceAction::System(SystemAction::PickNetwork(network)));
}

fn password(stage: &mut Stage) {
    pick(stage, 1);
    "Two rivers!".chars().for_each(|it| stage.0.input(stage.now(), Input::Key(Key::Char(it))));
}

fn join(stage: &mut Stage, joining: Option<Joining>) {
    let network = Network { joining, ..Network::default() };
    stage.sync_status(SyncStatus { network, ..SyncStatus::default() });
    open(stage, &[ServicePage::Network, ServicePage::Join]);
}

fn waiting(stage: &mut Stage) {
    let (code, page) = (text("KMTR-BHXD"), text("https://kings.example.org/fleet?code=KMTR-BHXD"));
    join(stage, Some(Joining::Waiting { code, page, expires: Millis(600_000) }));
}
