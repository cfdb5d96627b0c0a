//! Dividing the hero's gold between all the shops.

use naqbu_rules::{Building, Category, Gold, ItemKind, ItemView};

use super::worth::{Goods, Needs};
use crate::situation::Situation;

#[derive(Clone, Copy, Debug)]
pub(super) struct Deal {
    pub building: Building,
    pub goods: Goods,
    pub price: Gold,
    /// How many times it can be had.
    pub left: u8,
}

/// Seven shops of at most ten lines.
pub(super) type Deals = heapless::Vec<Deal, 70>;

/// The deals to take, found by taking the best value for money until none is worth its price.
pub(super) fn fill(now: &Situation, deals: &Deals) -> Deals {
    let needs = Needs::of(now);
    let mut shelves = deals.clone();
    shelves.retain(|deal| !is_outclassed(&needs, now.hero.gold, deals, deal));
    let mut basket = Deals::new();
    let mut held: [u32; ItemKind::COUNT] =
        core::array::from_fn(|index| now.game.count_of(ItemKind::ALL[index]));
    let (mut purse, mut slots) = (now.hero.gold, now.free_slots());
    loop {
        let takes_slot =
            |deal: &Deal| deal.goods.item().is_some_and(|item| takes_slot(&item, &held));
        let possible = shelves.iter_mut().filter(|deal| {
            deal.left > 0 && deal.price <= purse && (slots > 0 || !takes_slot(deal))
        });
        let valued = possible
            .map(|deal| (100 * needs.worth(deal.goods, &held).0 / deal.price.0.max(1), deal));
        let Some((100.., deal)) = valued.max_by_key(|(percent, _)| *percent) else { return basket };
        if basket.push(*deal).is_err() {
            return basket;
        }
        slots -= u32::from(takes_slot(deal));
        purse -= deal.price;
        deal.left -= 1;
        if let Some(ItemView { kind: Some(kind), count, .. }) = deal.goods.item() {
            held[kind as usize] += u32::from(count);
        }
    }
}

fn takes_slot(item: &ItemView, held: &[u32; ItemKind::COUNT]) -> bool {
    match item.category {
        Category::Scroll => false,
        Category::Potion | Category::Food | Category::Ammunition => {
            item.kind.is_none_or(|kind| held[kind as usize] == 0)
        }
        _ => true,
    }
}

/// Only one piece of a sort can be worn, so all but the best bargain are passed over.
fn is_outclassed(needs: &Needs, purse: Gold, deals: &Deals, deal: &Deal) -> bool {
    const WORN: [Category; 4] =
        [Category::Weapon, Category::Armor, Category::Light, Category::Launcher];
    let worn_as = |deal: &Deal| Some(deal.goods.item()?.category).filter(|it| WORN.contains(it));
    let surplus = |deal: &Deal| needs.worth(deal.goods, &[0; ItemKind::COUNT]) - deal.price;
    let mut rivals =
        deals.iter().filter(|rival| worn_as(rival) == worn_as(deal) && rival.price <= purse);
    worn_as(deal).is_some() && rivals.any(|rival| surplus(rival) > surplus(deal))
}
