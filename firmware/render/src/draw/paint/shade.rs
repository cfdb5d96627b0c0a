//! Gradients down a band, two tiles at a time. Where one is gentle, several rows share a colour.

use fearless_simd::prelude::*;

use crate::draw::metrics::Metrics;
use crate::draw::strip::{Colours, Column, PixelRow};
use crate::draw::vectors::{Levels, Vectors, Words};

/// The rows of half a square that are in a band.
pub struct Slope {
    /// How many half rows of it come before them. In a square of odd height that may be −1.
    skipped: i32,
    /// Half a row, in 65,536ths of the half.
    per_half_row: i32,
    /// The greatest rises for which all the rows, four, and two may share a colour.
    limits: [u8; 3],
}

impl Slope {
    /// For a square of this `height`.
    #[inline(always)]
    pub fn new(skipped: i32, height: i32, metrics: &Metrics) -> Self {
        let is_fine = metrics.has_fine_rows();
        let step = if is_fine { 2 } else { 1 };
        let limit = |shared: i32| (step * height / (2 * shared)).min(u8::MAX.into()) as u8;
        Self {
            skipped,
            per_half_row: (1 << 16) / height,
            limits: [step as u8, limit(4), if is_fine { u8::MAX } else { limit(2) }],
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
        if rise <= self.limits[0] {
            let (red, green) = (vectors.mean(top[0], foot[0]), vectors.mean(top[1], foot[1]));
            return column.fill(vectors, rows, [red, green, vectors.mean(top[2], foot[2])]);
        }
        let ramps = [
            Ramp::new(vectors, top[0], foot[0]),
            Ramp::new(vectors, top[1], foot[1]),
            Ramp::new(vectors, top[2], foot[2]),
        ];
        match self.limits {
            [_, four, _] if rise <= four => self.descend::<4, V>(vectors, rows, column, ramps),
            [.., two] if rise <= two => self.descend::<2, V>(vectors, rows, column, ramps),
            _ => self.descend::<1, V>(vectors, rows, column, ramps),
        }
    }

    /// Each group of rows has the colour of its middle. Those that are left over join the first.
    #[inline(always)]
    fn descend<const SHARED: usize, V: Vectors>(
        &self,
        vectors: V,
        rows: &mut [PixelRow],
        column: Column,
        mut ramps: [Ramp<V>; 3],
    ) {
        let (spare, groups) = rows.as_rchunks_mut::<SHARED>();
        let first = spare.len() + if groups.is_empty() { 0 } else { SHARED };
        let mut fine = (self.skipped + first as i32) * self.per_half_row + 128;
        let mut colours = advance(vectors, &mut ramps, fine >> 8);
        column.fill_each(vectors, spare, colours);
        let Some((first, rest)) = groups.split_first_mut() else { return };
        column.fill_each(vectors, first, colours);
        let mut weight = fine >> 8;
        fine += spare.len() as i32 * self.per_half_row;
        for rows in rest {
            fine += 2 * SHARED as i32 * self.per_half_row;
            colours = advance(vectors, &mut ramps, (fine >> 8) - weight);
            weight = fine >> 8;
            column.fill_each(vectors, rows, colours);
        }
    }
}

/// One channel's levels, in 256ths, on their way from one line's to another's. The sums wrap.
struct Ramp<V: Vectors> {
    levels: Words<V>,
    rises: Words<V>,
}

impl<V: Vectors> Ramp<V> {
    #[inline(always)]
    fn new(vectors: V, from: Levels<V>, to: Levels<V>) -> Self {
        let one = vectors.all(1);
        let (near, far) = (vectors.product(from, one), vectors.product(to, one));
        let levels = vectors.words(vectors.all(128), from);
        Self { levels, rises: [far[0] - near[0], far[1] - near[1]] }
    }
}

/// Moves the ramps on by so many 256ths of their way, and returns their colours.
#[inline(always)]
fn advance<V: Vectors>(vectors: V, ramps: &mut [Ramp<V>; 3], weight: i32) -> Colours<V> {
    let mut colours = [vectors.all(0); 3];
    for (colour, Ramp { levels, rises }) in colours.iter_mut().zip(ramps) {
        *levels = [levels[0] + rises[0] * weight as u16, levels[1] + rises[1] * weight as u16];
        *colour = vectors.high_bytes(*levels);
    }
    colours
}
