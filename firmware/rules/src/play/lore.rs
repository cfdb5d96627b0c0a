//! Telling potions and scrolls apart.

use crate::random::{Rng, Stream};
use crate::state::{Item, Lore};
use crate::{Appearance, Category, Event, Game, ItemKind, PotionColor, ScrollTitle};

impl Lore {
    /// A new family's: it knows only the healing potions it starts with.
    pub fn shuffled(seed: u64) -> Self {
        let mut rng = Rng::new(seed, Stream::Appearances);
        let mut lore = Self {
            colors: core::array::from_fn(|index| PotionColor::ALL[index]),
            titles: core::array::from_fn(|index| ScrollTitle::ALL[index]),
            learned: 0,
        };
        rng.shuffle(&mut lore.colors);
        rng.shuffle(&mut lore.titles);
        lore.learn(ItemKind::CureLight);
        lore
    }

    pub fn knows(&self, kind: ItemKind) -> bool {
        self.learned >> kind as u8 & 1 == 1
            || !matches!(kind.row().category(), Category::Potion | Category::Scroll)
    }

    pub fn learn(&mut self, kind: ItemKind) {
        self.learned |= 1 << kind as u8;
    }

    pub fn appearance(&self, kind: ItemKind) -> Option<Appearance> {
        let category = kind.row().category();
        let earlier = ItemKind::ALL[..kind as usize].iter().rev();
        let rank = || earlier.take_while(|other| other.row().category() == category).count();
        match category {
            Category::Potion => self.colors.get(rank()).copied().map(Appearance::Potion),
            Category::Scroll => self.titles.get(rank()).copied().map(Appearance::Scroll),
            _ => None,
        }
    }
}

impl Game {
    pub(super) fn identify(&mut self, kind: ItemKind) {
        if !self.knows(kind) {
            self.run.family.lore.learn(kind);
            self.emit(Event::Identified(self.describe(Item::one(kind))));
        }
    }

    pub(super) fn identify_pack(&mut self) {
        for index in 0..self.run.hero.pack.len() {
            self.identify(self.run.hero.pack[index].kind);
        }
    }
}
