//! Applies the boot partition's settings file, and then takes its secrets off that partition.

mod country;
mod file;
mod line;
mod other_files;
mod secrets;
#[cfg(test)]
mod tests;
mod wifi;
mod zone;

use std::fs;
use std::io::ErrorKind;

use anyhow::Result;
use naqbu_text::{TextError, log, read_file};
use serde::{Deserialize, Serialize};

use crate::places::Places;
use crate::{disk, program, state};
use file::{Key, Mistake, NAME, SettingsFile};
use secrets::Secrets;

const LIMIT: u64 = 64 * 1024;
const CONFIG: &str = "/etc/naqbu/naqbu.toml";
const APPLIED: &str = "settings.json";
/// The file as it is to be rewritten. While this exists, `init` runs `wipe-secrets` at each boot.
const WITHOUT_SECRETS: &str = "without-secrets.txt";

/// What the file last said. A setting is applied only when that changes, so that a boot does not
/// undo what was chosen in the service menu since.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Applied {
    secrets: Secrets,
    config: Option<String>,
    network: Option<wifi::Network>,
    country: Option<String>,
    zone: Option<String>,
    update_url: Option<String>,
    clear_code: Option<String>,
}

pub fn update_url(places: &Places) -> Option<String> {
    disk::load::<Applied>(&places.kept(APPLIED)).update_url
}

fn store_country(places: &Places) -> Result<Option<String>> {
    country::store(places, disk::load::<Applied>(&places.kept(APPLIED)).country)
}

pub fn set_country(places: &Places) -> Result<()> {
    // 00 allows only what every country does.
    let code = store_country(places)?.unwrap_or_else(|| "00".into());
    // A cabinet need not have a radio.
    program::run(&format!("iw reg set {code}")).inspect_err(|error| log(error)).ok();
    Ok(())
}

pub fn read(places: &Places) -> Result<()> {
    let outcome = text(places).and_then(|text| {
        let applied = text.map_or(Ok(Vec::new()), |text| apply(places, &text));
        applied.map_err(|error| format!("could not be applied: {error:#}"))
    });
    let mut mistakes = match outcome {
        Ok(found) => {
            found.iter().map(|it| format!("{NAME}, line {}: {}", it.line, it.what)).collect()
        }
        Err(what) => vec![format!("{NAME} {what}")],
    };
    mistakes.extend(other_files::apply(places).unwrap_or_else(|error| vec![format!("{error:#}")]));
    mistakes.extend(store_country(places).err().map(|error| format!("{error:#}")));
    mistakes.iter().for_each(log);
    let first = mistakes.first().map(|first| match mistakes.len() {
        1 => format!("{first}."),
        count => format!("{first}. That is the first of {count} mistakes."),
    });
    places.change_status(|status| status.settings_mistake = first)
}

/// None if it is missing or empty, which changes nothing: a power cut can leave it so.
fn text(places: &Places) -> Result<Option<String>, String> {
    match read_file(&places.boot_partition().join(NAME), LIMIT) {
        Ok(text) if text.starts_with(r"{\rtf") => Err("is rich text; save it as plain text".into()),
        Ok(text) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
        Err(TextError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.to_string()),
    }
}

fn apply(places: &Places, text: &str) -> Result<Vec<Mistake>> {
    let mut applied: Applied = disk::load(&places.kept(APPLIED));
    let (typed, starred) = Secrets::take_from(text);
    // Typing the password again brings back a profile that the service menu has forgotten.
    if typed.get("password").is_some() {
        applied.network = None;
    }
    applied.secrets.add(typed);
    let mut file = SettingsFile::read(&starred, &applied.secrets);
    let mut changes = Changes { mistakes: std::mem::take(&mut file.mistakes) };

    // The line that could not be read may be the password, and the network is not open.
    if changes.mistakes.is_empty() || file.get(Key::Password).is_some() {
        changes
            .make(&mut applied.network, wifi::network(&file), |it| wifi::set_network(places, it))?;
    }
    changes.make(&mut applied.country, country::named(places, &file), |_| Ok(()))?;
    changes.make(&mut applied.zone, zone::zone(places, &file), |it| zone::set_zone(places, it))?;
    changes.make(&mut applied.update_url, address(&file), |_| Ok(()))?;
    let clear_code = file.get(Key::ClearCode).map(|given| given.value.trim().to_owned());
    changes.make(&mut applied.clear_code, Ok(clear_code), |asked| match asked {
        Some(_) => state::code::ask_to_clear(places),
        None => Ok(()),
    })?;
    if applied.config.as_ref() != Some(&file.config) {
        disk::replace(&places.at(CONFIG), file.config.as_bytes(), disk::FOR_GROUP)?;
        applied.config = Some(file.config);
    }
    disk::save(&places.kept(APPLIED), &applied)?;

    let rewrite = places.kept(WITHOUT_SECRETS);
    if rewrite.exists() || !starred.lines().eq(text.lines()) {
        disk::replace(&rewrite, starred.replace('\n', "\r\n").as_bytes(), disk::PRIVATE)?;
    }
    changes.mistakes.sort();
    Ok(changes.mistakes)
}

struct Changes {
    mistakes: Vec<Mistake>,
}

impl Changes {
    /// While the file has a mistake nothing is unset, since the faulty line may be that setting's.
    fn make<T: PartialEq>(
        &mut self,
        applied: &mut Option<T>,
        wanted: Result<Option<T>, Mistake>,
        set: impl FnOnce(Option<&T>) -> Result<()>,
    ) -> Result<()> {
        match wanted {
            Err(mistake) => self.mistakes.push(mistake),
            Ok(None) if !self.mistakes.is_empty() => {}
            Ok(wanted) if wanted == *applied => {}
            Ok(wanted) => {
                set(wanted.as_ref())?;
                *applied = wanted;
            }
        }
        Ok(())
    }
}

fn address(file: &SettingsFile) -> Result<Option<String>, Mistake> {
    let Some(given) = file.get(Key::UpdateUrl) else { return Ok(None) };
    let (scheme, rest) = given.value.trim().split_once("://").unwrap_or_default();
    let scheme = scheme.to_lowercase();
    if !matches!(&*scheme, "http" | "https")
        || rest.is_empty()
        || rest.contains(char::is_whitespace)
    {
        return Err(
            given.mistake("`update_url` must begin https:// or http://, and have no spaces")
        );
    }
    Ok(Some(format!("{scheme}://{}", line::as_typed(rest))))
}

/// It follows `read`, which has stored the secrets.
pub fn wipe_secrets(places: &Places) -> Result<()> {
    let rewrite = places.kept(WITHOUT_SECRETS);
    let starred = fs::read_to_string(&rewrite)?;
    // A file that has been edited since, and could not be applied, is the operator's to mend.
    let is_the_same = |text: String| Secrets::take_from(&text).1.lines().eq(starred.lines());
    if text(places).is_ok_and(|text| text.is_none_or(is_the_same)) {
        disk::replace(&places.boot_partition().join(NAME), starred.as_bytes(), disk::PRIVATE)?;
    }
    secrets::overwrite_leftovers(&places.boot_partition())?;
    disk::remove(&rewrite)
}
