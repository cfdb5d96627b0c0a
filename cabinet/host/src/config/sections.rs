//! The settings that belong to the host, not to the machine.

use std::path::PathBuf;

use naqbu_machine::{Gate, Timings};
use naqbu_records::Rotate;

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
