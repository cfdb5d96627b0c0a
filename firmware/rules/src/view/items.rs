//! The pack and the gear, as the hero sees them.

use crate::state::Item;
use crate::{Appearance, Category, Game, GearSlot, ItemKind, ItemView, Meter, Slot};

/// A section of the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[expect(missing_docs, reason = "the tabs' titles")]
pub enum Tab {
    Consumables,
    Gear,
    Junk,
}

/// A stack in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carried {
    /// Where it is.
    pub slot: Slot,
    /// What it is.
    pub item: ItemView,
    /// Its section.
    pub tab: Tab,
    /// It beats what the hero has on.
    pub is_upgrade: bool,
}

impl Game {
    /// The pack in order: by category, then as acquired. What is worn is not in it.
    pub fn pack(&self) -> impl Iterator<Item = Carried> + Clone + '_ {
        (0..self.run.hero.pack.len() as u8).filter_map(|index| self.carried(Slot(index)))
    }

    /// One stack of the pack.
    pub fn carried(&self, slot: Slot) -> Option<Carried> {
        let item = *self.run.hero.pack.get(usize::from(slot.0))?;
        Some(Carried {
            slot,
            item: self.describe(item),
            tab: self.tab_of(slot, item),
            is_upgrade: self.run.hero.improves_on_worn(item),
        })
    }

    /// Slots used and slots there are. Scrolls use none.
    pub fn pack_slots(&self) -> Meter {
        self.run.hero.pack_slots()
    }

    /// What is worn in a slot.
    pub fn worn(&self, slot: GearSlot) -> Option<ItemView> {
        self.run.hero.worn(slot).map(|item| self.describe(item))
    }

    /// Pieces of ammunition for the launcher in the ranged slot.
    pub fn ammunition(&self) -> u32 {
        self.run.hero.ranged.and_then(Item::ammunition).map_or(0, |kind| self.count_of(kind))
    }

    /// What is added to each shot from that launcher: its enchantment, and heroism.
    pub fn shot_bonus(&self) -> u32 {
        self.run.hero.ranged.map_or(0, |launcher| self.run.hero.damage_bonus(launcher))
    }

    /// The first stack that the hero knows to be of this kind.
    pub fn find(&self, kind: ItemKind) -> Option<Slot> {
        self.run.hero.slot_of(kind).filter(|_| self.knows(kind))
    }

    /// How many the hero knowingly carries or wears.
    pub fn count_of(&self, kind: ItemKind) -> u32 {
        let owned = self.run.hero.belongings().filter(|item| item.kind == kind && self.knows(kind));
        owned.map(|item| u32::from(item.count)).sum()
    }

    /// Whether the hero can name this kind on sight. Only potions and scrolls need learning.
    pub fn knows(&self, kind: ItemKind) -> bool {
        self.run.family.lore.knows(kind)
    }

    /// How a known potion or scroll looks.
    pub fn appearance_of(&self, kind: ItemKind) -> Option<Appearance> {
        self.run.family.lore.appearance(kind).filter(|_| self.knows(kind))
    }

    pub(crate) fn describe(&self, item: Item) -> ItemView {
        ItemView {
            kind: self.knows(item.kind).then_some(item.kind),
            appearance: self.run.family.lore.appearance(item.kind),
            ..ItemView::labelled(item)
        }
    }

    pub(crate) fn is_known_bad(&self, item: Item) -> bool {
        item.kind.row().is_bad() && self.knows(item.kind)
    }

    pub(crate) fn tab_of(&self, slot: Slot, item: Item) -> Tab {
        use Category::*;
        match item.category() {
            Potion | Scroll | Food if self.is_known_bad(item) => Tab::Junk,
            Wand if item.charges == 0 => Tab::Junk,
            Potion | Scroll | Food | Wand => Tab::Consumables,
            Ammunition => Tab::Gear,
            Launcher if self.run.hero.is_best_of_its_kind(slot) => Tab::Gear,
            Weapon | Armor | Light if self.run.hero.improves_on_worn(item) => Tab::Gear,
            Launcher | Weapon | Armor | Light => Tab::Junk,
        }
    }
}
