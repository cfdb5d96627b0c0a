//! A floor being made, and the steps that ordinary and rare floors share.

use super::loot;
use crate::geometry::SquareSet;
use crate::random::Rng;
use crate::state::{FloorRecord, GoldPile, Ground, Item};
use crate::{Depth, Gold, Pos, Rect, Span, tuning};

/// Lays gold on bare floor, if the floor has room for another pile.
pub(crate) fn put_gold(floor: &mut FloorRecord, pos: Pos, gold: Gold) {
    if floor.grid.ground(pos).is_bare() {
        floor.gold.push(GoldPile { pos, gold, seen: false }).ok();
    }
}

/// Until the end, `floor.rooms` holds only the open rooms.
pub(super) struct Builder {
    pub floor: FloorRecord,
    pub rng: Rng,
}

impl Builder {
    pub fn light(&mut self, room: Rect) {
        room.grown(1).squares().for_each(|pos| self.floor.grid.light(pos));
    }

    /// One pile, so many times the usual size.
    pub fn scatter_gold(&mut self, times: u32) {
        let room = self.any_room();
        let scale = self.floor.depth.rating() * times;
        let Span(least, most) = tuning::GOLD_PER_FLOOR;
        let (least, most) = (u32::from(least) * scale, u32::from(most) * scale);
        let gold = Gold((least + 1 + self.rng.below(most - least)).into());
        if let Some(pos) = self.empty_square(room) {
            put_gold(&mut self.floor, pos, gold);
        }
    }

    pub fn stock_rooms(&mut self, only: Option<Rect>, depth: Depth, gear: u32, supplies: u32) {
        for piece in 0..gear + supplies {
            let roll = if piece < gear { loot::gear } else { loot::supply };
            let item = roll(&mut self.rng, depth);
            let room = only.unwrap_or_else(|| self.any_room());
            self.place_item(room, item);
        }
    }

    pub fn place_item(&mut self, room: Rect, item: Item) {
        if let Some(pos) = self.empty_square(room) {
            _ = self.floor.put_loot(pos, item, false);
        }
    }

    pub fn any_room(&mut self) -> Rect {
        self.rng.pick(self.floor.rooms.iter().copied()).unwrap_or(Rect::MAP)
    }

    pub fn empty_square(&mut self, area: Rect) -> Option<Pos> {
        let (floor, taken) = (&self.floor, self.taken());
        let is_empty = |&pos: &Pos| floor.grid.ground(pos) == Ground::Floor && !taken.contains(pos);
        self.rng.pick(area.squares().filter(is_empty))
    }

    /// The squares with a monster, loot or gold.
    pub fn taken(&self) -> SquareSet {
        let floor = &self.floor;
        let occupied = floor.monsters.iter().map(|monster| monster.pos);
        let littered =
            floor.loot.iter().map(|loot| loot.pos).chain(floor.gold.iter().map(|pile| pile.pos));
        occupied.chain(littered).collect()
    }
}
