//! The way under the Abzu, and what happens only there.

use core::cmp::Reverse;

use super::{Outcome, TimeTaken};
use crate::state::{Ground, Item, MOST_IN_PILE};
use crate::{
    Arrival, Bonus, Category, Depth, Effect, Event, Fate, Game, MonsterKind, Pos, Rect, Refusal,
    Wonder, tuning,
};

impl Game {
    /// Going on heals the winner, who might otherwise go on only to die at once.
    pub(super) fn go_on(&mut self) -> Outcome {
        if self.run.fate != Fate::Won {
            return Err(Refusal::NoStairsDown);
        }
        self.run.fate = Fate::Alive;
        self.take_effect(Effect::FULL_HEAL);
        self.run.hero.sp = self.run.hero.max_sp();
        self.open_stair();
        Ok(TimeTaken::NoTime)
    }

    /// Makes a winner of a hero who is put in the Deep without the fight.
    pub(crate) fn skip_victory(&mut self) {
        self.run.victory = self.run.victory.or(Some(self.totals()));
        if self.run.fate == Fate::Won {
            self.run.fate = Fate::Alive;
        }
        if self.depth() == Depth::BOTTOM {
            self.floor.monsters.retain(|monster| monster.apparent_kind() != MonsterKind::Enki);
            self.open_stair();
        } else if let Some(abzu) = self.other_floors.take(Depth::BOTTOM)
            && abzu.grid.find(Ground::StairsDown).is_some()
        {
            self.other_floors.keep(abzu, self.run.depth);
        }
    }

    /// On the nearest empty floor of an open room.
    fn open_stair(&mut self) {
        let floor = &self.floor;
        let is_fit = |&pos: &Pos| {
            floor.grid.ground(pos) == Ground::Floor
                && !floor.grid.tile(pos).is_secluded()
                && self.is_free(pos)
                && floor.loot.iter().all(|loot| loot.pos != pos)
                && floor.gold.iter().all(|pile| pile.pos != pos)
        };
        let rank = |&pos: &Pos| (!self.sight.contains(pos), self.nearness(pos));
        let nearest = Rect::MAP.squares().filter(is_fit).min_by_key(rank);
        if let Some(pos) = nearest.filter(|_| floor.grid.find(Ground::StairsDown).is_none()) {
            self.floor.grid.set(pos, Ground::StairsDown);
            self.floor.grid.remember(pos);
            self.emit(Event::StairOpened(pos));
        }
    }

    /// Brings the hero's me up to a floor's grade, and says whether that is more than before.
    pub(super) fn master_me(&mut self, depth: Depth) -> bool {
        let hero = &mut self.run.hero;
        let (before, wound) = (hero.me, hero.max_hp() - hero.hp);
        hero.me = before.max(depth.grade());
        hero.hp = hero.max_hp() - wound;
        hero.me > before
    }

    /// What follows the first step onto a floor of the Deep.
    pub(super) fn announce_site(&mut self) {
        self.emit(Event::Beheld(self.site()));
        match self.floor.wonder {
            Some(Wonder::Market) => self.map_within(u16::MAX),
            Some(Wonder::Dilmun) => self.take_effect(Effect::FULL_HEAL),
            _ => {}
        }
    }

    /// The first touch only warns, so that no stray step costs the hero this floor.
    pub(super) fn touch_borer(&mut self, index: usize) {
        if !core::mem::replace(&mut self.floor.monsters[index].trick_spent, true) {
            return self.emit(Event::BorerStirred(self.figure(index)));
        }
        let borer = self.floor.monsters.remove(index);
        self.floor.sightings.retain(|sighting| sighting.id != borer.id);
        let Depth(from) = self.depth();
        let floors = tuning::BORER_FLOORS + from / 4 + self.run.rng.below(from - from / 4 + 1);
        let depth = Depth(from.saturating_add(floors)).min(Depth::LAST);
        self.change_floor(depth, Arrival::Borer, None);
    }

    /// A double crumbles to one full pile: better gear than the hero's, and their dearest supplies.
    pub(super) fn drop_copies(&mut self, at: Pos) {
        let (hero, plus) = (&self.run.hero, tuning::DOUBLE_PLUSES);
        let bettered = |item: Item, bonus| Item { bonus: item.bonus.plus(bonus), ..item };
        let gear = [
            bettered(hero.weapon, Bonus { hit: plus, damage: plus, armor: 0 }),
            bettered(hero.armor, Bonus { armor: plus, ..Bonus::NONE }),
        ];
        let mut supplies = hero.pack.clone();
        supplies.retain(|item| matches!(item.category(), Category::Potion | Category::Scroll));
        supplies.sort_unstable_by_key(|it| (Reverse(it.kind.row().value), it.kind, it.count));
        let copy = |item: &Item| Item { count: item.count.min(tuning::DOUBLE_COPIES), ..*item };
        for item in gear.into_iter().chain(supplies.iter().map(copy)).take(MOST_IN_PILE) {
            _ = self.floor.put_loot(at, item, false);
        }
    }
}
