//! Drinking, reading and eating.

use super::{Outcome, TimeTaken};
use crate::state::Item;
use crate::{Bonus, Effect, Event, Game, Power, Refusal, Slot, Span, Status, tuning};

/// Anywhere on the floor that is not nearby.
pub(super) const FAR: Span = Span(tuning::TELEPORT_LEAST, u16::MAX);

impl Game {
    pub(super) fn use_item(&mut self, slot: Slot) -> Outcome {
        let item = self.run.hero.item(slot)?;
        match item.kind.row().power {
            Power::Ammunition(_) => return Err(Refusal::NeedsLauncher),
            Power::Scroll(Effect::Recall(_)) if self.run.hero.recall_turns > 0 => {
                return Err(Refusal::AlreadyRecalling);
            }
            Power::Potion(Effect::Heal { amount, cure }) => {
                self.consume(slot, item);
                self.take_effect(Effect::Heal { amount: self.run.hero.me.healing(amount), cure });
            }
            Power::Potion(effect) | Power::Scroll(effect) => {
                self.consume(slot, item);
                self.take_effect(effect);
            }
            Power::Food(turns) => {
                self.consume(slot, item);
                self.set_food(self.run.hero.food + turns);
            }
            _ => return self.equip(slot, item),
        }
        Ok(TimeTaken::Action)
    }

    fn consume(&mut self, slot: Slot, item: Item) {
        self.run.hero.spend(slot, 1);
        self.identify(item.kind);
        self.emit(Event::Consumed { item: self.describe(Item::one(item.kind)), at: self.pos() });
    }

    pub(super) fn take_effect(&mut self, effect: Effect) {
        match effect {
            Effect::Heal { amount, cure } => {
                self.heal(amount);
                self.cure(cure);
            }
            Effect::Grant { status, turns, heal } => {
                let turns = self.run.rng.within(turns);
                self.heal(heal);
                self.lengthen(status, turns);
            }
            Effect::MapFloor => self.map_within(u16::MAX),
            Effect::MapWithin(reach) => self.map_within(reach),
            Effect::Poison => self.lengthen(Status::Poisoned, tuning::SPOILED_POISON_TURNS),
            Effect::Sleep => self.disable(Status::Asleep),
            Effect::Vomit => self.set_food(self.run.hero.food.min(tuning::FOOD_AFTER_VOMITING)),
            Effect::Phase(reach) => self.teleport_hero(reach),
            Effect::Teleport => self.teleport_hero(FAR),
            Effect::Light => self.light_up(),
            Effect::Recall(turns) => {
                self.run.hero.recall_turns = self.run.rng.within(turns);
                self.emit(Event::RecallBegan);
            }
            Effect::EnchantWeapon => {
                let hit = u8::from(self.run.rng.one_in(2));
                self.enchant(Bonus { hit, damage: 1 - hit, armor: 0 });
            }
            Effect::EnchantArmor => self.enchant(Bonus { armor: 1, ..Bonus::NONE }),
            Effect::Aggravate => self.wake_within(self.pos(), u16::MAX),
        }
    }

    /// Adds the bonus to the worn armor or weapon, whichever it suits.
    pub(super) fn enchant(&mut self, bonus: Bonus) {
        let piece =
            if bonus.armor > 0 { &mut self.run.hero.armor } else { &mut self.run.hero.weapon };
        piece.bonus = piece.bonus.plus(bonus);
        let piece = *piece;
        self.emit(Event::Enchanted(self.describe(piece)));
    }
}
