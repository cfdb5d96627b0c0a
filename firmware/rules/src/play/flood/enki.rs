//! Enki's three phases.

use super::Play;
use crate::flood::squares::paces;
use crate::flood::{EnkiPhase, FloodEvent, Pattern, tuning};
use crate::state::Monster;
use crate::{Depth, Event, Spell, Trait};

impl Play<'_> {
    /// The two patterns that he, or an image, throws in turn.
    pub(super) fn enki_patterns(&self, monster: &Monster) -> Option<[Pattern; 2]> {
        if monster.is(Trait::Image) {
            return Some([Pattern::Bolt; 2]);
        }
        monster.is(Trait::LastFoe).then_some(match self.flood.floor.enki {
            None | Some(EnkiPhase::Images) => [Pattern::Bolt, Pattern::Sweep],
            Some(EnkiPhase::Trading) => [Pattern::Cross, Pattern::Charge],
            Some(EnkiPhase::Breath) => [Pattern::Breath, Pattern::Storm],
        })
    }

    /// Among his images, he slips away from any aimed blow that is not a double one.
    pub(super) fn enki_is_hurt(&mut self, index: usize, can_slip: bool) {
        let is_hiding = self.flood.floor.enki == Some(EnkiPhase::Images);
        if can_slip && is_hiding && self.game.images_standing() > 0 {
            self.game.enki_answers(index);
        }
    }

    pub(super) fn enki_uses_power(&mut self) {
        if self.game.depth() != Depth::BOTTOM {
            return;
        }
        let is_enki = |monster: &Monster| monster.is(Trait::LastFoe) && !monster.asleep;
        let Some(index) = self.game.floor.monsters.iter().position(is_enki) else { return };
        let enki = self.monster(index);
        let due = match 3 * enki.hp {
            left if left > 2 * enki.max_hp => EnkiPhase::Images,
            left if left > enki.max_hp => EnkiPhase::Trading,
            _ => EnkiPhase::Breath,
        };
        let floor = &mut self.flood.floor;
        floor.enki_cooldown = floor.enki_cooldown.saturating_sub(1);
        if floor.enki < Some(due) {
            (floor.enki, floor.enki_cooldown) = (Some(due), 0);
            self.emit(FloodEvent::EnkiPhase(due));
        }
        if self.flood.floor.enki_cooldown > 0 || self.view().is_open(enki.id) {
            return;
        }
        match due {
            EnkiPhase::Trading if self.can_trade_with(&enki) => self.trade_places(index),
            EnkiPhase::Images | EnkiPhase::Breath if self.game.can_raise_images() => {
                self.game.monster_casts(index, Spell::Images)
            }
            _ => return,
        }
        self.flood.floor.enki_cooldown = tuning::ENKI_COOLDOWN;
    }

    /// He never puts the hero in the water.
    fn can_trade_with(&self, enki: &Monster) -> bool {
        paces(enki.pos, self.game.pos()) <= tuning::WAKE_PACES
            && !self.flood.floor.water.covers(enki.pos)
    }

    fn trade_places(&mut self, index: usize) {
        let (who, hero_was) = (self.monster(index).figure(), self.game.pos());
        self.game.emit(Event::CreatureCast { by: who, spell: Spell::TradePlaces, to: hero_was });
        (self.game.floor.monsters[index].pos, self.game.run.hero.pos) = (hero_was, who.pos);
        self.game.emit(Event::TradedPlaces { who, hero_was });
        self.pick_up_here();
    }
}
