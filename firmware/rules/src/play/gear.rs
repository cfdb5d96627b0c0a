//! What the hero wears and carries, and how pieces compare.

use crate::content::prices;
use crate::state::{Hero, Item};
use crate::{Category, GearSlot, ItemKind, Meter, Refusal, Slot};

impl Hero {
    pub fn worn(&self, slot: GearSlot) -> Option<Item> {
        match slot {
            GearSlot::Weapon => Some(self.weapon),
            GearSlot::Armor => Some(self.armor),
            GearSlot::Light => Some(self.light),
            GearSlot::Ranged => self.ranged,
        }
    }

    /// Puts the piece on, and returns what came off; what cannot be worn comes straight back.
    #[must_use]
    pub fn wear(&mut self, item: Item) -> Option<Item> {
        match GearSlot::of(item.category()) {
            Some(GearSlot::Weapon) => Some(core::mem::replace(&mut self.weapon, item)),
            Some(GearSlot::Armor) => Some(core::mem::replace(&mut self.armor, item)),
            Some(GearSlot::Light) => Some(core::mem::replace(&mut self.light, item)),
            Some(GearSlot::Ranged) => self.ranged.replace(item),
            None => Some(item),
        }
    }

    /// Everything worn or carried.
    pub fn belongings(&self) -> impl Iterator<Item = Item> + Clone + '_ {
        let worn = [self.weapon, self.armor, self.light].into_iter().chain(self.ranged);
        worn.chain(self.pack.iter().copied())
    }

    pub fn slots(&self) -> impl Iterator<Item = (Slot, Item)> + Clone + '_ {
        self.pack.iter().zip(0..).map(|(&item, index)| (Slot(index), item))
    }

    pub fn slot_of(&self, kind: ItemKind) -> Option<Slot> {
        self.slots().find(|(_, item)| item.kind == kind).map(|(slot, _)| slot)
    }

    pub fn item(&self, slot: Slot) -> Result<Item, Refusal> {
        self.pack.get(usize::from(slot.0)).copied().ok_or(Refusal::NoSuchItem)
    }

    pub fn pack_slots(&self) -> Meter {
        let now =
            self.pack.iter().filter(|item| item.category() != Category::Scroll).count() as u32;
        Meter { now, max: prices::PACK_SLOTS[usize::from(self.pack_size)].0 }
    }

    pub fn can_stow(&self, item: Item) -> bool {
        let has_place = match item.category() {
            Category::Scroll => self.slot_of(item.kind).is_none(),
            _ => !self.pack_slots().is_full(),
        };
        (has_place && !self.pack.is_full()) || self.pack.iter().any(|stack| stack.can_absorb(item))
    }

    /// Puts the whole stack in the pack, or none of it.
    pub fn stow(&mut self, item: Item) -> Result<Slot, Refusal> {
        if !self.can_stow(item) {
            return Err(Refusal::PackFull);
        }
        if let Some(index) = self.pack.iter().position(|stack| stack.can_absorb(item)) {
            self.pack[index].count += item.count;
            return Ok(Slot(index as u8));
        }
        let index =
            self.pack.iter().take_while(|stack| stack.category() <= item.category()).count();
        self.pack.insert(index, item).map_err(|_| Refusal::PackFull)?;
        Ok(Slot(index as u8))
    }

    /// Takes `count` off a stack that has been checked to exist.
    pub fn spend(&mut self, slot: Slot, count: u8) {
        let index = usize::from(slot.0);
        self.pack[index].count -= count;
        if self.pack[index].count == 0 {
            self.pack.remove(index);
        }
    }

    /// A launcher is only ever compared with a launcher, and a wand with a wand.
    pub fn improves_on_worn(&self, item: Item) -> bool {
        GearSlot::of(item.category()).is_some_and(|slot| match self.worn(slot) {
            Some(worn) => worn.category() == item.category() && item.merit() > worn.merit(),
            None => item.merit() > 0,
        })
    }

    pub fn improves_on_owned(&self, item: Item) -> bool {
        let mut rivals = self.belongings().filter(|owned| owned.category() == item.category());
        item.merit() > 0 && rivals.all(|owned| item.merit() > owned.merit())
    }

    pub fn goes_straight_on(&self, item: Item) -> bool {
        self.improves_on_worn(item) && self.improves_on_owned(item)
    }

    /// Among equals, the worn one is best, then the first in the pack.
    pub fn is_best_of_its_kind(&self, slot: Slot) -> bool {
        let Ok(item) = self.item(slot) else { return false };
        let is_beaten = |worn: Item| worn.kind != item.kind || worn.merit() < item.merit();
        let carried = self.slots().filter(|(_, other)| other.kind == item.kind);
        let best = carried.max_by_key(|&(place, other)| (other.merit(), core::cmp::Reverse(place)));
        self.ranged.is_none_or(is_beaten) && best.is_some_and(|(place, _)| place == slot)
    }

    pub fn has_launcher_for(&self, ammunition: ItemKind) -> bool {
        self.belongings().any(|item| item.ammunition() == Some(ammunition))
    }

    /// What would go into the pack if the hero acquired this: itself, or the piece it replaces.
    pub fn displaced_by(&self, item: Item) -> Option<Item> {
        match GearSlot::of(item.category()) {
            Some(slot) if self.goes_straight_on(item) => self.worn(slot),
            _ => Some(item),
        }
    }

    pub fn has_room_for(&self, item: Item) -> bool {
        self.displaced_by(item).is_none_or(|displaced| self.can_stow(displaced))
    }
}
