//! What real time does.

use super::Play;
use crate::flood::{BoonSlot, FloodEvent, Wetness, tuning};
use crate::units::share;
use crate::{Harm, Trait};

impl Play<'_> {
    pub(super) fn tick(&mut self) {
        self.flood.ticks += 1;
        self.flood.inputs_left = (self.flood.inputs_left + 1).min(tuning::INPUT_BURST);
        if self.flood.ticks >= self.flood.last_tick {
            (self.game.run.hero.boons.reprieves, self.flood.choice) = (0, None);
            return self.hurt_by_water(self.game.run.hero.hp);
        }
        if let Some(choice) = &mut self.flood.choice {
            choice.ticks += 1;
            if choice.ticks >= tuning::CHOICE_TICKS + tuning::CHOICE_GRACE {
                self.choose(BoonSlot::First);
            }
            return;
        }
        self.flood.chain.tick();
        let had_come = self.flood.floor.water.has_come();
        let (water, gap) =
            (&mut self.flood.floor.water, tuning::on_floor(self.game.depth(), tuning::CHASE_STEPS));
        if water.tick() || water.chase(self.game.pos(), gap) {
            if !had_come {
                self.emit(FloodEvent::WaterCame);
            }
            self.drown_monsters();
        }
        if self.flood.floor.water.covers(self.game.pos()) {
            self.wade();
        }
    }

    fn drown_monsters(&mut self) {
        for index in (0..self.game.floor.monsters.len()).rev() {
            let monster = self.monster(index);
            let is_under =
                self.flood.floor.water.at(monster.pos) >= Wetness::Wet(tuning::DROWNING_DEPTH);
            if is_under && !self.is_guardian(&monster) && !monster.is(Trait::Image) {
                self.game.floor.monsters.remove(index);
                self.flood.floor.forget(monster.id);
                self.flood.floor.any_drowned = true;
                self.emit(FloodEvent::Drowned(monster.figure()));
            }
        }
    }

    fn wade(&mut self) {
        self.flood.floor.ticks_in_water += 1;
        let ticks_in_water = self.flood.floor.ticks_in_water;
        if ticks_in_water % tuning::TICKS_PER_SECOND == tuning::SAFE_IN_WATER {
            let seconds = ticks_in_water / tuning::TICKS_PER_SECOND;
            let percent = tuning::WATER_FIRST_PERCENT + tuning::WATER_RISE_PERCENT * seconds;
            self.hurt_by_water(share(self.game.run.hero.max_hp(), percent));
        }
    }

    fn hurt_by_water(&mut self, damage: u32) {
        self.flood.floor.hurt = true;
        self.emit(FloodEvent::WaterHurt { damage });
        self.break_chain();
        self.game.wound(Harm::Water, damage);
    }
}
