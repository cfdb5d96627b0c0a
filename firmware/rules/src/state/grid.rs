//! Terrain, a byte to a square.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::geometry::{MAP_AREA, NEIGHBOURS};
use crate::{Invalid, Pos};

/// What a square really is. There are sixteen, so every byte is a valid tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Ground {
    Wall,
    SecretDoor,
    ClosedDoor,
    /// Opened out of the hero's sight, and so still remembered as closed.
    AjarDoor,
    OpenDoor,
    Floor,
    Passage,
    StairsDown,
    StairsUp,
    Shrine,
    Road,
    Entrance,
    Obelisk,
    Building,
    Water,
    Palm,
}

impl Ground {
    pub const fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::SecretDoor | Self::ClosedDoor | Self::Building)
    }

    pub const fn stops_shots(self) -> bool {
        self.blocks_sight() || matches!(self, Self::Obelisk | Self::Palm)
    }

    /// Whether the hero can step here, opening a door if need be.
    pub const fn is_walkable(self) -> bool {
        use Ground::*;
        !matches!(self, Wall | SecretDoor | Obelisk | Building | Water | Palm)
    }

    /// Walkable, and nothing begins by stepping on it: open to monsters and to routes.
    pub const fn is_thoroughfare(self) -> bool {
        self.is_walkable() && !matches!(self, Self::Entrance)
    }

    /// Whether things may be left or put here.
    pub const fn is_bare(self) -> bool {
        matches!(self, Self::Floor | Self::Passage | Self::Road)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile(u8);

const GROUND: u8 = 0x0f;
const KNOWN: u8 = 0x10;
const LIT: u8 = 0x20;
/// Behind a secret door: nothing is ever teleported there.
const SECLUDED: u8 = 0x40;

impl Tile {
    pub const fn ground(self) -> Ground {
        Ground::VARIANTS[(self.0 & GROUND) as usize]
    }

    pub const fn is_known(self) -> bool {
        self.0 & KNOWN != 0
    }

    /// Whether a route may pass over it.
    pub const fn is_known_way(self) -> bool {
        self.is_known() && self.ground().is_thoroughfare()
    }

    pub const fn is_lit(self) -> bool {
        self.0 & LIT != 0
    }

    pub const fn is_secluded(self) -> bool {
        self.0 & SECLUDED != 0
    }
}

type Bytes = heapless::Vec<u8, MAP_AREA>;

/// Off the map, everything reads as unknown wall and nothing can be written.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Bytes", into = "Bytes")]
pub(crate) struct Grid([u8; MAP_AREA]);

impl Grid {
    pub const SOLID: Self = Self([Ground::Wall as u8; MAP_AREA]);

    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        Tile(pos.index().map_or(Ground::Wall as u8, |index| self.0[index]))
    }

    #[inline]
    pub fn tile_at(&self, index: usize) -> Tile {
        Tile(self.0[index])
    }

    pub fn has_unknown_neighbour(&self, pos: Pos) -> bool {
        pos.inner_index().is_some_and(|index| {
            let byte = |stride| self.0[index.wrapping_add_signed(stride)];
            NEIGHBOURS.iter().fold(KNOWN, |all, &(_, stride)| all & byte(stride)) == 0
        })
    }

    pub fn ground(&self, pos: Pos) -> Ground {
        self.tile(pos).ground()
    }

    pub fn find(&self, ground: Ground) -> Option<Pos> {
        self.0.iter().position(|&byte| byte & GROUND == ground as u8).map(Pos::from_index)
    }

    pub fn set(&mut self, pos: Pos, ground: Ground) {
        self.change(pos, |byte| byte & !GROUND | ground as u8);
    }

    pub fn remember(&mut self, pos: Pos) {
        self.change(pos, |byte| byte | KNOWN);
    }

    pub fn light(&mut self, pos: Pos) {
        self.change(pos, |byte| byte | LIT);
    }

    pub fn seclude(&mut self, pos: Pos) {
        self.change(pos, |byte| byte | SECLUDED);
    }

    fn change(&mut self, pos: Pos, change: impl FnOnce(u8) -> u8) {
        if let Some(index) = pos.index() {
            self.0[index] = change(self.0[index]);
        }
    }
}

impl TryFrom<Bytes> for Grid {
    type Error = Invalid;
    fn try_from(bytes: Bytes) -> Result<Self, Invalid> {
        bytes.into_array().map(Self).map_err(|_| Invalid::Terrain)
    }
}

impl From<Grid> for Bytes {
    fn from(grid: Grid) -> Self {
        Self::from_array(grid.0)
    }
}

impl core::fmt::Debug for Grid {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.debug_struct("Grid").finish_non_exhaustive()
    }
}
