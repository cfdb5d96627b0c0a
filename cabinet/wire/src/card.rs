//! The public id of a run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Why some text is not a [`CardId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a card's id is 16 hexadecimal digits")]
pub struct BadCardId;

/// Names a run's own page, its card. It tells nothing about the ids that posting relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CardId(pub u64);

impl CardId {
    /// The card's path below the server's URL.
    pub fn path(self) -> String {
        crate::routes::CARD.replace("{card}", &self.to_string())
    }
}

impl FromStr for CardId {
    type Err = BadCardId;
    fn from_str(text: &str) -> Result<Self, BadCardId> {
        let is_hex = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| is_hex).map(Self).ok_or(BadCardId)
    }
}

crate::text::sent_as_text!(CardId);

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
