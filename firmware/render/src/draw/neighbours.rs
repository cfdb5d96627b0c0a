//! The colours that a smooth square shares with those around it.

use super::lanes::channels;
use crate::{Edge, Paper};

/// Red, green, blue and a count of colours, in sixteen bits each, so that one addition sums all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ColourSum(pub u64);

impl ColourSum {
    /// Where a mean's red, green and blue are.
    const LEVEL_BITS: u64 = 0xff00_ff00_ff00;

    /// Nothing, unless the paper is smooth.
    #[inline(always)]
    fn of(paper: Option<&Paper>) -> Self {
        Self(paper.filter(|paper| paper.edge == Edge::Smooth).map_or(0, |paper| {
            let [red, green, blue] = channels(paper.colour).map(u64::from);
            1 << 48 | blue << 32 | green << 16 | red
        }))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    pub fn words([one, other]: [Self; 2]) -> [u16; 8] {
        bytemuck::cast([one.0, other.0])
    }

    /// The mean of one to four colours, in the high byte of each channel.
    #[inline(always)]
    fn mean(self) -> Self {
        const SHARES: [u64; 4] = [256 / 4, 256, 256 / 2, 256 / 3];
        const ROUND_UP: u64 = 0x00ff_00ff_00ff;
        Self(self.0.wrapping_mul(SHARES[(self.0 >> 48) as usize % 4]).wrapping_add(ROUND_UP))
    }
}

/// The sums of the colours that meet at a band's top, middle and bottom.
pub type EdgeSums = [ColourSum; 3];

/// Three rows of papers, read from left to right. A square shares a side with the next.
pub struct Neighbours<'a> {
    rows: [&'a [Paper]; 3],
    /// The column that `left_side` and `own` are ready for.
    ready: Option<usize>,
    left_side: EdgeSums,
    own: EdgeSums,
}

impl<'a> Neighbours<'a> {
    pub fn new(rows: [&'a [Paper]; 3]) -> Self {
        Self { rows, ready: None, left_side: [ColourSum(0); 3], own: [ColourSum(0); 3] }
    }

    #[inline(always)]
    fn stack(&self, column: usize) -> EdgeSums {
        let [above, level, below] = self.rows;
        let middle = ColourSum::of(level.get(column));
        [
            middle.and(ColourSum::of(above.get(column))),
            middle,
            middle.and(ColourSum::of(below.get(column))),
        ]
    }

    /// A square's colours down its left side, its centre and its right, unless it is all one.
    #[inline(always)]
    pub fn shades(&mut self, paper: &Paper, column: usize) -> Option<[EdgeSums; 3]> {
        if paper.edge == Edge::Crisp {
            return None;
        }
        if self.ready != Some(column) {
            self.own = self.stack(column);
            self.left_side = means(self.stack(column.wrapping_sub(1)), self.own);
        }
        let next = self.stack(column + 1);
        let shades = [self.left_side, means(self.own, [ColourSum(0); 3]), means(self.own, next)];
        (self.ready, self.left_side, self.own) = (Some(column + 1), shades[2], next);
        let differences =
            shades.as_flattened().iter().fold(0, |bits, shade| bits | (shade.0 ^ shades[1][1].0));
        (differences & ColourSum::LEVEL_BITS != 0).then_some(shades)
    }
}

#[inline(always)]
fn means(one: EdgeSums, other: EdgeSums) -> EdgeSums {
    [one[0].and(other[0]).mean(), one[1].and(other[1]).mean(), one[2].and(other[2]).mean()]
}
