//! What each passing turn does to the hero, and the effects it wears away.

use strum::VariantArray;

use crate::units::share;
use crate::{Cure, Depth, Event, Fate, Game, God, Harm, Hunger, Status, Turn, tuning};

impl Game {
    /// Spends one action, then lets the world move until the hero has another. On a floor other
    /// than the one where the action began, the hero has the first move.
    pub(super) fn pass_time(&mut self, resting: bool, began_on: Depth) {
        self.run.hero.actions_left = self.run.hero.actions_left.saturating_sub(1);
        while self.is_alive() && (self.run.hero.actions_left == 0 || self.run.hero.is_helpless()) {
            self.run.turn = Turn(self.run.turn.0.saturating_add(1));
            self.run.hero.actions_left = if self.run.hero.is(Status::Hasted) { 2 } else { 1 };
            self.digest();
            self.recover(resting);
            self.count_down();
            if self.depth() == began_on {
                self.move_monsters();
            }
        }
    }

    fn digest(&mut self) {
        self.set_food(self.run.hero.food.saturating_sub(1));
        if self.run.hero.food == 0 && self.run.turn.0.is_multiple_of(tuning::STARVING_TURNS_PER_HP)
        {
            self.hurt_by(Harm::Starvation, 1);
        }
        if self.run.hero.is(Status::Poisoned) {
            self.hurt_by(Harm::Poison, 1);
        }
    }

    fn recover(&mut self, resting: bool) {
        let hero = &mut self.run.hero;
        let halves = match hero.hunger() {
            Hunger::Starving => 0,
            Hunger::Weak => 1,
            _ => 2,
        } * if resting { tuning::REST_FACTOR } else { 1 };
        let (max_hp, max_sp) = (hero.max_hp(), hero.max_sp());
        if hero.hp > 0 && !hero.is(Status::Poisoned) {
            let care = if hero.worships(God::Gula) { 2 } else { 1 };
            let rate = tuning::HP_REGAIN_PER_MILLE * care * halves;
            regain(&mut hero.hp, &mut hero.hp_fraction, max_hp, rate);
        }
        regain(&mut hero.sp, &mut hero.sp_fraction, max_sp, tuning::SP_REGAIN_PER_MILLE * halves);
    }

    fn count_down(&mut self) {
        let hero = &mut self.run.hero;
        hero.prayer_wait = hero.prayer_wait.saturating_sub(1);
        hero.immune_turns = hero.immune_turns.saturating_sub(1);
        for &status in Status::VARIANTS {
            let is_doubled = status == Status::Poisoned && self.run.hero.worships(God::Nergal);
            self.shorten(status, if is_doubled { 2 } else { 1 });
        }
        if self.run.hero.recall_turns > 0 && self.is_alive() {
            self.run.hero.recall_turns -= 1;
            if self.run.hero.recall_turns == 0 {
                self.finish_recall();
            }
        }
    }

    pub(super) fn set_food(&mut self, food: u32) {
        let before = self.run.hero.hunger();
        self.run.hero.food = food.min(tuning::FOOD_MOST);
        let now = self.run.hero.hunger();
        if now != before {
            self.emit(Event::HungerChanged { now, worse: now > before });
        }
    }

    /// Starts a timed effect, or adds to it.
    pub(super) fn lengthen(&mut self, status: Status, turns: u16) {
        let before = self.run.hero.turns_of(status);
        let most = if status == Status::Poisoned { tuning::POISON_MOST_TURNS } else { u16::MAX };
        self.run.hero.status_turns[status as usize] = before.saturating_add(turns).min(most);
        self.emit(Event::StatusBegan { status, renewed: before > 0 });
    }

    fn shorten(&mut self, status: Status, turns: u16) {
        let before = self.run.hero.turns_of(status);
        self.run.hero.status_turns[status as usize] = before.saturating_sub(turns);
        if (1..=turns).contains(&before) {
            self.emit(Event::StatusEnded(status));
            match status {
                Status::Paralyzed | Status::Asleep => {
                    self.run.hero.immune_turns = tuning::PARALYSIS_IMMUNE_TURNS
                }
                Status::Sunlit => self.look_around(),
                _ => {}
            }
        }
    }

    /// Paralysis or sleep, unless the hero is in one or only just out of it.
    pub(super) fn disable(&mut self, status: Status) {
        if !self.run.hero.is_helpless() && self.run.hero.immune_turns == 0 {
            let turns = self.run.rng.within(tuning::PARALYSIS_TURNS);
            self.lengthen(status, turns);
        }
    }

    /// Confusion does not build up.
    pub(super) fn confuse(&mut self) {
        if !self.run.hero.is(Status::Confused) {
            let turns = self.run.rng.within(tuning::CONFUSION_TURNS);
            self.lengthen(Status::Confused, turns);
        }
    }

    pub(crate) fn heal(&mut self, amount: u32) {
        let healed = amount.min(self.run.hero.max_hp() - self.run.hero.hp);
        if healed > 0 {
            self.run.hero.hp += healed;
            self.emit(Event::Healed(healed));
        }
    }

    pub(super) fn cure(&mut self, cure: Cure) {
        let poison = self.run.hero.turns_of(Status::Poisoned);
        let cured = if cure == Cure::EasesPoison { poison.div_ceil(2) } else { poison };
        self.shorten(Status::Poisoned, cured);
        if cure == Cure::PoisonAndConfusion {
            self.shorten(Status::Confused, u16::MAX);
        }
    }

    pub(super) fn hurt_by(&mut self, harm: Harm, damage: u32) {
        if self.is_alive() {
            self.emit(Event::Hurt { by: harm, damage });
            self.wound(harm, damage);
        }
    }

    pub(crate) fn wound(&mut self, harm: Harm, damage: u32) {
        let hero = &mut self.run.hero;
        let low = share(hero.max_hp(), tuning::LOW_HEALTH_PERCENT);
        let before = hero.hp;
        hero.hp = before.saturating_sub(damage);
        if hero.hp == 0 && hero.boons.reprieves > 0 {
            hero.boons.reprieves -= 1;
            hero.hp = share(hero.max_hp(), tuning::REPRIEVE_HEALTH_PERCENT).max(1);
            self.emit(Event::Reprieved);
        } else if hero.hp == 0 {
            self.run.fate = Fate::Dead(harm);
            self.emit(Event::Died(harm));
        } else if hero.hp <= low && before > low {
            self.emit(Event::HealthLow);
        }
    }
}

/// Adds a share of `max`, given in two-thousandths, carrying thousandths of a point over.
fn regain(points: &mut u32, fraction: &mut u16, max: u32, rate: u32) {
    let gained = u64::from(*fraction) + u64::from(max) * u64::from(rate) / 2;
    *points = (*points + (gained / 1000) as u32).min(max);
    *fraction = if *points == max { 0 } else { (gained % 1000) as u16 };
}
