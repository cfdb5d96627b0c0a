//! What NetworkManager knows, read from `nmcli`.
//!
//! A network's name can hold anything, so names are read as hexadecimal or one at a time, and
//! profiles are always addressed by their UUIDs.

use std::ffi::OsStr;

use naqbu_records::{Ssid, WifiSecurity};

use crate::system::programs::{Cause, ProgramError, Programs};

const NOT_RUNNING: i32 = 8;
/// A profile made here is called this, and then its network's name in hexadecimal.
const PROFILE_PREFIX: &str = "naqbu-wifi-";
const UUID_LENGTH: usize = 36;

/// The error is a sentence for the operator.
pub fn run(programs: &Programs, words: &[impl AsRef<OsStr>]) -> Result<String, String> {
    programs.run("nmcli", words).map_err(explain)
}

pub fn explain(error: ProgramError) -> String {
    match error.cause {
        Cause::Missing => "Wi-Fi needs NetworkManager. Install the package network-manager.".into(),
        Cause::Failed(Some(NOT_RUNNING), _) => "NetworkManager is not running.".into(),
        _ => error.into(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Radio {
    On,
    Off,
    /// By a switch on the computer.
    Blocked,
}

pub fn radio(programs: &Programs) -> Result<Radio, String> {
    let printed = run(programs, &["--get-values", "WIFI-HW,WIFI", "radio", "all"])?;
    Ok(match printed.trim().split_once(':') {
        Some(("disabled", _)) => Radio::Blocked,
        Some((_, "disabled")) => Radio::Off,
        _ => Radio::On,
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeviceState {
    Unmanaged,
    Unavailable,
    Idle,
    Connecting,
    Connected,
}

pub struct Device {
    /// Such as `wifi` or `ethernet`.
    pub kind: String,
    pub state: DeviceState,
    pub address: Option<String>,
}

pub fn devices(programs: &Programs) -> Result<Vec<Device>, String> {
    let fields = "GENERAL.TYPE,GENERAL.STATE,IP4.ADDRESS";
    let printed = run(programs, &["--terse", "--fields", fields, "device", "show"])?;
    let mut devices = Vec::<Device>::new();
    for (field, value) in printed.lines().filter_map(|line| line.split_once(':')) {
        match (field, devices.last_mut()) {
            ("GENERAL.TYPE", _) => {
                let (kind, state) = (value.to_owned(), DeviceState::Unmanaged);
                devices.push(Device { kind, state, address: None });
            }
            ("GENERAL.STATE", Some(device)) => device.state = device_state(value),
            ("IP4.ADDRESS[1]", Some(device)) => {
                device.address = value.split('/').next().map(str::to_owned);
            }
            _ => {}
        }
    }
    Ok(devices)
}

/// From text such as `100 (connected)`.
fn device_state(text: &str) -> DeviceState {
    match text.split(' ').next().and_then(|number| number.parse().ok()).unwrap_or(0_u8) {
        ..20 => DeviceState::Unmanaged,
        20 => DeviceState::Unavailable,
        40..100 => DeviceState::Connecting,
        100 => DeviceState::Connected,
        _ => DeviceState::Idle,
    }
}

/// A saved Wi-Fi network.
pub struct Profile {
    pub uuid: String,
    pub ssid: Ssid,
    pub is_active: bool,
}

pub fn profiles(programs: &Programs) -> Result<Vec<Profile>, String> {
    let printed = run(programs, &["--get-values", "UUID,TYPE,STATE,NAME", "connection", "show"])?;
    let mut profiles = Vec::new();
    for line in printed.lines() {
        let fields = Vec::from_iter(line.splitn(4, ':'));
        let [uuid, "802-11-wireless", state, name] = fields[..] else { continue };
        if uuid.len() != UUID_LENGTH {
            continue;
        }
        let own = name.strip_prefix(PROFILE_PREFIX).and_then(from_hex);
        let ssid = own.or_else(|| ssid_of_profile(programs, uuid));
        let is_active = state == "activated";
        profiles.extend(ssid.map(|ssid| Profile { uuid: uuid.to_owned(), ssid, is_active }));
    }
    Ok(profiles)
}

fn ssid_of_profile(programs: &Programs, uuid: &str) -> Option<Ssid> {
    let options = ["--escape", "no", "--get-values", "802-11-wireless.ssid"];
    let printed = run(programs, &[options, ["connection", "show", "uuid", uuid]].concat()).ok()?;
    Ssid::new(printed.strip_suffix('\n')?)
}

pub fn profile_name(ssid: &Ssid) -> String {
    ssid.0.iter().fold(PROFILE_PREFIX.to_owned(), |name, byte| format!("{name}{byte:02x}"))
}

/// From the line that `connection add` prints.
pub fn added_uuid(printed: &str) -> Option<&str> {
    printed.split(['(', ')']).find(|part| part.len() == UUID_LENGTH && !part.contains(' '))
}

/// One transmitter of a network that announces its name.
pub struct AccessPoint {
    pub ssid: Ssid,
    pub signal: u8,
    pub security: WifiSecurity,
    /// NetworkManager's word for how it is joined, unless it is unencrypted.
    pub key_management: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Rescan {
    Yes,
    No,
}

/// Strongest first.
pub fn access_points(programs: &Programs, rescan: Rescan) -> Result<Vec<AccessPoint>, String> {
    let rescan = if matches!(rescan, Rescan::Yes) { "yes" } else { "no" };
    let fields = "SSID-HEX,SIGNAL,SECURITY";
    let words = ["--get-values", fields, "device", "wifi", "list", "--rescan", rescan];
    let mut found = Vec::from_iter(run(programs, &words)?.lines().filter_map(access_point));
    found.sort_by_key(|point| std::cmp::Reverse(point.signal));
    Ok(found)
}

fn access_point(line: &str) -> Option<AccessPoint> {
    let mut fields = line.splitn(3, ':');
    // Some hidden networks announce a name of zeros.
    let ssid = from_hex(fields.next()?).filter(|ssid| !ssid.0.contains(&0))?;
    let signal = fields.next()?.parse::<u8>().ok()?.min(100);
    let kinds = fields.next()?;
    let has = |kind| kinds.split(' ').any(|it| it == kind);
    let (security, key_management) = if has("802.1X") || has("WEP") {
        (WifiSecurity::Unsupported, None)
    } else if has("WPA1") || has("WPA2") {
        (WifiSecurity::Password, Some("wpa-psk"))
    } else if has("WPA3") {
        (WifiSecurity::Password, Some("sae"))
    } else {
        (WifiSecurity::Open, has("OWE").then_some("owe"))
    };
    Some(AccessPoint { ssid, signal, security, key_management })
}

fn from_hex(digits: &str) -> Option<Ssid> {
    let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    Ssid::new((0..digits.len()).step_by(2).map(byte).collect::<Option<Vec<_>>>()?)
}
