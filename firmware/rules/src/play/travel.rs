//! Going from floor to floor.

use super::{Outcome, TimeTaken, experience_for};
use crate::generate::Growth;
use crate::state::Ground;
use crate::{Arrival, Depth, Event, Game, MAX_LEVEL, Pos, Refusal, Trait, generate, tuning};

impl Game {
    pub(super) fn descend(&mut self) -> Outcome {
        if self.floor.grid.ground(self.pos()) != Ground::StairsDown {
            return Err(Refusal::NoStairsDown);
        }
        self.change_floor(self.depth().below(), Arrival::Down, None);
        Ok(TimeTaken::Action)
    }

    pub(super) fn ascend(&mut self) -> Outcome {
        if self.floor.grid.ground(self.pos()) != Ground::StairsUp {
            return Err(Refusal::NoStairsUp);
        }
        self.change_floor(self.depth().above(), Arrival::Up, None);
        Ok(TimeTaken::Action)
    }

    pub(super) fn touch_obelisk(&mut self) -> Outcome {
        let (depth, pos) = self.run.departure.ok_or(Refusal::NowhereToReturn)?;
        self.change_floor(depth, Arrival::Obelisk, Some(pos));
        Ok(TimeTaken::Action)
    }

    pub(super) fn finish_recall(&mut self) {
        let depth =
            if self.depth().is_town() { self.run.deepest.max(Depth::FIRST) } else { Depth::TOWN };
        self.change_floor(depth, Arrival::Recall, None);
        self.look_around();
    }

    /// Starts a new hero on a floor, as if they had fought their way there.
    pub(crate) fn begin_below(&mut self, depth: Depth) {
        if depth.is_deep() {
            self.skip_victory();
        }
        let level = tuning::LEVEL_FOR_FLOOR[depth.min(Depth::BOTTOM).above().0 as usize];
        let run = &mut self.run;
        let level = (level + depth.grade().0).min(MAX_LEVEL);
        run.hero.experience = run.hero.experience.max(experience_for(level));
        while run.hero.gain_level(&mut run.rng) {}
        for item in generate::outfit(&mut run.rng, depth) {
            run.family.lore.learn(item.kind);
            if run.hero.goes_straight_on(item) {
                _ = run.hero.wear(item);
            } else if item.is_stackable() || item.charges > 0 {
                _ = run.hero.stow(item);
            }
        }
        run.restocked_for = depth.above();
        self.change_floor(depth, Arrival::Start, None);
    }

    /// Takes the hero to another floor: to the square given, else to the stairs that lead back.
    pub(crate) fn change_floor(&mut self, depth: Depth, how: Arrival, square: Option<Pos>) {
        if depth.is_town() {
            self.run.departure = Some((self.depth(), self.pos()));
        }
        let kept = self.other_floors.take(depth);
        // Until the victory no floor is ever forgotten, so one that is not kept has not been seen.
        let is_regrown = kept.is_none()
            && self.run.victory.is_some()
            && depth <= self.run.deepest.max(Depth::BOTTOM);
        let first_visit = kept.is_none() && !is_regrown;
        let growth = if is_regrown { Growth::Barren } else { Growth::Fresh };
        let has_mastered = self.master_me(depth);
        let mut floor = kept.unwrap_or_else(|| match depth {
            Depth::TOWN => generate::town(&self.run.family),
            _ => generate::dungeon(self.run.seed, depth, &self.run.hero, growth),
        });
        core::mem::swap(&mut floor, &mut self.floor);
        for monster in &mut floor.monsters {
            (monster.in_view, monster.adjacent) = (false, false);
            // Enki heals fully while the hero is away.
            if monster.is(Trait::LastFoe) {
                monster.hp = monster.max_hp;
            }
        }
        self.other_floors.keep(floor, depth);
        (self.run.depth, self.run.deepest) = (depth, self.run.deepest.max(depth));

        let is_from_below = depth.is_town() || how == Arrival::Up;
        let stairs = if is_from_below { Ground::StairsDown } else { Ground::StairsUp };
        self.place_hero(square.or(self.floor.grid.find(stairs)).unwrap_or_default());
        self.emit(Event::Arrived { depth, how, first_visit });
        if depth.is_town() {
            self.come_home();
        } else if is_regrown {
            self.emit(Event::Regrown);
        } else if first_visit && depth.is_deep() {
            self.announce_site();
        }
        if has_mastered && how != Arrival::Start {
            self.emit(Event::Mastered(self.run.hero.me));
        }
    }
}
