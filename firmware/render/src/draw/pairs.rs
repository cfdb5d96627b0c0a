//! Sets of a panel's pairs of tiles, which are the unit that paper is painted in.

use core::ops::{BitOrAssign, Range};

use super::lanes::PAIR;
use super::metrics::PANEL_TILES;

const _: () = assert!(PANEL_TILES / 2 == u64::BITS as usize);

/// Pixels are counted from the panel's left edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pairs(u64);

impl Pairs {
    pub const NONE: Self = Self(0);

    /// The one that holds a tile, if that is wanted.
    #[inline(always)]
    pub fn holding(tile: usize, is_wanted: bool) -> Self {
        Self(u64::from(is_wanted).wrapping_shl(tile as u32 / 2))
    }

    /// Those under one or more pixels.
    #[inline(always)]
    pub fn under(pixels: Range<i32>) -> Self {
        let [first, last] =
            [pixels.start as u32 / PAIR as u32, (pixels.end - 1) as u32 / PAIR as u32];
        Self(2u64.wrapping_shl(last).wrapping_sub(1u64.wrapping_shl(first)))
    }

    /// Those that lie wholly within some pixels.
    #[inline(always)]
    pub fn within(pixels: Range<i32>) -> Self {
        const WIDTH: i32 = PAIR as i32;
        let (start, end) = ((pixels.start + WIDTH - 1) / WIDTH * WIDTH, pixels.end / WIDTH * WIDTH);
        if start < end { Self::under(start..end) } else { Self::NONE }
    }

    #[inline(always)]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    pub fn includes(self, others: Self) -> bool {
        others.without(self) == Self::NONE
    }

    /// The twos that fill a cache line of the band: the first of each, and then both.
    #[inline(always)]
    pub fn twos(self) -> (Self, Self) {
        let firsts = self.0 & self.0 >> 1 & (u64::MAX / 3);
        (Self(firsts), Self(firsts | firsts << 1))
    }

    /// The pixels from the first of them to the last.
    #[inline(always)]
    pub fn extent(self) -> Option<Range<i32>> {
        let (first, last) = (self.0.trailing_zeros(), self.0.checked_ilog2()?);
        Some((first * PAIR as u32) as i32..((last + 1) * PAIR as u32) as i32)
    }

    /// The first pixel of each.
    #[inline(always)]
    pub fn starts(mut self) -> impl Iterator<Item = usize> {
        core::iter::from_fn(move || {
            let first = core::num::NonZero::new(self.0)?.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(first as usize * PAIR)
        })
    }

    /// The pixels of each unbroken run of them.
    #[inline(always)]
    pub fn runs(mut self) -> impl Iterator<Item = Range<i32>> {
        core::iter::from_fn(move || {
            let first = core::num::NonZero::new(self.0)?.trailing_zeros();
            let carried = self.0.wrapping_add(1 << first);
            self.0 &= carried;
            Some((first * PAIR as u32) as i32..(carried.trailing_zeros() * PAIR as u32) as i32)
        })
    }
}

impl BitOrAssign for Pairs {
    #[inline(always)]
    fn bitor_assign(&mut self, others: Self) {
        self.0 |= others.0;
    }
}
