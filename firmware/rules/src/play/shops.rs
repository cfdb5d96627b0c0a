//! Buying and selling.

use super::{Outcome, TimeTaken};
use crate::content::prices;
use crate::state::{Item, Stock};
use crate::{
    Event, Game, Gold, ItemKind, Patronage, Power, Refusal, ShelfSlot, ShopKind, Slot, generate,
    tuning,
};

/// One line of a shop's shelves.
#[derive(Clone, Copy)]
pub(crate) struct ShelfLine {
    pub shelf: ShelfSlot,
    pub item: Item,
    /// Its place in the stock, unless it is a staple.
    pub drawn: Option<usize>,
}

impl ShelfLine {
    fn staple(kind: ItemKind, shelf: u8) -> Self {
        let item = match kind.row().power {
            Power::Ammunition(_) => Item::stack(kind, prices::BUNDLE),
            Power::Wand { charges, .. } => {
                Item { charges: charges.0.midpoint(charges.1) as u8, ..Item::one(kind) }
            }
            _ => Item::one(kind),
        };
        Self { shelf: ShelfSlot(shelf), item, drawn: None }
    }

    pub fn purchase(self) -> Item {
        self.item.trade_unit()
    }
}

impl Game {
    /// Every shelf in order; a sold-out one is empty, so that its neighbours keep their places.
    pub(crate) fn lines(&self, shop: ShopKind) -> impl Iterator<Item = Option<ShelfLine>> + '_ {
        let (staples, shown) =
            (shop.row().staples, tuning::DRAWN_LINES + self.patronage(shop).row().extra_items);
        let drawn = self.stock(shop).lines.iter().take(shown.into()).enumerate();
        let drawn = drawn.map(|(index, item)| {
            let shelf = ShelfSlot((staples.len() + index) as u8);
            item.map(|item| ShelfLine { shelf, item, drawn: Some(index) })
        });
        let staples = staples.iter().zip(0..).map(|(&kind, shelf)| ShelfLine::staple(kind, shelf));
        staples.map(Some).chain(drawn)
    }

    pub(crate) fn restock(&mut self) {
        for &shop in ShopKind::ALL {
            self.run.stock[shop as usize] =
                generate::stock(&mut self.run.rng, shop, self.run.hero.level);
        }
    }

    pub(super) fn buy(&mut self, shelf: ShelfSlot) -> Outcome {
        let shop = self.shop_here()?;
        let line = self.lines(shop).nth(shelf.0.into()).ok_or(Refusal::NoSuchItem)?;
        let line = line.ok_or(Refusal::NotOffered)?;
        let item = line.purchase();
        if !self.run.hero.has_room_for(item) {
            return Err(Refusal::PackFull);
        }
        let price = self.buy_price(shop, item);
        self.pay(price)?;
        if let Some(index) = line.drawn {
            let count = line.item.count - item.count;
            let stock = match self.stall_here() {
                Some(stall) => &mut self.floor.stalls[stall],
                None => &mut self.run.stock[shop as usize],
            };
            stock.lines[index] = (count > 0).then_some(Item { count, ..line.item });
        }
        self.identify(item.kind);
        self.emit(Event::Bought { item: self.describe(item), price });
        self.acquire(item);
        let before = self.patronage(shop);
        self.run.family.spent[shop as usize] += price;
        if self.patronage(shop) > before {
            self.emit(Event::PatronageRose { shop, to: self.patronage(shop) });
        }
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn sell(&mut self, slot: Slot) -> Outcome {
        self.shop_here()?;
        self.hand_over(slot, self.run.hero.item(slot)?.trade_unit());
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn sell_junk(&mut self) -> Outcome {
        self.shop_here()?;
        self.first_junk()?;
        while let Ok(slot) = self.first_junk() {
            self.hand_over(slot, self.run.hero.item(slot)?);
        }
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn pay(&mut self, price: Gold) -> Result<(), Refusal> {
        if self.run.hero.gold < price {
            return Err(Refusal::NeedsGold(price));
        }
        self.run.hero.gold -= price;
        Ok(())
    }

    pub(crate) fn patronage(&self, shop: ShopKind) -> Patronage {
        Patronage::earned_by(self.run.family.spent[shop as usize])
    }

    fn hand_over(&mut self, slot: Slot, item: Item) {
        let price = self.price_paid_for(item);
        self.run.hero.spend(slot, item.count);
        self.run.hero.gold += price;
        self.emit(Event::Sold { item: self.describe(item), price });
    }

    /// A stall has goods of its own.
    fn stock(&self, shop: ShopKind) -> &Stock {
        self.stall_here().map_or(&self.run.stock[shop as usize], |stall| &self.floor.stalls[stall])
    }

    fn stall_here(&self) -> Option<usize> {
        self.floor.lots.iter().take(self.floor.stalls.len()).position(|lot| lot.door == self.pos())
    }

    fn shop_here(&self) -> Result<ShopKind, Refusal> {
        self.building_here().and_then(|building| building.row().shop).ok_or(Refusal::WrongDoor)
    }
}
