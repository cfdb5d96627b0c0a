//! What stands and lies on a floor.

use super::fighting_style::FightingStyle;
use super::layout::Layout;
use super::squares::{Squares, paces};
use super::tuning::{self, on_floor};
use crate::random::Rng;
use crate::state::{FloorRecord, Item};
use crate::{Category, CreatureId, Depth, Gold, ItemKind, MonsterKind, Pos, Rect, Trait, generate};

/// From here the first foe steps up just as the hero does, and so takes the first blow.
const FIRST_FOE_PACES: i16 = 3;
/// The game's very first foe is in reach of A.
const OPENING_PACES: i16 = 2;
/// Nothing else is this near the hero.
const CLEAR_PACES: u16 = 4;
pub(crate) const DRAUGHT: ItemKind = ItemKind::CureSerious;

/// The best piece of a category that is found by this floor.
pub(crate) fn best_gear(category: Category, depth: Depth) -> Option<Item> {
    let found = ItemKind::all().filter(|kind| kind.row().floor <= depth).map(Item::one);
    found.filter(|item| item.category() == category).max_by_key(|item| item.merit())
}

/// Fills the floor, and returns its guardian.
pub(crate) fn populate(
    floor: &mut FloorRecord,
    rng: &mut Rng,
    layout: &Layout,
) -> Option<CreatureId> {
    let depth = floor.depth;
    let is_clear_of_hero = |&pos: &Pos| paces(pos, layout.start) > CLEAR_PACES;
    let free = layout.ground.iter().filter(is_clear_of_hero).collect::<Squares>();
    let mut populator = Populator { floor, rng, free: free - Squares::of(layout.stairs) };

    let post = populator.take_near(layout.stairs.offset(-2 * layout.heading, 0));
    let kind = populator.guardian_kind();
    // The Serpent is fought twice over.
    let tenths = if kind.row().has(Trait::ShedsSkin) { 6 } else { 10 };
    let guardian = populator.add(kind, post?, tenths * on_floor(depth, tuning::GUARDIAN_BLOWS));

    let (kind, away) = match depth {
        Depth::FIRST => (MonsterKind::GiantRat, OPENING_PACES),
        _ => (populator.mobile_kind(), FIRST_FOE_PACES),
    };
    let first_foe = layout.start.offset(away * layout.heading, 0);
    populator.add(kind, first_foe, FightingStyle::of(kind).toughness);
    populator.floor.monsters.last_mut()?.asleep = false;

    let (rooms, count) = (layout.rooms.len() as u32, on_floor(depth, tuning::MONSTERS) - 1);
    for (&room, index) in layout.rooms.iter().zip(0..) {
        populator.fill_room(room, count * (index + 1) / rooms - count * index / rooms, index);
    }
    populator.scatter_loot(&layout.rooms);
    guardian
}

struct Populator<'a> {
    floor: &'a mut FloorRecord,
    rng: &'a mut Rng,
    free: Squares,
}

impl Populator<'_> {
    fn guardian_kind(&mut self) -> MonsterKind {
        let depth = self.floor.depth;
        let natives = MonsterKind::all().filter(|kind| kind.row().floor == depth);
        let unique = self.rng.pick(natives.clone().filter(|kind| kind.row().has(Trait::Unique)));
        let champion = || natives.max_by_key(|kind| FightingStyle::of(*kind).toughness);
        unique.or_else(champion).unwrap_or(MonsterKind::LesserUtukku)
    }

    /// A native of this floor or, one time in three, of the one above.
    fn kind(&mut self) -> MonsterKind {
        let floor = (self.floor.depth.0.min(9) - u32::from(self.rng.one_in(3))).max(1);
        let weight = |kind: MonsterKind| if kind.row().has(Trait::Rooted) { 1 } else { 3 };
        let kinds = generate::natives(floor).map(|kind| (kind, weight(kind)));
        self.rng.pick_weighted(kinds).unwrap_or(MonsterKind::GiantRat)
    }

    fn mobile_kind(&mut self) -> MonsterKind {
        generate::draw_helper(self.rng, self.floor.depth)
    }

    fn fill_room(&mut self, room: Rect, count: u32, index: u32) {
        let mut left = count;
        while left > 0 {
            // The first floor's second room teaches the dodge, with a foe that survives a blow.
            let is_lesson = self.floor.depth == Depth::FIRST && index == 1 && left == count;
            let kind = if is_lesson { MonsterKind::LesserUtukku } else { self.kind() };
            let size = if kind.row().has(Trait::Pack) { left.min(3) } else { 1 };
            let Some(centre) = self.pick_in(room) else { return };
            for _ in 0..size {
                if let Some(pos) = self.take_near(centre) {
                    self.add(kind, pos, FightingStyle::of(kind).toughness);
                }
            }
            left -= size;
        }
    }

    fn add(&mut self, kind: MonsterKind, pos: Pos, toughness: u32) -> Option<CreatureId> {
        let hp = (on_floor(self.floor.depth, tuning::TYPICAL_BLOW) * toughness).div_ceil(10);
        let index = generate::spawn(self.floor, self.rng, kind, pos)?;
        let monster = &mut self.floor.monsters[index];
        (monster.hp, monster.max_hp, monster.asleep, monster.in_view) = (hp, hp, true, true);
        Some(monster.id)
    }

    fn scatter_loot(&mut self, rooms: &[Rect]) {
        let depth = self.floor.depth;
        for &room in rooms.iter().rev().cycle().take(tuning::GOLD_PILES as usize) {
            if let Some(pos) = self.take_in(room) {
                let gold = tuning::GOLD_PER_PILE * tuning::point_scale(depth);
                generate::put_gold(self.floor, pos, Gold(gold.into()));
            }
        }
        let draught = depth.0.is_multiple_of(2).then_some(Item::one(DRAUGHT));
        for item in best_gear(Category::Armor, depth).into_iter().chain(draught) {
            let room = self.rng.pick(rooms[1..].iter().copied());
            if let Some(pos) = room.and_then(|room| self.take_in(room)) {
                _ = self.floor.put_loot(pos, item, false);
            }
        }
    }

    fn pick_in(&mut self, room: Rect) -> Option<Pos> {
        self.rng.pick(room.squares().filter(|&pos| self.free.contains(pos)))
    }

    fn take_in(&mut self, room: Rect) -> Option<Pos> {
        self.pick_in(room).inspect(|&pos| self.free.remove(pos))
    }

    fn take_near(&mut self, centre: Pos) -> Option<Pos> {
        let near = Rect::around(centre, 2).squares().filter(|&pos| self.free.contains(pos));
        near.min_by_key(|pos| pos.distance_squared(centre)).inspect(|&pos| self.free.remove(pos))
    }
}
