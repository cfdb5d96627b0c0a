//! What lies behind Eridu's doors.

use strum::VariantArray;

use crate::content::prices;
use crate::state::Item;
use crate::{
    Building, Category, Depth, Game, Gold, ItemView, Meter, Patronage, Power, Service, ShelfSlot,
    ShopKind, Slot, Tab, Terrain, TownStage, tuning,
};

/// One line on a shop's shelves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ware {
    /// Where it is.
    pub shelf: ShelfSlot,
    /// What one purchase brings.
    pub item: ItemView,
    /// What that costs, after any discount.
    pub price: Gold,
    /// Purchases left; `None` for what is always stocked.
    pub left: Option<u8>,
    /// How many of its kind the hero has.
    pub owned: u32,
    /// It beats everything of its sort that the hero owns.
    pub is_upgrade: bool,
}

/// The shop where the hero stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShopView {
    /// Which shop.
    pub kind: ShopKind,
    /// What the family has spent here.
    pub spent: Gold,
    /// The rank that has earned.
    pub patronage: Patronage,
    /// Its shelves, staples first: ten lines at most.
    pub wares: heapless::Vec<Ware, 12>,
    /// How many shelves it has, counting those that are empty: sold out, or never stocked.
    pub shelves: u8,
}

/// The family's account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BankView {
    /// Gold in the vault.
    pub balance: Gold,
    /// Paid on each return from a new deepest floor, down to the Abzu.
    pub interest_percent: u32,
}

/// A service to be had where the hero stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Which.
    pub service: Service,
    /// What it costs.
    pub price: Gold,
    /// What it brings: slots, percent of interest, the next plus, kinds to be named, or 1 obelisk.
    pub gives: u32,
}

impl Game {
    /// The building at whose door the hero stands.
    pub fn building_here(&self) -> Option<Building> {
        match self.terrain(self.pos())? {
            Terrain::Entrance(building) => Some(building),
            _ => None,
        }
    }

    /// How grand Eridu looks.
    pub fn town_stage(&self) -> TownStage {
        TownStage::at_level(self.run.hero.level)
    }

    /// Whether the next return to town will restock the shops and pay interest.
    pub fn restock_due(&self) -> bool {
        self.run.deepest > self.run.restocked_for
    }

    /// The floor that the family's obelisk leads to, once there is both an obelisk and a floor.
    pub fn obelisk_destination(&self) -> Option<Depth> {
        self.run.departure.filter(|_| self.run.family.obelisk).map(|(depth, _)| depth)
    }

    /// The shop at whose door the hero stands.
    pub fn shop(&self) -> Option<ShopView> {
        let kind = self.building_here()?.row().shop?;
        let wares = self.lines(kind).flatten().map(|line| {
            let item = line.purchase();
            let appearance = self.appearance_of(item.kind);
            Ware {
                shelf: line.shelf,
                item: ItemView { appearance, ..ItemView::labelled(item) },
                price: self.buy_price(kind, item),
                left: line.drawn.map(|_| line.item.count.div_ceil(item.count)),
                owned: self.count_of(item.kind),
                is_upgrade: self.run.hero.improves_on_owned(item),
            }
        });
        Some(ShopView {
            kind,
            spent: self.run.family.spent[kind as usize],
            patronage: self.patronage(kind),
            wares: wares.collect(),
            shelves: self.lines(kind).count() as u8,
        })
    }

    /// What any shop pays for one of this stack, or one bundle of ammunition.
    pub fn sell_price(&self, slot: Slot) -> Option<Gold> {
        self.run.hero.item(slot).ok().map(|item| self.price_paid_for(item.trade_unit()))
    }

    /// What any shop pays for all the junk.
    pub fn junk_price(&self) -> Gold {
        let junk = self.pack().filter(|carried| carried.tab == Tab::Junk);
        junk.filter_map(|carried| self.run.hero.item(carried.slot).ok())
            .fold(Gold(0), |sum, item| sum + self.price_paid_for(item))
    }

    /// The family's account.
    pub fn bank(&self) -> BankView {
        let family = &self.run.family;
        BankView {
            balance: family.bank,
            // Compounded over the Deep's floors, it would pass any sum.
            interest_percent: match self.run.deepest.is_deep() {
                true => 0,
                false => prices::VAULT_INTEREST[usize::from(family.vault)].0,
            },
        }
    }

    /// What is on the shelves at home.
    pub fn home(&self) -> impl Iterator<Item = (ShelfSlot, ItemView)> + Clone + '_ {
        let stacks = self.run.family.home.iter().zip(0..);
        stacks.map(|(&item, index)| (ShelfSlot(index), self.describe(item)))
    }

    /// Shelves used at home, and shelves there are.
    pub fn home_slots(&self) -> Meter {
        let family = &self.run.family;
        let (max, _) = prices::HOME_SHELVES[usize::from(family.shelves)];
        Meter { now: family.home.len() as u32, max }
    }

    /// The services to be had at the door where the hero stands.
    pub fn offers(&self) -> impl Iterator<Item = Offer> + Clone + '_ {
        let here = self.building_here();
        let services = Service::VARIANTS.iter().filter(move |it| Some(it.building()) == here);
        services.filter_map(|&service| self.offer(service))
    }

    pub(crate) fn offer(&self, service: Service) -> Option<Offer> {
        let (hero, family) = (&self.run.hero, &self.run.family);
        let next_rung =
            |ladder: prices::Ladder, rung: u8| ladder.get(usize::from(rung) + 1).copied();
        let next_plus = |plus: u8| {
            let next = plus.checked_add(1)?;
            Some((u32::from(next), Gold(tuning::GUILD_PRICE_PER_PLUS.0 * u64::from(next))))
        };
        let (gives, price) = match service {
            Service::Shelves => next_rung(prices::HOME_SHELVES, family.shelves),
            Service::Pack => next_rung(prices::PACK_SLOTS, hero.pack_size),
            Service::Vault => next_rung(prices::VAULT_INTEREST, family.vault),
            Service::Obelisk => (!family.obelisk).then_some((1, prices::OBELISK)),
            Service::EnchantWeapon => {
                next_plus(hero.weapon.bonus.hit.max(hero.weapon.bonus.damage))
            }
            Service::EnchantArmor => next_plus(hero.armor.bonus.armor),
            Service::Identify => {
                let unknown = hero.pack.iter().filter(|item| !self.knows(item.kind)).count() as u32;
                (unknown > 0).then_some((unknown, tuning::SAGE_PRICE))
            }
        }?;
        Some(Offer { service, price, gives })
    }

    pub(crate) fn buy_price(&self, shop: ShopKind, item: Item) -> Gold {
        let discount = self.patronage(shop).row().discount_percent;
        item.worth().percent_rounded_up(shop.row().price_percent).percent_rounded_up(100 - discount)
    }

    /// What a shop pays for the whole stack.
    pub(crate) fn price_paid_for(&self, item: Item) -> Gold {
        let each = match item.kind.row().power {
            Power::Ammunition(_) => return Gold(item.worth().0 / tuning::SELL_DIVISOR),
            Power::Wand { charges, .. } => {
                let left = u64::from(charges.0.min(item.charges.into()));
                item.worth().0 * left / u64::from(charges.0) / tuning::SELL_DIVISOR
            }
            _ if !self.knows(item.kind) => tuning::UNKNOWN_SELLS_FOR.0,
            _ => Item { count: 1, ..item }.worth().0 / tuning::SELL_DIVISOR,
        };
        Gold(each.max(1) * u64::from(item.count))
    }
}

impl Service {
    /// Where it is to be had.
    pub const fn building(self) -> Building {
        match self {
            Self::Shelves | Self::Pack | Self::Obelisk => Building::Home,
            Self::Vault => Building::Bank,
            Self::EnchantWeapon | Self::EnchantArmor => Building::Guild,
            Self::Identify => Building::Sage,
        }
    }
}

impl Item {
    /// As much of the stack as changes hands in one trade.
    pub(crate) fn trade_unit(self) -> Self {
        let unit = if self.category() == Category::Ammunition { prices::BUNDLE } else { 1 };
        Self { count: self.count.min(unit), ..self }
    }
}
