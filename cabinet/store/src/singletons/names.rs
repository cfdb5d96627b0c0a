//! The names that this cabinet's operator has removed.

use std::collections::BTreeMap;

use naqbu_rules::Name;
use serde::{Deserialize, Serialize};

/// As many as the server hides for one cabinet.
const MOST_NAMES: usize = 1000;

/// Each in lower case. One that is allowed again stays, since a restored server may need telling.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RemovedNames(pub BTreeMap<String, Hiding>);

/// Whether the server is to hide something.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hiding {
    pub is_hidden: bool,
    /// Whether it has acknowledged that.
    pub is_told: bool,
}

impl Hiding {
    pub fn untold(is_hidden: bool) -> Self {
        Self { is_hidden, is_told: false }
    }
}

impl RemovedNames {
    pub fn removed(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|(_, hiding)| hiding.is_hidden).map(|(name, _)| name)
    }

    pub fn has(&self, name: Name) -> bool {
        self.0.get(&name.as_str().to_lowercase()).is_some_and(|hiding| hiding.is_hidden)
    }

    /// Says whether there was room.
    pub fn set(&mut self, name: Name, is_removed: bool) -> bool {
        if self.has(name) == is_removed {
            return true;
        }
        let has_room = !is_removed || self.removed().count() < MOST_NAMES;
        if has_room {
            self.0.insert(name.as_str().to_lowercase(), Hiding::untold(is_removed));
        }
        has_room
    }

    /// Takes in a backup's, except where this cabinet has its own word on a name.
    pub fn merge(&mut self, backup: &Self) {
        for name in backup.removed() {
            self.0.entry(name.clone()).or_insert(Hiding::untold(true));
        }
    }
}
