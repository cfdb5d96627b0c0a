//! Moves passwords and tokens from the settings file to the data partition.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::line::{Line, Setting, key_and_rest};
use crate::disk;

const STARS: &str = "\"****\"";
/// The whole boot partition.
const MOST_ZEROS: usize = 32 << 20;
/// Where editors, desktops and `fsck.vfat` keep copies of a file.
const HIDING_PLACES: [&str; 10] = [
    "naqbu.txt~",
    "naqbu.txt.bak",
    "naqbu.txt.sb-",
    "naqbu.bak",
    ".naqbu.txt",
    ".trash",
    ".temporaryitems",
    ".spotlight-",
    "$recycle.bin",
    "fsck0",
];

/// Each by its key.
#[derive(Default, Serialize, Deserialize)]
pub struct Secrets(BTreeMap<String, String>);

fn is_always_secret(key: &str) -> bool {
    matches!(key, "password" | "token")
}

/// It is a secret if it holds a login or a query.
fn is_address(key: &str) -> bool {
    key.ends_with("url") || key == "proxy"
}

/// Whether the value stands for a secret that was stored earlier.
pub fn is_starred(Setting { key, value, .. }: &Setting<'_>) -> bool {
    let is_stars = !value.is_empty() && value.chars().all(|letter| letter == '*');
    is_stars && (is_always_secret(key) || is_address(key))
}

fn is_secret(setting @ Setting { key, value, .. }: &Setting<'_>) -> bool {
    let is_given = !value.is_empty() && !is_starred(setting);
    is_given && (is_always_secret(key) || is_address(key) && value.contains(['@', '?']))
}

impl Secrets {
    /// The secrets that a text shows, and the text with stars in their place.
    pub fn take_from(text: &str) -> (Self, String) {
        let (mut found, mut starred) = (Self::default(), String::new());
        let is_in_use = |key: &str| {
            text.lines().any(|it| matches!(Line::read(it), Line::Setting(it) if it.key == key && !it.value.is_empty()))
        };
        for line in text.lines() {
            let mut copy = line.to_owned();
            let (setting, counts) = match Line::read(line) {
                Line::Setting(it) if is_secret(&it) => (Some(it), true),
                // It is kept for when its # is removed, unless that would displace the one in use.
                Line::Disabled(it) if is_secret(&it) => {
                    let counts = !is_in_use(&it.key);
                    (Some(it), counts)
                }
                // It loses its secret but keeps its mistake, a missing quote, so that it is typed again.
                Line::Unreadable | Line::Nothing => {
                    if let Some((key, rest)) = key_and_rest(line)
                        && is_secret(&Setting { key, value: rest, place: 0..0 })
                    {
                        copy.replace_range(line.len() - rest.len().., &STARS[..STARS.len() - 1]);
                    }
                    (None, false)
                }
                _ => (None, false),
            };
            if let Some(Setting { key, value, place }) = setting {
                copy.replace_range(place, STARS);
                found.0.extend(counts.then(|| (key, value.to_owned())));
            }
            starred += &copy;
            starred.push('\n');
        }
        (found, starred)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn add(&mut self, newer: Self) {
        self.0.extend(newer.0);
    }
}

/// Removing a file leaves its text on the card, as does each earlier save. So every cluster that
/// no file holds is overwritten.
pub fn overwrite_leftovers(partition: &Path) -> Result<()> {
    for (name, path) in disk::list(partition) {
        if HIDING_PLACES.iter().any(|start| name.starts_with(start)) {
            disk::remove(&path)?;
        }
    }
    let filler = partition.join("zeros.tmp");
    let mut zeros = File::create(&filler)?;
    // One cluster at a time, so that the last is filled too.
    let cluster = [0; 2048];
    let filled = (0..MOST_ZEROS / cluster.len()).try_for_each(|_| zeros.write_all(&cluster));
    let filled =
        filled.or_else(|it| if it.kind() == ErrorKind::StorageFull { Ok(()) } else { Err(it) });
    let filled = filled.and_then(|()| zeros.sync_all());
    disk::remove(&filler)?;
    filled.context("cannot overwrite the boot partition's free space")
}
