//! Laying a soft shape, two tiles and one group of rows at a time. A group is one row or, if the
//! shape is doubled, two: the upper is then worked out, and written to both.

use core::ops::Range;

use crate::draw::strip::{self, Column, PixelRow};
use crate::draw::vectors::{Levels, Vectors};

/// The groups that some rows make. The first and the last may lack a row.
pub struct RowGroups {
    pub rows: Range<i32>,
    /// How many rows make a group.
    pub step: i32,
    /// Where the first would start if it were whole.
    pub top: i32,
}

impl RowGroups {
    #[inline(always)]
    pub fn count(&self) -> usize {
        ((self.rows.end - self.top + self.step - 1) >> (self.step - 1)) as usize
    }

    #[inline(always)]
    pub fn y(&self, group: usize) -> i32 {
        self.top + group as i32 * self.step
    }
}

/// Some groups of rows, two tiles wide.
pub struct WideStrip<'a, V> {
    pub vectors: V,
    pub rows: &'a mut [PixelRow],
    pub column: Column,
    /// How many of the first rows are groups by themselves.
    pub singles: usize,
    pub first_group: usize,
}

impl<V: Vectors> WideStrip<'_, V> {
    /// `amounts` is asked how much ink each group takes, in order.
    #[inline(always)]
    pub fn lay(self, ink: [u8; 3], amounts: impl FnMut(usize) -> Levels<V>) {
        let vectors = self.vectors;
        if ink == [0; 3] {
            self.apply(
                amounts,
                #[inline(always)]
                |under, _, amounts| vectors.darken(under, amounts),
            );
        } else {
            let ink = strip::colours(vectors, ink);
            self.apply(
                amounts,
                #[inline(always)]
                |under, channel, amounts| vectors.mix(under, ink[channel], amounts),
            );
        }
    }

    /// Lays the same `amounts` of ink over every row, which is less work.
    #[inline(always)]
    pub fn tint(self, ink: [u8; 3], amounts: Levels<V>) {
        let vectors = self.vectors;
        let added = strip::weighed(vectors, &strip::colours(vectors, ink), amounts);
        self.apply(
            #[inline(always)]
            |_| !amounts,
            #[inline(always)]
            |under, channel, kept| vectors.high_sums(vectors.product(under, kept), added[channel]),
        );
    }

    /// `weigh` gives a group's weights, and `change` applies them to a channel.
    #[inline(always)]
    fn apply(
        self,
        mut weigh: impl FnMut(usize) -> Levels<V>,
        change: impl Fn(Levels<V>, usize, Levels<V>) -> Levels<V>,
    ) {
        let Self { vectors, rows, column, singles, first_group: mut group } = self;
        let (singles, rest) = rows.split_at_mut(singles.min(rows.len()));
        let (twos, last) = rest.as_chunks_mut();
        macro_rules! change {
            ($upper:ident $(, $lower:ident)?) => {{
                let weights = weigh(group);
                for channel in 0..3 {
                    let under = vectors.load(column.of(&mut $upper[channel]));
                    let changed = change(under, channel, weights);
                    *column.of(&mut $upper[channel]) = vectors.store(changed);
                    $(*column.of(&mut $lower[channel]) = vectors.store(changed);)?
                }
            }};
        }
        for row in singles {
            change!(row);
            group += 1;
        }
        for [upper, lower] in twos {
            change!(upper, lower);
            group += 1;
        }
        if let [row] = last {
            change!(row);
        }
    }
}
