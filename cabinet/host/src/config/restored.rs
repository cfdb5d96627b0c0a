//! The settings that go into a backup, and how they come back from one.
//!
//! The config file is never rewritten. What a backup brought is kept with the state, and holds
//! wherever the cabinet's own files are silent.

use std::collections::HashSet;
use std::path::Path;

use naqbu_store::{SavedSettings, StartSettings, Store, StoreError, StoreOptions};
use naqbu_words::{WordFilter, WordList};

use super::Config;
use super::keys::{ALLOW_LIST, ANALOGUE_OFF, ANALOGUE_ON, CA_FILE, DENY_LIST, KEYS, Key, SYNC};
use super::value::Value;

/// A backup holds what is in these files, since a new card would not have them.
const CARRIED_WHOLE: [&str; 3] = [DENY_LIST, ALLOW_LIST, CA_FILE];

impl Config {
    /// Opens the store for play, and takes up the settings that a backup has brought there.
    pub fn open_store(
        &mut self,
        state_dir: &Path,
        options: impl Fn(&Self) -> StoreOptions,
    ) -> Result<Store, StoreError> {
        let mut store = Store::open_with(state_dir, options(self))?;
        let Some(restored) = store.restored_settings() else { return Ok(store) };
        self.add_restored(&restored);
        let start = StartSettings {
            name: self.name.clone(),
            in_force: self.saved(),
            restored: self.restored.clone(),
            trusted_policy: (!self.is_fallback).then_some(self.policy),
        };
        store.start_on(start, options(self));
        Ok(store)
    }

    /// Fills in from a backup whatever the cabinet's own files do not say.
    pub fn add_restored(&mut self, restored: &SavedSettings) {
        let has_own_server = self.has_own_server(restored);
        let has_own_analogue = self.line_of(ANALOGUE_ON).or(self.line_of(ANALOGUE_OFF)).is_some();
        let was_free = self.policy.free_play;
        for key in KEYS.iter().filter(|key| !CARRIED_WHOLE.contains(&key.name)) {
            let is_own = self.line_of(key.name).is_some()
                || has_own_server && key.section == SYNC
                || has_own_analogue && [ANALOGUE_ON, ANALOGUE_OFF].contains(&key.name);
            if let Some(text) = restored.keys.get(key.name).filter(|_| !is_own)
                && (key.value)(self).set(key.name, text).is_ok()
            {
                self.restored.keys.insert(key.name.into(), text.clone());
            }
        }
        // Coin mode may be standing in for a config that cannot be read.
        self.policy.free_play &= was_free;
        if !has_own_server && self.sync.ca_file.is_none() {
            self.sync.restored_authority.clone_from(&restored.authority);
            self.restored.authority.clone_from(&restored.authority);
        }
        self.restored.denied = lines_besides(&restored.denied, &self.texts.deny);
        self.restored.allowed = lines_besides(&restored.allowed, &self.texts.allow);
        if !(self.restored.denied.is_empty() && self.restored.allowed.is_empty()) {
            let SavedSettings { denied, allowed, .. } = self.saved_lists();
            self.words = WordFilter::with(words_of(&denied), words_of(&allowed));
        }
    }

    /// One server's token must never be sent to another.
    fn has_own_server(&self, restored: &SavedSettings) -> bool {
        let mut theirs = None;
        restored.keys.get("url").map(|url| Value::Address(&mut theirs).set("url", url));
        match &self.sync.url {
            Some(own) => Some(own) != theirs.as_ref(),
            None => self.line_of("url").or(self.line_of("token")).is_some(),
        }
    }

    /// All that is in force, as a backup carries it.
    fn saved(&self) -> SavedSettings {
        let mut keys = self.restored.keys.clone();
        let mut config = self.clone();
        for &Key { name, value, .. } in KEYS {
            let Some((_, text)) = self.texts.settings.get(name) else { continue };
            let text = match value(&mut config) {
                _ if CARRIED_WHOLE.contains(&name) => continue,
                Value::Path(Some(whole)) => whole.display().to_string(),
                Value::Flag(flag) => flag.to_string(),
                _ => text.clone(),
            };
            keys.insert(name.into(), text);
        }
        let authority = self.sync.authority().ok().flatten();
        SavedSettings { keys, authority, ..self.saved_lists() }
    }

    fn saved_lists(&self) -> SavedSettings {
        SavedSettings {
            denied: lines_besides(&self.texts.deny, "") + &self.restored.denied,
            allowed: lines_besides(&self.texts.allow, "") + &self.restored.allowed,
            ..SavedSettings::default()
        }
    }
}

/// The lines of a word list that say something, and that `other` does not have.
fn lines_besides(list: &str, other: &str) -> String {
    let others: HashSet<_> = other.lines().map(str::trim).collect();
    let is_kept =
        |line: &&str| !(line.is_empty() || line.starts_with('#') || others.contains(line));
    list.lines().map(str::trim).filter(is_kept).flat_map(|line| [line, "\n"]).collect()
}

/// What is skipped here was reported where the list was written.
pub(super) fn words_of(lines: &str) -> WordList {
    WordList::parse(lines, drop)
}
