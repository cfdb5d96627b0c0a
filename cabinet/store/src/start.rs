//! What the game has started on, as far as the store needs to know.

use naqbu_records::Policy;

use super::Result;
use super::session::Session;
use super::settings::{CabinetName, RestoredSettings, SavedSettings, SettingsInForce};
use super::singles::Choices;

/// The settings of one start.
pub struct Start {
    /// The config's `[cabinet] name`.
    pub name: Option<String>,
    /// The cabinet's own files together with what was restored.
    pub in_force: SavedSettings,
    /// The restored part, without whatever the cabinet's own files have taken over.
    pub restored: SavedSettings,
    /// The configured policy, unless it is a stand-in for a config that cannot be read.
    pub sound_policy: Option<Policy>,
}

impl Start {
    /// It writes nothing if the last start was the same.
    pub(super) fn store(&self, session: &Session<'_>) -> Result<()> {
        // A stand-in must not replace what the operator meant, here or in a backup.
        let Some(policy) = self.sound_policy else { return Ok(()) };
        session.set(CabinetName(self.name.clone()))?;
        session.set(SettingsInForce(Some(self.in_force.clone())))?;
        session.set(RestoredSettings(self.restored.clone()))?;
        session.change(|choices: &mut Choices| choices.drop_same_as(policy))
    }

    /// Whether the game might have started otherwise, had these been the restored settings.
    pub(super) fn differs_with(&self, restored: &SavedSettings) -> bool {
        *restored != self.restored && *restored != self.in_force
    }
}
