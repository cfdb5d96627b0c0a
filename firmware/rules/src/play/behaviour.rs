//! What monsters do with their turns.

use crate::navigate::SearchStep;
use crate::sight::{Lean, line};
use crate::state::{Ground, Tile};
use crate::{
    DistanceMap, Event, Figure, Game, MonsterKind, Pos, Speed, Spell, Trait, Wonder, generate,
    tuning,
};

/// Steps to the hero, worked out at most once a turn, when a monster first needs them.
type PathToHero = Option<DistanceMap>;

impl Game {
    pub(super) fn move_monsters(&mut self) {
        let mut trail = None;
        // No monster leaves the list on its own turn, and those summoned wait for the next.
        for index in 0..self.floor.monsters.len() {
            if self.is_alive() && self.takes_turn(index) {
                let monster = &mut self.floor.monsters[index];
                let energy = monster.energy + monster.row().speed.energy();
                monster.energy = energy % Speed::Normal.energy();
                for _ in 0..energy / Speed::Normal.energy() {
                    if self.is_alive() {
                        self.act(index, &mut trail);
                    }
                }
            }
        }
        let is_peaceful =
            self.depth().is_town() || self.floor.wonder.is_some_and(Wonder::is_peaceful);
        if self.run.turn.0.is_multiple_of(tuning::WANDERER_TURNS) && !is_peaceful {
            self.spawn_wanderers();
        }
    }

    pub(super) fn wake_within(&mut self, centre: Pos, reach: u16) {
        for index in 0..self.floor.monsters.len() {
            if self.floor.monsters[index].pos.distance(centre) <= reach {
                self.wake(index);
            }
        }
    }

    fn wake(&mut self, index: usize) {
        let monster = self.floor.monsters[index];
        self.floor.monsters[index].asleep = false;
        if monster.asleep && monster.in_view {
            self.emit(Event::Woke(monster.figure()));
        }
    }

    /// Whether it acts this turn. Waking, or working loose from the net, takes the turn.
    fn takes_turn(&mut self, index: usize) -> bool {
        let monster = self.floor.monsters[index];
        if monster.held_turns > 0 {
            self.floor.monsters[index].held_turns -= 1;
        } else if monster.asleep {
            let is_near = monster.pos.distance(self.pos()) <= tuning::WAKE_REACH
                && self.sight.contains(monster.pos);
            if is_near && self.run.rng.percent(tuning::WAKE_PERCENT) {
                self.wake(index);
            }
        }
        monster.held_turns == 0 && !monster.asleep
    }

    fn act(&mut self, index: usize, trail: &mut PathToHero) {
        let monster = self.floor.monsters[index];
        let distance = monster.pos.distance(self.pos());
        if monster.is(Trait::Friendly) {
            if !monster.is(Trait::Rooted) {
                self.bring_gift(index);
            }
            return;
        }
        if monster.row().floor.is_town() && distance > tuning::TOWN_NOTICE_REACH {
            return self.stroll(index);
        }
        if monster.is(Trait::LastFoe) && !monster.in_view {
            self.floor.monsters[index].hp =
                monster.max_hp.min(monster.hp.saturating_add(tuning::ENKI_MENDS));
        }
        if distance > tuning::HUNT_STEPS && !monster.in_view {
            return;
        }
        if monster.is(Trait::LastFoe) && !monster.trick_spent {
            return self.await_hero(index);
        }
        let erratic = monster.row().erratic_percent;
        if let Some(spell) = self.choose_spell(index) {
            self.monster_casts(index, spell);
        } else if erratic > 0 && self.run.rng.percent(erratic) {
            self.wander(index);
        } else if distance <= 1 || (monster.is(Trait::LastFoe) && self.step_through_image(index)) {
            self.monster_attacks(index);
        } else if !monster.is(Trait::Rooted) {
            self.hunt(index, trail);
        }
    }

    /// Enki keeps to his hall until he is seen or hurt, and opens with his images.
    fn await_hero(&mut self, index: usize) {
        let enki = &mut self.floor.monsters[index];
        if self.sight.contains(enki.pos) || enki.hp < enki.max_hp {
            enki.trick_spent = true;
            if self.can_raise_images() {
                self.monster_casts(index, Spell::Images);
            }
        }
    }

    pub(super) fn stroll(&mut self, index: usize) {
        if self.run.rng.one_in(2) {
            self.wander(index);
        }
    }

    fn wander(&mut self, index: usize) {
        let to = self.run.rng.pick(self.floor.monsters[index].pos.neighbours());
        if let Some(to) = to.filter(|&to| self.is_free(to)) {
            self.move_monster(index, to);
        }
    }

    fn hunt(&mut self, index: usize, trail: &mut PathToHero) {
        let from = self.floor.monsters[index].pos;
        let straight = line(from, self.pos(), Lean::EVEN, 1).next();
        let sees_hero = !self.depth().is_town() && self.sight.contains(from);
        match straight.filter(|&to| sees_hero && self.is_free(to)) {
            Some(to) => self.move_monster(index, to),
            None => self.follow(index, trail.get_or_insert_with(|| self.trail(tuning::HUNT_STEPS))),
        }
    }

    pub(super) fn trail(&self, steps: u16) -> DistanceMap {
        let judge = |_, tile: Tile| SearchStep::open_if(tile.ground().is_thoroughfare());
        DistanceMap::search(&self.floor.grid, self.pos(), steps, judge).0
    }

    /// Steps nearer along the trail, or round a comrade who is in the way.
    pub(super) fn follow(&mut self, index: usize, trail: &DistanceMap) {
        let from = self.floor.monsters[index].pos;
        let Some(steps) = trail.steps(from) else { return };
        let ranked = from
            .neighbours()
            .filter_map(|to| Some((trail.steps(to)?, to.distance_squared(self.pos()), to)));
        let open = ranked.filter(|&(then, _, to)| then <= steps && self.is_free(to));
        if let Some((_, _, to)) = open.min_by_key(|&(then, straight, _)| (then, straight)) {
            self.move_monster(index, to);
        }
    }

    pub(super) fn move_monster(&mut self, index: usize, to: Pos) {
        let before = self.floor.monsters[index];
        self.floor.monsters[index].pos = to;
        if before.in_view && self.perceives(to) {
            self.emit(Event::CreatureStepped { who: self.figure(index), from: before.pos });
        }
        if self.floor.grid.ground(to) == Ground::ClosedDoor {
            self.floor.grid.set(to, Ground::AjarDoor);
            if self.sight.contains(to) {
                self.emit(Event::DoorOpened(to));
            }
            // Even a door too dark to see may have been hiding a lit room.
            self.look_around();
        }
        self.notice(index);
    }

    fn spawn_wanderers(&mut self) {
        let Some(spot) = self.landing(self.pos(), super::consumables::FAR) else { return };
        let mut kind = generate::draw_monster(&mut self.run.rng, self.run.depth);
        if kind.row().has(Trait::Rooted) {
            kind = generate::draw_helper(&mut self.run.rng, self.run.depth);
        }
        for _ in 0..generate::group_size(&mut self.run.rng, kind, self.run.depth) {
            if let Some(pos) = self.free_square_near(spot).filter(|&pos| !self.perceives(pos)) {
                self.spawn(kind, pos);
            }
        }
    }

    /// Adds a waking monster and returns its index, unless the floor is full.
    pub(crate) fn spawn(&mut self, kind: MonsterKind, pos: Pos) -> Option<usize> {
        generate::spawn(&mut self.floor, &mut self.run.rng, kind, pos)
    }

    pub(super) fn figure(&self, index: usize) -> Figure {
        self.floor.monsters[index].figure()
    }
}
