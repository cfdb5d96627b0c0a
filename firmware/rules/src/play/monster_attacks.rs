//! Monsters' blows and spells.

use super::experience_for;
use crate::units::share;
use crate::{
    Blow, BlowEffect, Event, Game, Gold, Harm, Span, Spell, Status, Trait, generate, tuning,
};

/// How many monsters one summons brings.
const SUMMONED: Span = Span(1, 2);

impl Game {
    pub(super) fn monster_attacks(&mut self, index: usize) {
        let monster = self.floor.monsters[index];
        let by = monster.figure();
        if monster.is(Trait::Shrieks) {
            self.emit(Event::Shrieked(by));
            self.wake_within(by.pos, tuning::SHRIEK_REACH);
        }
        // An image swings Enki's blows, and always misses.
        let chance = if monster.is(Trait::Image) { 0 } else { self.chance_to_be_hit(by.kind) };
        for &blow in by.kind.row().blows {
            if !self.is_alive() || self.floor.monsters[index].pos != by.pos {
                return;
            }
            if self.run.rng.percent(chance) {
                self.land_blow(index, blow)
            } else {
                self.emit(Event::Dodged { by, verb: blow.verb })
            }
        }
        let can_blink = monster.is(Trait::Blinks) && self.is_alive();
        if can_blink && self.run.rng.percent(tuning::BLINK_AFTER_BLOWS_PERCENT) {
            self.teleport_monster(index, tuning::BLINK_REACH);
        }
    }

    fn land_blow(&mut self, index: usize, blow: Blow) {
        let by = self.figure(index);
        let damage = self.might(by.kind).damage(self.run.rng.roll(blow.dice));
        let element =
            if let Some(BlowEffect::Element(element)) = blow.effect { Some(element) } else { None };
        self.emit(Event::Struck { by, verb: blow.verb, element, damage });
        self.wound(Harm::Blow(by.kind), damage);
        match blow.effect.filter(|_| self.is_alive()) {
            Some(BlowEffect::Poison) => {
                self.lengthen(Status::Poisoned, tuning::POISON_TURNS + by.kind.row().floor.0 as u16)
            }
            Some(BlowEffect::Paralyze) => self.disable(Status::Paralyzed),
            Some(BlowEffect::Confuse) => self.confuse(),
            Some(BlowEffect::Steal) => self.steal(index),
            Some(BlowEffect::Drain) => self.drain(),
            Some(BlowEffect::Element(_)) | None => {}
        }
    }

    fn steal(&mut self, index: usize) {
        let gold = self.run.hero.gold.percent_rounded_up(tuning::THEFT_PERCENT);
        if gold > Gold(0) {
            self.run.hero.gold -= gold;
            self.floor.monsters[index].stolen += gold;
            self.emit(Event::Robbed { by: self.figure(index), gold });
            self.teleport_monster(index, tuning::BLINK_REACH);
        }
    }

    fn drain(&mut self) {
        let hero = &mut self.run.hero;
        let lost = hero.experience.saturating_mul(tuning::DRAIN_PERCENT) / 100;
        hero.experience = (hero.experience - lost).max(experience_for(hero.level));
        self.emit(Event::Drained);
    }

    /// A monster casts only where the hero can see it do so.
    pub(super) fn choose_spell(&mut self, index: usize) -> Option<Spell> {
        let monster = self.floor.monsters[index];
        let row = monster.row();
        let in_range = self.sight.contains(monster.pos)
            && monster.pos.distance(self.pos()) <= tuning::SPELL_RANGE;
        if row.spells.is_empty() || !in_range || !self.run.rng.one_in(row.casts_one_in) {
            return None;
        }
        if monster.is(Trait::LastFoe)
            && self.is_useful(index, Spell::BreatheFrost)
            && self.run.rng.percent(tuning::ENKI_PREFERS_BREATH_PERCENT)
        {
            return Some(Spell::BreatheFrost);
        }
        let useful = row.spells.iter().copied().filter(|&spell| self.is_useful(index, spell));
        let useful: heapless::Vec<Spell, 4> = useful.take(4).collect();
        self.run.rng.pick(useful.iter().copied())
    }

    fn is_useful(&self, index: usize, spell: Spell) -> bool {
        let monster = &self.floor.monsters[index];
        match spell {
            Spell::MagicMissile | Spell::FrostBolt | Spell::BreatheFire | Spell::BreatheFrost => {
                self.has_clear_shot(monster.pos)
            }
            Spell::Confusion => !self.run.hero.is(Status::Confused),
            Spell::Heal => monster.hp < monster.max_hp,
            Spell::Summon => !self.floor.monsters.is_full(),
            Spell::Images => self.can_raise_images(),
            Spell::MindBlast | Spell::Blink | Spell::TradePlaces => true,
        }
    }

    pub(crate) fn monster_casts(&mut self, index: usize, spell: Spell) {
        let monster = self.floor.monsters[index];
        let by = monster.figure();
        if monster.in_view {
            let on_itself =
                matches!(spell, Spell::Heal | Spell::Blink | Spell::Summon | Spell::Images);
            let to = if on_itself { by.pos } else { self.pos() };
            self.emit(Event::CreatureCast { by, spell, to });
        }
        let might = self.might(monster.kind);
        let mut throw = |dice| might.damage(self.run.rng.roll(dice));
        let damage = match spell {
            Spell::MagicMissile => throw(tuning::MISSILE_DAMAGE),
            Spell::MindBlast => throw(tuning::MIND_BLAST_DAMAGE),
            Spell::FrostBolt => throw(tuning::FROST_BOLT_DAMAGE),
            Spell::BreatheFrost if monster.is(Trait::LastFoe) => throw(tuning::ENKI_BREATH_DAMAGE),
            Spell::BreatheFire | Spell::BreatheFrost => might.breath(monster.hp),
            Spell::Confusion => return self.confuse(),
            Spell::Heal => return self.mend(index),
            Spell::Blink => return self.teleport_monster(index, tuning::BLINK_REACH),
            Spell::Summon => return self.summon(index),
            Spell::Images => return self.raise_images(index),
            Spell::TradePlaces => return self.trade_places(index),
        };
        self.hurt_by(Harm::Spell(by.kind, spell), damage);
    }

    fn mend(&mut self, index: usize) {
        let monster = &mut self.floor.monsters[index];
        let healed = share(monster.max_hp, tuning::MONSTER_HEAL_PERCENT);
        monster.hp = monster.hp.saturating_add(healed).min(monster.max_hp);
    }

    fn summon(&mut self, caster: usize) {
        for _ in 0..self.run.rng.within(SUMMONED) {
            let kind = generate::draw_helper(&mut self.run.rng, self.run.depth);
            let Some(pos) = self.free_square_near(self.floor.monsters[caster].pos) else { return };
            let Some(index) = self.spawn(kind, pos) else { return };
            if self.perceives(pos) {
                self.emit(Event::Summoned(self.figure(index)));
            }
            self.notice(index);
        }
    }

    fn trade_places(&mut self, index: usize) {
        let (who, hero_was) = (self.figure(index), self.pos());
        self.floor.monsters[index].pos = hero_was;
        self.place_hero(who.pos);
        self.emit(Event::TradedPlaces { who, hero_was });
        self.gather();
        self.look_around();
    }
}
