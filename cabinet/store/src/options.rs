//! What a store is opened with.

use std::path::PathBuf;

use naqbu_records::Policy;
use naqbu_words::WordFilter;

use crate::system::calendar::Calendar;
use crate::system::media::Media;

/// What a store is told besides its directory.
#[derive(Clone, Default)]
pub struct StoreOptions {
    /// Which names may be entered and shown.
    pub words: WordFilter,
    /// Where the service menu's files go.
    pub media: Media,
    /// What dates the books.
    pub calendar: Calendar,
    /// Whether a disk that forgets at power-off is a fault, as it is on a cabinet.
    pub warn_if_volatile: bool,
    /// The config file's policy, before the service menu's choices.
    pub configured: Policy,
    /// While this file exists the state may yet be put back to an earlier one, so no run is posted.
    pub trial_file: Option<PathBuf>,
    /// Where the books are kept meanwhile, for the earlier version to take over.
    pub trial_books: Option<PathBuf>,
}

impl StoreOptions {
    pub(crate) fn is_on_trial(&self) -> bool {
        self.trial_file.as_ref().is_some_and(|file| file.exists())
    }
}
