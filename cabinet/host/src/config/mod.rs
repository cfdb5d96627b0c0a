//! The operator's TOML file. Every key is optional.

mod advice;
mod file;
mod hours;
mod keys;
mod last_good;
mod lists;
mod misnamed;
mod parse;
mod prices;
mod printout;
mod restored;
mod sections;
mod unused;
mod value;

use std::path::{Path, PathBuf};

use naqbu_audio::SoundSettings;
use naqbu_machine::{Seeding, Setup};
use naqbu_records::{Policy, Preferences};
use naqbu_store::{Media, SavedSettings, StoreOptions};
use naqbu_sync::SyncSettings;
use naqbu_text::TextError;
use naqbu_words::WordFilter;

pub use file::{ConfigFile, ConfigTexts};
pub use sections::{Analogue, Controls, Display, Keyboard, TouchPanel};

/// Every setting, with the defaults filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// What backups and the service menu call the cabinet.
    pub name: Option<String>,
    /// What the service menu can change.
    pub policy: Policy,
    /// The `[players]` section.
    pub preferences: Preferences,
    /// The `[controls]` and `[timings]` sections.
    pub controls: Controls,
    /// The framebuffer.
    pub display: Display,
    /// The sound device and the voice.
    pub sound: SoundSettings,
    /// The `[sync]` section.
    pub sync: SyncSettings,
    /// Where the service menu keeps backups and houses; each program has its own default.
    pub usb: Option<PathBuf>,
    /// The built-in word lists and the operator's.
    pub words: WordFilter,
    /// The text of the files that these settings came from.
    pub texts: ConfigTexts,
    /// A message for each mistake that cost only its own word or file. The rest is in force.
    pub skipped: Vec<String>,
    lists: sections::Lists,
    /// What a backup has added to the operator's files.
    restored: SavedSettings,
    /// The config file has a mistake, so this is the last good one or the defaults.
    is_fallback: bool,
    /// Each word list that is in use, and how many words it gave.
    word_counts: Vec<(PathBuf, usize)>,
}

/// Why a config file or a word list was refused.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ConfigError {
    /// The file as a whole.
    #[error("{}: {cause}", file.display())]
    File { file: PathBuf, cause: TextError },
    /// One line of it, counted from 1.
    #[error("{}:{line}: {cause}", file.display())]
    Line { file: PathBuf, line: usize, cause: String },
    /// It set coin mode when the cabinet last started, and now says nothing about coins.
    #[error("{}: `free_play = false` has gone from [coins]; put it back, or write `free_play = true` to end coin mode", .0.display())]
    CoinModeLost(PathBuf),
}

/// The operating system gave no random bytes.
#[derive(Debug, thiserror::Error)]
#[error("the system's random number generator failed: {0}")]
pub struct EntropyError(getrandom::Error);

impl Config {
    /// Reads a file that must exist, and its word lists.
    pub fn load(file: &Path) -> Result<Self, ConfigError> {
        let file = ConfigFile::Named(file.to_owned());
        file.with_readable_lists(file.read()?)
    }

    /// The machine's set-up under these settings, with fresh entropy for its ids and seeds.
    pub fn setup(&self) -> Result<Setup, EntropyError> {
        let draw = || getrandom::u64().map_err(EntropyError);
        Ok(Setup {
            id_entropy: u128::from(draw()?) << u64::BITS | u128::from(draw()?),
            seeding: Seeding::Drawn(draw()?),
            gate: self.controls.gate,
            timings: self.controls.timings,
            policy: self.policy,
            preferences: self.preferences,
            ..Setup::default()
        })
    }

    /// How the store is opened under these settings.
    pub fn store_options(&self) -> StoreOptions {
        let media = self.usb.clone().map_or(Media::BesideState, Media::Folder);
        let words = self.words.clone();
        StoreOptions { words, media, configured: self.policy, ..StoreOptions::default() }
    }

    /// The line of the file that sets this key.
    fn line_of(&self, name: &str) -> Option<usize> {
        self.texts.settings.get(name).map(|&(line, _)| line)
    }
}
