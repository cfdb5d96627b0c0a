//! The stick and the four buttons.

use super::Play;
use super::blows::Source;
use crate::content::favor;
use crate::flood::populate::DRAUGHT;
use crate::flood::squares::FOUR_WAYS;
use crate::flood::{FloodEvent, tuning};
use crate::state::Item;
use crate::units::{raised, share};
use crate::{Boon, Direction, Event, God, ItemKind, Pos, Refusal, Shooter};

impl Play<'_> {
    pub(super) fn step(&mut self, direction: Direction) -> Result<(), Refusal> {
        let (from, ground) = (self.game.pos(), &self.flood.floor.ground);
        // A slanting step into a wall slides along it.
        let ways = [direction, direction.turned(-1), direction.turned(1)];
        let ways = ways.into_iter().take(if direction.is_diagonal() { 3 } else { 1 });
        let to = ways.map(|way| from.step(way)).find(|&to| ground.contains(to));
        let to = to.ok_or(Refusal::Blocked)?;
        let target = self.game.floor.monster_at(to).or_else(|| {
            self.walk(to);
            self.open_foe_beside(to)
        });
        if let Some(index) = target {
            self.swing(index);
        }
        Ok(())
    }

    pub(super) fn act(&mut self) {
        let here = self.game.pos();
        if let Some((_, index)) = self.target_from(here) {
            return self.swing(index);
        }
        let floor = &self.flood.floor;
        let is_safe = |&to: &Pos| {
            self.is_free(to)
                && !floor.is_marked(to)
                && (floor.water.covers(here) || !floor.water.covers(to))
        };
        let lunges = FOUR_WAYS.map(|way| here.step(way)).into_iter().filter(is_safe);
        match lunges.filter_map(|to| Some((self.target_from(to)?, to))).min_by_key(|lunge| lunge.0)
        {
            Some(((_, index), to)) => {
                self.walk(to);
                self.swing(index);
            }
            None => self.emit(FloodEvent::SwungAtNothing),
        }
    }

    /// The priority and the index of the foe that A strikes from a square. An open one comes first,
    /// and then the weakest.
    fn target_from(&self, from: Pos) -> Option<((bool, u32), usize)> {
        let with_priority = |pos| {
            let index = self.game.floor.monster_at(pos)?;
            // As the hero sees it, so that A does not tell Enki from his images.
            let foe = self.game.creature_at(pos)?;
            Some(((!self.view().is_open(foe.id), foe.health.now), index))
        };
        from.neighbours().filter_map(with_priority).min_by_key(|&(priority, _)| priority)
    }

    fn open_foe_beside(&self, pos: Pos) -> Option<usize> {
        let mut beside =
            FOUR_WAYS.iter().filter_map(|&way| self.game.floor.monster_at(pos.step(way)));
        beside.find(|&index| self.view().is_open(self.monster(index).id))
    }

    fn walk(&mut self, to: Pos) {
        self.game.emit(Event::Stepped { from: self.game.pos(), to });
        self.game.run.hero.pos = to;
        self.pick_up_here();
    }

    pub(super) fn pick_up_here(&mut self) {
        let here = self.game.pos();
        if !self.game.marked.contains(here) {
            return;
        }
        if let Some(index) = self.game.floor.gold.iter().position(|pile| pile.pos == here) {
            let (gold, nidaba) =
                (self.game.floor.gold.remove(index).gold, self.times_taken(Boon::Nidaba));
            self.game.run.hero.gold += gold;
            self.game.emit(Event::FoundGold(gold));
            self.score(gold.0 as u32 * (1 + nidaba), here);
            let percent = nidaba * tuning::NIDABA_HEALING_PERCENT;
            self.game.heal(share(self.game.run.hero.max_hp(), percent));
        }
        if let Some(index) = self.game.floor.loot.iter().position(|loot| loot.pos == here) {
            let item = self.game.floor.loot[index].item;
            if item.kind != DRAUGHT {
                self.put_on(item);
            } else if self.flood.powers.draughts < tuning::MOST_DRAUGHTS {
                self.flood.powers.draughts += 1;
                self.game.emit(Event::PickedUp(self.game.describe(item)));
            } else {
                return;
            }
            self.game.floor.loot.remove(index);
        }
        self.game.mark_squares();
    }

    /// There is no pack, so whichever piece is worse is gone.
    pub(super) fn put_on(&mut self, item: Item) {
        if self.game.run.hero.improves_on_worn(item) {
            _ = self.game.run.hero.wear(item);
            self.game.emit(Event::Upgraded(self.game.describe(item)));
        }
    }

    pub(super) fn drink(&mut self) -> Result<(), Refusal> {
        let left = self.flood.powers.draughts.checked_sub(1).ok_or(Refusal::NoDraughts)?;
        let full = self.game.run.hero.max_hp();
        if self.game.run.hero.hp == full {
            return Err(Refusal::Unhurt);
        }
        self.flood.powers.draughts = left;
        let item = self.game.describe(Item::one(DRAUGHT));
        self.game.emit(Event::Consumed { item, at: self.game.pos() });
        self.game.heal(share(full, tuning::DRAUGHT_PERCENT));
        Ok(())
    }

    pub(super) fn pray(&mut self) -> Result<(), Refusal> {
        let (prayer, at) = (self.view().prayer(), self.game.pos());
        if !prayer.ready {
            return Err(Refusal::NotCharged);
        }
        let foes = self.foes_within(at, prayer.reach);
        if foes.is_empty() {
            return Err(Refusal::NoFoeNear);
        }
        self.game.emit(Event::Prayed { god: prayer.god, at });
        if prayer.god == God::Ninurta {
            self.game.run.hero.boons.guided_hits = favor::GUIDED_HITS;
        }
        let percent = tuning::of_class(self.game.run.hero.class).prayer;
        let percent = raised(percent, tuning::NERGAL_PERCENT * self.times_taken(Boon::Nergal));
        for id in foes {
            self.hit(id, Source::Magic, percent);
            self.lay_open(id);
        }
        self.flood.powers.prayer_charge = 0;
        Ok(())
    }

    pub(super) fn fire(&mut self) -> Result<(), Refusal> {
        let (shots, from) = (self.view().shots(), self.game.pos());
        let left = shots.left.now.checked_sub(1).ok_or(Refusal::NoAmmunition)?;
        let to = shots.target.ok_or(Refusal::NoFoeNear)?;
        let id = self.monster(self.game.floor.monster_at(to).ok_or(Refusal::NoFoeNear)?).id;
        self.flood.powers.shots = left;
        let (event, source) = match shots.with {
            Shooter::Incantation(incantation) => {
                (Event::Cast { incantation, from, to }, Source::Bolt)
            }
            Shooter::Launcher(kind) => {
                let piece = Item::one(Item::one(kind).ammunition().unwrap_or(ItemKind::IronShot));
                (Event::Shot { ammunition: self.game.describe(piece), from, to }, Source::Shot)
            }
        };
        self.game.emit(event);
        let percent = tuning::of_class(self.game.run.hero.class).shot;
        let percent = raised(percent, tuning::PABILSAG_PERCENT * self.times_taken(Boon::Pabilsag));
        let was_open = self.view().is_open(id);
        self.hit(id, source, percent);
        // Not twice running, or shots alone would keep a guardian from ever acting.
        if self.times_taken(Boon::Net) > 0 && !was_open {
            self.lay_open(id);
        }
        if self.times_taken(Boon::Maqlu) > 0 {
            self.emit(FloodEvent::Burst { boon: Boon::Maqlu, at: to, reach: 2 });
            for other in self.foes_within(to, 2).into_iter().filter(|&other| other != id) {
                self.hit(other, Source::Magic, share(percent, tuning::MAQLU_PERCENT));
            }
        }
        Ok(())
    }
}
