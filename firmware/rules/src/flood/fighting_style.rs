//! How each family of monsters fights in the Flood. A family is a letter on the map.

use super::Pattern::{self, *};
use crate::MonsterKind;

#[derive(Clone, Copy)]
pub(crate) struct FightingStyle {
    pub pattern: Pattern,
    /// A guardian throws this one in turn with the first.
    pub guardians_second: Pattern,
    /// Its health, in tenths of the floor's typical blow.
    pub toughness: u32,
    /// Turns between its marked blows.
    pub cooldown: u8,
}

impl FightingStyle {
    pub const fn of(kind: MonsterKind) -> Self {
        let (pattern, guardians_second, toughness, cooldown) = match kind.row().glyph {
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
        Self { pattern, guardians_second, toughness, cooldown }
    }
}
