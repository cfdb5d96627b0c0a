//! The kinds of square that the hero can know of.

use crate::{Building, Shrine};

/// What a square is, as far as the hero knows. A secret door is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Rock, a pillar, or Eridu's wall.
    Wall,
    /// The floor of a room, or open ground in town.
    Floor,
    /// The floor of a corridor.
    Passage,
    /// It opens when walked into.
    ClosedDoor,
    /// It stays open.
    OpenDoor,
    /// The way down.
    StairsDown,
    /// The way up.
    StairsUp,
    /// A shrine with its boon to give.
    Shrine(Shrine),
    /// One that has given it.
    SpentShrine(Shrine),
    /// A paved street or jetty in town.
    Road,
    /// A building's door.
    Entrance(Building),
    /// Its walls and roof.
    Building(Building),
    /// The family's obelisk.
    Obelisk,
    /// Eridu's river.
    Water,
    /// A date palm.
    Palm,
}

impl Terrain {
    /// Its letter on the map.
    pub const fn glyph(self) -> char {
        match self {
            Self::Wall | Self::Building(_) => '#',
            Self::Floor | Self::Passage | Self::Road => '.',
            Self::ClosedDoor => '+',
            Self::OpenDoor => '\'',
            Self::StairsDown => '>',
            Self::StairsUp => '<',
            Self::Shrine(_) | Self::SpentShrine(_) => '_',
            Self::Entrance(building) => building.row().door,
            Self::Obelisk => '▲',
            Self::Water => '≈',
            Self::Palm => '♣',
        }
    }

    /// What Look calls it; a shrine's god and a building's name are in their rows.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Passage => "passage",
            Self::ClosedDoor => "closed door",
            Self::OpenDoor => "open door",
            Self::StairsDown => "stairs down",
            Self::StairsUp => "stairs up",
            Self::Shrine(_) => "shrine",
            Self::SpentShrine(_) => "silent shrine",
            Self::Road => "street",
            Self::Entrance(building) | Self::Building(building) => building.row().name,
            Self::Obelisk => "obelisk",
            Self::Water => "river",
            Self::Palm => "date palm",
        }
    }

    /// Whether the hero can step onto it.
    pub const fn is_walkable(self) -> bool {
        !matches!(self, Self::Wall | Self::Building(_) | Self::Obelisk | Self::Water | Self::Palm)
    }

    /// Whether it stops light.
    pub const fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Building(_) | Self::ClosedDoor)
    }
}
