//! An item as it really is.

use serde::{Deserialize, Serialize};

use crate::{Category, Epithet, Gold, ItemKind, Power, Tier, tuning};

pub(crate) const MOST_IN_STACK: u8 = 99;

/// An item's enchantment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bonus {
    /// Added to a weapon's or launcher's chance to hit.
    pub hit: u8,
    /// Added to its damage.
    pub damage: u8,
    /// Added to armor's class.
    pub armor: u8,
}

impl Bonus {
    /// No enchantment.
    pub const NONE: Self = Self { hit: 0, damage: 0, armor: 0 };

    /// Points of enchantment; a point of armor takes two.
    pub const fn points(self) -> u32 {
        self.hit as u32 + self.damage as u32 + 2 * self.armor as u32
    }

    pub(crate) const fn plus(self, other: Self) -> Self {
        Self {
            hit: self.hit.saturating_add(other.hit),
            damage: self.damage.saturating_add(other.damage),
            armor: self.armor.saturating_add(other.armor),
        }
    }

    pub(crate) fn epithet(self) -> Option<Epithet> {
        let (least, most) =
            (u32::from(self.hit.min(self.damage)), u32::from(self.hit.max(self.damage)));
        Some(match self {
            Self::NONE => return None,
            Self { armor: 1.., .. } => Epithet::Warded,
            _ if least >= 3 && most <= 2 * least => Epithet::Dread,
            _ if self.hit > self.damage => Epithet::Keen,
            _ => Epithet::Cruel,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub kind: ItemKind,
    pub count: u8,
    pub bonus: Bonus,
    pub charges: u8,
}

impl Item {
    pub const fn one(kind: ItemKind) -> Self {
        Self::stack(kind, 1)
    }

    pub const fn stack(kind: ItemKind, count: u8) -> Self {
        Self { kind, count, bonus: Bonus::NONE, charges: 0 }
    }

    pub const fn category(self) -> Category {
        self.kind.row().category()
    }

    pub fn is_stackable(self) -> bool {
        use Category::*;
        matches!(self.category(), Potion | Scroll | Food | Ammunition)
    }

    /// Whether the whole of `other` fits on this stack.
    pub fn can_absorb(self, other: Self) -> bool {
        self.kind == other.kind
            && self.is_stackable()
            && self.count.saturating_add(other.count) <= MOST_IN_STACK
    }

    /// The points that make this kind legendary.
    pub const fn legendary_points(self) -> u32 {
        tuning::LEGENDARY_POINTS + self.kind.row().floor.0
    }

    pub fn tier(self) -> Tier {
        match (self.bonus.points(), self.legendary_points()) {
            (0, _) => Tier::Common,
            (points, legendary) if points >= legendary => Tier::Legendary,
            (points, legendary) if points >= legendary * 3 / 4 => Tier::Epic,
            (points, legendary) if points >= legendary / 2 => Tier::Rare,
            _ => Tier::Fine,
        }
    }

    /// What the whole stack is worth.
    pub fn worth(self) -> Gold {
        let pluses =
            u64::from(self.bonus.hit) + u64::from(self.bonus.damage) + u64::from(self.bonus.armor);
        Gold((self.kind.row().value.0 + pluses * tuning::WORTH_PER_PLUS.0) * u64::from(self.count))
    }

    /// How good it is among its category. A point of damage counts as much as eight of aim.
    pub fn merit(self) -> u32 {
        let aim = u32::from(self.bonus.hit);
        let extra = 2 * u32::from(self.bonus.damage);
        match self.kind.row().power {
            Power::Weapon(damage) => 4 * (damage.twice_mean() + extra) + aim,
            Power::Launcher { multiplier, ammunition } => match ammunition.row().power {
                Power::Ammunition(damage) => 4 * (multiplier * damage.twice_mean() + extra) + aim,
                _ => 0,
            },
            Power::Armor(class) => class + u32::from(self.bonus.armor),
            Power::Light(radius) => radius,
            Power::Wand { damage, .. } if self.charges > 0 => damage.twice_mean(),
            _ => 0,
        }
    }

    /// What it shoots, if it is a launcher.
    pub const fn ammunition(self) -> Option<ItemKind> {
        match self.kind.row().power {
            Power::Launcher { ammunition, .. } => Some(ammunition),
            _ => None,
        }
    }
}
