//! The settings that the game started with, as far as the store needs them.

use naqbu_records::Policy;

use crate::error::Result;
use crate::singletons::settings::{CabinetName, RestoredSettings, SavedSettings, SettingsInForce};
use crate::singletons::table::Overrides;
use crate::transaction::Transaction;

/// The settings of one start.
pub struct StartSettings {
    /// The config's `[cabinet] name`.
    pub name: Option<String>,
    /// The cabinet's own files together with what was restored.
    pub in_force: SavedSettings,
    /// The restored part, without whatever the cabinet's own files have taken over.
    pub restored: SavedSettings,
    /// The configured policy, or none if the config could not be read and a fallback is in use.
    pub trusted_policy: Option<Policy>,
}

impl StartSettings {
    /// It writes nothing if the last start was the same.
    pub(crate) fn store(&self, tx: &Transaction<'_>) -> Result<()> {
        // A fallback must not replace what the operator meant, here or in a backup.
        let Some(policy) = self.trusted_policy else { return Ok(()) };
        let name = CabinetName(self.name.clone());
        tx.change(|choices: &mut Overrides| choices.drop_same_as(policy, &name))?;
        tx.set(name)?;
        tx.set(SettingsInForce(Some(self.in_force.clone())))?;
        tx.set(RestoredSettings(self.restored.clone()))
    }

    /// Whether the game might have started otherwise, had these been the restored settings.
    pub(crate) fn differs_with(&self, restored: &SavedSettings) -> bool {
        *restored != self.restored && *restored != self.in_force
    }
}
