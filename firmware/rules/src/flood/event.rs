//! What happens only in the Flood.

use super::{EnkiPhase, Mark, Points};
use crate::{Boon, Figure, Pos};

/// One thing that happened in the Flood. The Descent's events tell the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "fields are described with their variant")]
pub enum FloodEvent {
    /// A kill or gold scored `points`, which already include the `multiplier`.
    Scored { points: Points, at: Pos, multiplier: u8 },
    /// The chain's multiplier rose to this.
    ChainGrew { multiplier: u8 },
    /// A marked blow or the water broke a chain that stood at `from`, which is 2 or more.
    ChainBroke { from: u8 },
    /// A foe marked squares, the hero's among them.
    Marked(Mark),
    /// A marked blow landed. If it missed the hero, its owner is now open.
    BlowFell { mark: Mark, hit_hero: bool },
    /// The hero's next `Hit` is on an open foe.
    DoubleBlow(Figure),
    /// Button A found no foe in reach.
    SwungAtNothing,
    /// A boon's fire or lightning struck the squares within `reach` of this one.
    Burst { boon: Boon, at: Pos, reach: u8 },
    /// The water began to spread.
    WaterCame,
    /// A kill held the rising water back.
    WaterHeld,
    /// The water hurt the hero. No `Hurt` is sent as well.
    WaterHurt { damage: u32 },
    /// A monster drowned, and scores nothing.
    Drowned(Figure),
    /// The guardian fell, and the stairs are open.
    GuardianFell { who: Figure, stairs: Pos },
    /// Enki began a phase.
    EnkiPhase(EnkiPhase),
    /// The floor is finished, and its tally is ready.
    FloorDone,
    /// The hero took a boon.
    BoonTaken(Boon),
}
