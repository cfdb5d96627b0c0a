//! Rolling items.

use crate::random::Rng;
use crate::state::{Hero, Item};
use crate::{Bonus, Category, Depth, ItemKind, Power, tuning};

/// Rolls of gear in which to find a gift that beats the hero's.
const GIFT_TRIES: u32 = 20;

/// A weapon or armor, leaning towards this depth's own.
pub(super) fn gear(rng: &mut Rng, depth: Depth) -> Item {
    let kinds = found_by(depth)
        .filter(|kind| matches!(kind.row().category(), Category::Weapon | Category::Armor));
    let kind = rng.pick_weighted(kinds.map(|kind| (kind, gear_weight(kind, depth))));
    found(rng, kind.unwrap_or(ItemKind::Dagger), depth)
}

/// Anything else.
pub(super) fn supply(rng: &mut Rng, depth: Depth) -> Item {
    let weight = |kind: ItemKind| match kind.row().category() {
        Category::Weapon | Category::Armor => 0,
        _ if kind == ItemKind::Torch => 0,
        _ if kind.row().is_bad() => tuning::ODDMENT_WEIGHT,
        _ if kind.row().healing().is_some() => tuning::HEALING_WEIGHT,
        Category::Food => tuning::FOOD_WEIGHT,
        Category::Potion | Category::Scroll | Category::Ammunition => tuning::SUPPLY_WEIGHT,
        Category::Wand | Category::Launcher | Category::Light => tuning::ODDMENT_WEIGHT,
    };
    let kind = rng.pick_weighted(found_by(depth).map(|kind| (kind, weight(kind))));
    found(rng, kind.unwrap_or(ItemKind::Ration), depth)
}

/// A piece that beats what the hero owns, or two strong potions.
pub(crate) fn gift(rng: &mut Rng, hero: &Hero, deepest: Depth) -> Item {
    let tries = if rng.percent(tuning::GIFT_GEAR_PERCENT) { GIFT_TRIES } else { 0 };
    let piece = (0..tries)
        .map(|_| gear(rng, deepest.below()))
        .find(|&item| hero.improves_on_owned(item) && !item.kind.row().dungeon_only);
    piece.unwrap_or_else(|| {
        let strong = [ItemKind::CureSerious, ItemKind::Speed, ItemKind::CureCritical].into_iter();
        let kind = rng.pick(strong.filter(|kind| kind.row().floor.0 <= deepest.0 + 2));
        Item::stack(kind.unwrap_or(ItemKind::CureSerious), 2)
    })
}

/// What a hero who had come this far might have.
pub(crate) fn outfit(rng: &mut Rng, depth: Depth) -> impl Iterator<Item = Item> + use<> {
    use Category::*;
    let gear = [Weapon, Armor, Light, Launcher, Wand].map(|category| {
        let kind = found_by(depth).filter(|kind| kind.row().category() == category).last()?;
        let points = (depth.rating() * 3 / 2).min(Item::one(kind).legendary_points() - 1);
        Some(made(rng, kind, points + depth.grade().tenths(15)))
    });
    let quiver =
        gear.iter().flatten().find_map(|item| item.ammunition()).map(|kind| Item::stack(kind, 30));
    let floors = depth.min(Depth::BOTTOM).0 as u8;
    let remedy = found_by(depth).filter(|kind| kind.row().healing().is_some()).last();
    let healing = remedy.map(|kind| Item::stack(kind, 4 + floors + depth.grade().0 / 2));
    let escapes = [
        (ItemKind::PhaseDoor, 3 + floors / 2),
        (ItemKind::Teleportation, floors / 3 + depth.grade().0 / 8),
        (ItemKind::Speed, floors / 4 + depth.grade().0 / 8),
        (ItemKind::WordOfRecall, 2 * u8::from(depth.is_deep())),
    ];
    let escapes = escapes.map(|(kind, count)| (count > 0).then_some(Item::stack(kind, count)));
    gear.into_iter().chain([quiver, healing]).chain(escapes).flatten()
}

/// The weight of gear in a draw at this depth: less the longer it has been outgrown.
pub(super) fn gear_weight(kind: ItemKind, depth: Depth) -> u32 {
    let outgrown = depth.min(Depth::BOTTOM).0.saturating_sub(kind.row().floor.0);
    tuning::GEAR_WEIGHT.saturating_sub(tuning::GEAR_WEIGHT_LOST * outgrown).max(1)
}

/// One new piece. Points of enchantment count only for what can take them.
pub(super) fn made(rng: &mut Rng, kind: ItemKind, points: u32) -> Item {
    let points = u8::try_from(points).unwrap_or(u8::MAX);
    let plain = Item::one(kind);
    match kind.row().power {
        Power::Weapon(_) | Power::Launcher { .. } => {
            let hit = (0..points).filter(|_| rng.one_in(2)).count() as u8;
            Item { bonus: Bonus { hit, damage: points - hit, armor: 0 }, ..plain }
        }
        Power::Armor(_) => Item { bonus: Bonus { armor: points / 2, ..Bonus::NONE }, ..plain },
        Power::Wand { charges, .. } => Item { charges: rng.within(charges) as u8, ..plain },
        _ => plain,
    }
}

fn found(rng: &mut Rng, kind: ItemKind, depth: Depth) -> Item {
    if kind.row().category() == Category::Ammunition {
        return Item::stack(kind, rng.within(tuning::AMMUNITION_FOUND) as u8);
    }
    let mut points = 0;
    if rng.percent(tuning::ENCHANTED_PERCENT + tuning::ENCHANTED_PERCENT_PER_FLOOR * depth.rating())
    {
        // The Abzu's own secret room is stocked from further down, and has none of these.
        let graded = u32::from(depth.grade().0).saturating_sub(tuning::SECRET_LOOT_DEEPER);
        points = 1
            + rng.below(tuning::ENCHANTMENT_POINTS + depth.rating())
            + graded / tuning::GRADES_PER_POINT;
        if rng.percent(tuning::GREAT_PERCENT) {
            points += u32::from(rng.within(tuning::GREAT_POINTS));
        }
    }
    made(rng, kind, points)
}

fn found_by(depth: Depth) -> impl Iterator<Item = ItemKind> + Clone {
    ItemKind::all().filter(move |kind| kind.row().floor <= depth)
}
