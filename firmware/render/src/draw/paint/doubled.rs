//! Laying a soft shape over two rows at once: the upper is worked out, and written to both.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::draw::lanes::{Lanes, Pair};
use crate::draw::strip::{self, Column, PixelRow};
use crate::draw::vectors::{Levels, Vectors, out_of_line};
use crate::output::MAX_CELL;

/// Some rows of a strip.
pub struct DoubledRows<'a, V> {
    pub vectors: V,
    pub rows: &'a mut [PixelRow],
    pub column: Column,
    /// Whether the first is the lower of its two, and so stands alone.
    pub starts_low: bool,
}

impl<V: Vectors> DoubledRows<'_, V> {
    /// `coverage` has an item for every two rows, of which only so many 256ths may count.
    #[inline(always)]
    pub fn lay(self, ink: [u8; 3], coverage: &[Lanes], shares: Option<Lanes>) {
        let vectors = self.vectors;
        if ink == [0; 3] {
            match shares {
                None => out_of_line!(vectors, self.darken(coverage, None)),
                Some(shares) => out_of_line!(vectors, self.darken(coverage, Some(&shares))),
            }
        } else {
            let shares = shares.unwrap_or([u8::MAX; _]);
            out_of_line!(vectors, {
                let ink = strip::colours(vectors, ink);
                self.apply(
                    coverage,
                    #[inline(always)]
                    |pair| strip::shared(vectors, vectors.load(pair), Some(&shares)),
                    #[inline(always)]
                    |under, channel, amounts| vectors.mix(under, ink[channel], amounts),
                )
            });
        }
    }

    #[inline(always)]
    fn darken(self, coverage: &[Lanes], shares: Option<&Lanes>) {
        let (vectors, rounding) = (self.vectors, [u16x16::splat(self.vectors, 255); 2]);
        self.apply(
            coverage,
            #[inline(always)]
            |pair| !strip::shared(vectors, vectors.load(pair), shares),
            #[inline(always)]
            |under, _, kept| vectors.high_sums(vectors.product(under, kept), rounding),
        );
    }

    /// Lays the same `amounts` of ink over every row.
    #[inline(always)]
    pub fn tint(self, ink: [u8; 3], amounts: Lanes) {
        static UNUSED: [Lanes; MAX_CELL.height as usize] = [[0; _]; _];
        let vectors = self.vectors;
        out_of_line!(vectors, {
            let amounts = vectors.join(&amounts, &amounts);
            let added = strip::weighed(vectors, &strip::colours(vectors, ink), amounts);
            self.apply(
                &UNUSED,
                #[inline(always)]
                |_| !amounts,
                #[inline(always)]
                |under, channel, kept| {
                    vectors.high_sums(vectors.product(under, kept), added[channel])
                },
            )
        });
    }

    /// `weigh` makes weights of two items of `coverage`, and `change` applies them to a channel.
    #[inline(always)]
    fn apply(
        self,
        coverage: &[Lanes],
        weigh: impl Fn(&Pair) -> Levels<V>,
        change: impl Fn(Levels<V>, usize, Levels<V>) -> Levels<V>,
    ) {
        let Self { vectors, rows, column, starts_low } = self;
        let (first, rest) = rows.split_at_mut(usize::from(starts_low).min(rows.len()));
        let (fours, rest) = rest.as_chunks_mut();
        let done = 2 * fours.len();
        for ([a, b, c, d], pair) in fours.iter_mut().zip(coverage.as_chunks().0) {
            let weights = weigh(pair);
            for channel in 0..3 {
                let ([upper], [lower]) = (column.of(&mut a[channel]), column.of(&mut c[channel]));
                let changed = change(vectors.join(upper, lower), channel, weights).split();
                (*upper, *lower) = (changed.0.into(), changed.1.into());
                (*column.of(&mut b[channel]), *column.of(&mut d[channel])) = ([*upper], [*lower]);
            }
        }
        let (two, last) = rest.split_at_mut(rest.len().min(2));
        for (rows, item) in [(first, 0), (two, done), (last, done + 1)] {
            if let ([upper, lower @ ..], Some(&item)) = (rows, coverage.get(item)) {
                let weights = weigh(&[item; 2]);
                for (channel, line) in upper.iter_mut().enumerate() {
                    let [upper] = column.of(line);
                    *upper = change(vectors.join(upper, upper), channel, weights).split().0.into();
                    if let [lower] = lower {
                        *column.of(&mut lower[channel]) = [*upper];
                    }
                }
            }
        }
    }
}
