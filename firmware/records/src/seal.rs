//! Six moves of the stick, which open a house or the service menu.

use core::fmt;

use naqbu_rules::Direction;

/// A secret. It cannot be serialised, and prints as stars.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seal([Direction; Self::MOVES]);

impl Seal {
    /// How many moves it has.
    pub const MOVES: usize = 6;

    /// The seal of these moves.
    pub const fn new(moves: [Direction; Self::MOVES]) -> Self {
        Self(moves)
    }

    /// What the store hashes: each move as eighths of a turn clockwise from up.
    pub fn secret(self) -> [u8; Self::MOVES] {
        self.0.map(|direction| direction as u8)
    }
}

impl fmt::Debug for Seal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("******")
    }
}
