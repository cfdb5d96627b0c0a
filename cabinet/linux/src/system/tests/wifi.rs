use std::fs;

use naqbu_card::status::CardStatus;
use naqbu_records::WifiSecurity::{Open, Password, Unsupported};
use naqbu_records::{Ssid, SystemOrder, WifiLogin, WifiPassword, WifiState, fitted};

use super::Rig;

const HOME: &[u8] = b"Home: 5G\\";
const ODD: &[u8] = b"--ask\n$(\xff)";
const UP: &str = "nmcli --wait 75 connection up uuid";

fn pi() -> Rig {
    Rig::with("nmcli", include_str!("nmcli.sh"))
}

fn join(rig: &Rig, ssid: &[u8], password: Option<&str>) -> Result<(), String> {
    let password = password.map(|text| WifiPassword(fitted(text)));
    let login =
        WifiLogin { ssid: Ssid::new(ssid).unwrap(), password, is_hidden: ssid == b"Cellar" };
    rig.computer().carry_out(&SystemOrder::Join(login))
}

#[test]
fn each_network_is_listed_once_with_the_joined_and_the_saved_first_and_the_rest_by_name() {
    let wifi = pi().computer().wifi();
    assert_eq!(wifi.state, WifiState::Joined(Ssid::new(HOME).unwrap()));
    assert_eq!((wifi.address.as_deref(), wifi.cable_address), (Some("192.0.2.7"), None));
    let rows = wifi.networks.iter().map(|it| (&it.ssid.0[..], it.signal, it.security, it.is_saved));
    let expected = [
        (HOME, Some(71), Password, true),
        (b"Old", None, Password, true),
        (ODD, Some(90), Password, false),
        (b"Cafe", Some(60), Open, false),
        (b"Office", Some(65), Unsupported, false),
    ];
    assert_eq!(Vec::from_iter(rows), expected);
    assert_eq!(wifi.networks[2].ssid.to_string(), "--ask?$(?)");
}

#[test]
fn a_name_stays_text_and_a_password_is_on_no_command_line() {
    let rig = pi();
    assert_eq!(join(&rig, ODD, Some(" hush\\n:#1 ")), Ok(()));
    assert_eq!(fs::read(rig.path("ssid")).unwrap(), ODD);
    let line = "802-11-wireless-security.psk:\\040hush\\134n\\072\\0431\\040\n";
    assert_eq!(fs::read_to_string(rig.path("stdin")).unwrap(), line);
    let calls = rig.changes().join("\n");
    assert!(calls.contains("wifi-sec.key-mgmt sae") && !calls.contains("hush"), "{calls}");
    assert!(calls.contains("modify uuid 0ee0 connection.autoconnect yes"), "{calls}");
    assert!(!calls.contains("delete"), "{calls}");
}

#[test]
fn open_hidden_and_saved_networks_are_joined() {
    let rig = pi();
    assert_eq!(join(&rig, b"Cafe", None), Ok(()));
    let calls = rig.changes();
    assert!(calls[0].ends_with("wifi.hidden no wifi.ssid Cafe"), "{calls:?}");
    assert_eq!(calls[1], format!("{UP} 0ee0"));
    assert_eq!(join(&rig, b"Cellar", Some("gilgamesh")), Ok(()));
    assert!(rig.changes()[0].contains("wifi.hidden yes wifi-sec.key-mgmt wpa-psk"));
    assert_eq!(join(&rig, b"Old", None), Ok(()));
    assert_eq!(rig.changes(), [format!("{UP} 01d0")]);
}

#[test]
fn wps_is_off_for_a_network_with_a_password() {
    let rig = pi();
    assert_eq!(join(&rig, HOME, Some("gilgamesh")), Ok(()));
    assert!(rig.changes()[0].contains("wifi-sec.wps-method disabled"));
}

#[test]
fn a_card_with_no_country_asks_for_the_time_zone() {
    let rig = pi();
    let mut status = CardStatus::default();
    rig.put("status.json", &serde_json::to_string(&status).unwrap());
    assert!(rig.computer().wifi().note.unwrap().contains("Choose your time zone"));
    status.wifi_country = Some("GB".into());
    rig.put("status.json", &serde_json::to_string(&status).unwrap());
    assert_eq!(rig.computer().wifi().note, None);
}

#[test]
fn a_failed_join_says_why_and_goes_back_to_the_working_network() {
    let rig = pi();
    for (failure, reason) in [
        ("Secrets were required, but not provided", "did not accept the password"),
        ("The Wi-Fi network could not be found", "was not found"),
        ("IP configuration could not be reserved (no available address)", "no address"),
        ("Not authorized to control networking.", "polkitd"),
        ("Something new", "nmcli failed: Connection activation failed: Something new."),
    ] {
        rig.put("failure", failure);
        let why = join(&rig, HOME, Some("a wrong one")).unwrap_err();
        assert!(why.contains(reason), "{why}");
        let undone = ["nmcli connection delete uuid 0ee0".to_owned(), format!("{UP} 401e")];
        assert_eq!(rig.changes()[2..], undone);
    }
    fs::remove_file(rig.path("failure")).unwrap();
    assert_eq!(join(&rig, HOME, Some("a right one")), Ok(()));
    assert_eq!(rig.changes()[3..], ["nmcli connection delete uuid 401e"]);
}

#[test]
fn a_login_that_cannot_work_changes_nothing() {
    let rig = pi();
    for (ssid, password, reason) in [
        (HOME, Some("short"), "8 to 63"),
        (HOME, Some(&*"z".repeat(64)), "8 to 63"),
        (ODD, None, "needs a password"),
        (b"Office", Some("gilgamesh"), "user name"),
        (b"Cafe", Some("gilgamesh"), "is open"),
    ] {
        let why = join(&rig, ssid, password).unwrap_err();
        assert!(why.contains(reason) && rig.changes().is_empty(), "{why}");
    }
}

#[test]
fn a_scan_turns_the_radio_on_and_forgetting_deletes_one_profile() {
    let rig = pi();
    rig.put("off", "");
    assert_eq!(rig.computer().wifi().state, WifiState::Off);
    for order in [SystemOrder::Scan, SystemOrder::Forget(Ssid::new("Old").unwrap())] {
        assert_eq!(rig.computer().carry_out(&order), Ok(()));
    }
    assert_eq!(rig.changes(), ["nmcli radio wifi on", "nmcli connection delete uuid 01d0"]);
}

#[test]
fn only_an_idle_adapter_with_a_saved_network_is_made_to_try_again() {
    let rig = pi();
    let retry = || {
        rig.computer().retry_wifi();
        rig.changes()
    };
    assert_eq!(retry(), [""; 0]);
    rig.put("idle", "");
    assert_eq!(retry(), ["nmcli agent secret"]);
    rig.put("unsaved", "");
    assert_eq!(retry(), [""; 0]);
}

#[test]
fn what_is_missing_is_named() {
    for (rig, reason) in [
        (Rig::new(), "Install the package network-manager"),
        (Rig::with("nmcli", "exit 8"), "NetworkManager is not running"),
        (Rig::with("nmcli", "echo GENERAL.TYPE:ethernet"), "no Wi-Fi adapter"),
        (Rig::with("nmcli", "echo GENERAL.TYPE:wifi; echo GENERAL.STATE:10"), "another program"),
    ] {
        let WifiState::Unavailable(why) = rig.computer().wifi().state else { panic!("{reason}") };
        assert!(why.contains(reason), "{why}");
        assert_eq!(rig.computer().carry_out(&SystemOrder::Scan), Err(why.to_string()));
    }
}
