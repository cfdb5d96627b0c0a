//! Carrying out the Flood's commands. As in the Descent, a refusal changes nothing.

mod blows;
mod buttons;
mod clock;
mod enki;
mod floors;
mod foes;
mod marks;
mod staging;

use crate::flood::state::Flood;
use crate::flood::{FloodCommand, FloodEvent, FloodStage, Points};
use crate::state::Monster;
use crate::{Boon, Event, FloodView, Game, Pos, Refusal, Trait, Turn};

/// A game with its Flood state taken out, so that both can change at once.
struct Play<'a> {
    game: &'a mut Game,
    flood: &'a mut Flood,
}

impl Game {
    pub(crate) fn apply_flood(&mut self, command: FloodCommand) -> Result<(), Refusal> {
        self.log.begin();
        let outcome = self.play_flood(|play| play.carry_out(command));
        let outcome = outcome.unwrap_or(Err(Refusal::OtherGame));
        self.log.end(outcome.is_ok());
        outcome
    }

    fn play_flood<T>(&mut self, change: impl FnOnce(&mut Play) -> T) -> Option<T> {
        let mut flood = self.flood.take();
        let answer = flood.as_mut().map(|flood| change(&mut Play { game: self, flood }));
        self.flood = flood;
        answer
    }
}

impl Play<'_> {
    fn carry_out(&mut self, command: FloodCommand) -> Result<(), Refusal> {
        match (self.view().stage(), command) {
            (FloodStage::Dead, FloodCommand::PlayOn) => self.play_on(),
            (FloodStage::Dead | FloodStage::Won, _) => return Err(Refusal::RunOver),
            (_, FloodCommand::Tick) => self.tick(),
            (stage, input) => {
                let left = self.flood.inputs_left.checked_sub(1).ok_or(Refusal::TooFast)?;
                self.take_input(stage, input)?;
                self.flood.inputs_left = left;
            }
        }
        if !self.game.is_alive() {
            self.flood.floor.marks.clear();
            self.flood.result = Some(self.view().result());
        }
        Ok(())
    }

    fn take_input(&mut self, stage: FloodStage, input: FloodCommand) -> Result<(), Refusal> {
        // The blow that opens the stairs under the hero does not take them too.
        let were_open = self.view().stairs_open();
        match (stage, input) {
            (FloodStage::Choosing, FloodCommand::Choose(slot)) => {
                self.choose(slot);
                return Ok(());
            }
            (FloodStage::Fighting, FloodCommand::Drink) => return self.drink(),
            (FloodStage::Fighting, FloodCommand::Step(direction)) => self.step(direction)?,
            (FloodStage::Fighting, FloodCommand::Act) => self.act(),
            (FloodStage::Fighting, FloodCommand::Pray) => self.pray()?,
            (FloodStage::Fighting, FloodCommand::Fire) => self.fire()?,
            _ => return Err(Refusal::NotNow),
        }
        self.game.run.turn = Turn(self.game.run.turn.0 + 1);
        if were_open && self.game.pos() == self.flood.floor.stairs {
            self.take_stairs();
        } else {
            self.foes_act();
        }
        Ok(())
    }

    fn view(&self) -> FloodView<'_> {
        FloodView { game: self.game, flood: self.flood }
    }

    fn emit(&mut self, event: FloodEvent) {
        self.game.emit(Event::Flood(event));
    }

    fn times_taken(&self, boon: Boon) -> u32 {
        self.flood.powers.times_taken(boon)
    }

    fn monster(&self, index: usize) -> Monster {
        self.game.floor.monsters[index]
    }

    fn is_guardian(&self, monster: &Monster) -> bool {
        monster.is(Trait::LastFoe)
            || (self.flood.floor.guardian == Some(monster.id) && !monster.is(Trait::Image))
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.flood.floor.ground.contains(pos)
            && pos != self.game.pos()
            && self.game.floor.monster_at(pos).is_none()
    }

    fn score(&mut self, points: u32, at: Pos) {
        let multiplier = self.flood.chain.multiplier();
        let points = Points(points * u32::from(multiplier));
        self.flood.points += points;
        self.emit(FloodEvent::Scored { points, at, multiplier });
    }

    fn grow_chain(&mut self, links: u32) {
        let before = self.flood.chain.multiplier();
        self.flood.chain.add(links);
        let multiplier = self.flood.chain.multiplier();
        if multiplier > before {
            self.emit(FloodEvent::ChainGrew { multiplier });
        }
    }

    fn break_chain(&mut self) {
        let (from, keeps_half) = (self.flood.chain.multiplier(), self.times_taken(Boon::Nabu) > 0);
        self.flood.chain.cut(keeps_half);
        if from > 1 {
            self.emit(FloodEvent::ChainBroke { from });
        }
    }
}
