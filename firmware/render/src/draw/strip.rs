//! A narrow column of a band. All painting is done one strip at a time.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::lanes::{LANES, Lanes, Pair};
use super::metrics::{CACHE_LINE, PANEL_TILES, line_length};
use super::vectors::{Levels, Vectors, Words};

/// Spare pixels at each end of a line, so that a strip can overhang its panel.
pub const MARGIN: usize = CACHE_LINE;
const LINE: usize = line_length(PANEL_TILES * LANES + 3 * MARGIN);

/// A line of red, one of green and one of blue.
pub type PixelRow = [[u8; LINE]; 3];
/// The red, green and blue of two tiles.
pub type Colours<V> = [Levels<V>; 3];

#[inline(always)]
pub fn colours<V: Vectors>(vectors: V, ink: [u8; 3]) -> Colours<V> {
    [vectors.spread(ink[0]), vectors.spread(ink[1]), vectors.spread(ink[2])]
}

/// What some `amounts` of ink add to the levels that are kept, with the rounding.
#[inline(always)]
pub fn weighed<V: Vectors>(vectors: V, ink: &Colours<V>, amounts: Levels<V>) -> [Words<V>; 3] {
    let mut added = [[u16x16::splat(vectors, 255); 2]; 3];
    for (added, &ink) in added.iter_mut().zip(ink) {
        let [first, second] = vectors.product(ink, amounts);
        *added = [added[0] + first, added[1] + second];
    }
    added
}

/// Where a strip starts in a line.
#[derive(Clone, Copy)]
pub struct Column(pub u32);

impl Column {
    /// So many pixels from the panel's left edge.
    #[inline(always)]
    pub fn in_panel(x: usize) -> Self {
        Self((MARGIN + x) as u32)
    }

    #[inline(always)]
    pub fn of<const TILES: usize>(self, line: &mut [u8; LINE]) -> &mut [Lanes; TILES] {
        // The limit is never reached, but saying so takes every check out of the loops.
        const LAST: usize = LINE - size_of::<Pair>();
        debug_assert!(self.0 as usize <= LAST);
        let line = &mut line[(self.0 as usize).min(LAST)..];
        line.as_chunks_mut().0.first_chunk_mut().expect("no strip is wider")
    }

    /// Makes some rows alike, for two tiles.
    #[inline(always)]
    pub fn fill<V: Vectors>(self, vectors: V, rows: &mut [PixelRow], colours: Colours<V>) {
        let (fours, rest) = rows.as_chunks_mut::<4>();
        for rows in fours {
            self.fill_each(vectors, rows, colours);
        }
        self.fill_each(vectors, rest, colours);
    }

    /// The same, for a few rows.
    #[inline(always)]
    pub fn fill_each<V: Vectors>(self, vectors: V, rows: &mut [PixelRow], colours: Colours<V>) {
        for [red, green, blue] in rows {
            *self.of(red) = vectors.store(colours[0]);
            *self.of(green) = vectors.store(colours[1]);
            *self.of(blue) = vectors.store(colours[2]);
        }
    }

    /// Fills those pixels of two tiles that `mask` picks.
    #[inline(always)]
    pub fn fill_some<V: Vectors>(
        self,
        vectors: V,
        rows: &mut [PixelRow],
        colours: Colours<V>,
        mask: Levels<V>,
    ) {
        for row in rows {
            for (line, colour) in row.iter_mut().zip(colours) {
                let under = self.of(line);
                *under = vectors.store(vectors.load(under) & !mask | colour & mask);
            }
        }
    }

    /// Fills those pixels of one tile that `mask` picks.
    #[inline(always)]
    pub fn cover(self, vectors: impl Vectors, rows: &mut [PixelRow], ink: [Lanes; 3], mask: Lanes) {
        if mask == [u8::MAX; LANES] {
            for [red, green, blue] in rows {
                [*self.of(red), *self.of(green), *self.of(blue)] = [[ink[0]], [ink[1]], [ink[2]]];
            }
        } else if mask != [0; LANES] {
            let mask = vectors.load_one(&mask);
            for row in rows {
                for (line, ink) in row.iter_mut().zip(&ink) {
                    let [under] = self.of(line);
                    *under =
                        (vectors.load_one(under) & !mask | vectors.load_one(ink) & mask).into();
                }
            }
        }
    }
}

/// [Fills](Column::fill) two strips that are side by side. Stores that follow one another into one
/// cache line are quicker than two passes.
#[inline(always)]
pub fn fill_two<V: Vectors>(vectors: V, rows: &mut [PixelRow], strips: [(Column, Colours<V>); 2]) {
    let [(left, first), (right, second)] = strips;
    let (fours, rest) = rows.as_chunks_mut::<4>();
    macro_rules! fill {
        ($rows:expr) => {
            for row in $rows {
                for (channel, line) in row.iter_mut().enumerate() {
                    *left.of(line) = vectors.store(first[channel]);
                    *right.of(line) = vectors.store(second[channel]);
                }
            }
        };
    }
    for rows in fours {
        fill!(rows);
    }
    fill!(rest);
}

/// One channel of a strip that is a tile wide, and the level that is laid over it.
#[derive(Clone, Copy)]
pub struct Inking {
    pub channel: usize,
    pub column: Column,
    pub level: u8,
}

/// Lays ink over some rows, given each one's coverage, and perhaps so many 256ths of that.
#[inline(always)]
pub fn blend<V: Vectors, const CHANNELS: usize>(
    vectors: V,
    rows: &mut [PixelRow],
    inkings: [Inking; CHANNELS],
    coverage: &[Lanes],
    shares: Option<&Lanes>,
) {
    let mut inks = [vectors.all(0); CHANNELS];
    for (ink, inking) in inks.iter_mut().zip(&inkings) {
        *ink = vectors.spread(inking.level);
    }
    let ((rows, last), (pairs, odd)) = (rows.as_chunks_mut(), coverage.as_chunks());
    for ([upper, lower], pair) in rows.iter_mut().zip(pairs) {
        let amounts = shared(vectors, vectors.load(pair), shares);
        for (&Inking { channel, column, .. }, &ink) in inkings.iter().zip(&inks) {
            let ([upper], [lower]) =
                (column.of(&mut upper[channel]), column.of(&mut lower[channel]));
            let mixed = vectors.mix(vectors.join(upper, lower), ink, amounts).split();
            (*upper, *lower) = (mixed.0.into(), mixed.1.into());
        }
    }
    if let ([last], [odd]) = (last, odd) {
        let amounts = shared(vectors, vectors.join(odd, odd), shares);
        for (&Inking { channel, column, .. }, &ink) in inkings.iter().zip(&inks) {
            let [under] = column.of(&mut last[channel]);
            *under = vectors.mix(vectors.join(under, under), ink, amounts).split().0.into();
        }
    }
}

/// So many 256ths of `coverage`, or all of it.
#[inline(always)]
fn shared<V: Vectors>(vectors: V, coverage: Levels<V>, shares: Option<&Lanes>) -> Levels<V> {
    match shares {
        Some(shares) => vectors.share(coverage, vectors.join(shares, shares)),
        None => coverage,
    }
}
