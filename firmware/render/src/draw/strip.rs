//! A narrow column of a band. All painting is done one strip at a time.

use super::lanes::{self, LANES, Lanes};
use super::metrics::{CACHE_LINE, PANEL_TILES, line_length};

/// Spare pixels at each end of a line, so that a strip can overhang its panel.
pub const MARGIN: usize = CACHE_LINE;
const LINE: usize = line_length(PANEL_TILES * LANES + 3 * MARGIN);
/// The most tiles that are painted at once, which fill a cache line.
const WIDEST: usize = 4;

/// A line of red, one of green and one of blue.
pub type PixelRow = [[u8; LINE]; 3];

/// Some rows of a band, from some pixel on.
pub struct Strip<'a> {
    pub rows: &'a mut [PixelRow],
    pub place: StripStart,
}

/// Where a strip starts in the lines of red, green and blue.
#[derive(Clone, Copy)]
pub struct StripStart(pub [u32; 3]);

/// The red, green and blue of one tile in one row.
pub type Pixels<'a> = [&'a mut [Lanes; 1]; 3];

impl Strip<'_> {
    /// Lays `ink` over one of a tile's red, green and blue, given each row's coverage.
    #[inline(always)]
    pub fn blend_channel(self, channel: usize, ink: u8, coverage: &[Lanes]) {
        let (start, ink) = (self.place.0[channel], [ink; LANES]);
        let ((rows, last), (pairs, odd)) = (self.rows.as_chunks_mut(), coverage.as_chunks());
        for ([upper, lower], &[above, below]) in rows.iter_mut().zip(pairs) {
            blend_line(&mut upper[channel], start, ink, above);
            blend_line(&mut lower[channel], start, ink, below);
        }
        if let ([last], &[coverage]) = (last, odd) {
            blend_line(&mut last[channel], start, ink, coverage);
        }
    }

    /// Its rows before `row`, and the rest.
    #[inline(always)]
    pub fn split(&mut self, row: usize) -> [Strip<'_>; 2] {
        let (upper, lower) = self.rows.split_at_mut(row);
        [Strip { rows: upper, place: self.place }, Strip { rows: lower, place: self.place }]
    }

    /// The strip that starts so many tiles to the right.
    #[inline(always)]
    pub fn along(&mut self, tiles: usize) -> Strip<'_> {
        let (StripStart([red, green, blue]), pixels) = (self.place, (tiles * LANES) as u32);
        Strip { rows: self.rows, place: StripStart([red + pixels, green + pixels, blue + pixels]) }
    }

    /// Makes its rows alike.
    #[inline(always)]
    pub fn fill<const TILES: usize>(self, colours: [[Lanes; TILES]; 3]) {
        for row in self.rows {
            let [red, green, blue] = self.place.of(row);
            [*red, *green, *blue] = colours;
        }
    }

    /// The same for those pixels of one tile that `mask` picks.
    #[inline(always)]
    pub fn cover(self, colours: [Lanes; 3], mask: Lanes) {
        if mask == [u8::MAX; LANES] {
            return self.fill(colours.map(|levels| [levels]));
        }
        for row in self.rows {
            let [[red], [green], [blue]] = self.place.of(row);
            *red = lanes::cover(*red, colours[0], mask);
            *green = lanes::cover(*green, colours[1], mask);
            *blue = lanes::cover(*blue, colours[2], mask);
        }
    }
}

impl StripStart {
    /// The red, green and blue of the first tiles in one of the strip's rows.
    #[inline(always)]
    pub fn of<const TILES: usize>(
        self,
        [red, green, blue]: &mut PixelRow,
    ) -> [&mut [Lanes; TILES]; 3] {
        [tiles(red, self.0[0]), tiles(green, self.0[1]), tiles(blue, self.0[2])]
    }
}

#[inline(always)]
pub fn blend_row([[red], [green], [blue]]: Pixels, ink: &[Lanes; 3], coverage: Lanes) {
    *red = lanes::mix(*red, ink[0], coverage);
    *green = lanes::mix(*green, ink[1], coverage);
    *blue = lanes::mix(*blue, ink[2], coverage);
}

#[inline(always)]
fn blend_line(line: &mut [u8; LINE], start: u32, ink: Lanes, coverage: Lanes) {
    let [under] = tiles(line, start);
    *under = lanes::mix(*under, ink, coverage);
}

#[inline(always)]
fn tiles<const TILES: usize>(line: &mut [u8; LINE], start: u32) -> &mut [Lanes; TILES] {
    // The limit is never reached, but saying so takes every check out of the loops.
    debug_assert!(start as usize <= LINE - WIDEST * LANES);
    let line = &mut line[(start as usize).min(LINE - WIDEST * LANES)..];
    line.as_chunks_mut().0.first_chunk_mut().expect("no strip is wider")
}
