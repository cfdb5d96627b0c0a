//! How each family of monsters fights in the Flood. A family is a letter on the map.

use super::Pattern::{self, *};
use crate::MonsterKind;

#[derive(Clone, Copy)]
pub(super) struct Temper {
    pub pattern: Pattern,
    /// A guardian throws this one in turn with the first.
    pub second: Pattern,
    /// Its health, in tenths of the blow of a hero who has kept pace.
    pub toughness: u32,
    /// Turns between its marked blows.
    pub rest: u8,
}

impl Temper {
    pub const fn of(kind: MonsterKind) -> Self {
        let (pattern, second, toughness, rest) = match kind.row().glyph {
            'r' | 'j' | 'S' | 'w' => (Thrust, Charge, 7, 3),
            'C' => (Charge, Thrust, 9, 3),
            'H' | 'X' => (Charge, Sweep, 24, 1),
            'q' | 'z' | 'V' => (Sweep, Thrust, 22, 1),
            'o' => (Thrust, Sweep, 17, 2),
            'P' => (Stamp, Charge, 30, 1),
            'p' => (Bolt, Storm, 14, 2),
            'e' | 'J' | ',' | 'Q' => (Cross, Stamp, 14, 1),
            'G' | 'W' | 'v' => (Storm, Bolt, 16, 3),
            'R' => (Lash, Charge, 28, 1),
            'd' => (Breath, Sweep, 28, 1),
            'B' => (Storm, Breath, 28, 1),
            _ => (Bolt, Sweep, 10, 2),
        };
        Self { pattern, second, toughness, rest }
    }
}
