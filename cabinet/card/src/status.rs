//! What the card's services tell the game, as JSON in a file that anyone may read.

use serde::{Deserialize, Serialize};

/// Where it is. A cabinet that was installed from the package has no such file.
pub const STATUS_FILE: &str = "/run/naqbu-card/status.json";
/// Starting this unit looks for an update, on the USB stick and then at the configured address,
/// and installs it.
pub const UPDATE_UNIT: &str = "naqbu-update.service";

/// The state of the card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardStatus {
    /// The version of the system that is running.
    pub version: String,
    /// How the last or present update stands.
    pub update: Update,
    /// The version that failed to start, if the card has gone back from one.
    pub failed_version: Option<String>,
    /// What is wrong in the boot partition's settings file, with its line.
    pub settings_mistake: Option<String>,
    /// Whether this boot has cleared the operator's code, as that file asked.
    pub has_cleared_code: bool,
    /// The two letters of the country whose Wi-Fi channels are used, if one is known.
    pub wifi_country: Option<String>,
}

/// How an update stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "kebab-case")]
pub enum Update {
    /// None has been looked for since power-on.
    #[default]
    Unchecked,
    /// One is being looked for, or fetched.
    Looking,
    /// There is nothing newer.
    NoneFound,
    /// One is being written to the other slot.
    Installing {
        /// Its version.
        version: String,
        /// How much is done.
        percent: u8,
    },
    /// One starts at the next boot. The game restarts the cabinet once nobody is playing.
    Ready {
        /// Its version.
        version: String,
    },
    /// One was refused or could not be installed, and nothing has changed.
    Failed {
        /// Why, as a sentence for the operator.
        reason: String,
    },
}
