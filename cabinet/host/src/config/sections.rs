//! The settings that belong to the host, not to the machine.

use std::fmt;
use std::path::PathBuf;

use naqbu_machine::{Gate, Timings};
use naqbu_records::Rotate;

use super::file::text_of;

/// A bundle of every public authority is about 220 KiB.
const CA_FILE_LIMIT: u64 = 1 << 20;

/// How the panel is read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// Whether the stick has diagonals.
    pub gate: Gate,
    /// How the stick and buttons are timed.
    pub timings: Timings,
    /// When an analogue axis counts as a switch.
    pub analogue: Analogue,
    /// What a keyboard is to a cabinet.
    pub keyboard: Keyboard,
    /// A folder of extra controller profiles.
    pub profiles: Option<PathBuf>,
    /// How a touch panel lies on its display.
    pub touch: TouchPanel,
}

/// How a touch panel's axes differ from its display's, whichever way the picture is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchPanel {
    /// How far the panel is turned clockwise.
    pub rotation: Rotate,
    /// Whether its own left and right are swapped.
    pub mirrored: bool,
}

impl Default for TouchPanel {
    fn default() -> Self {
        Self { rotation: Rotate::Not, mirrored: false }
    }
}

/// When an analogue axis counts as a switch. The gap between the two stops it chattering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analogue {
    /// It closes at this share of its travel.
    pub on_percent: u8,
    /// It opens again at this smaller share.
    pub off_percent: u8,
}

impl Default for Analogue {
    fn default() -> Self {
        Self { on_percent: 50, off_percent: 35 }
    }
}

/// What a keyboard is to a cabinet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keyboard {
    /// A panel encoder that sends MAME's default keys.
    #[default]
    Encoder,
    /// A keyboard, with a key for every command.
    Roguelike,
}

/// Where a cabinet draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Display {
    /// A framebuffer's path or driver name; the cabinet chooses when there is none.
    pub device: Option<String>,
    /// Whether to flip between two pages where the framebuffer has them.
    pub page_flip: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self { device: None, page_flip: true }
    }
}

/// Where scores are posted. Sync is off without a URL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyncSettings {
    /// The King List's address.
    pub url: Option<String>,
    /// What the server knows this cabinet by.
    pub token: Option<Token>,
    /// A private certificate authority, as PEM.
    pub ca_file: Option<PathBuf>,
    /// The same as a backup brought it, for want of a file.
    pub restored_authority: Option<String>,
    /// Whether `http://` may reach beyond this machine.
    pub allow_plain_http: bool,
    /// An HTTP proxy's address.
    pub proxy: Option<String>,
}

impl SyncSettings {
    /// The private certificate authority's PEM, if there is one.
    pub(crate) fn authority(&self) -> Result<Option<String>, String> {
        let Some(file) = &self.ca_file else { return Ok(self.restored_authority.clone()) };
        text_of(file, CA_FILE_LIMIT)
            .map(Some)
            .map_err(|cause| format!("{}: {cause}", file.display()))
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

/// The operator's word lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lists {
    pub deny: Option<PathBuf>,
    pub allow: Option<PathBuf>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { deny: Some("deny.txt".into()), allow: Some("allow.txt".into()) }
    }
}
