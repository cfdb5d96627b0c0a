//! Divides the settings file into the card's own settings and the game's config.

use std::collections::BTreeMap;

use naqbu_text::{Undecodable, nearest};

use super::line::{Line, Setting};
use super::secrets::{Secrets, is_starred};

pub const NAME: &str = "naqbu.txt";

/// The card's own settings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Network,
    Password,
    Country,
    TimeZone,
    UpdateUrl,
    ClearCode,
}

const KEYS: [(&str, Key); 6] = [
    ("network", Key::Network),
    ("password", Key::Password),
    ("country", Key::Country),
    ("time_zone", Key::TimeZone),
    ("update_url", Key::UpdateUrl),
    ("clear_code", Key::ClearCode),
];
const SECTIONS: [&str; 3] = ["wifi", "wi-fi", "system"];

/// What is wrong with a line, counted from 1. It never quotes a value, which may be a secret.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    pub line: usize,
    pub what: String,
}

/// A value that is not empty.
pub struct Given {
    pub line: usize,
    pub value: String,
}

impl Given {
    pub fn mistake(&self, what: impl Into<String>) -> Mistake {
        Mistake { line: self.line, what: what.into() }
    }
}

#[derive(Default)]
pub struct SettingsFile {
    given: BTreeMap<Key, Given>,
    /// The card's lines are blank here, so that the game reports a mistake by its true line.
    pub config: String,
    /// The card's own lines that could not be read. Any setting may have been meant.
    pub mistakes: Vec<Mistake>,
}

impl SettingsFile {
    /// The text has stars in place of its secrets.
    pub fn read(text: &str, secrets: &Secrets) -> Self {
        let (mut file, mut is_ours) = (Self::default(), false);
        for (line, text) in (1..).zip(text.lines()) {
            let mut for_game = text.to_owned();
            let parsed = Line::read(text);
            if let Line::Heading(name) = &parsed {
                is_ours = SECTIONS.contains(&name.as_str());
            }
            let outcome = match parsed {
                Line::Setting(setting) if is_ours => file.set(line, &setting, secrets),
                Line::Unreadable if is_ours => {
                    Err("write it as name = \"value\", with both quotes".into())
                }
                Line::Setting(setting) if is_starred(&setting) => {
                    let secret = stored(&setting, secrets);
                    let quoted = serde_json::Value::from(*secret.as_ref().unwrap_or(&""));
                    for_game.replace_range(setting.place, &quoted.to_string());
                    secret.map(drop)
                }
                _ => Ok(()),
            };
            file.mistakes.extend(outcome.err().map(|what| Mistake { line, what }));
            file.config += if is_ours { "" } else { &for_game };
            file.config.push('\n');
        }
        file
    }

    fn set(&mut self, line: usize, setting: &Setting<'_>, secrets: &Secrets) -> Result<(), String> {
        let Some(&(name, key)) = KEYS.iter().find(|(name, _)| *name == setting.key) else {
            let nearest = nearest(&setting.key, KEYS.map(|(name, _)| name)).unwrap_or_default();
            return Err(format!(
                "there is no such setting in this section; the nearest is `{nearest}`"
            ));
        };
        let value = if is_starred(setting) { stored(setting, secrets)? } else { setting.value };
        Undecodable::check(value).map_err(|error| error.to_string())?;
        match self.given.get(&key) {
            _ if value.trim().is_empty() => {}
            Some(first) => return Err(format!("`{name}` is already set on line {}", first.line)),
            None => drop(self.given.insert(key, Given { line, value: value.into() })),
        }
        Ok(())
    }

    pub fn get(&self, key: Key) -> Option<&Given> {
        self.given.get(&key)
    }
}

fn stored<'a>(setting: &Setting<'_>, secrets: &'a Secrets) -> Result<&'a str, String> {
    let missing = || "this card has stored nothing for these stars; type it again".into();
    secrets.get(&setting.key).ok_or_else(missing)
}
