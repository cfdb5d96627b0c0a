//! Finding the way, over known squares only.

mod search;

use crate::geometry::SquareSet;
use crate::state::{Grid, Ground, Tile};
use crate::{
    Building, Command, Creature, Direction, Event, Game, Gold, ItemView, MonsterRow, Pos, Rect,
    Shrine, Terrain, Trait,
};

pub use search::{DistanceMap, Route};

pub(crate) use search::SearchStep;

/// What exploring does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Explore {
    /// A step towards the unknown or wanted loot, or picking that up.
    Do(Command),
    /// The only way on is through this creature.
    Blocked(Creature),
    /// Nothing reachable is left to see or take.
    Done,
}

/// Somewhere worth travelling to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark {
    /// Where it is.
    pub pos: Pos,
    /// What it is.
    pub kind: LandmarkKind,
}

/// What a [`Landmark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named for what they are")]
pub enum LandmarkKind {
    StairsDown,
    StairsUp,
    Building(Building),
    Obelisk,
    Shrine(Shrine),
    Item(ItemView),
    Gold(Gold),
}

impl Game {
    /// Steps from `origin` to every known square, whatever creatures are about.
    pub fn distances_from(&self, origin: Pos) -> DistanceMap {
        let judge = |_, tile: Tile| SearchStep::open_if(tile.is_known_way());
        DistanceMap::search(&self.floor.grid, origin, u16::MAX, judge).0
    }

    /// The shortest way to a square; see [`Self::route_to_nearest`].
    pub fn route_to(&self, goal: Pos) -> Option<Route> {
        self.route_to_nearest(|pos| pos == goal)
    }

    /// The shortest way to the nearest other square that is `wanted`. It keeps off shop doors and
    /// the obelisk unless they are the goal. It goes round creatures in view and those last seen
    /// asleep or rooted, out of reach of eyes and jellies, and through them only if there is no
    /// other way: check [`Self::creature_at`] before stepping, or the step attacks.
    pub fn route_to_nearest(&self, mut wanted: impl FnMut(Pos) -> bool) -> Option<Route> {
        let sleepers = self.remembered_creatures().filter(|seen| seen.still).map(|seen| seen.pos);
        let taken: SquareSet =
            self.monsters_in_view().map(|monster| monster.pos).chain(sleepers).collect();
        let mut search = |avoided: &SquareSet| {
            let (map, goal) =
                DistanceMap::search(&self.floor.grid, self.pos(), u16::MAX, |pos, tile| {
                    let can_be_goal = tile.is_known()
                        && (tile.ground().is_walkable() || tile.ground() == Ground::Obelisk);
                    if can_be_goal && wanted(pos) {
                        SearchStep::Goal
                    } else {
                        SearchStep::open_if(tile.is_known_way() && !avoided.contains(pos))
                    }
                });
            goal.map(|goal| map.route_to(goal))
        };
        let can_touch = |row: &MonsterRow| row.has(Trait::Rooted) && row.has_harmful_blow();
        let lurkers = self.floor.sightings.iter().filter(|seen| can_touch(seen.kind.row()));
        let mut unsafe_ground = taken.clone();
        lurkers.flat_map(|seen| seen.pos.neighbours()).for_each(|pos| unsafe_ground.insert(pos));
        search(&unsafe_ground)
            .or_else(|| (unsafe_ground != taken).then(|| search(&taken))?)
            .or_else(|| (taken != SquareSet::EMPTY).then(|| search(&SquareSet::EMPTY))?)
    }

    /// Whether standing on this known square would show something new.
    pub fn is_frontier(&self, pos: Pos) -> bool {
        self.floor.grid.tile(pos).is_known_way() && self.floor.grid.has_unknown_neighbour(pos)
    }

    /// The squares with gold or with loot worth taking: what fits, is no junk and was not dropped.
    pub fn wanted_loot(&self) -> impl Iterator<Item = Pos> + '_ {
        let loot = self.floor.seen_loot().filter(|loot| self.is_worth_taking(loot));
        self.floor.seen_gold().map(|pile| pile.pos).chain(loot.map(|loot| loot.pos))
    }

    /// The way to the nearest frontier or wanted loot. What lies under or beside something rooted,
    /// such as an eye, is left until last.
    pub fn explore_route(&self) -> Option<Route> {
        let loot: SquareSet = self.wanted_loot().collect();
        let is_wanted = |pos| loot.contains(pos) || self.is_frontier(pos);
        let guarded: SquareSet =
            self.rooted_creatures().flat_map(|(_, pos)| Rect::around(pos, 1).squares()).collect();
        self.route_to_nearest(|pos| is_wanted(pos) && !guarded.contains(pos))
            .or_else(|| (guarded != SquareSet::EMPTY).then(|| self.route_to_nearest(is_wanted))?)
    }

    /// The next move in uncovering the floor and gathering its loot. It never fights or descends.
    pub fn explore(&self) -> Explore {
        if self.floor.loot.iter().any(|loot| loot.pos == self.pos() && self.is_worth_taking(loot)) {
            return Explore::Do(Command::PickUp);
        }
        let Some(step) = self.explore_route().and_then(|route| route.first()) else {
            return Explore::Done;
        };
        let blocker = self.creature_at(self.pos().step(step));
        blocker.map_or(Explore::Do(Command::Step(step)), Explore::Blocked)
    }

    /// Where a run goes on after a step in direction `came`: round a corridor's bends, straight
    /// across a room. `None` at a junction, a door, loot, a creature or a wall.
    pub fn run_step(&self, came: Direction) -> Option<Direction> {
        let (grid, here) = (&self.floor.grid, self.pos());
        let is_pick_up = |event: &Event| matches!(event, Event::PickedUp(_) | Event::FoundGold(_));
        if self.events().iter().any(is_pick_up) || self.square(here).item.is_some() {
            return None;
        }
        let onward = match grid.ground(here) {
            Ground::Passage => only_way_on(grid, here, came)?,
            Ground::Floor | Ground::Road if !passes_opening(grid, here, came) => came,
            _ => return None,
        };
        let next = here.step(onward);
        (grid.tile(next).is_known_way() && self.creature_at(next).is_none()).then_some(onward)
    }

    /// The known stairs, doors and shrines, then known loot and gold.
    pub fn landmarks(&self) -> impl Iterator<Item = Landmark> + '_ {
        let fixtures = [Ground::StairsDown, Ground::StairsUp, Ground::Shrine, Ground::Obelisk];
        let squares = fixtures.into_iter().filter_map(|ground| self.floor.grid.find(ground));
        let doors = Building::ALL.iter().flat_map(|&building| {
            self.floor.lots.iter().filter(move |lot| lot.building == building).map(|lot| lot.door)
        });
        let places = squares.chain(doors).filter_map(|pos| {
            let kind = match self.terrain(pos)? {
                Terrain::StairsDown => LandmarkKind::StairsDown,
                Terrain::StairsUp => LandmarkKind::StairsUp,
                Terrain::Shrine(shrine) => LandmarkKind::Shrine(shrine),
                Terrain::Obelisk => LandmarkKind::Obelisk,
                Terrain::Entrance(building) => LandmarkKind::Building(building),
                _ => return None,
            };
            Some((pos, kind))
        });
        let item = |item| LandmarkKind::Item(self.describe(item));
        let loot = self.floor.seen_loot().map(move |loot| (loot.pos, item(loot.item)));
        let gold = self.floor.seen_gold().map(|pile| (pile.pos, LandmarkKind::Gold(pile.gold)));
        places.chain(loot).chain(gold).map(|(pos, kind)| Landmark { pos, kind })
    }

    /// The stairs down, if the hero has found them.
    pub fn stairs_down(&self) -> Option<Pos> {
        self.floor.find_known(Ground::StairsDown)
    }

    /// The stairs up, if the hero has found them.
    pub fn stairs_up(&self) -> Option<Pos> {
        self.floor.find_known(Ground::StairsUp)
    }
}

/// The one straight way out of a corridor square that is not the way back.
fn only_way_on(grid: &Grid, here: Pos, came: Direction) -> Option<Direction> {
    let behind = here.step(came.turned(4));
    let straight =
        Direction::STRAIGHT_FIRST.into_iter().filter(|direction| !direction.is_diagonal());
    let is_back = |next: Pos| next == behind || (came.is_diagonal() && next.distance(behind) == 1);
    let mut ways = straight
        .filter(|&way| grid.tile(here.step(way)).is_known_way() && !is_back(here.step(way)));
    ways.next().filter(|_| ways.next().is_none())
}

/// Whether a doorway, stairs or the like lies to either side of a run across open ground.
fn passes_opening(grid: &Grid, here: Pos, came: Direction) -> bool {
    let sides = if came.is_diagonal() { [-1, 1] } else { [-2, 2] };
    let mut beside = sides.into_iter().map(|eighths| grid.ground(here.step(came.turned(eighths))));
    beside.any(|ground| ground.is_walkable() && !matches!(ground, Ground::Floor | Ground::Road))
}
