//! What a player, or the clock, can do in the Flood.

use crate::Direction;

/// One of the three boons on offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the cards, in order")]
pub enum BoonSlot {
    #[default]
    First,
    Second,
    Third,
}

impl BoonSlot {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];

    /// Its place among the offers.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// One input. Beyond a burst of three, at most one is accepted for each tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloodCommand {
    /// [`crate::TICK_MS`] of real time has passed.
    Tick,
    /// Walk or strike. A step that ends beside an open foe strikes it too.
    Step(Direction),
    /// Button A: strike a foe on any of the eight squares around, or else take one safe step and
    /// strike one from there. With none in reach, a turn passes.
    Act,
    /// Button B: strike every foe nearby and call off their marked blows.
    Pray,
    /// Button C: shoot or cast at the nearest foe.
    Fire,
    /// Button D: drink a draught. It takes no turn.
    Drink,
    /// Take a boon and go down.
    Choose(BoonSlot),
    /// A paid continue, which restarts the floor.
    PlayOn,
}
