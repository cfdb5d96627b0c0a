//! The hero hurting monsters.

use super::experience_for;
use crate::state::MOST_MONSTERS;
use crate::units::raised;
use crate::{CreatureId, Event, Fate, Game, Gold, MAX_LEVEL, Pos, Strike, Trait};

/// What became of a monster that was hurt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DamageResult {
    Stands,
    Gone,
}

impl Game {
    /// One round of blows, cut short if the monster dies or slips away.
    pub(super) fn attack(&mut self, index: usize) {
        let melee = self.run.hero.melee();
        let chance = self.chance_to_hit(self.floor.monsters[index].kind);
        for _ in 0..melee.blows {
            if !self.run.rng.percent(chance) {
                self.miss(index, Strike::Melee);
                continue;
            }
            let damage = raised(self.run.rng.roll(melee.dice) + melee.bonus, melee.extra_percent);
            let guided = &mut self.run.hero.boons.guided_hits;
            let (how, damage) =
                if *guided > 0 { (Strike::Guided, 2 * damage) } else { (Strike::Melee, damage) };
            *guided = guided.saturating_sub(1);
            if self.strike(index, how, damage) == DamageResult::Gone {
                break;
            }
        }
    }

    pub(super) fn miss(&mut self, index: usize, how: Strike) {
        let monster = self.floor.monsters[index];
        self.floor.monsters[index].asleep = false;
        if monster.in_view {
            self.emit(Event::Missed { who: monster.figure(), how });
        }
    }

    /// Damage aimed at one monster, which Enki may answer with a trick.
    pub(super) fn strike(&mut self, index: usize, how: Strike, damage: u32) -> DamageResult {
        match self.damage(index, how, damage) {
            DamageResult::Stands if self.floor.monsters[index].is(Trait::LastFoe) => {
                self.enki_answers(index)
            }
            wounded => wounded,
        }
    }

    /// Does something to each monster, other than a friend, on the squares chosen, nearest first.
    pub(super) fn for_each_foe(
        &mut self,
        is_chosen: impl Fn(&Self, Pos) -> bool,
        mut affect: impl FnMut(&mut Self, usize),
    ) {
        let foes = self.floor.monsters.iter().filter(|monster| !monster.is(Trait::Friendly));
        let chosen = foes.filter(|monster| is_chosen(self, monster.pos));
        let mut chosen: heapless::Vec<(Pos, CreatureId), MOST_MONSTERS> =
            chosen.map(|monster| (monster.pos, monster.id)).collect();
        chosen.sort_unstable_by_key(|&(pos, _)| self.nearness(pos));
        for (_, id) in chosen {
            if let Some(index) = self.floor.monster_with(id).filter(|_| self.is_alive()) {
                affect(self, index);
            }
        }
    }

    /// Does something to each monster in plain sight. Eridu is all in sight, so its people are spared
    /// unless they are a threat.
    pub(super) fn for_each_foe_in_sight(&mut self, affect: impl FnMut(&mut Self, usize)) {
        let is_foe_in_sight = |game: &Self, pos| {
            game.sight.contains(pos) && game.creature_at(pos).is_some_and(|creature| creature.foe)
        };
        self.for_each_foe(is_foe_in_sight, affect);
    }

    pub(crate) fn damage(&mut self, index: usize, how: Strike, damage: u32) -> DamageResult {
        let monster = &mut self.floor.monsters[index];
        (monster.hp, monster.asleep) = (monster.hp.saturating_sub(damage), false);
        let monster = *monster;
        if monster.in_view && !monster.is(Trait::Image) {
            self.emit(Event::Hit { who: monster.figure(), how, damage });
        }
        let is_low = monster.hp < monster.max_hp.div_ceil(3);
        if monster.is(Trait::ShedsSkin) && !monster.trick_spent && is_low {
            let serpent = &mut self.floor.monsters[index];
            (serpent.hp, serpent.trick_spent) = (serpent.max_hp, true);
            if monster.in_view {
                self.emit(Event::ShedSkin(monster.figure()));
            }
        } else if monster.hp == 0 {
            self.slay(index);
            return DamageResult::Gone;
        }
        DamageResult::Stands
    }

    fn slay(&mut self, index: usize) {
        let monster = self.floor.monsters.remove(index);
        let is_image = monster.is(Trait::Image);
        if monster.in_view {
            self.floor.sightings.retain(|sighting| sighting.id != monster.id);
            let who = monster.figure();
            self.emit(if is_image { Event::ImageSplashed(who) } else { Event::Killed(who) });
        }
        if is_image {
            return;
        }
        self.run.kills = self.run.kills.saturating_add(1);
        if monster.stolen > Gold(0) {
            self.run.hero.gold += monster.stolen;
            self.emit(Event::Recovered(monster.stolen));
        }
        if !self.floor.barren {
            self.gain_experience(self.might(monster.kind).health(monster.row().experience).into());
        }
        if monster.is(Trait::Double) {
            self.drop_copies(monster.pos);
        }
        if monster.is(Trait::LastFoe) && self.run.victory.is_none() {
            self.floor.monsters.retain(|other| !other.is(Trait::Image));
            (self.run.fate, self.run.victory) = (Fate::Won, Some(self.totals()));
            self.emit(Event::Won);
        }
    }

    fn gain_experience(&mut self, experience: u64) {
        // The Deep's endless experience would start every heir at the last level.
        let most = if self.run.deepest.is_deep() { experience_for(MAX_LEVEL) } else { u64::MAX };
        let before = self.run.hero.experience;
        self.run.hero.experience = before.saturating_add(experience).min(most.max(before));
        while self.run.hero.gain_level(&mut self.run.rng) {
            let level = self.run.hero.level;
            self.emit(Event::LevelGained(level));
            let newest = self.incantations().find(|incantation| incantation.row().level == level);
            if let Some(incantation) = newest {
                self.emit(Event::Learned(incantation));
            }
        }
    }
}
