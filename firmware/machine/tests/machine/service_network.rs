//! Wi-Fi, and joining a King List.

use naqbu_records::{
    Joining, Membership, Millis, OrderKind, OrderState, Reply, Request, Ssid, SyncOrder,
    SystemStatus, WIFI_ROWS, Wifi, WifiNetwork, WifiSecurity, WifiState,
};

use crate::fixtures::UPRIGHT;
use crate::largest::long_sentence;
use crate::service::in_service_menu;
use crate::tester::Tester;

/// Longer than the simulated computer takes.
pub const ORDER_TIME: u64 = 1500;

fn finish(tester: &mut Tester) -> &'static str {
    tester.taps("start");
    tester.wait(ORDER_TIME);
    tester.page()
}

#[test]
fn a_wrong_password_is_corrected_and_the_network_is_joined_and_forgotten() {
    let mut tester = in_service_menu(&["Network", "Wi-Fi", "The Crown"]).listening();
    assert_eq!(tester.page(), "wifi-password");
    tester.spell("gilgamesh~");
    tester.assert_said("10 characters");
    assert_eq!(finish(&mut tester), "failed");
    tester.taps("a b");
    assert_eq!(finish(&mut tester), "done");
    tester.taps("a");
    tester.assert_shows("Joined to The Crown, as 192.0.2.17");
    tester.choose_each(&["The Crown", "Type a new password"]);
    tester.assert_hides("gilgamesh");
    tester.taps("d");
    tester.choose("Forget it");
    tester.wait(ORDER_TIME);
    tester.taps("a");
    tester.assert_shows("No network is joined");
    tester.assert_hides("saved");
}

#[test]
fn a_join_that_fails_after_its_page_was_left_is_told_above_the_list() {
    let mut tester = in_service_menu(&["Network", "Wi-Fi", "The Crown"]);
    tester.types("not the one");
    tester.taps("start b");
    tester.wait(ORDER_TIME);
    assert_eq!(tester.page(), "wifi");
    tester.assert_shows("did not accept the password");
}

#[test]
fn a_hidden_network_is_named_first_and_one_with_a_user_name_is_explained() {
    let mut tester = in_service_menu(&["Network", "Wi-Fi", "Office"]);
    tester.assert_shows("cannot be joined from here");
    tester.choose("hidden network");
    tester.taps("start");
    assert_eq!(tester.page(), "wifi-name");
    tester.spell("Cellar");
    tester.taps("start");
    tester.types("gilgamesh");
    assert_eq!(finish(&mut tester), "done");
    tester.taps("a b");
    assert!(tester.focused_row().unwrap().contains("Cellar"));
}

#[test]
fn a_finger_types_with_the_keyboards_own_keys() {
    let mut tester = in_service_menu(&["System", "name"]).on(UPRIGHT);
    tester.touch_each(&["│z", "Caps", "│Q", "Space", "│~", "│9"]);
    tester.taps("b start");
    assert_eq!(tester.machine.policy().name.unwrap().as_str(), "zQ ~");
}

fn crowded(_: &Request, reply: Reply) -> Reply {
    let Reply::System(status) = reply else { return reply };
    let ssid = Ssid::new("W".repeat(32)).unwrap();
    let network = |index| WifiNetwork {
        ssid: ssid.clone(),
        signal: Some(99),
        security: WifiSecurity::Password,
        is_saved: index == 0,
    };
    let address = "f".repeat(40).as_str().try_into().ok();
    let wifi = Wifi {
        state: WifiState::Joined(ssid.clone()),
        cable_address: Clone::clone(&address),
        address,
        networks: (0..WIFI_ROWS).map(network).collect(),
        note: Some(long_sentence()),
    };
    let order = Some((OrderKind::Join, OrderState::Failed(long_sentence())));
    Reply::System(SystemStatus { wifi: Some(wifi), order, ..status })
}

#[test]
fn the_longest_names_and_refusals_fit() {
    for monitor in [Default::default(), UPRIGHT] {
        let mut tester = in_service_menu(&[]).on(monitor);
        tester.store.rewrite = crowded;
        tester.choose_each(&["Network", "Wi-Fi"]);
        for stroke in ["up", "down", "a", "down", "a"] {
            tester.taps(stroke);
            tester.text();
        }
        tester.types("é€");
        tester.assert_shows("0 of 64");
        tester.types(&"W".repeat(70));
        tester.assert_shows("64 of 64");
        assert_eq!(finish(&mut tester), "failed");
        tester.assert_shows("Correct the password");
    }
}

pub fn tell(tester: &mut Tester, membership: Membership, joining: Option<Joining>) {
    let network = &mut tester.store.sync_status.network;
    network.server =
        "https://k.org/".try_into().ok().filter(|_| membership != Membership::NoServer);
    (network.membership, network.joining) = (membership, joining);
    tester.machine.announce_news();
    tester.wait(100);
}

/// Each order so far, with its address.
fn orders(tester: &Tester) -> Vec<(SyncOrder, Option<&str>)> {
    let queries = tester.store.log.iter().flatten().filter_map(|request| match request {
        Request::Online(query) => Some(query),
        _ => None,
    });
    queries.filter_map(|query| Some((query.order?, query.address.as_deref()))).collect()
}

#[test]
fn a_typed_address_brings_a_code_and_the_cabinet_joins_and_leaves() {
    let mut tester = in_service_menu(&["Network", "Join a King List", "Type the server"]);
    tester.store.log = Some(Vec::new());
    tester.spell("k.or");
    tester.taps("start");
    tell(&mut tester, Membership::NoServer, Some(Joining::Failed(long_sentence())));
    assert_eq!(tester.page(), "join-failed");
    tester.choose("Type the server");
    tester.spell("g");
    tester.taps("start");

    let (code, page) =
        ("BCDF-GHJK".try_into().unwrap(), "https://k.org/fleet?code=BCDF".try_into().unwrap());
    tell(
        &mut tester,
        Membership::NoServer,
        Some(Joining::Waiting { code, page, expires: Millis(600_000) }),
    );
    assert_eq!(tester.page(), "join-code");
    tester.assert_shows_each(&["BCDF-GHJK", "https://k.org/fleet "]);
    tester.choose("QR");
    tester.assert_shows("█▀▀▀▀▀█");
    tell(&mut tester, Membership::Joined, Some(Joining::Done));
    tester.assert_hides("█");
    tester.taps("b a");
    tester.choose_each(&["Leave the King List", "No", "Leave the King List", "Yes"]);
    use SyncOrder::{CancelJoin, Join, Leave};
    assert_eq!(
        orders(&tester),
        [(Join, Some("k.or")), (Join, Some("k.org")), (CancelJoin, None), (Leave, None)]
    );
}

#[test]
fn cancelling_the_token_is_a_row_of_its_own_with_a_warning_and_says_how_it_went() {
    for monitor in [Default::default(), UPRIGHT] {
        let mut tester = in_service_menu(&["Network"]).on(monitor);
        tester.store.log = Some(Vec::new());
        tell(&mut tester, Membership::Joined, None);
        tester.choose("Leave the King List");
        tester.assert_shows_each(&["Do not cancel", "too."]);
        tester.choose("Yes, and cancel its token");
        assert_eq!(orders(&tester), [(SyncOrder::LeaveAndRevoke, None)]);
        tester.assert_shows("Working");
        tell(&mut tester, Membership::NoServer, Some(Joining::Asking));
        tester.assert_shows("Working");
        tell(&mut tester, Membership::NoServer, Some(Joining::Failed(long_sentence())));
        tester.assert_shows_each(&["Token not cancelled", "The cabinet has left."]);
        tell(&mut tester, Membership::NoServer, None);
        tester.assert_shows("Done");
        tester.taps("b");
        assert_eq!(tester.page(), "network");
    }
}

#[test]
fn a_failure_to_cancel_the_token_is_dismissed_with_its_page() {
    let mut tester = in_service_menu(&["Network"]);
    tell(&mut tester, Membership::Joined, None);
    tester.choose_each(&["Leave the King List", "Yes, and cancel its token"]);
    tell(&mut tester, Membership::NoServer, Some(Joining::Failed(long_sentence())));
    tester.store.log = Some(Vec::new());
    tester.taps("b");
    assert_eq!((tester.page(), orders(&tester)), ("network", vec![(SyncOrder::CancelJoin, None)]));
}

#[test]
fn the_stick_types_every_printable_character() {
    let every: String = ('!'..='~').chain([' ', 'a']).collect();
    let mut tester = in_service_menu(&["Network", "Join a King List", "Type the server"]);
    tester.store.log = Some(Vec::new());
    tester.spell(&every);
    tester.taps("start");
    assert_eq!(orders(&tester), [(SyncOrder::Join, Some(every.as_str()))]);
}

#[test]
fn a_configured_server_is_only_confirmed_and_a_configured_token_offers_nothing() {
    let mut tester = in_service_menu(&["Network"]);
    tester.store.log = Some(Vec::new());
    tell(&mut tester, Membership::NotJoined, None);
    tester.choose("Join a King List");
    tester.assert_shows("From https://k.org/");
    tester.taps("a b");
    assert_eq!(orders(&tester), [(SyncOrder::Join, None)]);
    tell(&mut tester, Membership::Configured, None);
    tester.assert_hides("King List");
}
