//! Arranging a game of the Flood. An arranged game has no replay.

use super::Stage;
use crate::{Boon, BoonSlot, Class, Depth, Game};

impl Stage<Game> {
    /// A Flood game that begins on this floor, with the level, gear and boons to suit it.
    pub fn flood(seed: u64, class: Class, depth: Depth) -> Self {
        Self::flood_choosing(seed, class, depth, |_| BoonSlot::First)
    }

    /// The same, with a say in which boon was taken at each stair above.
    pub fn flood_choosing(
        seed: u64,
        class: Class,
        depth: Depth,
        choose: impl FnMut([Boon; 3]) -> BoonSlot,
    ) -> Self {
        let mut game = Game::new_flood(seed, class);
        game.skip_flood_floors(depth.clamp(Depth::FIRST, Depth::BOTTOM), choose);
        Self(game)
    }
}

impl<G: core::borrow::BorrowMut<Game>> Stage<G> {
    /// Gives the Flood's hero a boon.
    pub fn boon(self, boon: Boon) -> Self {
        self.change(|game| game.grant_flood_boon(boon))
    }

    /// Makes this the first of the boons now on offer.
    pub fn offering(self, boon: Boon) -> Self {
        self.change(|game| game.offer_first(boon))
    }

    /// Runs the water on by so many ticks, harming nothing meanwhile.
    pub fn water(self, ticks: u32) -> Self {
        self.change(|game| game.advance_water(ticks))
    }
}
