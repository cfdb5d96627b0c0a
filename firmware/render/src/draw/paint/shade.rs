//! Gradients down a band, two tiles at a time. Where one is gentle, several rows share a colour.

use fearless_simd::prelude::*;

use crate::draw::metrics::Metrics;
use crate::draw::strip::{Colours, Column, PixelRow};
use crate::draw::vectors::{Levels, Vectors, Words};

/// The rows of half a square that are in a band.
pub struct Slope {
    /// How many half rows of it come before them. In a square of odd height that may be −1.
    skipped: i16,
    /// One row, in 32,768ths of the half.
    per_row: i16,
    /// How far down the half their middle is, out of 255.
    middle: u8,
    /// The greatest rises for which all the rows, four, and two may share a colour.
    limits: [u8; 3],
}

impl Slope {
    /// For so many `rows` of a square of this `height`.
    #[inline(always)]
    pub fn new(skipped: i32, rows: i32, height: i32, metrics: &Metrics) -> Self {
        let is_fine = metrics.has_fine_rows();
        let step = if is_fine { 2 } else { 1 };
        let limit = |shared: i32| (step * height / (2 * shared)).min(u8::MAX.into()) as u8;
        Self {
            skipped: skipped as i16,
            per_row: ((1 << 16) / height).min(i16::MAX.into()) as i16,
            middle: ((skipped + rows) * 255 / height) as u8,
            limits: [limit(rows), limit(4), if is_fine { u8::MAX } else { limit(2) }],
        }
    }

    /// Shades the rows between the colours at the half's top and those at its foot.
    #[inline(always)]
    pub fn paint<V: Vectors>(
        &self,
        vectors: V,
        rows: &mut [PixelRow],
        column: Column,
        [top, foot]: [Colours<V>; 2],
    ) {
        let rise = vectors.distance(top[0], foot[0]).max(vectors.distance(top[1], foot[1]));
        let rise = vectors.reduce_max_u8x32(rise.max(vectors.distance(top[2], foot[2])));
        if rise == 0 {
            return column.fill(vectors, rows, top);
        }
        if rise <= self.limits[0] {
            let amount = vectors.all(self.middle);
            let red = vectors.mix(top[0], foot[0], amount);
            let green = vectors.mix(top[1], foot[1], amount);
            return column.fill(vectors, rows, [red, green, vectors.mix(top[2], foot[2], amount)]);
        }
        let shared = match self.limits {
            [_, four, _] if rise <= four => 4,
            [.., two] if rise <= two => 2,
            _ => 1,
        };
        // The rows that are left over join the first group.
        let spare = rows.len() & (shared - 1);
        let first = rows.len().min(shared + spare);
        let mut ramps = [
            self.ramp(vectors, top[0], foot[0], first, shared),
            self.ramp(vectors, top[1], foot[1], first, shared),
            self.ramp(vectors, top[2], foot[2], first, shared),
        ];
        let (first, rest) = rows.split_at_mut(first);
        column.fill_each(vectors, first, colours(vectors, &ramps));
        match shared {
            4 => descend::<4, V>(vectors, rest, column, &mut ramps),
            2 => descend::<2, V>(vectors, rest, column, &mut ramps),
            _ => descend::<1, V>(vectors, rest, column, &mut ramps),
        }
    }

    /// It starts in the middle of the `first` rows, and steps by `shared` rows.
    #[inline(always)]
    fn ramp<V: Vectors>(
        &self,
        vectors: V,
        from: Levels<V>,
        to: Levels<V>,
        first: usize,
        shared: usize,
    ) -> Ramp<V> {
        let half = vectors.all(128);
        let (start, near, far) =
            (vectors.words(half, from), vectors.product(from, half), vectors.product(to, half));
        let per_half_row = [
            vectors.fraction(far[0] - near[0], self.per_row),
            vectors.fraction(far[1] - near[1], self.per_row),
        ];
        let (before, step) = ((self.skipped + first as i16) as u16, 2 * shared as u16);
        Ramp {
            levels: [start[0] + per_half_row[0] * before, start[1] + per_half_row[1] * before],
            steps: [per_half_row[0] * step, per_half_row[1] * step],
        }
    }
}

/// One channel's levels, in 256ths, on their way from one line's to another's. The sums wrap.
struct Ramp<V: Vectors> {
    levels: Words<V>,
    steps: Words<V>,
}

#[inline(always)]
fn colours<V: Vectors>(vectors: V, [red, green, blue]: &[Ramp<V>; 3]) -> Colours<V> {
    [
        vectors.high_bytes(red.levels),
        vectors.high_bytes(green.levels),
        vectors.high_bytes(blue.levels),
    ]
}

#[inline(always)]
fn descend<const SHARED: usize, V: Vectors>(
    vectors: V,
    rows: &mut [PixelRow],
    column: Column,
    ramps: &mut [Ramp<V>; 3],
) {
    for rows in rows.as_chunks_mut::<SHARED>().0 {
        for Ramp { levels, steps } in &mut *ramps {
            *levels = [levels[0] + steps[0], levels[1] + steps[1]];
        }
        column.fill_each(vectors, rows, colours(vectors, ramps));
    }
}
