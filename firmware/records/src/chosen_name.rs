//! The cabinet's name, as it is spelt with the stick.

use serde::{Deserialize, Serialize};

/// Printable ASCII, padded with spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChosenName([u8; Self::LONGEST]);

impl ChosenName {
    /// In letters.
    pub const LONGEST: usize = 32;

    /// None if the text is blank, too long, or not printable ASCII.
    pub fn new(text: &str) -> Option<Self> {
        let (text, mut letters) = (text.trim(), [b' '; Self::LONGEST]);
        letters.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self(letters)).filter(|name| !name.as_str().is_empty())
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        let is_printable = self.0.iter().all(|letter| matches!(letter, b' '..=b'~'));
        str::from_utf8(&self.0).ok().filter(|_| is_printable).unwrap_or("").trim_end()
    }
}
