//! Random ids. The server never shows one to anybody but the cabinet that sent it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why some text is not an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an id is 32 hexadecimal digits")]
pub struct BadId;

fn parse(text: &str) -> Result<u128, BadId> {
    // `from_str_radix` alone would take a sign.
    let is_hex = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    u128::from_str_radix(text, 16).ok().filter(|_| is_hex).ok_or(BadId)
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "String")]
        pub struct $name(pub u128);

        impl TryFrom<String> for $name {
            type Error = BadId;
            fn try_from(text: String) -> Result<Self, BadId> {
                parse(&text).map(Self)
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> Self {
                id.to_string()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{:032x}", self.0)
            }
        }
    };
}

id! {
    /// Names one run, through all its revisions.
    RunId
}
id! {
    /// Names one player.
    HouseId
}
id! {
    /// Names one cabinet's state, and so moves with a backup.
    CabinetId
}

/// Which report of a run this is. The server keeps the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Revision(pub u32);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_exactly_32_hexadecimal_digits() {
        for id in [0, 1, u128::MAX].map(RunId) {
            assert_eq!(RunId::try_from(id.to_string()), Ok(id));
        }
        for text in ["", "1", &"0".repeat(33), &format!("+{}", "0".repeat(31)), &"g".repeat(32)] {
            assert_eq!(parse(text), Err(BadId), "{text}");
        }
    }
}
