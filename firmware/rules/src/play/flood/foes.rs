//! The monsters' turn. They step and strike only along rows and columns, and never make the hero
//! lose a turn or a step.

use heapless::Vec;

use super::Play;
use crate::flood::squares::{FOUR_WAYS, Squares, paces};
use crate::flood::tuning::{self, on_floor};
use crate::state::{MOST_MONSTERS, Monster};
use crate::units::share;
use crate::{Event, Harm, Pos, Speed, Trait, Verb};

impl Play<'_> {
    /// Everything moves before anything is marked, so that no way out is closed afterwards.
    pub(super) fn foes_act(&mut self) {
        for (_, foe) in &mut self.flood.floor.foes {
            foe.open_turns = foe.open_turns.saturating_sub(1);
        }
        let spent = self.land_marks();
        if !self.game.is_alive() {
            return;
        }
        self.enki_uses_power();
        let (mut walkers, mut fighters) = (Squares::EMPTY, Vec::<usize, MOST_MONSTERS>::new());
        for index in 0..self.game.floor.monsters.len() {
            let monster = self.monster(index);
            if monster.asleep {
                self.wake_if_disturbed(index);
                continue;
            }
            let foe = self.flood.floor.foe(monster.id);
            if foe.open_turns > 0 || foe.loses_turn || spent.contains(&monster.id) {
                self.flood.floor.change_foe(monster.id, |foe| foe.loses_turn = false);
                continue;
            }
            if foe.cooldown > 0 {
                self.flood.floor.change_foe(monster.id, |foe| foe.cooldown -= 1);
            }
            let is_beside = paces(monster.pos, self.game.pos()) == 1;
            if is_beside || (foe.cooldown == 0 && self.aim(&monster).is_some()) {
                fighters.push(index).ok();
            } else if self.can_walk(&monster) {
                walkers.insert(monster.pos);
            }
        }
        self.close_in(walkers);
        for index in fighters {
            let monster = self.monster(index);
            if self.game.is_alive()
                && !self.mark(&monster)
                && paces(monster.pos, self.game.pos()) == 1
            {
                self.strike_unmarked(&monster);
            }
        }
    }

    fn wake_if_disturbed(&mut self, index: usize) {
        let (monster, hero) = (self.monster(index), self.game.pos());
        let shares_room = || {
            let mut rooms = self.game.floor.rooms.iter();
            rooms.any(|room| room.grown(2).contains(monster.pos) && room.grown(1).contains(hero))
        };
        let is_near = paces(monster.pos, hero) <= tuning::WAKE_PACES && shares_room();
        if is_near || self.flood.floor.water.covers(monster.pos) {
            self.game.floor.monsters[index].asleep = false;
            self.game.emit(Event::Woke(monster.figure()));
        }
    }

    fn can_walk(&self, monster: &Monster) -> bool {
        let skips_turn = monster.row().speed == Speed::Half && self.game.run.turn.0 % 2 == 1;
        !monster.is(Trait::Rooted) && !skips_turn
    }

    /// Searches outwards from the hero, and moves each walker as the search meets it.
    fn close_in(&mut self, mut walkers: Squares) {
        let mut nearer = Squares::of(self.game.pos());
        let mut unmet = self.flood.floor.ground - nearer;
        for _ in 0..tuning::HUNT_PACES {
            if walkers.is_empty() {
                return;
            }
            let ring = nearer.spread() & unmet;
            for from in (ring & walkers).iter() {
                self.advance(from, &nearer);
            }
            (walkers, unmet, nearer) = (walkers - ring, unmet - ring, ring);
        }
    }

    fn advance(&mut self, from: Pos, nearer: &Squares) {
        let hero = self.game.pos();
        // One that is stuck just behind a comrade goes round.
        let is_flanking =
            |to: Pos| paces(from, hero) == 2 && to.distance(hero) <= from.distance(hero);
        let steps = FOUR_WAYS.map(|way| from.step(way)).into_iter();
        let steps =
            steps.filter(|&to| (nearer.contains(to) || is_flanking(to)) && self.is_free(to));
        let best = steps.min_by_key(|&to| (!nearer.contains(to), to.distance_squared(hero)));
        if let Some((index, to)) = self.game.floor.monster_at(from).zip(best) {
            self.move_foe(index, to);
        }
    }

    pub(super) fn move_foe(&mut self, index: usize, to: Pos) {
        let from = core::mem::replace(&mut self.game.floor.monsters[index].pos, to);
        self.game.emit(Event::CreatureStepped { who: self.monster(index).figure(), from });
    }

    /// An unmarked blow. Those of an image always miss.
    fn strike_unmarked(&mut self, monster: &Monster) {
        if self.game.run.rng.percent(tuning::LIGHT_HIT_PERCENT) && !monster.is(Trait::Image) {
            self.strike_hero(monster, on_floor(self.game.depth(), tuning::LIGHT_BLOW));
        } else {
            self.game.emit(Event::Dodged { by: monster.figure(), verb: verb_of(monster) });
        }
    }

    /// A blow of so many thousandths of the health that the class has by this floor.
    pub(super) fn strike_hero(&mut self, monster: &Monster, per_mille: u32) {
        let (hero, by) = (&self.game.run.hero, monster.figure());
        let class = hero.class.row();
        let gained =
            u32::from(class.hp_per_level.0 + class.hp_per_level.1) * self.game.depth().above().0;
        let typical_health = class.first_hp + u32::from(tuning::EXTRA_HEALTH) + gained;
        let force = if self.is_guardian(monster) { tuning::GUARDIAN_FORCE_PERCENT } else { 100 };
        let force = share(force, tuning::of_class(hero.class).frailty);
        let guard = 100
            + tuning::ARMOR_PERCENT_PER_POINT * hero.armor_class()
            + tuning::MELAMMU_PERCENT * self.times_taken(crate::Boon::Melammu);
        let damage = ((typical_health * per_mille * force / guard + 500) / 1000).max(1);
        self.flood.floor.hurt = true;
        self.game.emit(Event::Struck { by, verb: verb_of(monster), element: None, damage });
        self.game.wound(Harm::Blow(by.kind), damage);
    }
}

fn verb_of(monster: &Monster) -> Verb {
    monster.apparent_kind().row().blows.first().map_or(Verb::Hits, |blow| blow.verb)
}
