//! Sixteen pixels of one channel: one vector register on every CPU that matters here.

use crate::{Rgb888, RgbColor};

pub const LANES: usize = 16;
pub type Lanes = [u8; LANES];
/// Two tiles' worth, side by side.
pub type Pair = [Lanes; 2];
pub const PAIR: usize = size_of::<Pair>();

#[inline(always)]
pub fn each(lane: impl Fn(usize) -> u8) -> Lanes {
    let mut lanes = [0; LANES];
    for (index, value) in lanes.iter_mut().enumerate() {
        *value = lane(index);
    }
    lanes
}

/// One level in every lane. The compiler would keep only half of a vector that it knew to be so,
/// and then spend instructions on making the other operand's halves match.
#[inline(always)]
pub fn spread(level: u8) -> &'static Lanes {
    static SPREAD: [Lanes; 256] = {
        let (mut all, mut level) = ([[0; LANES]; 256], 0);
        while level < all.len() {
            all[level] = [level as u8; LANES];
            level += 1;
        }
        all
    };
    &SPREAD[usize::from(level)]
}

/// A mask of the first `count` lanes.
#[inline(always)]
pub fn first(count: usize) -> Lanes {
    const ON_THEN_OFF: [Lanes; 2] = [[u8::MAX; LANES], [0; LANES]];
    at(ON_THEN_OFF.as_flattened(), LANES - count.min(LANES))
}

#[inline(always)]
pub fn at(bytes: &[u8], start: usize) -> Lanes {
    *bytes[start..].first_chunk().expect("buffers have a margin")
}

#[inline(always)]
pub fn at_mut(bytes: &mut [u8], start: usize) -> &mut Lanes {
    bytes[start..].first_chunk_mut().expect("buffers have a margin")
}

#[inline(always)]
pub fn channels(colour: Rgb888) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}
