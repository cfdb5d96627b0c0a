//! Filling a shop's shelves.

use super::loot::{gear_weight, made};
use crate::content::prices;
use crate::random::Rng;
use crate::state::{Item, Stock};
use crate::{Category, Depth, ItemKind, MAX_LEVEL, Patronage, ShopKind, tuning};

// With four staples and a friend's three extra lines, that makes the ten that digits can name.
const _: () = assert!(tuning::DRAWN_LINES <= 3);

/// A stranger's lines, each of a different kind and no deeper than the hero's level allows, then the
/// lines kept for patrons, which reach deeper rather than stay empty.
pub(crate) fn stock(rng: &mut Rng, shop: ShopKind, level: u8) -> Stock {
    let deeper = if shop == ShopKind::BlackMarket { tuning::MARKET_DEEPER } else { 0 };
    let depth = Depth(1 + u32::from(level) / tuning::LEVELS_PER_STOCK_FLOOR + deeper);
    let mut stock = Stock::default();
    for line in 0..tuning::DRAWN_LINES + Patronage::Friend.row().extra_items {
        let kinds = shop.row().drawn.iter().copied();
        let is_new = |&kind: &ItemKind| stock.lines.iter().flatten().all(|item| item.kind != kind);
        let fresh = kinds.clone().filter(is_new);
        let weight = |kind: ItemKind| match Item::one(kind).is_stackable() {
            true => tuning::GEAR_WEIGHT,
            false => gear_weight(kind, depth),
        };
        let shallow = fresh.clone().filter(|kind| kind.row().floor <= depth);
        let mut kind = rng.pick_weighted(shallow.map(|kind| (kind, weight(kind))));
        if line >= tuning::DRAWN_LINES {
            kind = kind.or(fresh.min_by_key(|kind| kind.row().floor)).or_else(|| rng.pick(kinds));
        }
        let item = kind.map(|kind| goods(rng, shop, kind, depth));
        stock.lines.push(item).ok();
    }
    stock
}

/// The same shop's best lines, with gear that rivals the best to be found at this depth.
pub(super) fn stall(rng: &mut Rng, shop: ShopKind, depth: Depth) -> Stock {
    let mut stock = stock(rng, shop, MAX_LEVEL);
    for item in stock.lines.iter_mut().flatten().filter(|item| !item.is_stackable()) {
        let points = depth.rating() + rng.below(depth.rating() / 2);
        *item = made(rng, item.kind, points);
    }
    stock
}

fn goods(rng: &mut Rng, shop: ShopKind, kind: ItemKind, depth: Depth) -> Item {
    let plain = Item::one(kind);
    let legendary = plain.legendary_points();
    match plain.category() {
        Category::Ammunition => Item::stack(kind, tuning::DRAWN_BUNDLES * prices::BUNDLE),
        _ if plain.is_stackable() => Item::stack(kind, rng.within(tuning::DRAWN_COUNT) as u8),
        _ => {
            let least = if shop == ShopKind::BlackMarket { legendary / 2 + 1 } else { 0 };
            let points = (least + rng.below(depth.0)).min(legendary - 1);
            made(rng, kind, points)
        }
    }
}
