//! What real time does.

use super::Play;
use crate::flood::{BoonSlot, FloodEvent, Wetness, tuning};
use crate::units::share;
use crate::{Harm, Trait};

impl Play<'_> {
    pub(super) fn tick(&mut self) {
        self.flood.ticks += 1;
        self.flood.inputs = (self.flood.inputs + 1).min(tuning::INPUT_BURST);
        if self.flood.ticks >= self.flood.last_tick {
            (self.game.run.hero.boons.reprieves, self.flood.choice) = (0, None);
            return self.swallow(self.game.run.hero.hp);
        }
        if let Some(choice) = &mut self.flood.choice {
            choice.ticks += 1;
            if choice.ticks >= tuning::CHOICE_TICKS + tuning::CHOICE_GRACE {
                self.choose(BoonSlot::First);
            }
            return;
        }
        self.flood.chain.tick();
        let had_come = self.flood.level.tide.has_come();
        let (tide, gap) =
            (&mut self.flood.level.tide, tuning::on(self.game.depth(), tuning::CHASE_STEPS));
        if tide.tick() || tide.chase(self.game.pos(), gap) {
            if !had_come {
                self.emit(FloodEvent::WaterCame);
            }
            self.drown_monsters();
        }
        if self.flood.level.tide.covers(self.game.pos()) {
            self.soak();
        }
    }

    fn drown_monsters(&mut self) {
        for index in (0..self.game.floor.monsters.len()).rev() {
            let monster = self.monster(index);
            let is_under =
                self.flood.level.tide.at(monster.pos) >= Wetness::Wet(tuning::DROWNING_DEPTH);
            if is_under && !self.is_guardian(&monster) && !monster.is(Trait::Image) {
                self.game.floor.monsters.remove(index);
                self.flood.level.forget(monster.id);
                self.flood.level.any_drowned = true;
                self.emit(FloodEvent::Drowned(monster.figure()));
            }
        }
    }

    fn soak(&mut self) {
        self.flood.level.soaked += 1;
        let soaked = self.flood.level.soaked;
        if soaked % tuning::SECOND == tuning::WADING {
            let (first, more) = tuning::WATER_HURT;
            let percent = first + more * (soaked / tuning::SECOND);
            self.swallow(share(self.game.run.hero.max_hp(), percent));
        }
    }

    fn swallow(&mut self, damage: u32) {
        self.flood.level.hurt = true;
        self.emit(FloodEvent::WaterHurt { damage });
        self.break_chain();
        self.game.wound(Harm::Water, damage);
    }
}
