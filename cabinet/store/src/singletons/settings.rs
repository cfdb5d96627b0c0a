//! The cabinet's identity, config and word lists as the store keeps them, for backups to carry.

use std::collections::BTreeMap;
use std::fmt;

use naqbu_records::Currency;
use serde::{Deserialize, Serialize};

const FREE_PLAY: &str = "free_play";
const TOKEN: &str = "token";
/// Its address may hold a password, before an `@`.
const PROXY: &str = "proxy";

/// What an operator's files said.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedSettings {
    /// Each key that was set, with its value as it was spelt.
    pub keys: BTreeMap<String, String>,
    /// The lines of the operator's deny list.
    pub denied: String,
    /// The lines of the operator's allow list.
    pub allowed: String,
    /// What the file named by `ca_file` held.
    pub authority: Option<String>,
}

impl SavedSettings {
    pub(crate) fn is_coin_mode(&self) -> bool {
        self.keys.get(FREE_PLAY).is_some_and(|value| value == "false")
    }

    pub(crate) fn set_coin_mode(&mut self) {
        self.keys.insert(FREE_PLAY.into(), "false".into());
    }

    pub(crate) fn currency(&self) -> Option<Currency> {
        Currency::new(self.keys.get("currency")?)
    }

    pub(crate) fn drop_secrets(&mut self) {
        self.keys.retain(|key, value| key != TOKEN && !(key == PROXY && value.contains('@')));
    }

    /// Fills in the secrets that these lack, if `other` is for the same server.
    pub(crate) fn take_secrets(&mut self, other: &Self) {
        if self.keys.get("url") == other.keys.get("url") {
            for (key, value) in
                [TOKEN, PROXY].iter().filter_map(|&key| other.keys.get_key_value(key))
            {
                self.keys.entry(key.clone()).or_insert_with(|| value.clone());
            }
        }
    }
}

/// The keys may hold the sync token.
impl fmt::Debug for SavedSettings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_set().entries(self.keys.keys()).finish()
    }
}

/// What the game last started on. There is none until it has started.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SettingsInForce(pub Option<SavedSettings>);

/// What a backup brought. It holds wherever this cabinet's own files are silent.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RestoredSettings(pub SavedSettings);

/// Names one cabinet. It is drawn at first boot, and moves with a backup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CabinetId(pub u128);

impl CabinetId {
    /// Its first six digits.
    pub(crate) fn short(self) -> String {
        format!("{:06x}", self.0 >> 104)
    }
}

/// The config's `[cabinet] name`.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CabinetName(pub Option<String>);

/// Which cabinet a store or a backup is of. It displays as `Harbour Bar (3f9a1c)`, or as
/// `cabinet 3f9a1c` if it has no name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CabinetLabel {
    /// Its identity.
    pub id: CabinetId,
    /// What its operator calls it.
    pub name: Option<String>,
}

impl CabinetLabel {
    /// The start of a file's name, in letters that every file system takes.
    pub(crate) fn file_stem(&self) -> String {
        let text = deunicode::deunicode(&self.to_string()).to_lowercase();
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    }
}

impl fmt::Display for CabinetLabel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short_id = self.id.short();
        match &self.name {
            Some(name) => write!(out, "{name} ({short_id})"),
            None => write!(out, "cabinet {short_id}"),
        }
    }
}
