//! The settings in force, and where each came from.

use std::fmt;

use naqbu_records::SettingOverride;
use naqbu_store::SavedSettings;

use super::Config;
use super::keys::{CA_FILE, KEYS, Key};
use super::restored::words_of;

impl Config {
    /// Every setting in force once the service menu's choices are made, as TOML with no secrets.
    pub fn effective(&self, choices: &[SettingOverride]) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let mut config = Self { policy: self.policy.with(choices), ..self.clone() };
            config.name = config.policy.name.map(|name| name.as_str().into()).or(config.name);
            let mut section = None;
            for key in KEYS {
                match section.replace(key.section) {
                    Some(open) if open == key.section => {}
                    Some(_) => writeln!(out, "\n[{}]", key.section)?,
                    None => writeln!(out, "[{}]", key.section)?,
                }
                let setting = format!("{} = {}", key.name, (key.value)(&mut config));
                let source = match (choices.iter().any(|c| key.is_for(c)), self.line_of(key.name)) {
                    (true, Some(line)) => format!("service menu, over line {line}"),
                    (true, None) => "service menu".into(),
                    (false, Some(line)) => format!("line {line}"),
                    (false, None) if self.restored.keys.contains_key(key.name) => {
                        "restored backup".into()
                    }
                    (false, None) if key.name == CA_FILE && self.restored.authority.is_some() => {
                        "a certificate from a restored backup is in use".into()
                    }
                    (false, None) => "default".into(),
                };
                writeln!(out, "{setting:<36} # {source}")?;
            }
            Ok(())
        })
    }

    /// How many words each of the operator's lists gave, as TOML comments.
    pub fn word_counts(&self) -> impl fmt::Display {
        fmt::from_fn(|out| {
            let mut write = |source: &dyn fmt::Display, count| {
                writeln!(out, "# {source}: {count} {}", if count == 1 { "word" } else { "words" })
            };
            self.word_counts.iter().try_for_each(|(file, count)| write(&file.display(), *count))?;
            let SavedSettings { denied, allowed, .. } = &self.restored;
            for (kind, lines) in [("denied", denied), ("allowed", allowed)] {
                if let count @ 1.. = words_of(lines).count() {
                    write(&format_args!("{kind} by a restored backup"), count)?;
                }
            }
            Ok(())
        })
    }
}

impl Key {
    /// A key is named after its setting, and then its unit.
    fn is_for(&self, choice: &SettingOverride) -> bool {
        self.name.starts_with(<&str>::from(choice))
    }
}
