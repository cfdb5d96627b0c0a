//! The floor as the hero believes it to be.

use crate::generate::TOWN;
use crate::state::{FloorRecord, Ground};
use crate::{Game, Gold, ItemView, Lot, MonsterKind, Pos, Rect, Terrain, tuning};

/// How well the hero knows a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "degrees of knowing")]
pub enum Sight {
    Unknown,
    Remembered,
    InView,
}

/// One square. An unknown one is an empty, unlit wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// How well it is known. All of Eridu is always in view.
    pub sight: Sight,
    /// What it is.
    pub terrain: Terrain,
    /// It has light of its own, as in a lit room.
    pub lit: bool,
    /// The top item known to lie here.
    pub item: Option<ItemView>,
    /// How many stacks are known to lie here.
    pub pile: u8,
    /// Gold known to lie here.
    pub gold: Option<Gold>,
    /// A creature now out of view that was last seen here.
    pub last_seen: Option<MonsterKind>,
}

/// The squares a shot passes through, without the hero's own.
pub type ShotPath = heapless::Vec<Pos, { tuning::SHOT_RANGE as usize }>;

impl Game {
    /// Everything known about a square, on the map or off it. Creatures in view are listed apart.
    #[inline]
    pub fn square(&self, pos: Pos) -> Square {
        let mut square = Square {
            sight: self.sight(pos),
            terrain: self.terrain(pos).unwrap_or(Terrain::Wall),
            lit: self.floor.grid.tile(pos).is_known() && self.floor.grid.tile(pos).is_lit(),
            item: None,
            pile: 0,
            gold: None,
            last_seen: None,
        };
        if self.marked.contains(pos) {
            square.item = self.pile(pos).next();
            square.pile = self.floor.seen_loot().filter(|loot| loot.pos == pos).count() as u8;
            square.gold = self.floor.seen_gold().find(|pile| pile.pos == pos).map(|pile| pile.gold);
            square.last_seen = self.last_seen().find(|&(_, at)| at == pos).map(|(kind, _)| kind);
        }
        square
    }

    /// How well the hero knows a square.
    #[inline]
    pub fn sight(&self, pos: Pos) -> Sight {
        match (self.floor.grid.tile(pos).is_known(), self.sight.contains(pos)) {
            (false, _) => Sight::Unknown,
            (true, false) => Sight::Remembered,
            (true, true) => Sight::InView,
        }
    }

    /// What a square is, if it is known.
    #[inline]
    pub fn terrain(&self, pos: Pos) -> Option<Terrain> {
        self.floor.known_terrain(pos)
    }

    /// The items known to lie on a square, top first.
    pub fn pile(&self, pos: Pos) -> impl Iterator<Item = ItemView> + Clone + '_ {
        let here = self.floor.seen_loot().rev().filter(move |loot| loot.pos == pos);
        here.map(|loot| self.describe(loot.item))
    }

    /// Where creatures now out of view were last seen.
    pub fn last_seen(&self) -> impl Iterator<Item = (MonsterKind, Pos)> + Clone + '_ {
        self.remembered_creatures().map(|sighting| (sighting.kind, sighting.pos))
    }

    /// The part of the map that this floor uses: 56 by 24 squares in town, else all of it.
    pub fn bounds(&self) -> Rect {
        if self.run.depth.is_town() { TOWN } else { Rect::MAP }
    }

    /// Eridu's buildings, or a market's stalls, which are all known from the moment of arrival.
    pub fn lots(&self) -> &[Lot] {
        &self.floor.lots
    }

    /// Where a shot at `target` would fly: through it and on, up to the first creature in view, or
    /// to the last known square before a wall.
    pub fn shot_path(&self, target: Pos) -> ShotPath {
        let mut path = ShotPath::new();
        for pos in self.aim(target).take_while(|&pos| self.seems_open(pos)) {
            if path.push(pos).is_err() || self.seems_occupied(pos) {
                break;
            }
        }
        while path.last().is_some_and(|&pos| self.sight(pos) == Sight::Unknown) {
            path.pop();
        }
        path
    }

    /// Whether a shot at `target` would get there.
    pub fn has_clear_shot(&self, target: Pos) -> bool {
        self.clear_line_to(target).is_some()
    }
}

impl FloorRecord {
    #[inline]
    pub(super) fn known_terrain(&self, pos: Pos) -> Option<Terrain> {
        let tile = self.grid.tile(pos);
        let building =
            || self.lots.iter().find(|lot| lot.area.contains(pos)).map(|lot| lot.building);
        tile.is_known().then(|| match tile.ground() {
            Ground::Wall | Ground::SecretDoor => Terrain::Wall,
            Ground::ClosedDoor | Ground::AjarDoor => Terrain::ClosedDoor,
            Ground::OpenDoor => Terrain::OpenDoor,
            Ground::Floor => Terrain::Floor,
            Ground::Passage => Terrain::Passage,
            Ground::StairsDown => Terrain::StairsDown,
            Ground::StairsUp => Terrain::StairsUp,
            Ground::Shrine if self.shrine_used => {
                self.shrine.map_or(Terrain::Floor, Terrain::SpentShrine)
            }
            Ground::Shrine => self.shrine.map_or(Terrain::Floor, Terrain::Shrine),
            Ground::Road => Terrain::Road,
            Ground::Entrance => building().map_or(Terrain::Road, Terrain::Entrance),
            Ground::Building => building().map_or(Terrain::Wall, Terrain::Building),
            Ground::Obelisk => Terrain::Obelisk,
            Ground::Water => Terrain::Water,
            Ground::Palm => Terrain::Palm,
        })
    }
}
