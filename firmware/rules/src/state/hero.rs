//! The hero's body, gear and pack.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Item;
use crate::{Category, Class, God, Gold, Grade, Pos, Status, tuning};

/// The largest pack, and a stack of every scroll besides.
const MOST_STACKS: usize = 34 + 9;

/// How fed the hero is; later is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[expect(missing_docs, reason = "the words on the side panel")]
pub enum Hunger {
    Full,
    Fed,
    Hungry,
    Weak,
    Starving,
}

impl Hunger {
    /// The word.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) const fn of(food: u32) -> Self {
        match food {
            0 => Self::Starving,
            _ if food < tuning::FOOD_WEAK => Self::Weak,
            _ if food < tuning::FOOD_HUNGRY => Self::Hungry,
            _ if food > tuning::FOOD_FULL => Self::Full,
            _ => Self::Fed,
        }
    }
}

/// Where gear is worn. Only the ranged slot can be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[expect(missing_docs, reason = "the loadout's rows")]
pub enum GearSlot {
    Weapon,
    Armor,
    Light,
    Ranged,
}

impl GearSlot {
    /// Where an item of this category goes, if it can be worn.
    pub const fn of(category: Category) -> Option<Self> {
        match category {
            Category::Weapon => Some(Self::Weapon),
            Category::Armor => Some(Self::Armor),
            Category::Light => Some(Self::Light),
            Category::Launcher | Category::Wand => Some(Self::Ranged),
            _ => None,
        }
    }
}

/// How many times each lasting boon has been given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Boons {
    pub an: u8,
    pub girra: u8,
    pub nuska: u8,
    pub zababa: u8,
    pub ningiszida: u8,
    pub reprieves: u8,
    pub guided_hits: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub class: Class,
    pub god: Option<God>,
    pub pos: Pos,
    pub level: u8,
    pub experience: u64,
    /// Full health before An's boon.
    pub rolled_hp: u16,
    pub hp: u32,
    pub sp: u32,
    /// Thousandths of a point regained so far.
    pub hp_fraction: u16,
    pub sp_fraction: u16,
    pub food: u32,
    pub gold: Gold,
    /// Actions left in this turn: two when hasted.
    pub actions_left: u8,
    pub status_turns: [u16; Status::VARIANTS.len()],
    pub immune_turns: u16,
    pub recall_turns: u16,
    pub prayer_wait: u16,
    pub boons: Boons,
    pub weapon: Item,
    pub armor: Item,
    pub light: Item,
    pub ranged: Option<Item>,
    pub pack: heapless::Vec<Item, MOST_STACKS>,
    /// The pack's size, as an index into its price list.
    pub pack_size: u8,
    /// The me mastered: the grade of the deepest floor reached.
    pub me: Grade,
}
