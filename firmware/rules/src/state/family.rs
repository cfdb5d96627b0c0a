//! What outlives a hero.

use serde::{Deserialize, Serialize};

use super::Item;
use crate::{Class, God, Gold, ItemKind, Kit, Name, Numeral, PotionColor, ScrollTitle, ShopKind};

/// How potions and scrolls look, and which the family can tell apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lore {
    /// In the order of the item table; the last few are not in use.
    pub colors: [PotionColor; PotionColor::COUNT],
    pub titles: [ScrollTitle; ScrollTitle::COUNT],
    /// A bit for each [`ItemKind`].
    pub learned: u64,
}

const _: () = assert!(ItemKind::COUNT <= u64::BITS as usize);

/// A house in Eridu: its town, standing and goods, and its latest hero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Family {
    pub(crate) name: Name,
    pub(crate) numeral: Numeral,
    pub(crate) class: Class,
    pub(crate) kit: Kit,
    pub(crate) god: Option<God>,
    pub(crate) town_seed: u64,
    pub(crate) lore: Lore,
    pub(crate) spent: [Gold; ShopKind::COUNT],
    pub(crate) bank: Gold,
    /// The vault's size, as an index into its price list.
    pub(crate) vault: u8,
    /// The shelves' size, as an index into their price list.
    pub(crate) shelves: u8,
    pub(crate) home: heapless::Vec<Item, 20>,
    pub(crate) obelisk: bool,
    /// What the next hero starts with.
    pub(crate) experience: u64,
}
