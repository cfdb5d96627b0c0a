//! What the title screen knows of the store.

use heapless::{String, Vec};
use strum::EnumCount;

use super::{CabinetName, Date, FloodSummary, Health, Listing, Sentence};
use crate::{Purse, SettingOverride, WeekTime, Wiring};

/// What the title screen knows of the store.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoreSummary {
    /// The operator's changes to the configured policy, at most one of each kind.
    pub overrides: Vec<SettingOverride, { SettingOverride::COUNT }>,
    /// The credits.
    pub purse: Purse,
    /// Whether the service menu has a code.
    pub has_code: bool,
    /// What the wiring wizard was taught.
    pub wiring: Wiring,
    /// What this cabinet is called.
    pub cabinet: CabinetName,
    /// Its name alone, from the service menu or else the config. It may be empty.
    pub name: String<128>,
    /// Whether first boot's guide is still to be offered. Only a store that began empty says so.
    pub is_new: bool,
    /// The time by the venue's wall clock, unless that is not trusted.
    pub time: Option<WeekTime>,
    /// How the daily backup stands.
    pub daily_backup: DailyBackup,
    /// The state of the disk.
    pub health: Health,
    /// Whether a restore or a reset has changed the settings that the host started on.
    pub has_new_settings: bool,
    /// How many houses [`HouseFilter::Recent`] holds.
    pub houses: u32,
    /// How many of those are a guest's estate, with no living hero.
    pub guest_estates: u32,
    /// The most recently played of the others.
    pub latest: Option<Listing>,
    /// The Flood's boards, events and recent names.
    pub flood: FloodSummary,
}

/// How the daily backup to the USB stick stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub enum DailyBackup {
    /// It is turned off, or this is a desktop.
    #[default]
    Off,
    /// No stick is plugged in.
    NoStick,
    /// One is due, once the stick has been in for ten minutes.
    Waiting,
    /// One is being made.
    Writing,
    /// The stick is up to date.
    Done {
        /// The day of the latest, unless the clock was unset.
        day: Option<Date>,
        /// How many of this cabinet's the stick holds.
        kept: u32,
    },
    /// The last try failed for this reason. The earlier backups are untouched.
    Failed(Sentence),
}
