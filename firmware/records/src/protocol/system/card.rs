//! The card image's version and updates.

use heapless::String;

use crate::Sentence;

/// The version of the game or of the card.
pub type VersionName = String<40>;

/// The state of the card image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// The version that is running.
    pub version: VersionName,
    /// How the last or present update stands.
    pub update: CardUpdate,
    /// The version that failed to start, if the card has gone back from one.
    pub failed_version: Option<VersionName>,
    /// What is wrong in the boot partition's settings file, with its line.
    pub settings_mistake: Option<Sentence>,
    /// Whether this boot has cleared the operator's code, as that file asked.
    pub has_cleared_code: bool,
}

/// How an update stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CardUpdate {
    /// None has been looked for since power-on.
    #[default]
    Unchecked,
    /// One is being looked for, or fetched.
    Looking,
    /// There is nothing newer.
    NoneFound,
    /// This version is being written, and is so many percent done.
    Installing(VersionName, u8),
    /// This version starts at the next boot. The host restarts the cabinet once nobody is at it.
    Ready(VersionName),
    /// One was refused or could not be installed, and nothing has changed.
    Failed(Sentence),
}
