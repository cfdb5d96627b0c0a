//! What only the Deep has: its rare floors and its borers.

use strum::VariantArray;

use super::builder::Builder;
use super::{monsters, stock};
use crate::random::{Rng, Stream};
use crate::state::{Ground, Hero, Item};
use crate::{Class, Depth, Direction, Lot, MonsterKind, Pos, Rect, ShopKind, Wonder, tuning};

/// Further piles of gold in a hoard, how many times the usual size they are, and its further gear.
const HOARD: (u32, u32, u32) = (10, 3, 6);
const PALMS_IN_A_ROOM: u32 = 4;

/// What a floor is when it is reached fresh. The last floor is never a wonder.
pub(crate) fn wonder_at(seed: u64, depth: Depth) -> Option<Wonder> {
    let mut rng = Rng::new(seed, Stream::Wonder(depth));
    let chance = tuning::WONDER_PERCENT + depth.grade().tenths(tuning::WONDER_TENTHS);
    let is_rare = depth.is_deep() && depth < Depth::LAST && rng.percent(chance);
    rng.pick(Wonder::all()).filter(|_| is_rare)
}

impl Builder {
    /// Adds what makes a rare floor rare.
    pub(super) fn furnish(&mut self, hero: &Hero, far_room: Rect, secret_room: Option<Rect>) {
        let Some(wonder) = self.floor.wonder else { return };
        let rooms = self.floor.rooms.clone();
        if wonder.is_peaceful() || wonder == Wonder::Hoard {
            rooms.iter().for_each(|&room| self.light(room));
        }
        match wonder {
            Wonder::Market => {
                let honest = ShopKind::ALL.iter().filter(|&&shop| shop != ShopKind::BlackMarket);
                let trades = honest.cycle().skip(self.rng.below(ShopKind::COUNT as u32) as usize);
                rooms.iter().zip(trades).for_each(|(&room, &shop)| self.place_stall(room, shop));
                secret_room
                    .into_iter()
                    .for_each(|room| self.place_stall(room, ShopKind::BlackMarket));
            }
            Wonder::Vault => self.place_double(hero, far_room),
            Wonder::Hoard => {
                let (piles, times, gear) = HOARD;
                (0..piles).for_each(|_| self.scatter_gold(times));
                self.stock_rooms(None, self.floor.depth, gear, 0);
            }
            Wonder::Library => {}
            Wonder::Dilmun => rooms.iter().for_each(|&room| self.plant_palms(room)),
        }
        for &kind in wonder.row().finds {
            let room = self.any_room();
            self.place_item(room, Item::one(kind));
        }
    }

    pub(super) fn place_borer(&mut self) {
        let depth = self.floor.depth;
        if depth.is_deep() && depth < Depth::LAST && self.rng.percent(tuning::BORER_PERCENT) {
            let room = self.any_room();
            if let Some(pos) = self.out_of_the_way(room) {
                monsters::spawn(&mut self.floor, &mut self.rng, MonsterKind::Borer, pos);
            }
        }
    }

    /// A stall, with its trader as near to it as can be.
    fn place_stall(&mut self, room: Rect, shop: ShopKind) {
        let spot = self.out_of_the_way(room.grown(-1)).or_else(|| self.out_of_the_way(room));
        let Some(door) = spot else { return };
        self.floor.grid.set(door, Ground::Entrance);
        let (building, area) = (shop.row().building, Rect::around(door, 0));
        self.floor.lots.extend([Lot { building, area, door, sign: door }]);
        self.floor.stalls.extend([stock::stall(&mut self.rng, shop, self.floor.depth)]);
        let beside = Rect::new(door.x - 1, door.y, 3, 1);
        let mut places = [beside, area.grown(1), room].into_iter();
        if let Some(pos) = places.find_map(|area| self.out_of_the_way(area)) {
            monsters::spawn(&mut self.floor, &mut self.rng, MonsterKind::Trader, pos);
        }
    }

    /// It stands before the way down, asleep until the hero comes.
    fn place_double(&mut self, hero: &Hero, room: Rect) {
        let kind = match hero.class {
            Class::Warrior => MonsterKind::ClayWarrior,
            Class::Asipu => MonsterKind::ClayAsipu,
        };
        let Some(pos) = self.empty_square(room) else { return };
        if let Some(index) = monsters::spawn(&mut self.floor, &mut self.rng, kind, pos) {
            let double = &mut self.floor.monsters[index];
            (double.hp, double.max_hp, double.asleep) = (hero.max_hp(), hero.max_hp(), true);
        }
    }

    fn plant_palms(&mut self, room: Rect) {
        for _ in 0..PALMS_IN_A_ROOM {
            if let Some(pos) = self.out_of_the_way(room) {
                self.floor.grid.set(pos, Ground::Palm);
            }
        }
    }

    /// An empty square that can be blocked for good, because straight steps lead round it and it
    /// is no door's threshold, nor the only way to a stall.
    fn out_of_the_way(&mut self, area: Rect) -> Option<Pos> {
        let (floor, taken) = (&self.floor, self.taken());
        let is_open = |pos: Pos| {
            let is_fixed = |index: usize| floor.monsters[index].is(crate::Trait::Rooted);
            floor.grid.ground(pos).is_thoroughfare() && !floor.monster_at(pos).is_some_and(is_fixed)
        };
        let ways_to = |pos: Pos| pos.neighbours().take(4).filter(|&next| is_open(next)).count();
        let is_needed_by = |next: Pos| match floor.grid.ground(next) {
            Ground::SecretDoor | Ground::ClosedDoor | Ground::OpenDoor => true,
            Ground::Entrance => ways_to(next) < 2,
            _ => false,
        };
        let is_spare = |&pos: &Pos| {
            let gaps = Direction::VARIANTS
                .iter()
                .filter(|&&way| is_open(pos.step(way)) && !is_open(pos.step(way.turned(1))));
            floor.grid.ground(pos) == Ground::Floor
                && !taken.contains(pos)
                && gaps.count() <= 1
                && ways_to(pos) >= 2
                && !pos.neighbours().take(4).any(is_needed_by)
        };
        self.rng.pick(area.squares().filter(is_spare))
    }
}
