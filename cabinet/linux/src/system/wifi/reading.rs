//! How Wi-Fi stands.

use std::fs;

use naqbu_card::status::CardStatus;
use naqbu_records::{Sentence, WIFI_ROWS, Wifi, WifiNetwork, WifiSecurity, WifiState, fitted};

use super::nmcli::{self, Device, DeviceState, Profile, Radio, Rescan};
use crate::system::programs::Programs;

const COUNTRY_FILE: &str = "/sys/module/cfg80211/parameters/ieee80211_regdom";
/// The rules that are safe in every country.
const NO_COUNTRY: &str = "00";

pub fn read(programs: &Programs, card: Option<&CardStatus>) -> Wifi {
    let mut wifi = Wifi::default();
    match fill(&mut wifi, programs) {
        Ok(()) => wifi.note = country_note(card),
        Err(why) => wifi.state = WifiState::Unavailable(fitted(why)),
    }
    wifi
}

/// Only root can set the country. The card's services take it from the time zone.
fn country_note(card: Option<&CardStatus>) -> Option<Sentence> {
    let (is_unset, remedy) = match card {
        Some(card) => (card.wifi_country.is_none(), "Choose your time zone to set it."),
        None => {
            let country = fs::read_to_string(COUNTRY_FILE).unwrap_or_default();
            (country.trim() == NO_COUNTRY, "Set it with raspi-config.")
        }
    };
    let note = "No country is set, so networks on some channels may be missing.";
    is_unset.then(|| fitted(format_args!("{note} {remedy}")))
}

/// The adapter that has got furthest, if NetworkManager has the use of one.
pub(super) fn adapter(devices: &[Device]) -> Result<&Device, String> {
    match devices.iter().filter(|it| it.kind == "wifi").max_by_key(|it| it.state) {
        None => Err("This computer has no Wi-Fi adapter.".into()),
        Some(Device { state: DeviceState::Unmanaged, .. }) => {
            Err("Wi-Fi is run by another program than NetworkManager.".into())
        }
        Some(adapter) => Ok(adapter),
    }
}

pub(super) fn is_radio_on(programs: &Programs) -> Result<bool, String> {
    match nmcli::radio(programs)? {
        Radio::Blocked => Err("Wi-Fi is turned off by a switch on the computer.".into()),
        radio => Ok(radio == Radio::On),
    }
}

fn fill(wifi: &mut Wifi, programs: &Programs) -> Result<(), String> {
    let devices = nmcli::devices(programs)?;
    let cables = devices.iter().filter(|device| device.kind == "ethernet");
    wifi.cable_address = cables.filter_map(|cable| cable.address.as_ref()).map(fitted).next();
    let adapter = adapter(&devices)?;
    if !is_radio_on(programs)? {
        wifi.state = WifiState::Off;
        return Ok(());
    }
    let mut profiles = nmcli::profiles(programs)?;
    profiles.sort_by_key(|profile| !profile.is_active);
    wifi.state = match (adapter.state, profiles.first()) {
        (DeviceState::Connected, Some(Profile { ssid, is_active: true, .. })) => {
            wifi.address = adapter.address.as_ref().map(fitted);
            WifiState::Joined(ssid.clone())
        }
        (DeviceState::Connecting, _) => WifiState::Joining,
        _ => WifiState::Idle,
    };
    let in_range = nmcli::access_points(programs, Rescan::No)?;
    for ssid in profiles.iter().map(|it| &it.ssid).chain(in_range.iter().map(|it| &it.ssid)) {
        if wifi.networks.len() == WIFI_ROWS || wifi.networks.iter().any(|it| it.ssid == *ssid) {
            continue;
        }
        let point = in_range.iter().find(|point| point.ssid == *ssid);
        wifi.networks.extend([WifiNetwork {
            ssid: ssid.clone(),
            signal: point.map(|point| point.signal),
            security: point.map_or(WifiSecurity::Password, |point| point.security),
            is_saved: profiles.iter().any(|profile| profile.ssid == *ssid),
        }]);
    }
    // By name, since signals vary from one reading to the next and rows must not swap under the cursor.
    let saved = wifi.networks.iter().filter(|network| network.is_saved).count();
    wifi.networks[saved..].sort_by_cached_key(|network| network.ssid.to_string().to_lowercase());
    Ok(())
}
