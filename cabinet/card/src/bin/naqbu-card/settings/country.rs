//! The radio's country: the settings file's, or else the time zone's.

use std::fs;

use anyhow::Result;

use super::file::{Key, Mistake, SettingsFile};
use crate::disk;
use crate::places::Places;

const DRIVER_OPTIONS: &str = "/etc/modprobe.d/naqbu-country.conf";

fn table(places: &Places, name: &str) -> String {
    fs::read_to_string(places.at("/usr/share/zoneinfo").join(name)).unwrap_or_default()
}

pub fn named(places: &Places, file: &SettingsFile) -> Result<Option<String>, Mistake> {
    let Some(given) = file.get(Key::Country) else { return Ok(None) };
    let code = given.value.trim().to_uppercase();
    let code = if code == "UK" { "GB".into() } else { code };
    let countries = table(places, "iso3166.tab");
    let mut codes = countries.lines().filter_map(|row| Some(row.split_once('\t')?.0));
    if code.len() == 2 && codes.any(|known| known == code) {
        return Ok(Some(code));
    }
    Err(given.mistake("`country` must be a country's two letters, such as \"GB\" or \"US\""))
}

/// `zone.tab` gives each zone one country, unlike `zone1970.tab`. An old name is a link to a zone.
fn of_time_zone(places: &Places) -> Option<String> {
    let link = fs::read_link(places.at("/etc/localtime")).ok()?;
    let (_, name) = link.to_str()?.split_once("zoneinfo/")?;
    let zones = table(places, "zone.tab");
    let country_of = |wanted: &str| {
        zones.lines().find_map(|row| match row.split('\t').collect::<Vec<_>>()[..] {
            [code, _, zone, ..] if zone == wanted => Some(code.to_owned()),
            _ => None,
        })
    };
    country_of(name).or_else(|| {
        let (links, ending) = (table(places, "tzdata.zi"), format!(" {name}"));
        country_of(links.lines().find_map(|row| row.strip_prefix("L ")?.strip_suffix(&ending))?)
    })
}

/// Leaves it for the radio's driver to find when it loads, and tells the game.
pub fn store(places: &Places, named: Option<String>) -> Result<Option<String>> {
    let (country, file) = (named.or_else(|| of_time_zone(places)), places.at(DRIVER_OPTIONS));
    match &country {
        Some(code) => {
            let option = format!("options cfg80211 ieee80211_regdom={code}\n");
            disk::replace(&file, option.as_bytes(), disk::PUBLIC)?;
        }
        None => disk::remove(&file)?,
    }
    places.change_status(|status| status.wifi_country.clone_from(&country))?;
    Ok(country)
}
