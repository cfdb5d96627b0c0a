//! Judging items.

use naqbu_rules::{
    Carried, Category, Game, GearSlot, Gold, ItemKind, ItemView, Power, Tab, tuning,
};

/// What a launcher shoots.
pub(crate) fn ammunition_for(launcher: &ItemView) -> Option<ItemKind> {
    match launcher.kind?.row().power {
        Power::Launcher { ammunition, .. } => Some(ammunition),
        _ => None,
    }
}

/// Twice the mean damage of one blow, shot or bolt; for armor its class, for a light its radius.
pub(crate) fn strength(item: &ItemView) -> u32 {
    let enchantment = 2 * u32::from(item.bonus.damage);
    match item.kind.map(|kind| kind.row().power) {
        Some(Power::Weapon(damage) | Power::Ammunition(damage) | Power::Wand { damage, .. }) => {
            damage.twice_mean() + enchantment
        }
        Some(Power::Launcher { multiplier, ammunition }) => {
            multiplier * strength(&ItemView::of(ammunition)) + enchantment
        }
        Some(Power::Armor(class)) => class + u32::from(item.bonus.armor),
        Some(Power::Light(radius)) => radius,
        _ => 0,
    }
}

/// Everything worn or carried.
pub(crate) fn belongings(game: &Game) -> impl Iterator<Item = ItemView> + Clone {
    let worn = [GearSlot::Weapon, GearSlot::Armor, GearSlot::Light, GearSlot::Ranged];
    worn.into_iter().filter_map(|slot| game.worn(slot)).chain(game.pack().map(|stack| stack.item))
}

/// The strongest thing of a category that the hero owns.
pub(crate) fn best_owned(game: &Game, category: Category) -> Option<ItemView> {
    // A winner can afford to swap two equal launchers and their ammunition for ever, so needs a
    // choice that does not depend on which is in hand.
    let rank = |item: &ItemView| (strength(item), item.kind.filter(|_| game.deepest().is_deep()));
    belongings(game).filter(|item| item.category == category).max_by_key(rank)
}

/// Roughly what a shop pays for one.
pub(crate) fn resale(item: &ItemView) -> Gold {
    Gold(item.worth().unwrap_or_default().0 / tuning::SELL_DIVISOR)
}

/// Whether the bot has no use for it but to sell it.
pub(crate) fn is_spare(game: &Game, stack: &Carried) -> bool {
    let best_launcher = || best_owned(game, Category::Launcher);
    match stack.item.category {
        _ if stack.tab == Tab::Junk => true,
        Category::Launcher => {
            best_launcher().is_some_and(|best| strength(&best) > strength(&stack.item))
        }
        Category::Ammunition => {
            best_launcher().and_then(|best| ammunition_for(&best)) != stack.item.kind
        }
        _ => matches!(
            stack.item.kind,
            Some(ItemKind::Light | ItemKind::MagicMapping | ItemKind::Enlightenment)
        ),
    }
}
