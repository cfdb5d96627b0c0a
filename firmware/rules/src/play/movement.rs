//! Moving about one floor.

use strum::VariantArray;

use super::{Outcome, TimeTaken};
use crate::state::Ground;
use crate::{
    Direction, Event, Game, MAP_WIDTH, Pos, Rect, Refusal, Span, Status, Terrain, Trait, tuning,
};

impl Game {
    pub(super) fn step(&mut self, intended: Direction) -> Outcome {
        let is_confused = self.run.hero.is(Status::Confused);
        let mut direction = intended;
        if is_confused && self.run.rng.percent(tuning::STRAY_PERCENT) {
            direction =
                intended.turned(1 + self.run.rng.below(Direction::VARIANTS.len() as u32 - 1) as i8);
        }
        let to = self.pos().step(direction);
        let is = |index: usize, wanted| self.floor.monsters[index].is(wanted);
        match (self.floor.monster_at(to), self.floor.grid.ground(to)) {
            (Some(index), _) if is(index, Trait::Bores) => self.touch_borer(index),
            (Some(index), _) if is(index, Trait::Friendly) => self.talk_to(index),
            (Some(index), _) => self.attack(index),
            (None, Ground::SecretDoor) => {
                self.find_secret_door(to);
                return Ok(TimeTaken::NoTime);
            }
            (None, ground) if ground.is_walkable() => self.walk_to(to),
            (None, _) if is_confused => self.emit(Event::Stumbled),
            (None, Ground::Obelisk) => return self.touch_obelisk(),
            (None, _) => return Err(Refusal::Blocked),
        }
        Ok(TimeTaken::Action)
    }

    pub(super) fn walk_to(&mut self, to: Pos) {
        if self.floor.grid.ground(to) == Ground::ClosedDoor {
            self.emit(Event::DoorOpened(to));
        }
        self.emit(Event::Stepped { from: self.pos(), to });
        self.arrive_on(to);
        self.gather();
        match self.terrain(to) {
            Some(Terrain::Entrance(building)) => self.emit(Event::Entered(building)),
            Some(spot @ (Terrain::StairsDown | Terrain::StairsUp | Terrain::Shrine(_))) => {
                self.emit(Event::Reached(spot))
            }
            _ => {}
        }
    }

    /// Puts the hero on this square if it is walkable and empty, else on the nearest free one.
    pub(crate) fn place_hero(&mut self, pos: Pos) {
        let is_clear =
            self.floor.grid.ground(pos).is_walkable() && self.floor.monster_at(pos).is_none();
        let spot = if is_clear { Some(pos) } else { self.free_square_near(pos) };
        self.arrive_on(spot.unwrap_or(self.pos()));
    }

    /// Carries the hero to a random square that far off, and takes what a step there would.
    pub(super) fn teleport_hero(&mut self, reach: Span) {
        let from = self.pos();
        if let Some(to) = self.landing(from, reach) {
            self.emit(Event::Teleported { from, to });
            self.arrive_on(to);
            self.gather();
        }
    }

    pub(super) fn teleport_monster(&mut self, index: usize, reach: Span) {
        let monster = self.floor.monsters[index];
        if let Some(to) = self.landing(monster.pos, reach) {
            if monster.in_view {
                let to = self.perceives(to).then_some(to);
                self.emit(Event::Vanished { who: monster.figure(), to });
            }
            self.floor.monsters[index].pos = to;
            self.notice(index);
        }
    }

    /// Whether a creature could step here.
    pub(super) fn is_free(&self, pos: Pos) -> bool {
        self.floor.grid.ground(pos).is_thoroughfare()
            && pos != self.pos()
            && self.floor.monster_at(pos).is_none()
    }

    /// The nearest square to `centre` where something could appear.
    pub(crate) fn free_square_near(&self, centre: Pos) -> Option<Pos> {
        let is_secluded = self.floor.grid.tile(centre).is_secluded();
        let is_fit = |&pos: &Pos| {
            self.can_appear_on(pos) && (is_secluded || !self.floor.grid.tile(pos).is_secluded())
        };
        [1, 4, MAP_WIDTH as u16].into_iter().find_map(|reach| {
            let fit = Rect::around(centre, reach).squares().filter(is_fit);
            fit.min_by_key(|pos| pos.distance_squared(centre))
        })
    }

    /// A random square that far from `origin`; nearer only if there is none.
    pub(super) fn landing(&mut self, origin: Pos, Span(least, most): Span) -> Option<Pos> {
        let mut rng = self.run.rng.clone();
        let open = Rect::around(origin, most)
            .squares()
            .filter(|&pos| self.can_appear_on(pos) && !self.floor.grid.tile(pos).is_secluded());
        // Gathered, since picking would search the floor twice.
        let far: heapless::Vec<Pos, { crate::geometry::MAP_AREA }> =
            open.clone().filter(|pos| pos.distance(origin) >= least).collect();
        let spot = rng.pick(far.iter()).copied().or_else(|| rng.pick(open));
        self.run.rng = rng;
        spot
    }

    fn can_appear_on(&self, pos: Pos) -> bool {
        self.floor.grid.ground(pos).is_bare() && self.is_free(pos)
    }

    fn arrive_on(&mut self, pos: Pos) {
        self.run.hero.pos = pos;
        if matches!(self.floor.grid.ground(pos), Ground::ClosedDoor | Ground::AjarDoor) {
            self.floor.grid.set(pos, Ground::OpenDoor);
        }
    }
}
