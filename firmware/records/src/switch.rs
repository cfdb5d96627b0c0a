//! The switches of the control panel.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

/// One contact on the control panel. Its lower-case name is the one in scripts and profiles.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Switch {
    /// The stick, pushed away from the player.
    Up,
    /// The stick, pulled back.
    Down,
    /// The stick, left.
    Left,
    /// The stick, right.
    Right,
    /// Act.
    A,
    /// Back.
    B,
    /// Fire.
    C,
    /// Pack.
    D,
    /// Shortcut: heal.
    E,
    /// Shortcut: explore.
    F,
    /// Opens the title's list, or the wheel in play.
    Start,
    /// The coin mechanism.
    Coin,
    /// The operator's switch inside the cabinet.
    Test,
}

impl Switch {
    /// Its name on the screen.
    pub fn label(self) -> &'static str {
        ["Up", "Down", "Left", "Right", "A", "B", "C", "D", "E", "F", "Start", "Coin", "Test"]
            [self as usize]
    }

    /// Those that no game can do without.
    pub const ESSENTIAL: [Self; 9] = {
        use Switch::{A, B, C, D, Down, Left, Right, Start, Up};
        [Up, Down, Left, Right, A, B, C, D, Start]
    };
}
