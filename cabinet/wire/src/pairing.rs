//! How a cabinet gets its token without anybody typing it.
//!
//! 1. The cabinet posts a [`PairingRequest`], and shows the code of the [`Pairing`] that it gets.
//! 2. An operator types that code on the fleet's page.
//! 3. Meanwhile the cabinet posts a [`PairingPoll`] every few seconds, until the answer is not
//!    [`PairingStatus::Waiting`].
//!
//! Either request may be sent again if its answer is lost.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::CabinetInfo;

/// Why some text is not a [`PairingCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cabinet's code is eight letters with no vowels, such as BCDF-GHJK")]
pub struct BadPairingCode;

/// What a cabinet shows and its operator types, written as `BCDF-GHJK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PairingCode([u8; 8]);

impl PairingCode {
    /// With no digits and no vowels, nothing can be taken for a 0 or a 1, and no word is spelt.
    const LETTERS: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

    /// The code that some random bits choose.
    pub fn from_bits(bits: u64) -> Self {
        let base = Self::LETTERS.len() as u64;
        Self(std::array::from_fn(|at| Self::LETTERS[(bits / base.pow(at as u32) % base) as usize]))
    }

    /// The path, below the server's URL, of the fleet's page with this code filled in.
    pub fn path(self) -> String {
        format!("/fleet?code={self}#join")
    }
}

/// In either case, and with any spaces or dashes.
impl FromStr for PairingCode {
    type Err = BadPairingCode;
    fn from_str(text: &str) -> Result<Self, BadPairingCode> {
        let is_gap = |it: char| it.is_whitespace() || matches!(it, '-' | '\u{2010}'..='\u{2015}');
        let letters = text.replace(is_gap, "").to_ascii_uppercase();
        let code = <[u8; 8]>::try_from(letters.as_bytes()).map_err(|_| BadPairingCode)?;
        code.iter().all(|it| Self::LETTERS.contains(it)).then_some(Self(code)).ok_or(BadPairingCode)
    }
}

impl fmt::Display for PairingCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = String::from_utf8_lossy(&self.0);
        write!(f, "{}-{}", &letters[..4], &letters[4..])
    }
}

crate::text::sent_as_text!(PairingCode);

/// Text that must not be shown or logged.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Secret(pub String);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// A cabinet asking to join.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct PairingRequest {
    /// What it is called, unless the operator types another name. It is ignored unless it is 1 to
    /// 40 visible characters.
    pub name: String,
}

/// A request to join, which now waits for an operator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Pairing {
    /// For the cabinet's screen.
    pub code: PairingCode,
    /// For polling. Forget it once the token is saved.
    pub secret: Secret,
    /// How long the code can be approved.
    pub expires_in_seconds: u32,
    /// How long to wait before each poll.
    pub poll_seconds: u32,
}

/// A cabinet asking what has become of its `Pairing`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PairingPoll {
    /// As it was given.
    pub secret: Secret,
}

/// What has become of a `Pairing`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum PairingStatus {
    /// Nobody has approved it yet.
    Waiting {
        /// How long the code can still be approved.
        expires_in_seconds: u32,
    },
    /// Every poll gets this same answer, until the token is renewed or revoked.
    Approved {
        /// The cabinet's token.
        token: Secret,
        /// What the operator made of it.
        cabinet: CabinetInfo,
    },
    /// It was not approved in time, or the server does not know the secret. Ask for a new code.
    Expired,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed() {
        for bits in [0, 1, 20, 20_u64.pow(8) - 1, u64::MAX] {
            let code = PairingCode::from_bits(bits);
            assert_eq!(code.to_string().parse(), Ok(code));
        }
        for text in ["bcdfghjk", " Bcdf ghjk\n", "BCDF\u{2013}GHJK"] {
            assert_eq!(text.parse::<PairingCode>().unwrap().to_string(), "BCDF-GHJK");
        }
        for text in ["", "BCDF-GHJ", "BCDF-GHJKL", "BCDF-GHJO", "BCDF-GHJ1", "BCDF-GHé"] {
            assert_eq!(text.parse::<PairingCode>(), Err(BadPairingCode), "{text}");
        }
    }
}
