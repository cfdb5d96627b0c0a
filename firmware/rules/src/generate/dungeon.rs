//! A whole floor, from its own stream of the run's seed.

use super::builder::Builder;
use super::corridors::CorridorDigger;
use super::plan::{CELLS, CellKind, FloorPlan};
use super::{monsters, rooms, wonders};
use crate::content::favor;
use crate::random::{Rng, Stream};
use crate::state::{FloorRecord, Ground, Hero};
use crate::{Depth, MonsterKind, Pos, Rect, Shrine, Trait, Wonder, tuning};

/// Whether a floor is new, or has grown back without its rewards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    Fresh,
    /// The same halls and common monsters, and nothing else.
    Barren,
}

/// The floor is the same for every hero, but for its shrine and a clay double.
pub(crate) fn dungeon(seed: u64, depth: Depth, hero: &Hero, growth: Growth) -> FloorRecord {
    let mut builder =
        Builder { floor: FloorRecord::solid(depth), rng: Rng::new(seed, Stream::Floor(depth)) };
    let is_fresh = growth == Growth::Fresh;
    builder.floor.wonder = wonders::wonder_at(seed, depth).filter(|_| is_fresh);
    let secret_room = builder.excavate();
    let (arrival, far_room) = builder.place_stairs();
    builder.light_rooms([arrival, far_room]);
    builder.scatter_loot(secret_room);
    builder.furnish(hero, far_room, secret_room);
    builder.populate(arrival, far_room);
    if hero.god.is_some() && builder.rng.percent(favor::SHRINE_PERCENT) {
        builder.place_shrine();
    }
    if is_fresh {
        builder.place_borer();
    } else {
        builder.remove_rewards();
    }
    builder.floor.rooms.extend(secret_room);
    builder.floor
}

/// One bare, lit hall with its stairs in two corners.
pub(crate) fn arena(depth: Depth) -> FloorRecord {
    let centre = Rect::MAP.centre();
    let hall = Rect::new(centre.x - 15, centre.y - 7, 31, 15);
    let mut floor = FloorRecord::solid(depth);
    hall.squares().for_each(|pos| floor.grid.set(pos, Ground::Floor));
    hall.grown(1).squares().for_each(|pos| floor.grid.light(pos));
    floor.grid.set(Pos::new(hall.left, hall.top), Ground::StairsUp);
    if leads_on(depth) {
        floor.grid.set(Pos::new(hall.right, hall.bottom), Ground::StairsDown);
    }
    floor.rooms.extend([hall]);
    floor
}

/// The Abzu's stair is not dug with it, and the last floor has none.
fn leads_on(depth: Depth) -> bool {
    depth != Depth::BOTTOM && depth < Depth::LAST
}

impl Builder {
    /// A share that falls by so much with each floor down to the Abzu, and then slowly.
    fn percent_here(&self, percent: u32, per_floor: u32) -> u32 {
        let gloom = self.floor.depth.grade().tenths(tuning::DEEP_GLOOM_TENTHS);
        percent.saturating_sub(per_floor * self.floor.depth.min(Depth::BOTTOM).0 + gloom)
    }

    /// Digs the rooms and corridors, and returns the secret room.
    fn excavate(&mut self) -> Option<Rect> {
        let has_secret = self.rng.percent(tuning::SECRET_ROOM_PERCENT);
        let plan = FloorPlan::new(&mut self.rng, has_secret, self.floor.depth == Depth::BOTTOM);
        let mut areas = plan.plots;
        for cell in 0..CELLS {
            let plot = plan.plots[cell];
            areas[cell] = match plan.kinds[cell] {
                CellKind::Room | CellKind::Secret => rooms::site_room(&mut self.rng, plot),
                CellKind::Hall => rooms::site_hall(&mut self.rng, plot, plan.plots[cell + 1]),
                CellKind::HallEast => areas[cell - 1],
                CellKind::Crossing => Rect::around(rooms::site_crossing(&mut self.rng, plot), 0),
            };
            if matches!(plan.kinds[cell], CellKind::Room | CellKind::Secret | CellKind::Hall) {
                rooms::carve(&mut self.floor.grid, &mut self.rng, areas[cell]);
                let is_open = plan.kinds[cell] != CellKind::Secret;
                self.floor.rooms.extend(is_open.then_some(areas[cell]));
            }
        }
        let (grid, rng) = (&mut self.floor.grid, &mut self.rng);
        let mut digger = CorridorDigger { grid, rng, plan: &plan, areas: &areas };
        for &link in &plan.links {
            digger.dig(link, false);
        }
        let link = plan.secret_link?;
        let [start, end] = digger.dig(link, true);
        let (room, door) = match plan.kinds[link.to] {
            CellKind::Secret => (areas[link.to], start),
            _ => (areas[link.from], end),
        };
        room.squares().for_each(|pos| self.floor.grid.seclude(pos));
        self.light(room);
        self.floor.grid.set(door, Ground::SecretDoor);
        self.floor.secret_door = Some(door);
        Some(room)
    }

    /// Returns the room the hero arrives in, and a far one: the way down, or Enki's hall.
    fn place_stairs(&mut self) -> (Rect, Rect) {
        let is_bottom = self.floor.depth == Depth::BOTTOM;
        let largest =
            self.floor.rooms.iter().copied().max_by_key(|room| room.width() * room.height());
        let far_room = largest.filter(|_| is_bottom).unwrap_or_else(|| self.any_room());
        let mut others = self.floor.rooms.clone();
        let distance = |room: &Rect| room.centre().distance_squared(far_room.centre());
        others
            .sort_unstable_by_key(|room| (core::cmp::Reverse(distance(room)), room.left, room.top));
        let arrival = self.rng.pick(others.iter().copied().take(5)).unwrap_or(far_room);
        self.place_fixture(arrival, Ground::StairsUp);
        if leads_on(self.floor.depth) {
            self.place_fixture(far_room, Ground::StairsDown);
        }
        (arrival, far_room)
    }

    fn light_rooms(&mut self, always: [Rect; 2]) {
        let chance = self.percent_here(tuning::LIT_PERCENT, tuning::DARKER_PER_FLOOR);
        for room in self.floor.rooms.clone() {
            if self.rng.percent(chance) || always.contains(&room) {
                self.light(room);
            }
        }
    }

    fn scatter_loot(&mut self, secret_room: Option<Rect>) {
        let depth = self.floor.depth;
        self.stock_rooms(None, depth, tuning::GEAR_PER_FLOOR, tuning::SUPPLIES_PER_FLOOR);
        (0..tuning::GOLD_PILES).for_each(|_| self.scatter_gold(1));
        if secret_room.is_some() {
            let deeper = Depth(depth.0 + tuning::SECRET_LOOT_DEEPER);
            self.stock_rooms(secret_room, deeper, tuning::SECRET_GEAR, tuning::SECRET_SUPPLIES);
        }
    }

    /// Nothing starts in the room where the hero arrives, and Enki or a double has a room to himself.
    fn populate(&mut self, arrival: Rect, far_room: Rect) {
        let depth = self.floor.depth;
        let has_lair = depth == Depth::BOTTOM || self.floor.wonder == Some(Wonder::Vault);
        let mut dens = self.floor.rooms.clone();
        dens.retain(|&room| room != arrival && (!has_lair || room != far_room));
        self.rng.shuffle(&mut dens);
        let mut dens = dens.iter().copied().cycle();
        let uniques = MonsterKind::all().filter(|kind| kind.row().has(Trait::Unique));
        for kind in uniques.filter(|kind| kind.row().floor == depth) {
            let lair = kind.row().has(Trait::LastFoe).then(|| Rect::around(far_room.centre(), 1));
            let den = lair.or_else(|| dens.next());
            self.place_group(kind, den.unwrap_or(far_room));
        }
        let deep = tuning::DEEP_GROUPS + depth.grade().tenths(tuning::DEEP_GROUPS_TENTHS);
        let groups =
            tuning::GROUPS.get(depth.above().0 as usize).map_or(deep, |&groups| groups.into());
        let wonder = self.floor.wonder.map(Wonder::row);
        let groups = groups * wonder.map_or(100, |wonder| wonder.groups_percent) / 100;
        for den in dens.take(groups as usize) {
            let dweller = match wonder.map(|wonder| wonder.dwellers) {
                None | Some([]) => None,
                Some(dwellers) => self.rng.pick(dwellers.iter().copied()),
            };
            let kind = dweller.unwrap_or_else(|| monsters::draw_monster(&mut self.rng, depth));
            self.place_group(kind, den);
        }
    }

    /// Takes away all that could be farmed. The Abzu regrows with its stair where Enki stood.
    fn remove_rewards(&mut self) {
        let floor = &mut self.floor;
        if let Some(enki) = floor.monsters.iter().find(|monster| monster.is(Trait::LastFoe)) {
            floor.grid.set(enki.pos, Ground::StairsDown);
        }
        floor.monsters.retain(|monster| !monster.is(Trait::Unique));
        floor.loot.clear();
        floor.gold.clear();
        (floor.shrine_used, floor.barren) = (true, true);
    }

    fn place_group(&mut self, kind: MonsterKind, room: Rect) {
        let drowsiness = match self.floor.wonder {
            Some(Wonder::Hoard) => 100,
            _ => self.percent_here(tuning::ASLEEP_PERCENT, tuning::WAKEFUL_PER_FLOOR),
        };
        let asleep = self.rng.percent(drowsiness) && !kind.row().has(Trait::LastFoe);
        // What never moves is kept from the walls, where it could stop a door.
        let area = if kind.row().has(Trait::Rooted) { room.grown(-1) } else { room };
        for _ in 0..monsters::group_size(&mut self.rng, kind, self.floor.depth) {
            let Some(pos) = self.empty_square(area) else { return };
            if let Some(index) = monsters::spawn(&mut self.floor, &mut self.rng, kind, pos) {
                self.floor.monsters[index].asleep = asleep;
            }
        }
    }

    fn place_shrine(&mut self) {
        let room = self.any_room();
        if self.place_fixture(room, Ground::Shrine) {
            self.floor.shrine = self.rng.pick(Shrine::all());
        }
    }

    /// Away from the walls where it can be, so that walking through the room need not cross it.
    fn place_fixture(&mut self, room: Rect, ground: Ground) -> bool {
        let spot = self.empty_square(room.grown(-1)).or_else(|| self.empty_square(room));
        spot.inspect(|&pos| self.floor.grid.set(pos, ground)).is_some()
    }
}
