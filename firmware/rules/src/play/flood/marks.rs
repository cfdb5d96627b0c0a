//! Marking blows, and landing them a turn later.

use heapless::Vec;

use super::Play;
use super::blows::Source;
use crate::flood::fighting_style::FightingStyle;
use crate::flood::squares::FOUR_WAYS;
use crate::flood::tuning::{self, on_floor};
use crate::flood::{FloodEvent, Mark, Pattern};
use crate::state::Monster;
use crate::{Boon, CreatureId, Trait};

impl Play<'_> {
    /// The blow that a monster could mark now: one that covers the hero and leaves a way out.
    pub(super) fn aim(&self, monster: &Monster) -> Option<Mark> {
        let (floor, hero) = (&self.flood.floor, self.game.pos());
        let thrown = floor.foe(monster.id).blows_thrown;
        let style = FightingStyle::of(monster.kind);
        let patterns = match self.enki_patterns(monster) {
            Some(patterns) => patterns,
            None if self.is_guardian(monster) => [style.pattern, style.guardians_second],
            None => [style.pattern; 2],
        };
        let pattern = patterns[usize::from(thrown % 2)];
        if !pattern.reaches(monster.pos, hero) {
            return None;
        }
        // A way out never leads a dry hero into the water.
        let is_way_out = |pos| {
            self.is_free(pos)
                && !floor.is_marked(pos)
                && (floor.water.covers(hero) || !floor.water.covers(pos))
        };
        let first = (self.game.run.turn.0 % 4) as usize;
        let ways = FOUR_WAYS.into_iter().cycle().skip(first).take(4);
        let mut ways = ways.filter(|&way| is_way_out(hero.step(way))).peekable();
        let mark = Mark::new(monster.figure(), pattern, hero, *ways.peek()?, &floor.ground);
        (mark.covers(hero) && ways.any(|way| !mark.covers(hero.step(way)))).then_some(mark)
    }

    /// Marks a blow if the monster can, and says whether it did.
    pub(super) fn mark(&mut self, monster: &Monster) -> bool {
        let floor = &self.flood.floor;
        let has_room = floor.marks.len() < on_floor(self.game.depth(), tuning::MARKS_AT_ONCE);
        if !has_room || floor.foe(monster.id).cooldown > 0 {
            return false;
        }
        let Some(mark) = self.aim(monster) else { return false };
        let longer = on_floor(self.game.depth(), tuning::EXTRA_COOLDOWN);
        self.flood.floor.marks.push(mark).ok();
        self.flood.floor.change_foe(monster.id, |foe| {
            foe.cooldown = FightingStyle::of(monster.apparent_kind()).cooldown + longer;
            foe.blows_thrown = foe.blows_thrown.wrapping_add(1);
        });
        self.emit(FloodEvent::Marked(mark));
        true
    }

    /// Lands last turn's marks, and returns the monsters whose turn that was.
    pub(super) fn land_marks(&mut self) -> Vec<CreatureId, 3> {
        let mut spent = Vec::new();
        while !self.flood.floor.marks.is_empty() && self.game.is_alive() {
            let mark = self.flood.floor.marks.remove(0);
            if let Some(index) = self.game.floor.monster_with(mark.by.id) {
                spent.push(mark.by.id).ok();
                self.land(mark, index);
            }
        }
        spent
    }

    fn land(&mut self, mark: Mark, index: usize) {
        let (monster, hit_hero) = (self.monster(index), mark.covers(self.game.pos()));
        self.emit(FloodEvent::BlowFell { mark, hit_hero });
        if mark.pattern == Pattern::Charge {
            let mut to = monster.pos;
            while to != mark.target && self.is_free(to.step(mark.facing)) {
                to = to.step(mark.facing);
            }
            if to != monster.pos {
                self.move_foe(index, to);
            }
        }
        if hit_hero {
            self.break_chain();
            return self.strike_hero(
                &self.monster(index),
                on_floor(self.game.depth(), tuning::MARKED_BLOW),
            );
        }
        self.reward_dodge(&self.monster(index));
        // A dodged blow falls on whatever else stands under it. Enki spares his images.
        let caught = self.game.floor.monsters.iter().filter(|other| {
            mark.covers(other.pos)
                && other.id != monster.id
                && other.apparent_kind() != crate::MonsterKind::Enki
        });
        let caught: Vec<CreatureId, 20> = caught.map(|other| other.id).take(20).collect();
        for id in caught {
            self.hit(id, Source::Magic, 100);
        }
    }

    fn reward_dodge(&mut self, monster: &Monster) {
        let most_paid = match self.is_guardian(monster) {
            true => 3 * tuning::PAID_DODGES,
            false if monster.is(Trait::Image) => 0,
            false => tuning::PAID_DODGES,
        };
        let is_paid = self.flood.floor.foe(monster.id).dodges_paid < most_paid;
        self.flood.floor.change_foe(monster.id, |foe| {
            foe.open_turns = tuning::OPEN_TURNS;
            foe.dodges_paid += u8::from(is_paid);
        });
        if is_paid {
            self.grow_chain(1);
            self.flood.powers.prayer_charge += 1;
        }
        self.regain_shot();
        let percent = tuning::ISKUR_PERCENT * self.times_taken(Boon::Iskur);
        if percent > 0 {
            self.emit(FloodEvent::Burst { boon: Boon::Iskur, at: monster.pos, reach: 0 });
            self.hit(monster.id, Source::Magic, percent);
        }
    }
}
