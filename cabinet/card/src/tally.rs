//! The count of money that the game keeps outside its store while an update is on trial.
//!
//! It is one byte for each thing, so a power cut cannot tear an entry. Older versions read it, so
//! these must never change. Any other byte is passed over.

use std::path::{Path, PathBuf};

/// Its name in the state folder. Only the card makes or removes it.
pub const TALLY_FILE: &str = "trial-tally";
/// A coin went in.
pub const COIN: u8 = b'c';
/// The operator gave a credit.
pub const SERVICE_CREDIT: u8 = b's';

/// Where the store keeps the trial's books, which go wherever this tally goes.
pub fn books_beside(tally: &Path) -> PathBuf {
    tally.with_extension("books")
}
