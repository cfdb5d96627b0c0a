//! The game's random numbers. Nothing cosmetic may draw on them.

use rand_core::Rng as _;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::{Depth, Dice, Span};

/// What a stream of random numbers is for. One seed gives each its own.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Play,
    Appearances,
    Floor(Depth),
    /// Whether a floor of the Deep is a rare one.
    Wonder(Depth),
    FloodFloor(Depth),
    /// The boons offered at the foot of a floor of the Flood.
    Boons(Depth),
}

/// The stored state of a [`Pcg32`]. That crate's own `serde` feature would link `std` into the
/// firmware.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rng {
    state: u64,
    increment: u64,
}

impl Rng {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Play => 0,
            Stream::Appearances => 1,
            Stream::Floor(depth) => 2 + u64::from(depth.0),
            Stream::Wonder(depth) => (1 << 33) + u64::from(depth.0),
            Stream::FloodFloor(depth) => (2 << 33) + u64::from(depth.0),
            Stream::Boons(depth) => (3 << 33) + u64::from(depth.0),
        };
        // PCG streams that start from neighbouring states resemble each other.
        let state = Pcg32::new(scramble(scramble(seed) ^ stream), stream).state();
        Self { state, increment: stream << 1 | 1 }
    }

    /// Whether this is a stream at all: every increment is odd.
    pub fn is_live(&self) -> bool {
        self.increment & 1 == 1
    }

    fn next_u32(&mut self) -> u32 {
        let mut generator = Pcg32::from_state(self.state, self.increment >> 1);
        let bits = generator.next_u32();
        self.state = generator.state();
        bits
    }

    /// From 0 up to but not including `bound`; 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn within(&mut self, Span(least, most): Span) -> u16 {
        least + self.below(u32::from(most.saturating_sub(least)) + 1) as u16
    }

    /// A coordinate from `least` to `most`, both possible.
    pub fn between(&mut self, least: i16, most: i16) -> i16 {
        least + self.below((most - least).max(0) as u32 + 1) as i16
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub fn roll(&mut self, dice: Dice) -> u32 {
        (0..dice.count).map(|_| 1 + self.below(u32::from(dice.sides))).sum()
    }

    pub fn pick<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = choices.clone().count() as u32;
        choices.nth(self.below(count) as usize)
    }

    pub fn pick_weighted<T>(
        &mut self,
        mut choices: impl Iterator<Item = (T, u32)> + Clone,
    ) -> Option<T> {
        let mark = self.below(choices.clone().map(|(_, weight)| weight).sum());
        let mut passed = 0;
        choices.find_map(|(choice, weight)| {
            passed += weight;
            (mark < passed).then_some(choice)
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// The SplitMix64 finaliser.
const fn scramble(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::dice;

    /// The expected throws come from a separate implementation of PCG32 and SplitMix64.
    #[test]
    fn a_seed_gives_the_same_throws_everywhere() {
        let throws = |seed, stream| {
            let mut rng = Rng::new(seed, stream);
            [(); 8].map(|()| rng.roll(dice(3, 8)))
        };
        assert_eq!(throws(0, Stream::Play), [21, 10, 14, 14, 9, 17, 16, 18]);
        assert_eq!(throws(1, Stream::Appearances), [12, 16, 10, 12, 16, 17, 19, 12]);
        assert_eq!(throws(u64::MAX, Stream::Floor(Depth(10))), [21, 8, 18, 18, 10, 8, 20, 18]);
    }

    #[test]
    fn a_stream_with_an_even_increment_is_not_live() {
        let decode = |state: u64, increment: u64| {
            let mut buffer = [0; 20];
            let bytes = postcard::to_slice(&(state, increment), &mut buffer).unwrap();
            postcard::from_bytes::<Rng>(bytes).unwrap()
        };
        assert!(decode(0, 1).is_live() && decode(12_345, 6_789).is_live());
        assert!(!decode(0, 0).is_live() && !decode(12_345, 6_788).is_live());
    }
}
