//! What the hero sees, notices and remembers.

use crate::content::favor;
use crate::generate::TOWN;
use crate::sight::field_of_view;
use crate::state::{Ground, Monster, Sighting};
use crate::{Event, Figure, Game, God, Pos, Rect, Trait, tuning};

/// How far off a secret door can be noticed.
const NOTICE_REACH: u16 = 4;

impl Game {
    /// Sees the floor afresh and remembers it.
    pub(crate) fn look_around(&mut self) {
        if self.flood.is_some() {
            return self.see_whole_floor();
        }
        self.rebuild_view();
        for pos in self.sight.iter() {
            self.floor.grid.remember(pos);
            if self.floor.grid.ground(pos) == Ground::AjarDoor {
                self.floor.grid.set(pos, Ground::OpenDoor);
            }
        }
        self.notice_all();
    }

    /// Rebuilds what follows from the records, without changing them.
    pub(crate) fn remember_surroundings(&mut self) {
        self.rebuild_view();
        self.mark_squares();
    }

    /// Notices creatures and loot, with the view itself unchanged.
    pub(super) fn notice_all(&mut self) {
        self.floor.loot.iter_mut().for_each(|loot| loot.seen |= self.sight.contains(loot.pos));
        self.floor.gold.iter_mut().for_each(|pile| pile.seen |= self.sight.contains(pile.pos));
        let mut sightings = core::mem::take(&mut self.floor.sightings);
        sightings.retain(|sighting| !self.perceives(sighting.pos));
        self.floor.sightings = sightings;
        for index in 0..self.floor.monsters.len() {
            self.notice(index);
            if self.floor.monsters[index].in_view {
                self.remember_creature(index);
            }
        }
        self.mark_squares();
    }

    /// Whether the hero would know of a creature on this square.
    pub(super) fn perceives(&self, pos: Pos) -> bool {
        self.sight.contains(pos)
            || (self.run.hero.worships(God::Nanna)
                && pos.distance(self.pos()) <= favor::NANNA_SENSE_REACH)
    }

    /// Tells of a creature that has come into view or alongside.
    pub(super) fn notice(&mut self, index: usize) {
        let before = self.floor.monsters[index];
        let in_view = self.perceives(before.pos);
        let adjacent = in_view && before.pos.distance(self.pos()) <= 1 && self.is_foe(&before);
        (self.floor.monsters[index].in_view, self.floor.monsters[index].adjacent) =
            (in_view, adjacent);
        let who = before.figure();
        let first = in_view && !self.has_met(who.kind) && self.can_be_introduced(&before);
        if first || (in_view && !before.in_view) {
            self.emit(Event::Sighted { who, foe: self.is_foe(&before), first });
            self.run.met |= u64::from(first) << who.kind as u8;
        }
        if adjacent && !before.adjacent {
            self.emit(Event::Approached(before.figure()));
        }
    }

    /// All of Eridu is in view at once, so its people are introduced one by one as they come near.
    fn can_be_introduced(&self, monster: &Monster) -> bool {
        !self.depth().is_town()
            || monster.is(Trait::Friendly)
            || monster.pos.distance(self.pos()) <= tuning::TOWN_NOTICE_REACH
    }

    /// When the memory is full, the oldest sighting goes.
    pub(super) fn remember_creature(&mut self, index: usize) {
        let monster = self.floor.monsters[index];
        let sightings = &mut self.floor.sightings;
        sightings.retain(|sighting| sighting.id != monster.id && sighting.pos != monster.pos);
        if sightings.is_full() {
            sightings.remove(0);
        }
        let still = monster.asleep || monster.is(Trait::Rooted);
        let Figure { id, kind, pos } = monster.figure();
        sightings.push(Sighting { id, kind, pos, still }).ok();
    }

    /// One turn's chance of noticing the secret door.
    pub(super) fn search(&mut self, with_care: bool) {
        let Some(door) = self.floor.secret_door.filter(|&door| self.sight.contains(door)) else {
            return;
        };
        let distance = door.distance(self.pos());
        if (1..=NOTICE_REACH).contains(&distance) {
            let doublings = u32::from(with_care) + u32::from(self.run.hero.worships(God::Samas));
            let per_mille = (tuning::NOTICE_PERCENT * 10) << doublings >> (2 * (distance - 1));
            if self.run.rng.below(1000) < per_mille {
                self.find_secret_door(door);
            }
        }
    }

    pub(super) fn find_secret_door(&mut self, door: Pos) {
        self.floor.grid.set(door, Ground::ClosedDoor);
        self.floor.secret_door = None;
        self.emit(Event::SecretFound(door));
    }

    /// Remembers the halls and their walls. A secret room shows, but not its door.
    pub(crate) fn map_within(&mut self, reach: u16) {
        let area = Rect::around(self.pos(), reach);
        let grid = &mut self.floor.grid;
        for pos in area.grown(1).squares() {
            if grid.ground(pos).is_walkable() {
                let around = Rect::around(pos, 1).squares();
                around.filter(|&near| area.contains(near)).for_each(|near| grid.remember(near));
            }
        }
    }

    /// Lights the hero's room and surroundings for good.
    pub(super) fn light_up(&mut self) {
        let here = self.pos();
        let room =
            self.floor.rooms.iter().map(|room| room.grown(1)).find(|room| room.contains(here));
        let nearby = Rect::around(here, tuning::LIGHT_SPELL_REACH).squares();
        for pos in room.into_iter().flat_map(Rect::squares).chain(nearby) {
            self.floor.grid.light(pos);
        }
    }

    fn rebuild_view(&mut self) {
        self.sight = if self.run.depth.is_town() {
            TOWN.squares().collect()
        } else {
            field_of_view(&self.floor.grid, self.pos(), self.run.hero.light_radius())
        };
    }

    pub(crate) fn mark_squares(&mut self) {
        let loot = self.floor.seen_loot().map(|loot| loot.pos);
        let gold = self.floor.seen_gold().map(|pile| pile.pos);
        let creatures = self.floor.sightings.iter().map(|sighting| sighting.pos);
        self.marked = loot.chain(gold).chain(creatures).collect();
    }
}
