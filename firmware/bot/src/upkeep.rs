//! Looking after the hero and the pack between fights.

use naqbu_rules::{
    Carried, Category, Command, GearSlot, Hunger, Incantation, ItemKind, Status, Terrain,
};

use crate::gear;
use crate::situation::Situation;

/// Below this share of health or spell points, the next fight can wait.
const READY_PERCENT: u32 = 92;

pub(crate) fn decide(now: &Situation) -> Option<Command> {
    outlast_poison(now).or_else(|| eat(now)).or_else(|| rest(now)).or_else(|| tend_pack(now))
}

fn outlast_poison(now: &Situation) -> Option<Command> {
    if u32::from(now.game.status_turns(Status::Poisoned)) < now.hero.hp.now {
        return None;
    }
    let potion = || now.game.best_healing().map(|potion| Command::Use(potion.slot));
    now.speak(Incantation::SealOfAsalluhi).or_else(potion)
}

fn eat(now: &Situation) -> Option<Command> {
    if now.hero.hunger < Hunger::Hungry {
        return None;
    }
    now.game.best_food().map(|food| Command::Use(food.slot))
}

fn rest(now: &Situation) -> Option<Command> {
    let hero = &now.hero;
    let is_spent = hero.sp.max > 0 && hero.sp.percent() < READY_PERCENT;
    let is_ailing = now.is(Status::Poisoned) || now.is(Status::Confused);
    let needs_rest = hero.hp.percent() < READY_PERCENT || is_spent || is_ailing;
    let can_rest = hero.hunger < Hunger::Weak && !now.is_in_reach_of_stationary_foe(hero.pos);
    (needs_rest && can_rest).then_some(Command::Rest)
}

fn tend_pack(now: &Situation) -> Option<Command> {
    let useful = now.game.pack().find(|stack| is_best_used_now(now, stack));
    useful.map(|stack| Command::Use(stack.slot)).or_else(|| make_room(now))
}

/// Whether nothing is gained by keeping it in the pack.
fn is_best_used_now(now: &Situation, stack: &Carried) -> bool {
    match (stack.item.category, stack.item.kind) {
        (Category::Weapon | Category::Armor | Category::Light, _) => stack.is_upgrade,
        (Category::Launcher, _) => {
            let loaded_strength = |launcher| {
                let shots =
                    gear::ammunition_for(&launcher).map_or(0, |kind| now.game.count_of(kind));
                if shots > 0 { gear::strength(&launcher) } else { 0 }
            };
            loaded_strength(stack.item) > now.game.worn(GearSlot::Ranged).map_or(0, loaded_strength)
        }
        (_, Some(ItemKind::EnchantWeapon | ItemKind::EnchantArmor)) => true,
        // At full health, with food at hand and nobody about, no potion can do lasting harm.
        (Category::Potion, None) => now.foes.is_empty() && now.game.best_food().is_some(),
        _ => false,
    }
}

fn make_room(now: &Situation) -> Option<Command> {
    if now.free_slots() > 0 || !is_bare(now) {
        return None;
    }
    let in_slots = now.game.pack().filter(|stack| stack.item.category != Category::Scroll);
    let spares = in_slots.filter(|stack| gear::is_spare(now.game, stack));
    spares.min_by_key(|stack| gear::resale(&stack.item)).map(|stack| Command::Drop(stack.slot))
}

fn is_bare(now: &Situation) -> bool {
    let square = now.game.square(now.hero.pos);
    square.pile == 0 && matches!(square.terrain, Terrain::Floor | Terrain::Passage)
}
