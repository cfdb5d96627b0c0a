//! The āšipu's incantations.

use super::aiming::ShotResult;
use super::consumables::FAR;
use super::{Outcome, TimeTaken};
use crate::{Cure, Effect, Event, Game, Incantation, Pos, Refusal, Status, Strike, Trait, tuning};

impl Game {
    pub(crate) fn check_casting(&self, incantation: Incantation) -> Result<(), Refusal> {
        let (hero, cost) = (&self.run.hero, incantation.row().cost);
        if !hero.knows(incantation) {
            return Err(Refusal::UnknownIncantation);
        }
        // The bath washes confusion away, which it could never do if confusion stopped it.
        if hero.is(Status::Confused) && incantation != Incantation::BitRimki {
            return Err(Refusal::Confused);
        }
        if hero.sp < cost { Err(Refusal::NeedsSpellPoints(cost)) } else { Ok(()) }
    }

    pub(super) fn cast(&mut self, incantation: Incantation, target: Option<Pos>) -> Outcome {
        self.check_casting(incantation)?;
        let from = self.pos();
        let aim = || self.flight(target.ok_or(Refusal::NoTarget)?);
        let flight = incantation.row().aimed.then(aim).transpose()?;
        self.run.hero.sp -= incantation.row().cost;
        let to = flight.as_ref().map_or(from, |flight| flight.seen_to);
        self.emit(Event::Cast { incantation, from, to });
        match incantation {
            Incantation::Fire | Incantation::WordOfMarduk | Incantation::Maqlu => {
                if let Some(flight) = flight {
                    self.land_bolt(incantation, &flight);
                }
            }
            Incantation::LightOfSamas => self.take_effect(Effect::Light),
            Incantation::SealOfAsalluhi => {
                let amount =
                    self.run.hero.me.healing(Incantation::seal_healing(self.run.hero.level));
                self.take_effect(Effect::Heal { amount, cure: Cure::Poison });
            }
            Incantation::Namburbi => self.take_effect(Effect::Phase(tuning::BLINK_REACH)),
            Incantation::GazeOfSamas => self.map_within(Incantation::GAZE_REACH),
            Incantation::BitRimki => self.take_effect(Effect::FULL_HEAL),
            Incantation::Banishing | Incantation::UdugHul => {
                self.for_each_foe_in_sight(|game, index| game.exorcise(incantation, index))
            }
            Incantation::NetOfNingirsu => self.for_each_foe_in_sight(Self::net),
            Incantation::WordOfEa => self.for_each_foe_in_sight(Self::send_away),
        }
        Ok(TimeTaken::Action)
    }

    fn land_bolt(&mut self, bolt: Incantation, flight: &ShotResult) {
        if let Some(index) = flight.victim {
            let damage =
                self.run.rng.roll(bolt.row().damage) + bolt.damage_bonus(self.run.hero.level);
            self.strike(index, Strike::Magic, self.run.hero.me.magic(damage));
        }
        if bolt == Incantation::Maqlu {
            let is_caught = |_: &Self, pos| flight.stop.distance(pos) <= Incantation::BURST_REACH;
            self.for_each_foe(is_caught, |game, index| {
                let damage = game.run.rng.roll(Incantation::BURST_DAMAGE);
                game.damage(index, Strike::Magic, game.run.hero.me.magic(damage));
            });
        }
    }

    fn exorcise(&mut self, rite: Incantation, index: usize) {
        let monster = self.floor.monsters[index];
        let is_doubled =
            rite == Incantation::UdugHul && (monster.is(Trait::Demon) || monster.is(Trait::Dead));
        let damage = self.run.rng.roll(rite.row().damage) << u32::from(is_doubled);
        self.damage(index, Strike::Magic, self.run.hero.me.magic(damage));
    }

    // Here and below an image fares as Enki would, or the spell would give him away.
    fn net(&mut self, index: usize) {
        let who = self.figure(index);
        let turns = if who.kind.row().has(Trait::Unique) {
            tuning::NET_UNIQUE_TURNS
        } else {
            self.run.rng.within(tuning::NET_TURNS)
        };
        self.floor.monsters[index].held_turns = turns;
        self.emit(Event::Held(who));
    }

    fn send_away(&mut self, index: usize) {
        let who = self.figure(index);
        if who.kind.row().has(Trait::Unique) {
            self.emit(Event::StoodFirm(who))
        } else {
            self.teleport_monster(index, FAR)
        }
    }
}
