//! What [`crate::stage`] can do to a Flood game.

use crate::flood::tuning;
use crate::play::experience_for;
use crate::{Arrival, Boon, BoonSlot, Category, Depth, Game};

impl Game {
    /// Takes a new hero to a floor, with the level, gear and boons of one who fought there.
    pub(crate) fn skip_flood_floors(
        &mut self,
        depth: Depth,
        mut choose: impl FnMut([Boon; 3]) -> BoonSlot,
    ) {
        self.play_flood(|play| {
            for floor in (Depth::FIRST.0..depth.0).map(Depth) {
                play.game.run.depth = floor;
                let offers = play.draw_offers();
                play.grant(offers[choose(offers).index()]);
                play.upgrade_weapons(floor);
                if let Some(armor) = crate::flood::populate::best_gear(Category::Armor, floor) {
                    play.put_on(armor);
                }
            }
            let run = &mut play.game.run;
            run.hero.experience = experience_for(2 * depth.0 as u8 - 1);
            while run.hero.gain_level(&mut run.rng) {}
            play.game.log.clear();
            play.arrive(depth, Arrival::Start);
        });
    }

    pub(crate) fn grant_flood_boon(&mut self, boon: Boon) {
        self.play_flood(|play| play.grant(boon));
    }

    pub(crate) fn offer_first(&mut self, boon: Boon) {
        if let Some(choice) = self.flood.as_mut().and_then(|flood| flood.choice.as_mut()) {
            let place = choice.offers.iter().position(|&offer| offer == boon);
            choice.offers.swap(0, place.unwrap_or(0));
            choice.offers[0] = boon;
        }
    }

    /// Runs the water's clock alone: nothing drowns and nobody is hurt meanwhile.
    pub(crate) fn advance_water(&mut self, ticks: u32) {
        if let Some(flood) = &mut self.flood {
            (0..ticks.min(tuning::MOST_TICKS)).for_each(|_| _ = flood.floor.water.tick());
        }
    }
}
