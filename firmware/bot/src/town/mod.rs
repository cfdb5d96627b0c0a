//! A visit to Eridu: look into every shop and sell, then go round again and buy.

mod basket;
mod market;
mod worth;

use naqbu_rules::{Building, Command, Lot, Service, Tab};

use crate::gear;
use crate::situation::Situation;
use crate::walk::Walker;
use basket::{Deal, Deals};
pub(crate) use market::Market;
use worth::Goods;

#[derive(Clone, Debug, Default)]
pub(crate) struct TownVisit {
    /// What each door offered when the hero last stood at it.
    deals: Deals,
    seen: [bool; Building::COUNT],
    heading_for: Option<Lot>,
    done: bool,
}

impl TownVisit {
    /// Forgets the shelves, which may be restocked before the next visit.
    pub fn end(&mut self) {
        if self.done || self.heading_for.is_some() {
            *self = Self::default();
        }
    }

    /// `None` once there is nothing more to buy.
    pub fn decide(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        if self.done {
            return None;
        }
        let here = now.game.building_here();
        if here.is_some() || self.heading_for.is_none() {
            if let Some(trade) = here.and_then(|building| self.trade(now, building)) {
                return Some(trade);
            }
            self.heading_for = self.next_door(now);
        }
        let step = self.heading_for.and_then(|lot| walker.reach(now.game, lot.door));
        self.done = step.is_none();
        step
    }

    fn trade(&mut self, now: &Situation, here: Building) -> Option<Command> {
        self.look_over(now, here);
        sell(now).or_else(|| {
            let basket =
                self.unseen(now).next().is_none().then(|| basket::fill(now, &self.deals))?;
            basket.iter().find(|deal| deal.building == here).map(|deal| deal.goods.command())
        })
    }

    fn look_over(&mut self, now: &Situation, building: Building) {
        self.seen[building as usize] = true;
        self.deals.retain(|deal| deal.building != building);
        let enchantments = now.game.offers().filter(|offer| {
            matches!(offer.service, Service::EnchantWeapon | Service::EnchantArmor)
        });
        let services = enchantments.map(|offer| Deal {
            building,
            goods: Goods::Service(offer.service),
            price: offer.price,
            left: 1,
        });
        // There is room for every shelf in town; were there not, the rest would go unbought.
        let room = self.deals.capacity() - self.deals.len();
        self.deals.extend(wares(now, building).chain(services).take(room));
    }

    fn unseen<'a>(&'a self, now: &'a Situation) -> impl Iterator<Item = &'a Lot> {
        now.game.lots().iter().filter(|lot| {
            let trades = lot.building.row().shop.is_some() || lot.building == Building::Guild;
            trades && !self.seen[lot.building as usize]
        })
    }

    fn next_door(&self, now: &Situation) -> Option<Lot> {
        let nearness = |lot: &&Lot| lot.door.distance(now.hero.pos);
        self.unseen(now).min_by_key(nearness).copied().or_else(|| {
            let basket = basket::fill(now, &self.deals);
            let sells = |lot: &&Lot| basket.iter().any(|deal| deal.building == lot.building);
            now.game.lots().iter().filter(sells).min_by_key(nearness).copied()
        })
    }
}

fn sell(now: &Situation) -> Option<Command> {
    now.game.building_here()?.row().shop?;
    let spare = now.game.pack().find(|stack| gear::is_spare(now.game, stack))?;
    Some(if spare.tab == Tab::Junk { Command::SellJunk } else { Command::Sell(spare.slot) })
}

/// What the shop underfoot sells.
fn wares(now: &Situation, building: Building) -> impl Iterator<Item = Deal> + use<> {
    now.game.shop().into_iter().flat_map(|shop| shop.wares).map(move |ware| Deal {
        building,
        goods: Goods::Ware(ware.shelf, ware.item),
        price: ware.price,
        left: ware.left.unwrap_or(u8::MAX),
    })
}
