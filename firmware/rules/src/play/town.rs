//! Eridu's welcome, its bank and services, and the family home.

use super::{Outcome, TimeTaken};
use crate::content::prices;
use crate::generate::{self, TOWN};
use crate::{
    Bonus, Building, Event, Game, Gold, MonsterKind, Refusal, Service, ShelfSlot, Slot, Span,
    Trait, tuning,
};

/// How far from the hero people are first seen.
const STREET_DISTANCE: Span = Span(8, 20);

impl Game {
    /// Tops up the people in the streets. Thieves keep their takings, and friends have gone home.
    pub(crate) fn fill_streets(&mut self) {
        self.floor.monsters.retain(|monster| !monster.is(Trait::Friendly));
        let townsfolk = MonsterKind::all()
            .filter(|kind| kind.row().floor.is_town() && !kind.row().has(Trait::Friendly));
        let present = self.floor.monsters.len();
        for kind in townsfolk.cycle().take(tuning::TOWNSFOLK as usize).skip(present) {
            self.send_into_street(kind, Span(STREET_DISTANCE.0, TOWN.width() as u16));
        }
    }

    pub(super) fn come_home(&mut self) {
        self.fill_streets();
        if !self.restock_due() {
            return;
        }
        self.run.restocked_for = self.run.deepest;
        self.restock();
        self.emit(Event::Restocked);
        let interest = self.run.family.bank.percent(self.bank().interest_percent);
        if interest > Gold(0) {
            self.run.family.bank += interest;
            self.emit(Event::Interest(interest));
        }
        if self.run.rng.percent(prices::GIFT_PERCENT) {
            self.send_into_street(MonsterKind::GratefulTownsperson, STREET_DISTANCE);
        }
    }

    pub(super) fn bring_gift(&mut self, index: usize) {
        let friend = self.floor.monsters[index];
        if friend.trick_spent {
            self.stroll(index);
        } else if friend.pos.distance(self.pos()) > 1 {
            self.follow(index, &self.trail(u16::MAX));
        } else {
            self.give_gift(index);
        }
    }

    pub(super) fn talk_to(&mut self, index: usize) {
        let friend = self.floor.monsters[index];
        if friend.is(Trait::Rooted) {
            return self.emit(Event::Greeted(friend.figure()));
        }
        if !friend.trick_spent {
            self.give_gift(index);
        }
        self.emit(Event::Greeted(friend.figure()));
        self.move_monster(index, self.pos());
        self.walk_to(friend.pos);
    }

    pub(super) fn enter(&mut self) -> Outcome {
        self.emit(Event::Entered(self.building_here().ok_or(Refusal::WrongDoor)?));
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn deposit(&mut self, gold: Gold) -> Outcome {
        self.check_door(Building::Bank)?;
        transfer(gold, &mut self.run.hero.gold, &mut self.run.family.bank)?;
        self.emit(Event::Deposited(gold));
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn withdraw(&mut self, gold: Gold) -> Outcome {
        self.check_door(Building::Bank)?;
        transfer(gold, &mut self.run.family.bank, &mut self.run.hero.gold)?;
        self.emit(Event::Withdrew(gold));
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn store(&mut self, slot: Slot) -> Outcome {
        self.check_door(Building::Home)?;
        let item = self.run.hero.item(slot)?;
        let is_full = self.home_slots().is_full();
        match self.run.family.home.iter_mut().find(|stack| stack.can_absorb(item)) {
            Some(stack) => stack.count += item.count,
            None if is_full => return Err(Refusal::ShelvesFull),
            None => self.run.family.home.push(item).map_err(|_| Refusal::ShelvesFull)?,
        }
        self.run.hero.spend(slot, item.count);
        self.emit(Event::Stored(self.describe(item)));
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn take_from_home(&mut self, shelf: ShelfSlot) -> Outcome {
        self.check_door(Building::Home)?;
        let item = *self.run.family.home.get(usize::from(shelf.0)).ok_or(Refusal::NoSuchItem)?;
        if !self.run.hero.has_room_for(item) {
            return Err(Refusal::PackFull);
        }
        self.run.family.home.remove(shelf.0.into());
        self.emit(Event::Took(self.describe(item)));
        self.acquire(item);
        Ok(TimeTaken::NoTime)
    }

    pub(super) fn order(&mut self, service: Service) -> Outcome {
        self.check_door(service.building())?;
        let price = self.offer(service).ok_or(Refusal::NotOffered)?.price;
        self.pay(price)?;
        self.emit(Event::Ordered { service, price });
        match service {
            Service::Shelves => self.run.family.shelves += 1,
            Service::Pack => self.run.hero.pack_size += 1,
            Service::Vault => self.run.family.vault += 1,
            Service::Obelisk => self.raise_obelisk(),
            Service::EnchantWeapon => self.enchant(Bonus { hit: 1, damage: 1, armor: 0 }),
            Service::EnchantArmor => self.enchant(Bonus { armor: 1, ..Bonus::NONE }),
            Service::Identify => self.identify_pack(),
        }
        Ok(TimeTaken::NoTime)
    }

    fn raise_obelisk(&mut self) {
        self.run.family.obelisk = true;
        generate::raise_obelisk(&mut self.floor);
    }

    /// With no room in the pack or on the ground, the friend waits.
    fn give_gift(&mut self, index: usize) {
        let item = generate::gift(&mut self.run.rng, &self.run.hero, self.run.deepest);
        if self.can_receive(item) {
            self.floor.monsters[index].trick_spent = true;
            self.identify(item.kind);
            self.emit(Event::Gift { from: self.figure(index), item: self.describe(item) });
            self.acquire(item);
        }
    }

    fn send_into_street(&mut self, kind: MonsterKind, distance: Span) {
        if let Some(pos) = self.landing(self.pos(), distance) {
            self.spawn(kind, pos);
        }
    }

    fn check_door(&self, building: Building) -> Result<(), Refusal> {
        if self.building_here() == Some(building) { Ok(()) } else { Err(Refusal::WrongDoor) }
    }
}

fn transfer(gold: Gold, from: &mut Gold, to: &mut Gold) -> Result<(), Refusal> {
    if gold == Gold(0) || gold > *from {
        return Err(Refusal::BadAmount);
    }
    *from -= gold;
    *to += gold;
    Ok(())
}
