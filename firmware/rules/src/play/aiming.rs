//! Shots and bolts.

use super::{Outcome, TimeTaken};
use crate::sight::{Lean, line};
use crate::state::{Ground, Item};
use crate::units::share;
use crate::{Event, Game, Pos, Power, Refusal, Slot, Strike, Trait, tuning};

/// Where something fired really ends up.
pub(super) struct ShotResult {
    pub stop: Pos,
    /// The last square of it that the hero knows.
    pub seen_to: Pos,
    pub victim: Option<usize>,
}

impl Game {
    /// The line the hero would shoot along, whatever is in the way.
    pub(crate) fn aim(&self, target: Pos) -> impl Iterator<Item = Pos> + use<> {
        let lean = self.clear_line_to(target).unwrap_or(Lean::EVEN);
        line(self.pos(), target, lean, tuning::SHOT_RANGE)
    }

    pub(crate) fn clear_line_to(&self, target: Pos) -> Option<Lean> {
        let distance = self.pos().distance(target);
        if !(1..=tuning::SHOT_RANGE).contains(&distance)
            || self.terrain(target).is_none()
            || !self.seems_open(target)
        {
            return None;
        }
        // Dark rock shows against a lit target, even where the hero has not been.
        let hides_target =
            |pos| self.sight.contains(target) && self.floor.grid.ground(pos).blocks_sight();
        let is_clear =
            |pos| self.seems_open(pos) && !hides_target(pos) && !self.seems_occupied(pos);
        let gets_there = |&lean: &Lean| line(self.pos(), target, lean, distance - 1).all(is_clear);
        Lean::ALL.into_iter().find(gets_there)
    }

    /// Whether a shot could pass here, for all the hero knows.
    pub(crate) fn seems_open(&self, pos: Pos) -> bool {
        let tile = self.floor.grid.tile(pos);
        let seems_shut = || tile.ground().stops_shots() || tile.ground() == Ground::AjarDoor;
        pos.is_on_map() && !(tile.is_known() && seems_shut())
    }

    pub(crate) fn seems_occupied(&self, pos: Pos) -> bool {
        self.monsters_in_view().any(|monster| monster.pos == pos && !monster.is(Trait::Friendly))
    }

    pub(super) fn flight(&self, target: Pos) -> Result<ShotResult, Refusal> {
        if target == self.pos() {
            return Err(Refusal::NoTarget);
        }
        let mut flight = ShotResult { stop: self.pos(), seen_to: self.pos(), victim: None };
        for pos in self.aim(target).take_while(|&pos| !self.floor.grid.ground(pos).stops_shots()) {
            flight.stop = pos;
            if self.floor.grid.tile(pos).is_known() {
                flight.seen_to = pos;
            }
            let is_hostile = |&index: &usize| !self.floor.monsters[index].is(Trait::Friendly);
            flight.victim = self.floor.monster_at(pos).filter(is_hostile);
            if flight.victim.is_some() {
                break;
            }
        }
        Ok(flight)
    }

    pub(super) fn fire(&mut self, target: Pos) -> Outcome {
        let ready = self.run.hero.ranged.ok_or(Refusal::NothingReady)?;
        if ready.ammunition().is_some() {
            return self.shoot(ready, target);
        }
        self.run.hero.ranged = Some(self.discharge(ready, target)?);
        Ok(TimeTaken::Action)
    }

    pub(super) fn zap(&mut self, slot: Slot, target: Pos) -> Outcome {
        let wand = self.run.hero.item(slot)?;
        self.run.hero.pack[usize::from(slot.0)] = self.discharge(wand, target)?;
        Ok(TimeTaken::Action)
    }

    /// Returns the wand with one charge fewer.
    fn discharge(&mut self, wand: Item, target: Pos) -> Result<Item, Refusal> {
        let Power::Wand { damage, .. } = wand.kind.row().power else {
            return Err(Refusal::NotAWand);
        };
        let wand = Item { charges: wand.charges.checked_sub(1).ok_or(Refusal::NoCharges)?, ..wand };
        let flight = self.flight(target)?;
        let (from, to) = (self.pos(), flight.seen_to);
        self.emit(Event::Zapped { wand: self.describe(wand), from, to });
        if let Some(index) = flight.victim {
            let damage = share(self.run.rng.roll(damage), self.run.hero.class.row().wand_percent);
            self.strike(index, Strike::Magic, self.run.hero.me.magic(damage));
        }
        Ok(wand)
    }

    fn shoot(&mut self, launcher: Item, target: Pos) -> Outcome {
        let Power::Launcher { multiplier, ammunition } = launcher.kind.row().power else {
            return Err(Refusal::NothingReady);
        };
        let Power::Ammunition(dice) = ammunition.row().power else {
            return Err(Refusal::NoAmmunition);
        };
        let slot = self.run.hero.slot_of(ammunition).ok_or(Refusal::NoAmmunition)?;
        let flight = self.flight(target)?;
        let piece = Item::one(ammunition);
        let (from, to) = (self.pos(), flight.seen_to);
        self.emit(Event::Shot { ammunition: self.describe(piece), from, to });
        // A whole piece with nowhere to land stays in the quiver rather than vanish.
        if !self.run.rng.percent(tuning::RECOVERABLE_PERCENT)
            || self.floor.put_loot(flight.stop, piece, false)
        {
            self.run.hero.spend(slot, 1);
        }
        if let Some(index) = flight.victim {
            let (hero, chance) =
                (&self.run.hero, self.chance_to_shoot(self.floor.monsters[index].kind));
            if self.run.rng.percent(chance) {
                let damage = self.run.rng.roll(dice) * multiplier + hero.damage_bonus(launcher);
                self.strike(index, Strike::Shot, share(damage, hero.class.row().launcher_percent));
            } else {
                self.miss(index, Strike::Shot);
            }
        }
        Ok(TimeTaken::Action)
    }
}
