//! Hurting monsters, and what a kill brings. Nothing of the hero's ever misses.

use heapless::{Deque, Vec};

use super::Play;
use crate::flood::fighting_style::FightingStyle;
use crate::flood::populate::best_gear;
use crate::flood::tuning::{self, on_floor};
use crate::play::{DamageResult, experience_for};
use crate::state::{Ground, MOST_MONSTERS, Monster};
use crate::units::{raised, share};
use crate::{Boon, Category, CreatureId, Depth, Event, FloodEvent, Pos, Shooter, Strike, Trait};

/// What a monster is hurt with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Melee,
    Shot,
    Bolt,
    /// Anything not aimed at it, which is never a double blow.
    Magic,
}

impl Play<'_> {
    pub(super) fn foes_within(&self, centre: Pos, reach: u16) -> Vec<CreatureId, MOST_MONSTERS> {
        let near = self.game.floor.monsters.iter().filter(|foe| foe.pos.distance(centre) <= reach);
        near.map(|monster| monster.id).collect()
    }

    pub(super) fn swing(&mut self, index: usize) {
        let (target, percent) =
            (self.monster(index), tuning::of_class(self.game.run.hero.class).melee);
        let percent = raised(percent, tuning::ZABABA_PERCENT * self.times_taken(Boon::Zababa));
        let mut others = Vec::new();
        if self.times_taken(Boon::Axe) > 0 {
            others = self.foes_within(self.game.pos(), 1);
            others.retain(|&id| id != target.id);
        }
        for id in [target.id].into_iter().chain(others) {
            self.hit(id, Source::Melee, percent);
        }
    }

    /// Hurts a monster, if it is still there, by a share of the hero's plain blow.
    pub(super) fn hit(&mut self, id: CreatureId, source: Source, percent: u32) {
        let mut bursts = Deque::<Pos, MOST_MONSTERS>::new();
        bursts.extend(self.hit_one(id, source, percent));
        let percent = tuning::GIRRA_PERCENT * self.times_taken(Boon::Girra);
        while let Some(at) = bursts.pop_front().filter(|_| percent > 0 && self.game.is_alive()) {
            self.emit(FloodEvent::Burst { boon: Boon::Girra, at, reach: 1 });
            for id in self.foes_within(at, 1) {
                if let Some(at) = self.hit_one(id, Source::Magic, percent) {
                    bursts.push_back(at).ok();
                }
            }
        }
    }

    /// Returns where it died, if it did.
    fn hit_one(&mut self, id: CreatureId, source: Source, percent: u32) -> Option<Pos> {
        let index = self.game.floor.monster_with(id).filter(|_| self.game.is_alive())?;
        let monster = self.monster(index);
        let mut damage = share(self.plain_blow(), percent);
        let mut how = match source {
            Source::Melee => Strike::Melee,
            Source::Shot => Strike::Shot,
            Source::Bolt | Source::Magic => Strike::Magic,
        };
        let is_double = source != Source::Magic && self.view().is_open(id);
        let guided = self.game.run.hero.boons.guided_hits;
        if is_double {
            damage = raised(damage, 100 + tuning::SARUR_PERCENT * self.times_taken(Boon::Sarur));
            self.flood.floor.change_foe(id, |foe| (foe.open_turns, foe.loses_turn) = (0, true));
            self.flood.chain.restart_timer();
            self.emit(FloodEvent::DoubleBlow(monster.figure()));
        } else if source == Source::Melee && guided > 0 {
            (how, damage, self.game.run.hero.boons.guided_hits) =
                (Strike::Guided, 2 * damage, guided - 1);
        }
        if self.game.damage(index, how, damage) == DamageResult::Stands {
            if monster.is(Trait::LastFoe) {
                self.enki_is_hurt(index, source != Source::Magic && !is_double);
            }
            return None;
        }
        self.flood.floor.forget(id);
        if monster.is(Trait::Image) {
            return None;
        }
        self.reward_kill(&monster, source);
        Some(monster.pos)
    }

    fn plain_blow(&mut self) -> u32 {
        let hero = &self.game.run.hero;
        let melee = hero.melee();
        let bonus =
            melee.bonus + tuning::BLOW_BONUS + tuning::BLOW_PER_LEVEL * u32::from(hero.level);
        let links = u32::from(self.flood.chain.multiplier()) * self.times_taken(Boon::Istar);
        raised(self.game.run.rng.roll(melee.dice) + bonus, tuning::ISTAR_PERCENT_PER_LINK * links)
    }

    /// Calls off a foe's marked blow, and leaves it open from the hero's next turn.
    pub(super) fn lay_open(&mut self, id: CreatureId) {
        if self.game.floor.monster_with(id).is_some() {
            self.flood.floor.cancel_mark(id);
            self.flood.floor.change_foe(id, |foe| foe.open_turns = tuning::OPEN_TURNS + 1);
        }
    }

    pub(super) fn regain_shot(&mut self) {
        let powers = &mut self.flood.powers;
        powers.shots = (powers.shots + 1).min(powers.most_shots(self.game.run.hero.class));
    }

    fn reward_kill(&mut self, monster: &Monster, source: Source) {
        let (depth, is_guardian) = (self.game.depth(), self.is_guardian(monster));
        let blows = match is_guardian {
            true => on_floor(depth, tuning::GUARDIAN_BLOWS),
            false => FightingStyle::of(monster.kind).toughness.div_ceil(10),
        };
        let points = tuning::KILL_POINTS_PER_BLOW * blows * tuning::point_scale(depth);
        self.score(points, monster.pos);
        if monster.is(Trait::LastFoe) {
            return self.finish_floor();
        }
        self.grow_chain(tuning::LINKS_PER_KILL);
        self.flood.powers.prayer_charge += 1;
        if source == Source::Melee {
            self.regain_shot();
        }
        if self.flood.floor.water.hold() {
            self.emit(FloodEvent::WaterHeld);
        }
        let per_mille = tuning::GULA_PER_MILLE * self.times_taken(Boon::Gula);
        self.game.heal((self.game.run.hero.max_hp() * per_mille).div_ceil(1000));
        self.gain_experience(if is_guardian { 3 } else { 1 });
        if is_guardian {
            let stairs = self.flood.floor.stairs;
            self.flood.floor.guardian = None;
            self.game.floor.grid.set(stairs, Ground::StairsDown);
            self.emit(FloodEvent::GuardianFell { who: monster.figure(), stairs });
            self.upgrade_weapons(depth);
        }
    }

    /// Gives the hero the weapons that this floor's guardian leaves.
    pub(super) fn upgrade_weapons(&mut self, depth: Depth) {
        let has_launcher = self.game.run.hero.ranged.is_some();
        let launcher = best_gear(Category::Launcher, depth).filter(|_| has_launcher);
        for item in best_gear(Category::Weapon, depth.below()).into_iter().chain(launcher) {
            self.put_on(item);
        }
    }

    /// Killing everything on a floor gives enough `shares` for two levels.
    fn gain_experience(&mut self, shares: u64) {
        let (depth, run) = (self.game.depth(), &mut self.game.run);
        let (from, to) =
            (experience_for(2 * depth.0 as u8 - 1), experience_for(2 * depth.0 as u8 + 1));
        let each = (to - from).div_ceil(u64::from(on_floor(depth, tuning::MONSTERS)) + 2);
        run.hero.experience = (run.hero.experience + shares * each).min(to);
        let shooter = Shooter::of(&run.hero);
        while self.game.run.hero.gain_level(&mut self.game.run.rng) {
            self.game.emit(Event::LevelGained(self.game.run.hero.level));
        }
        match Shooter::of(&self.game.run.hero) {
            now @ Shooter::Incantation(new) if now != shooter => {
                self.game.emit(Event::Learned(new))
            }
            _ => {}
        }
    }
}
