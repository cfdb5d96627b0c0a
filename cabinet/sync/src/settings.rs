//! The config's `[sync]` section.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use naqbu_records::Membership;
use naqbu_store::ServerToken;
use naqbu_text::read_file;

use crate::address::{Address, PlainHttp};

/// A bundle of every public authority is about 220 KiB.
const CA_FILE_LIMIT: u64 = 1 << 20;

/// Where scores are posted. Without a URL, sync is off until a server is joined.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyncSettings {
    /// The King List's address.
    pub url: Option<String>,
    /// What the server knows this cabinet by.
    pub token: Option<Token>,
    /// A private certificate authority, as PEM.
    pub ca_file: Option<PathBuf>,
    /// The same as a backup brought it, when there is no file.
    pub restored_authority: Option<String>,
    /// Whether `http://` may reach beyond this machine.
    pub allow_plain_http: bool,
    /// An HTTP proxy's address.
    pub proxy: Option<String>,
    /// Whether health and takings go to the server.
    pub report: bool,
    /// A shorter limit for each call than the usual one. No config key sets it.
    pub timeout: Option<Duration>,
}

impl SyncSettings {
    /// These settings with what joining has stored. The config wins, and a token only ever goes
    /// with the address that it belongs to.
    pub fn in_force(&self, stored: Option<&ServerToken>) -> (Self, Membership) {
        let is_for = |url: &str, stored: &ServerToken| {
            let address = Address::parse(url, PlainHttp::Anywhere);
            address.is_ok_and(|address| address.page().as_str() == stored.address)
        };
        let usable =
            stored.filter(|it| self.url.as_ref().map_or(it.is_typed, |url| is_for(url, it)));
        match (&self.url, &self.token, usable) {
            (Some(_), Some(_), _) => (self.clone(), Membership::Configured),
            (_, _, Some(ServerToken { address, token, .. })) => {
                let url = self.url.clone().or_else(|| Some(address.clone()));
                (Self { url, token: Some(token.into()), ..self.clone() }, Membership::Joined)
            }
            (Some(_), None, None) => (self.clone(), Membership::NotJoined),
            (None, _, None) => (self.clone(), Membership::NoServer),
        }
    }

    /// The private certificate authority's PEM, if there is one.
    pub fn authority(&self) -> Result<Option<String>, String> {
        let Some(file) = &self.ca_file else { return Ok(self.restored_authority.clone()) };
        let text = read_file(file, CA_FILE_LIMIT);
        text.map(Some).map_err(|cause| format!("{}: {cause}", file.display()))
    }
}

/// A secret, which no log or printout shows.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

impl Token {
    /// The secret itself, for the server alone.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl<T: Into<String>> From<T> for Token {
    fn from(secret: T) -> Self {
        Self(secret.into())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("(hidden)")
    }
}

/// A `[sync]` setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("[sync] {key}: {cause}")]
pub struct SyncSettingsError {
    /// Which one.
    pub key: &'static str,
    /// What is wrong with it.
    pub cause: String,
}
