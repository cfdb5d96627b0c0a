//! Picking up, putting down and being given things.

use super::{Outcome, TimeTaken};
use crate::content::favor;
use crate::state::{Item, Loot};
use crate::{Category, Event, Game, God, Refusal, Slot, Tab};

impl Game {
    /// What walking onto a square does with the things on it.
    pub(super) fn gather(&mut self) {
        let here = self.pos();
        while let Some(index) = self.floor.gold.iter().position(|pile| pile.pos == here) {
            let percent =
                if self.run.hero.worships(God::Nidaba) { favor::NIDABA_GOLD_PERCENT } else { 100 };
            let gold = self.floor.gold.remove(index).gold.percent_rounded_up(percent);
            self.run.hero.gold += gold;
            self.emit(Event::FoundGold(gold));
        }
        while let Some(index) =
            self.topmost(|loot| self.is_taken_in_passing(loot) && self.can_lift(loot.item))
        {
            self.lift(index);
        }
        if let Some(index) = self.topmost(|loot| self.is_taken_in_passing(loot)) {
            self.emit(Event::NoRoom(self.describe(self.floor.loot[index].item)));
        } else if let Some(index) = self.topmost(|_| true) {
            let others = self.floor.loot.iter().filter(|loot| loot.pos == here).count() as u8 - 1;
            let item = self.describe(self.floor.loot[index].item);
            self.emit(Event::Underfoot { item, others });
        }
    }

    /// Takes what is worth taking; if nothing is, whatever fits.
    pub(super) fn pick_up(&mut self) -> Outcome {
        self.topmost(|_| true).ok_or(Refusal::NothingHere)?;
        let first = self.next_to_pick_up().ok_or(Refusal::PackFull)?;
        let is_choosy = self.is_worth_taking(&self.floor.loot[first]);
        while let Some(index) = self.topmost(|loot| {
            if is_choosy { self.is_worth_taking(loot) } else { self.can_lift(loot.item) }
        }) {
            self.lift(index);
        }
        Ok(TimeTaken::Action)
    }

    pub(crate) fn next_to_pick_up(&self) -> Option<usize> {
        self.topmost(|loot| self.is_worth_taking(loot))
            .or_else(|| self.topmost(|loot| self.can_lift(loot.item)))
    }

    pub(crate) fn is_worth_taking(&self, loot: &Loot) -> bool {
        let (hero, item) = (&self.run.hero, loot.item);
        let is_useful = || match item.category() {
            Category::Potion | Category::Scroll | Category::Food => !self.is_known_bad(item),
            Category::Wand => item.charges > 0,
            Category::Ammunition => hero.has_launcher_for(item.kind),
            Category::Weapon | Category::Armor | Category::Light | Category::Launcher => {
                hero.improves_on_owned(item)
            }
        };
        !loot.discarded && is_useful() && self.can_lift(item)
    }

    pub(super) fn put_down(&mut self, slot: Slot) -> Outcome {
        let item = self.run.hero.item(slot)?;
        if !self.floor.put_loot(self.pos(), item, true) {
            return Err(Refusal::FloorFull);
        }
        self.run.hero.spend(slot, item.count);
        self.emit(Event::Dropped(self.describe(item)));
        Ok(TimeTaken::Action)
    }

    /// What the floor has no room for stays in the pack.
    pub(super) fn drop_junk(&mut self) -> Outcome {
        let took = self.put_down(self.first_junk()?)?;
        while self.first_junk().and_then(|slot| self.put_down(slot)).is_ok() {}
        Ok(took)
    }

    pub(super) fn first_junk(&self) -> Result<Slot, Refusal> {
        Ok(self.pack().find(|carried| carried.tab == Tab::Junk).ok_or(Refusal::NoJunk)?.slot)
    }

    pub(super) fn equip(&mut self, slot: Slot, item: Item) -> Outcome {
        self.run.hero.spend(slot, 1);
        if let Some(old) = self.run.hero.wear(item) {
            self.stow_or_set_down(old);
        }
        self.emit(Event::Equipped(self.describe(item)));
        Ok(TimeTaken::Action)
    }

    /// Whether there is room, in the pack or underfoot, to be given this.
    pub(super) fn can_receive(&self, item: Item) -> bool {
        let displaced = self.run.hero.displaced_by(item);
        displaced.is_none_or(|item| {
            self.run.hero.can_stow(item) || self.floor.room_for_loot(self.pos(), item).is_some()
        })
    }

    /// Makes the item the hero's; an upgrade goes straight on. The caller has checked for room.
    pub(super) fn acquire(&mut self, item: Item) {
        let mut displaced = Some(item);
        if self.run.hero.goes_straight_on(item) {
            displaced = self.run.hero.wear(item);
            self.emit(Event::Upgraded(self.describe(item)));
        }
        if let Some(displaced) = displaced {
            self.stow_or_set_down(displaced);
        }
        if item.category() == Category::Scroll && self.run.hero.worships(God::Nabu) {
            self.identify(item.kind);
        }
    }

    fn stow_or_set_down(&mut self, item: Item) {
        if self.run.hero.stow(item).is_err() {
            let is_gear = item.merit() > 0;
            let found_room = self.floor.put_loot(self.pos(), item, is_gear);
            debug_assert!(found_room, "room is checked before an item changes hands");
            self.emit(Event::Dropped(self.describe(item)));
        }
    }

    fn topmost(&self, wanted: impl Fn(&Loot) -> bool) -> Option<usize> {
        self.floor.loot.iter().rposition(|loot| loot.pos == self.pos() && wanted(loot))
    }

    /// With a full pack, an upgrade changes places with the piece it replaces.
    fn can_lift(&self, item: Item) -> bool {
        self.run.hero.goes_straight_on(item) || self.run.hero.can_stow(item)
    }

    fn lift(&mut self, index: usize) {
        let item = self.floor.loot.remove(index).item;
        if !self.run.hero.goes_straight_on(item) {
            self.emit(Event::PickedUp(self.describe(item)));
        }
        self.acquire(item);
    }

    fn is_taken_in_passing(&self, loot: &Loot) -> bool {
        let (hero, item) = (&self.run.hero, loot.item);
        !loot.discarded
            && (item.category() == Category::Scroll
                || hero.has_launcher_for(item.kind)
                || (item.is_stackable() && hero.slot_of(item.kind).is_some())
                || hero.improves_on_owned(item))
    }
}
