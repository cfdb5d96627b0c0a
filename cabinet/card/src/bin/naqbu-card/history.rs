//! What has become of updates on this card, so that a bad one is not installed again and again.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::boot::BootKind;
use crate::disk;
use crate::places::Places;
use crate::version::Version;

const FILE: &str = "updates.json";
/// A version has this many chances, when what went wrong may not be its own fault.
const CHANCES: u8 = 3;

/// Both slots' systems read and write this, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// From the start of its installation until it has proved itself or failed.
    attempt: Option<Version>,
    /// When last seen, the attempt lacked only time, or a monitor that is switched on.
    was_working: bool,
    setback: Option<Setback>,
}

/// The last version that was not taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Setback {
    version: Version,
    chances_left: u8,
    was_rolled_back: bool,
}

impl History {
    pub fn load(places: &Places) -> Self {
        disk::load(&places.kept(FILE))
    }

    pub fn save(&self, places: &Places) -> Result<()> {
        disk::save(&places.kept(FILE), self)
    }

    /// Reads, changes and stores it.
    pub fn change(places: &Places, change: impl FnOnce(&mut Self)) -> Result<()> {
        let mut history = Self::load(places);
        change(&mut history);
        history.save(places)
    }

    pub fn installing(&mut self, version: Version) {
        (self.attempt, self.was_working) = (Some(version), false);
    }

    /// The file can change between its check and its installation.
    pub fn expects(&self, version: &Version) -> bool {
        self.attempt.as_ref().is_none_or(|attempt| attempt == version)
    }

    pub fn could_not_install(&mut self) {
        self.set_back(1, false);
    }

    pub fn set_working(&mut self, is_working: bool) {
        self.was_working = is_working;
    }

    pub fn proved(&mut self) {
        *self = Self::default();
    }

    pub fn booted(&mut self, kind: BootKind) {
        match kind {
            BootKind::Trial => {}
            // A power cut ended the installation, which is no fault of the update's.
            BootKind::Proven => self.attempt = None,
            BootKind::Fallback => self.set_back(if self.was_working { 1 } else { CHANCES }, true),
        }
    }

    fn set_back(&mut self, cost: u8, was_rolled_back: bool) {
        let Some(version) = self.attempt.take() else { return };
        let earlier = self.setback.take().filter(|setback| setback.version == version);
        let chances_left = earlier.map_or(CHANCES, |it| it.chances_left).saturating_sub(cost);
        self.setback = Some(Setback { version, chances_left, was_rolled_back });
    }

    /// Older versions go with the one that failed, or two bad ones would take turns for ever.
    pub fn has_given_up_on(&self, version: &Version) -> bool {
        self.setback.as_ref().is_some_and(|it| it.chances_left == 0 && *version <= it.version)
    }

    /// The version that the card has gone back from, unless another is being tried.
    pub fn failed_version(&self) -> Option<&Version> {
        let setback = self.setback.as_ref().filter(|it| it.was_rolled_back)?;
        self.attempt.is_none().then_some(&setback.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version {
        text.parse().unwrap()
    }

    #[test]
    fn a_version_that_does_not_start_is_given_up_with_all_before_it() {
        let mut history = History::default();
        history.installing(version("5"));
        history.booted(BootKind::Trial);
        assert_eq!(history.failed_version(), None);
        history.booted(BootKind::Fallback);
        history.booted(BootKind::Fallback);
        assert_eq!(history.failed_version(), Some(&version("5")));
        assert_eq!(
            ["4", "5", "6"].map(|it| history.has_given_up_on(&version(it))),
            [true, true, false]
        );
    }

    #[test]
    fn a_working_trial_cut_short_costs_one_chance_and_a_cut_installation_none() {
        let mut history = History::default();
        for _ in 0..CHANCES {
            history.installing(version("5"));
            history.booted(BootKind::Proven);
            assert!(!history.has_given_up_on(&version("5")));
            history.installing(version("5"));
            history.set_working(true);
            history.booted(BootKind::Fallback);
        }
        assert!(history.has_given_up_on(&version("5")));
    }
}
