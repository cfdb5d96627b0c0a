//! The colour behind the letters, which is painted a pair of tiles at a time.
//!
//! A smooth square has nine colours: its own at the centre, and at each side and corner the mean
//! of the smooth squares that meet there. They are spread along three lines of pixels, at the
//! square's top, middle and foot, and every other row lies evenly between two of those.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16};

use super::Band;
use super::shade::Slope;
use crate::draw::lanes::{self, LANES, PAIR, Pair, channels};
use crate::draw::map_grid::MapGrid;
use crate::draw::metrics::{Metrics, PANEL_TILES, TILE, line_length};
use crate::draw::neighbours::{ColourSum, EdgeSums, Neighbours};
use crate::draw::pairs::Pairs;
use crate::draw::scene_rows::SceneRows;
use crate::draw::strip::{self, Colours, Column};
use crate::draw::vectors::{Vectors, out_of_line};
use crate::output::MAX_CELL;
use crate::{Magnification, Paper};

const STRIPS_PER_HALF: usize = (SQUARE / 2).div_ceil(LANES);
/// The red, green and blue of the map's top, middle and foot come first.
const MAP_LINES: usize = 9;
/// Then the red, green and blue of the terminal's paper, and 255 wherever it hides the map.
const TERMINAL_LINES: usize = 4;
const WRITTEN_LINE: usize = MAP_LINES + 3;
/// The widest that a square can be, which is on its side.
const SQUARE: usize = Magnification::MAX.enlarge(MAX_CELL.height as i32) as usize;
/// Room for a square that overhangs the panel.
const OVERHANG: usize = (SQUARE + PAIR).next_multiple_of(2 * PAIR);
/// A length that is known when compiling saves every check on a line.
const LENGTH: usize = line_length(PANEL_TILES * LANES + 2 * OVERHANG);

pub type PaperLine = [u8; LENGTH];

pub struct PaperLines<'a> {
    lines: &'a mut [PaperLine; PaperLines::COUNT],
    /// Where on the screen the panel starts.
    left: i32,
    metrics: &'a Metrics,
    /// For each half of a square, how far each pixel is along it, in 256ths.
    weights: [[[u16; LANES]; 2]; STRIPS_PER_HALF],
    /// The row that the map's lines are of, which may cross the next band too, and where.
    filled: (i32, Pairs),
    /// Where the terminal hides any of the map.
    covered: Pairs,
    /// Where it leaves any to be seen.
    open: Pairs,
}

impl<'a> PaperLines<'a> {
    pub const COUNT: usize = MAP_LINES + TERMINAL_LINES;
    pub const BLANK: PaperLine = [u8::MAX; LENGTH];

    pub fn new(lines: &'a mut [PaperLine], map: &MapGrid, metrics: &'a Metrics) -> Self {
        let width = map.square_width;
        let mut weights = [[[0; LANES]; 2]; STRIPS_PER_HALF];
        for (weights, start) in weights.iter_mut().zip((0..=width / 2).step_by(LANES)) {
            // The far half of an odd width starts on the square's centre.
            *weights = [1, 1 - width % 2].map(|first| {
                core::array::from_fn(|lane| {
                    (((2 * (start + lane as i32) + first) * 256 + width / 2) / width).min(256)
                        as u16
                })
            });
        }
        let lines = lines.first_chunk_mut().expect("that many were lent");
        let [covered, open] = [Pairs::NONE; 2];
        Self { lines, left: 0, metrics, weights, filled: (0, Pairs::NONE), covered, open }
    }

    /// Paints the map's paper wherever the terminal will not wholly cover it. Returns the
    /// columns of the screen that hold all of that, if there is any.
    pub fn paint_map(
        &mut self,
        band: &mut Band<impl Vectors>,
        scene_rows: &SceneRows,
    ) -> Option<Range<i32>> {
        let (map, vectors) = (&scene_rows.map, band.vectors);
        let left = band.changed.panel().start as i32 * TILE;
        if core::mem::replace(&mut self.left, left) != left {
            self.filled.1 = Pairs::NONE;
        }
        let changed = band.changed.pairs;
        let open = out_of_line!(vectors, self.fill_terminal(scene_rows, band.row, changed));
        let extent = open.extent()?;
        for row in map.rows_under(band.row, self.metrics) {
            if self.filled.0 != row || !self.filled.1.includes(open) {
                out_of_line!(vectors, self.fill_map(vectors, scene_rows, row, open));
            }
            for half in 0..2 {
                out_of_line!(
                    vectors,
                    self.paint_half(band, map.y(row), map.square_height, half, open)
                );
            }
        }
        Some(left + extent.start..left + extent.end)
    }

    /// Paints the upper or the lower half of a row of squares that starts at `y`.
    #[inline(always)]
    fn paint_half(
        &self,
        band: &mut Band<impl Vectors>,
        y: i32,
        height: i32,
        half: i32,
        open: Pairs,
    ) {
        let (seen, vectors) =
            (band.clip(y + half * height / 2..y + (half + 1) * height / 2), band.vectors);
        if seen.is_empty() {
            return;
        }
        let slope = Slope::new(2 * (seen.start - y) - half * height, height, self.metrics);
        let top = if half == 0 { 0 } else { 3 };
        let (rows, lookahead) = band.rows_and_lookahead(seen.start, seen.len());
        for x in open.starts() {
            lookahead.keep_up(vectors);
            let ends = [self.colours(vectors, top, x), self.colours(vectors, top + 3, x)];
            slope.paint(vectors, rows, Column::in_panel(x), ends);
        }
    }

    /// Paints the written cells' paper, unless it is `hidden`. It relies on the lines left by `paint_map`.
    #[inline(always)]
    pub fn paint_terminal(&self, band: &mut Band<impl Vectors>, hidden: Pairs) {
        let (vectors, covered) = (band.vectors, self.covered.without(hidden));
        let (rows, lookahead) = band.rows_and_lookahead(band.top, band.rows().len());
        let (firsts, twos) = covered.without(self.open).twos();
        for x in firsts.starts() {
            lookahead.keep_up(vectors);
            lookahead.keep_up(vectors);
            let left = (Column::in_panel(x), self.written(vectors, x));
            let right = (Column::in_panel(x + PAIR), self.written(vectors, x + PAIR));
            strip::fill_two(vectors, rows, [left, right]);
        }
        for x in covered.without(twos).starts() {
            let written = self.pair(WRITTEN_LINE, x);
            if *written == [[u8::MAX; LANES]; 2] {
                Column::in_panel(x).fill(vectors, rows, self.written(vectors, x));
                continue;
            }
            for (tile, &mask) in written.iter().enumerate() {
                let ink = |channel: usize| self.pair(MAP_LINES + channel, x)[tile];
                let column = Column::in_panel(x + tile * LANES);
                column.cover(vectors, rows, [ink(0), ink(1), ink(2)], mask);
            }
        }
    }

    /// The terminal's paper. Unmasked, the compiler would load it again for every row.
    #[inline(always)]
    fn written<V: Vectors>(&self, vectors: V, x: usize) -> Colours<V> {
        let [red, green, blue] = self.colours(vectors, MAP_LINES, x);
        let mask = vectors.load(self.pair(WRITTEN_LINE, x));
        [red & mask, green & mask, blue & mask]
    }

    #[inline(always)]
    fn colours<V: Vectors>(&self, vectors: V, red: usize, x: usize) -> Colours<V> {
        let [red, green, blue] = [self.pair(red, x), self.pair(red + 1, x), self.pair(red + 2, x)];
        [vectors.load(red), vectors.load(green), vectors.load(blue)]
    }

    /// The pair that is so far into the panel.
    #[inline(always)]
    fn pair(&self, line: usize, x: usize) -> &Pair {
        let line = &self.lines[line][OVERHANG + x..];
        line.as_chunks().0.first_chunk().expect("a line overhangs the panel")
    }

    /// Where a pair's width of the screen's pixels from `x` is in a line.
    #[inline(always)]
    fn place(&self, x: i32) -> usize {
        ((x - self.left + OVERHANG as i32) as u32 as usize).min(LENGTH - PAIR)
    }

    /// Fills in the terminal's lines, and says where they leave any of the map to be seen. Each
    /// span overshoots into the next, so they go from left to right.
    #[inline(always)]
    fn fill_terminal(&mut self, scene_rows: &SceneRows, band: i16, changed: Pairs) -> Pairs {
        let (mut open, mut covered) = (Pairs::NONE, Pairs::NONE);
        for run in changed.runs() {
            let pixels = self.left + run.start..self.left + run.end;
            scene_rows.each_span(
                band,
                pixels,
                self.metrics,
                #[inline(always)]
                |span, paper| {
                    let pairs = Pairs::under(span.start - self.left..span.end - self.left);
                    if let Some(paper) = paper {
                        let [red, green, blue] = channels(paper);
                        self.flat(MAP_LINES, span, [red, green, blue, u8::MAX]);
                        covered |= pairs;
                    } else {
                        self.flat(WRITTEN_LINE, span, [0]);
                        open |= pairs;
                    }
                },
            );
        }
        (self.covered, self.open) = (covered, open);
        open
    }

    /// Fills in the map's lines for one of its rows.
    #[inline(always)]
    fn fill_map(&mut self, vectors: impl Vectors, scene_rows: &SceneRows, row: i32, pairs: Pairs) {
        let map = &scene_rows.map;
        let papers =
            [scene_rows.papers(row - 1), scene_rows.papers(row), scene_rows.papers(row + 1)];
        let mut neighbours = Neighbours::new(papers);
        self.filled = (row, pairs);
        for run in pairs.runs() {
            for column in map.columns_under(self.left + run.start..self.left + run.end) {
                let (x, column) = (map.x(column), column as usize);
                let paper = papers[1].get(column).unwrap_or(&Paper::BLACK);
                match neighbours.shades(paper, column) {
                    Some(shades) => self.gradient(vectors, x, map.square_width, shades),
                    None => {
                        let [red, green, blue] = channels(paper.colour);
                        let levels = [red, green, blue, red, green, blue, red, green, blue];
                        self.flat(0, x..x + map.square_width, levels);
                    }
                }
            }
        }
    }

    /// Gives some pixels one level on each of some lines.
    #[inline(always)]
    fn flat<const N: usize>(&mut self, first_line: usize, pixels: Range<i32>, levels: [u8; N]) {
        let mut x = pixels.start;
        while x < pixels.end {
            let start = self.place(x);
            for (line, level) in self.lines[first_line..].iter_mut().zip(levels) {
                line[start..][..PAIR].fill(level);
            }
            x += PAIR as i32;
        }
    }

    #[inline(always)]
    fn gradient(&mut self, vectors: impl Vectors, x: i32, width: i32, shades: [EdgeSums; 3]) {
        let [lefts, centres, rights] = shades;
        let half = width / 2;
        let strips = ((width - half) as usize).div_ceil(LANES).min(STRIPS_PER_HALF);
        // A left half overshoots into the right, so the last strip goes first.
        for strip in (0..strips).rev() {
            let x = x + (strip * LANES) as i32;
            let [near, far] = &self.weights[strip];
            let halves = [
                (self.place(x), u16x16::from_slice(vectors, near)),
                (self.place(x + half), u16x16::from_slice(vectors, far)),
            ];
            let lines = &mut *self.lines;
            // Written out, since the compiler does not unroll so long a loop.
            macro_rules! heights {
                ($($height:literal)*) => {$(
                    let ends = [[lefts[$height], centres[$height]], [centres[$height], rights[$height]]];
                    spread_across(vectors, &mut lines.as_chunks_mut().0[$height], ends, halves);
                )*};
            }
            heights!(0 1 2);
        }
    }
}

/// Shades a strip of each half of a square, given where it is and its pixels' weights.
#[inline(always)]
fn spread_across<V: Vectors>(
    vectors: V,
    lines: &mut [PaperLine; 3],
    [from, to]: [[ColourSum; 2]; 2],
    halves: [(usize, u16x16<V>); 2],
) {
    // Each has the near half's red, green and blue, a spare word, and then the far half's.
    let from: u16x8<_> = ColourSum::words(from).simd_into(vectors);
    let to: u16x8<_> = ColourSum::words(to).simd_into(vectors);
    let (starts, rises) = (from & 0xff00 | 0x80, (to >> 8) - (from >> 8));
    for (channel, line) in lines.iter_mut().enumerate() {
        for (half, (place, weights)) in halves.into_iter().enumerate() {
            let word = 4 * half + channel;
            let (first, second) = ((weights * rises[word] + starts[word]) >> 8).split();
            *lanes::at_mut(line, place) = vectors.narrow_u16x8(first, second).into();
        }
    }
}
