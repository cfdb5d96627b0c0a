//! Scanning, joining and forgetting.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::thread::sleep;
use std::time::Duration;

use naqbu_host::{WifiRefusal, check_password};
use naqbu_records::{Ssid, WifiLogin, WifiPassword, WifiSecurity};

use super::nmcli::{self, DeviceState, Profile, Rescan};
use super::reading::{adapter, is_radio_on};
use crate::system::programs::{Cause, ProgramError, Programs, USUAL_LIMIT};

/// NetworkManager tries a password three times, and waits 45 seconds for an address.
const JOIN_SECONDS: u64 = 75;
const TIMED_OUT: i32 = 3;
const START_POLLS: u32 = 20;
const START_POLL: Duration = Duration::from_millis(500);
/// Long enough for `nmcli agent` to announce itself. It never ends unasked.
const AGENT_LIMIT: Duration = Duration::from_secs(5);

pub fn scan(programs: &Programs) -> Result<(), String> {
    turn_on(programs)?;
    nmcli::access_points(programs, Rescan::Yes).map(drop)
}

/// Raspberry Pi OS starts with the radio off. With no country set, the kernel keeps to the
/// channels that are allowed everywhere.
fn turn_on(programs: &Programs) -> Result<(), String> {
    if !is_radio_on(programs)? {
        nmcli::run(programs, &["radio", "wifi", "on"])?;
    }
    for _ in 0..START_POLLS {
        if adapter(&nmcli::devices(programs)?)?.state != DeviceState::Unavailable {
            return Ok(());
        }
        sleep(START_POLL);
    }
    Err("The Wi-Fi adapter did not start. It needs the package wpasupplicant, and on Raspberry Pi \
         OS a country, which raspi-config sets."
        .into())
}

pub fn forget(programs: &Programs, ssid: &Ssid) -> Result<(), String> {
    let profiles = nmcli::profiles(programs)?;
    profiles.iter().filter(|it| it.ssid == *ssid).try_for_each(|it| delete(programs, &it.uuid))
}

/// After one failed handshake, as with a router that is still starting, NetworkManager takes the
/// password to be wrong. It tries no more until a program offers to supply passwords.
pub fn retry_saved(programs: &Programs) -> Result<(), String> {
    let is_idle = adapter(&nmcli::devices(programs)?)?.state == DeviceState::Idle;
    if is_idle && !nmcli::profiles(programs)?.is_empty() {
        programs.run_with("nmcli", &["agent", "secret"], "", AGENT_LIMIT).ok();
    }
    Ok(())
}

/// What was saved is changed only once the new login has worked.
pub fn join(programs: &Programs, login: &WifiLogin) -> Result<(), String> {
    login.password.iter().try_for_each(check_password).map_err(|why| why.to_string())?;
    turn_on(programs)?;
    let mut profiles = nmcli::profiles(programs)?;
    profiles.sort_by_key(|profile| !profile.is_active);
    let earlier = profiles.first().filter(|profile| profile.is_active);
    let same = Vec::from_iter(profiles.iter().filter(|profile| profile.ssid == login.ssid));
    let outcome = match (same.first(), &login.password) {
        (Some(saved), None) if saved.is_active => return Ok(()),
        (Some(saved), None) => activate(programs, &saved.uuid, None),
        _ => {
            let uuid = add(programs, login)?;
            try_new(programs, &uuid, login.password.as_ref(), &same)
        }
    };
    if let (Err(_), Some(earlier)) = (&outcome, earlier) {
        // If it has gone too, NetworkManager goes on trying it.
        activate(programs, &earlier.uuid, None).ok();
    }
    outcome
}

/// Gives the UUID of a profile that is not on the disk, and is not joined by itself.
fn add(programs: &Programs, login: &WifiLogin) -> Result<String, String> {
    let in_range = nmcli::access_points(programs, Rescan::No)?;
    let point = in_range.iter().find(|point| point.ssid == login.ssid);
    let key_management = match (point, &login.password) {
        (None, password) => Ok(password.as_ref().map(|_| "wpa-psk")),
        (Some(point), password) => match (point.security, password) {
            (WifiSecurity::Unsupported, _) => Err(WifiRefusal::Unsupported.to_string()),
            (WifiSecurity::Password, None) => Err(WifiRefusal::NoPassword.to_string()),
            // It may be an impostor of the network that the password is for.
            (WifiSecurity::Open, Some(_)) => {
                Err("That network is open, and takes no password.".into())
            }
            _ => Ok(point.key_management),
        },
    }?;
    let name = nmcli::profile_name(&login.ssid);
    let mut words = vec!["connection", "add", "save", "no", "type", "wifi", "con-name", &name];
    words.extend(["connection.autoconnect", "no"]);
    words.extend(["wifi.hidden", if login.is_hidden { "yes" } else { "no" }]);
    if let Some(kind) = key_management {
        // While it awaits the password, NetworkManager would take one from any router offering WPS.
        words.extend(["wifi-sec.key-mgmt", kind, "wifi-sec.wps-method", "disabled"]);
    }
    let ssid = [OsStr::new("wifi.ssid"), OsStr::from_bytes(&login.ssid.0)];
    let words = Vec::from_iter(words.into_iter().map(OsStr::new).chain(ssid));
    let printed = nmcli::run(programs, &words)?;
    let uuid = nmcli::added_uuid(&printed).ok_or("NetworkManager's answer was not understood.")?;
    Ok(uuid.to_owned())
}

fn try_new(
    programs: &Programs,
    uuid: &str,
    password: Option<&WifiPassword>,
    replaced: &[&Profile],
) -> Result<(), String> {
    // This also writes it to the disk. With 0 retries it is tried for ever, since a cabinet often
    // starts before its router.
    let for_good = ["connection.autoconnect", "yes", "connection.autoconnect-retries", "0"];
    let keep = [["connection", "modify", "uuid", uuid], for_good].concat();
    if let Err(why) = activate(programs, uuid, password).and_then(|()| nmcli::run(programs, &keep))
    {
        delete(programs, uuid).ok();
        return Err(why);
    }
    // One that stays behind does no harm.
    replaced.iter().for_each(|old| _ = delete(programs, &old.uuid));
    Ok(())
}

fn activate(
    programs: &Programs,
    uuid: &str,
    password: Option<&WifiPassword>,
) -> Result<(), String> {
    let seconds = JOIN_SECONDS.to_string();
    let mut words = vec!["--wait", &seconds, "connection", "up", "uuid", uuid];
    words.extend(password.into_iter().flat_map(|_| ["passwd-file", "/dev/stdin"]));
    let input = password.map(password_line).unwrap_or_default();
    let limit = Duration::from_secs(JOIN_SECONDS) + USUAL_LIMIT;
    programs.run_with("nmcli", &words, &input, limit).map(drop).map_err(|error| {
        refusal(&error).map_or_else(|| nmcli::explain(error), |refusal| refusal.to_string())
    })
}

/// `nmcli` trims the line and reads backslashes, so all but letters and digits go as octal.
fn password_line(WifiPassword(password): &WifiPassword) -> String {
    let escaped = password.bytes().map(|byte| match byte {
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("802-11-wireless-security.psk:{}\n", String::from_iter(escaped))
}

fn refusal(error: &ProgramError) -> Option<WifiRefusal> {
    if error.says("secrets") {
        Some(WifiRefusal::WrongPassword)
    } else if error.says("could not be found") {
        Some(WifiRefusal::NotFound)
    } else if error.says("ip configuration") || error.says("dhcp") {
        Some(WifiRefusal::NoAddress)
    } else {
        let is_late = error.code() == Some(TIMED_OUT) || matches!(error.cause, Cause::TimedOut);
        (is_late || error.says("took too long")).then_some(WifiRefusal::TimedOut)
    }
}

fn delete(programs: &Programs, uuid: &str) -> Result<(), String> {
    nmcli::run(programs, &["connection", "delete", "uuid", uuid]).map(drop)
}
