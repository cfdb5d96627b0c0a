//! The time zone.

use std::fs;

use anyhow::Result;
use naqbu_text::nearest;

use super::file::{Key, Mistake, SettingsFile};
use crate::disk;
use crate::places::Places;

const ZONES: &str = "/usr/share/zoneinfo";

/// A city alone will do, in any letter case.
pub fn zone(places: &Places, file: &SettingsFile) -> Result<Option<String>, Mistake> {
    let Some(given) = file.get(Key::TimeZone) else { return Ok(None) };
    let wanted = given.value.trim().replace(' ', "_");
    let table = fs::read_to_string(places.at(ZONES).join("tzdata.zi")).unwrap_or_default();
    let names = || {
        table.lines().filter_map(|row| match row.split(' ').collect::<Vec<_>>()[..] {
            ["Z", name, ..] | ["L", _, name] => Some(name),
            _ => None,
        })
    };
    let is_there = |name: &&str| places.at(ZONES).join(name).is_file();
    let in_full = names().filter(|name| name.eq_ignore_ascii_case(&wanted));
    let by_city = names().filter(|name| {
        name.rsplit_once('/')
            .is_some_and(|(area, city)| area != "Etc" && city.eq_ignore_ascii_case(&wanted))
    });
    let found = in_full.chain(by_city).find(is_there).map(|name| Some(name.to_owned()));
    found.ok_or_else(|| {
        let nearest = nearest(&wanted, names().filter(is_there)).unwrap_or_default();
        given.mistake(format!("there is no such time zone; the nearest is \"{nearest}\""))
    })
}

/// With none, the zone stays as it is.
pub fn set_zone(places: &Places, zone: Option<&String>) -> Result<()> {
    let link =
        |zone| disk::replace_with_link(&places.at("/etc/localtime"), &format!("{ZONES}/{zone}"));
    zone.map_or(Ok(()), link)
}
