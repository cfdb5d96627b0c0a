//! What a row of the item table can say.

use crate::{Depth, Dice, Gold, ItemKind, Status};

/// One kind of item.
#[derive(Debug)]
pub struct ItemRow {
    /// Its name in the item guide, without "Potion of" and the like.
    pub name: &'static str,
    /// At most 16 characters.
    pub short_name: &'static str,
    /// What stands before `name` in full: "Potion of ", or nothing.
    pub prefix: &'static str,
    /// Its letter on the map.
    pub glyph: char,
    /// The worth of one plain piece.
    pub value: Gold,
    /// The first floor on which it is found.
    pub floor: Depth,
    /// No shop sells it.
    pub dungeon_only: bool,
    /// What it does.
    pub power: Power,
    /// Its name at legendary tier; empty unless it can be enchanted.
    pub legend: &'static str,
    /// A sentence or two about it, without the figures that enchantment changes.
    pub description: &'static str,
}

impl ItemRow {
    /// Its section of the item guide.
    pub const fn category(&self) -> Category {
        match self.power {
            Power::Weapon(_) => Category::Weapon,
            Power::Armor(_) => Category::Armor,
            Power::Light(_) => Category::Light,
            Power::Launcher { .. } => Category::Launcher,
            Power::Ammunition(_) => Category::Ammunition,
            Power::Wand { .. } => Category::Wand,
            Power::Potion(_) => Category::Potion,
            Power::Scroll(_) => Category::Scroll,
            Power::Food(_) => Category::Food,
        }
    }

    /// Whether using it only does harm.
    pub fn is_bad(&self) -> bool {
        self.value == Gold(0)
    }

    /// The hit points that drinking it restores, if it is a healing potion.
    pub const fn healing(&self) -> Option<u32> {
        match self.power {
            Power::Potion(Effect::Heal { amount, .. }) => Some(amount),
            _ => None,
        }
    }

    pub(super) const fn called(self, short_name: &'static str) -> Self {
        Self { short_name, ..self }
    }

    pub(super) const fn unprefixed(self) -> Self {
        Self { prefix: "", ..self }
    }

    pub(super) const fn found_only(self) -> Self {
        Self { dungeon_only: true, ..self }
    }

    pub(super) const fn legend(self, legend: &'static str) -> Self {
        Self { legend, ..self }
    }

    pub(super) const fn about(self, description: &'static str) -> Self {
        Self { description, ..self }
    }
}

/// The least and the most, both possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(pub u16, pub u16);

/// What a kind of item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "fields are described with their variant")]
pub enum Power {
    /// Damage of a blow.
    Weapon(Dice),
    /// Armor class.
    Armor(u32),
    /// Light radius.
    Light(u32),
    /// Multiplies the damage of its ammunition.
    Launcher { multiplier: u32, ammunition: ItemKind },
    /// Damage before the launcher multiplies it.
    Ammunition(Dice),
    /// Damage of a bolt, and the charges a new wand has.
    Wand { damage: Dice, charges: Span },
    /// Drunk.
    Potion(Effect),
    /// Read.
    Scroll(Effect),
    /// Turns of nourishment.
    Food(u32),
}

/// What healing does for poison and confusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named for what they do")]
pub enum Cure {
    EasesPoison,
    Poison,
    PoisonAndConfusion,
}

/// What a potion or scroll does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the item table describes each")]
pub enum Effect {
    Heal { amount: u32, cure: Cure },
    Grant { status: Status, turns: Span, heal: u32 },
    MapFloor,
    MapWithin(u16),
    Poison,
    Sleep,
    Vomit,
    Phase(Span),
    Teleport,
    Light,
    Recall(Span),
    EnchantWeapon,
    EnchantArmor,
    Aggravate,
}

table! {
    /// A section of the item guide; its row is the heading. The pack is kept in this order.
    Category => &'static str {
        Potion: "Potions", Scroll: "Scrolls", Food: "Food", Wand: "Wands", Weapon: "Weapons", Armor: "Armor",
        Light: "Light", Launcher: "Launchers", Ammunition: "Ammunition",
    }
}

table! {
    /// How exceptional a piece is for its depth; its row is the word.
    Tier => &'static str {
        Common: "common", Fine: "fine", Rare: "rare", Epic: "epic", Legendary: "legendary",
    }
}

table! {
    /// The word that enchantment puts before a name; its row is the word.
    Epithet => &'static str {
        Keen: "Keen", Cruel: "Cruel", Dread: "Dread", Warded: "Warded",
    }
}
