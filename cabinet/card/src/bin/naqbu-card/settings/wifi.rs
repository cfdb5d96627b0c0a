//! The Wi-Fi network, as NetworkManager's profiles.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::file::{Key, Mistake, SettingsFile};
use super::line::as_typed;
use crate::disk;
use crate::places::Places;

const PROFILES: &str = "/etc/NetworkManager/system-connections";
const PROFILE_ID: &str = "naqbu-card-";
const LONGEST_NAME: usize = 32;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Network {
    name: String,
    /// None for an open network.
    password: Option<String>,
}

pub fn network(file: &SettingsFile) -> Result<Option<Network>, Mistake> {
    let (name, given) = match (file.get(Key::Network), file.get(Key::Password)) {
        (None, None) => return Ok(None),
        (None, Some(password)) => {
            return Err(password.mistake("there is a password, but no `network`"));
        }
        (Some(name), password) => (name, password),
    };
    if as_typed(&name.value).len() > LONGEST_NAME {
        let limit = format!("{LONGEST_NAME} letters, or fewer if they are not plain a to z");
        return Err(name.mistake(format!("a network's name has at most {limit}")));
    }
    let mut both = [Some(name), given].into_iter().flatten();
    if let Some(pasted) = both.find(|it| it.value.contains(is_loose_accent)) {
        return Err(pasted.mistake("an accent is stored apart from its letter; type this again"));
    }
    let password = given.map(|given| {
        let text = as_typed(&given.value);
        let is_key = text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        let is_phrase = (8..=63).contains(&text.len()) && !text.contains(char::is_control);
        let wrong = || given.mistake("a Wi-Fi password has 8 to 63 letters; type it again");
        (is_key || is_phrase).then_some(text).ok_or_else(wrong)
    });
    Ok(Some(Network { name: name.value.clone(), password: password.transpose()? }))
}

/// Text that is pasted from a PDF or a Mac's file name can have these. It looks right, but would
/// never match what a router was given.
fn is_loose_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}')
}

/// An editor may have curled the apostrophe in a name, and a phone may have curled its own. So
/// there is a profile for each spelling.
pub fn set_network(places: &Places, network: Option<&Network>) -> Result<()> {
    let folder = places.at(PROFILES);
    for (_, file) in disk::list(&folder).iter().filter(|(name, _)| name.starts_with(PROFILE_ID)) {
        disk::remove(file)?;
    }
    let Some(Network { name, password }) = network else { return Ok(()) };
    let mut names = vec![name.clone(), as_typed(name), name.replace('\'', "’")];
    names.retain(|name| name.len() <= LONGEST_NAME);
    names.sort();
    names.dedup();
    for (number, name) in (1..).zip(names) {
        let bytes: String = name.bytes().map(|byte| format!("{byte};")).collect();
        let mut profile = format!(
            "[connection]\nid={PROFILE_ID}{number}\ntype=wifi\n\n[wifi]\nssid={bytes}\nhidden=true\n"
        );
        if let Some(password) = password {
            let escaped = password.replace('\\', r"\\").replace(' ', r"\s");
            // Method 1 turns WPS off.
            profile +=
                &format!("\n[wifi-security]\nkey-mgmt=wpa-psk\nwps-method=1\npsk={escaped}\n");
        }
        let file = folder.join(format!("{PROFILE_ID}{number}.nmconnection"));
        disk::replace(&file, profile.as_bytes(), disk::PRIVATE)?;
    }
    Ok(())
}
