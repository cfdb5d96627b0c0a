//! The trickster's images.

use super::combat::DamageResult;
use crate::state::Monster;
use crate::{Event, Game, MonsterKind, Spell, Trait, tuning};

const IMAGES: usize = 2;

impl Game {
    pub(crate) fn images_standing(&self) -> usize {
        self.floor.monsters.iter().filter(|monster| monster.is(Trait::Image)).count()
    }

    pub(crate) fn can_raise_images(&self) -> bool {
        self.images_standing() < IMAGES
    }

    /// Makes the images up to two, and shuffles Enki among the new ones.
    pub(super) fn raise_images(&mut self, enki: usize) {
        let first = self.floor.monsters.len();
        for _ in self.images_standing()..IMAGES {
            if let Some(pos) = self.free_square_near(self.floor.monsters[enki].pos) {
                self.spawn(MonsterKind::ImageOfEnki, pos);
            }
        }
        let risen = first..self.floor.monsters.len();
        for index in risen.clone() {
            if self.perceives(self.floor.monsters[index].pos) {
                self.emit(Event::ImageRose(self.figure(index)));
            }
            self.notice(index);
        }
        if let Some(place) = self.run.rng.pick(risen.chain([enki])) {
            self.exchange_figures(enki, place);
        }
    }

    /// Hurt, he trades places with an image, raising them first if he is quick enough.
    pub(crate) fn enki_answers(&mut self, enki: usize) -> DamageResult {
        let struck = self.floor.monsters[enki];
        if struck.held_turns > 0 {
            return DamageResult::Stands;
        }
        if self.images_standing() == 0 {
            if !self.run.rng.percent(tuning::ENKI_REFLEX_PERCENT) {
                return DamageResult::Stands;
            }
            self.monster_casts(enki, Spell::Images);
            return DamageResult::Gone;
        }
        let images = (0..self.floor.monsters.len())
            .filter(|&index| self.floor.monsters[index].is(Trait::Image));
        let image = self.run.rng.pick(images);
        let slip = image.filter(|_| self.run.rng.percent(tuning::ENKI_SLIP_PERCENT));
        let Some(image) = slip else { return DamageResult::Stands };
        self.exchange_figures(enki, image);
        if struck.in_view {
            self.emit(Event::SlippedAway(struck.figure()));
        }
        DamageResult::Gone
    }

    /// Takes the place of an image that stands beside the hero, if one does, so that his own
    /// images never keep him from the fight.
    pub(super) fn step_through_image(&mut self, enki: usize) -> bool {
        let is_in_reach =
            |monster: &Monster| monster.is(Trait::Image) && monster.pos.distance(self.pos()) <= 1;
        let image = self.floor.monsters.iter().position(is_in_reach);
        image.inspect(|&image| self.exchange_figures(enki, image)).is_some()
    }

    /// Swaps two monsters so that nothing the hero can observe tells that they moved.
    fn exchange_figures(&mut self, one: usize, other: usize) {
        let pair = [(one, self.floor.monsters[other]), (other, self.floor.monsters[one])];
        for (index, model) in pair {
            let monster = &mut self.floor.monsters[index];
            (monster.id, monster.pos, monster.held_turns) = (model.id, model.pos, model.held_turns);
            (monster.in_view, monster.adjacent) = (model.in_view, model.adjacent);
        }
    }
}
