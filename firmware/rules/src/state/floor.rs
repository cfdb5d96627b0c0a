//! One floor, and the cache of those the hero has left.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::{CreatureId, Grid, Ground, Item, Monster, Stock};
use crate::{Building, Depth, Gold, MonsterKind, Pos, Rect, Shrine, Wonder};

pub(crate) const MOST_MONSTERS: usize = 48;
const MOST_LOOT: usize = 128;
pub(crate) const MOST_IN_PILE: usize = 8;
const MOST_ROOMS: usize = 15;
const FLOORS_KEPT: usize = 10;

/// An item on the floor. Nothing moves it but the hero, so once seen it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Loot {
    pub pos: Pos,
    pub item: Item,
    pub seen: bool,
    /// The hero put it down, and will not take it again just by walking over it.
    pub discarded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GoldPile {
    pub pos: Pos,
    pub gold: Gold,
    pub seen: bool,
}

/// Where a creature was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub id: CreatureId,
    pub kind: MonsterKind,
    pub pos: Pos,
    /// It was asleep or rooted, so is probably still there.
    pub still: bool,
}

/// Where a building stands in Eridu, or a stall in a market. A stall is nothing but its door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    /// Which building.
    pub building: Building,
    /// The block that holds it; its corners may be open ground.
    pub area: Rect,
    /// Its door.
    pub door: Pos,
    /// Where the first letter of its sign goes; the whole sign lies on its roof.
    pub sign: Pos,
}

/// One floor as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FloorRecord {
    pub(crate) depth: Depth,
    pub(crate) grid: Grid,
    /// The insides of the rooms, the secret one last.
    pub(crate) rooms: Vec<Rect, MOST_ROOMS>,
    pub(crate) lots: Vec<Lot, MOST_ROOMS>,
    /// In a market, the goods of each lot.
    pub(crate) stalls: Vec<Stock, MOST_ROOMS>,
    pub(crate) wonder: Option<Wonder>,
    /// It grew from the seed after the hero had been deeper, so nothing is to be gained on it.
    pub(crate) barren: bool,
    pub(crate) shrine: Option<Shrine>,
    pub(crate) shrine_used: bool,
    pub(crate) secret_door: Option<Pos>,
    pub(crate) monsters: Vec<Monster, MOST_MONSTERS>,
    pub(crate) next_id: CreatureId,
    /// Bottom of each pile first.
    pub(crate) loot: Vec<Loot, MOST_LOOT>,
    pub(crate) gold: Vec<GoldPile, 16>,
    pub(crate) sightings: Vec<Sighting, MOST_MONSTERS>,
}

impl FloorRecord {
    pub(crate) const fn solid(depth: Depth) -> Self {
        Self {
            depth,
            grid: Grid::SOLID,
            rooms: Vec::new(),
            lots: Vec::new(),
            stalls: Vec::new(),
            wonder: None,
            barren: false,
            shrine: None,
            shrine_used: false,
            secret_door: None,
            monsters: Vec::new(),
            next_id: CreatureId(0),
            loot: Vec::new(),
            gold: Vec::new(),
            sightings: Vec::new(),
        }
    }

    /// Which floor this is.
    pub const fn depth(&self) -> Depth {
        self.depth
    }

    pub(crate) fn monster_at(&self, pos: Pos) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.pos == pos)
    }

    pub(crate) fn monster_with(&self, id: CreatureId) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.id == id)
    }

    pub(crate) fn lot(&self, building: Building) -> Option<&Lot> {
        self.lots.iter().find(|lot| lot.building == building)
    }

    /// Where this fixture is, if the hero has found it.
    pub(crate) fn find_known(&self, ground: Ground) -> Option<Pos> {
        self.grid.find(ground).filter(|&pos| self.grid.tile(pos).is_known())
    }

    pub(crate) fn seen_loot(&self) -> impl DoubleEndedIterator<Item = &Loot> + Clone {
        self.loot.iter().filter(|loot| loot.seen)
    }

    pub(crate) fn seen_gold(&self) -> impl Iterator<Item = &GoldPile> {
        self.gold.iter().filter(|pile| pile.seen)
    }

    /// The nearest square to `near` that can take the item, if the floor can take it at all.
    pub(crate) fn room_for_loot(&self, near: Pos, item: Item) -> Option<Pos> {
        let fits = |pos: Pos| {
            let mut pile = self.loot.iter().filter(|loot| loot.pos == pos);
            let has_space = !self.loot.is_full() && pile.clone().count() < MOST_IN_PILE;
            self.grid.ground(pos).is_bare()
                && (has_space || pile.any(|loot| loot.item.can_absorb(item)))
        };
        core::iter::once(near).chain(near.neighbours()).find(|&pos| fits(pos))
    }

    /// Puts the item on or beside `near`. False, with nothing changed, if there is no room.
    #[must_use]
    pub(crate) fn put_loot(&mut self, near: Pos, item: Item, discarded: bool) -> bool {
        let Some(pos) = self.room_for_loot(near, item) else { return false };
        let mut pile = self.loot.iter_mut().filter(|loot| loot.pos == pos);
        if let Some(loot) = pile.find(|loot| loot.item.can_absorb(item)) {
            loot.item.count += item.count;
            loot.discarded = discarded;
            return true;
        }
        self.loot.push(Loot { pos, item, seen: false, discarded }).is_ok()
    }
}

/// Floors the hero is not on. When it is full, the one farthest from the hero goes, never the town.
#[derive(Clone, Debug, Default)]
pub(crate) struct FloorCache(Vec<FloorRecord, FLOORS_KEPT>);

impl FloorCache {
    pub fn take(&mut self, depth: Depth) -> Option<FloorRecord> {
        let index = self.0.iter().position(|floor| floor.depth == depth)?;
        Some(self.0.swap_remove(index))
    }

    pub fn keep(&mut self, floor: FloorRecord, hero: Depth) {
        if self.0.is_full() {
            let below_town = self.0.iter().map(|kept| kept.depth).filter(|depth| !depth.is_town());
            let distance = |depth: &Depth| (depth.0.abs_diff(hero.0), *depth);
            if let Some(farthest) = below_town.max_by_key(distance) {
                self.take(farthest);
            }
        }
        self.0.push(floor).ok();
    }

    pub fn iter(&self) -> impl Iterator<Item = &FloorRecord> + Clone {
        self.0.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_the_town_and_the_nearest_floors() {
        let mut cache = FloorCache::default();
        (0..=20).for_each(|depth| cache.keep(FloorRecord::solid(Depth(depth)), Depth(depth + 1)));
        let mut kept: std::vec::Vec<u32> = cache.iter().map(|floor| floor.depth.0).collect();
        kept.sort_unstable();
        assert_eq!(kept, [0, 12, 13, 14, 15, 16, 17, 18, 19, 20]);
    }
}
