//! The colour behind the letters.
//!
//! A smooth square has nine colours: its own at the centre, and at each side and corner the mean
//! of the smooth squares that meet there. They are spread along three lines of pixels, at the
//! band's top, middle and foot, and every other row lies evenly between two of those.

use core::ops::Range;

use super::Band;
use super::shade::shade;
use crate::draw::lanes::{self, LANES, Lanes, Pair, channels};
use crate::draw::metrics::{Metrics, TILE, line_length};
use crate::draw::neighbours::{EdgeSums, Neighbours};
use crate::draw::scene_rows::SceneRows;
use crate::draw::vectors::Vectors;
use crate::output::MAX_CELL;
use crate::{GridSize, Paper};

const STRIPS_PER_HALF: usize = (CELL / 2).div_ceil(LANES);
/// The red, green and blue of the map's top, middle and foot come first.
const MAP_LINES: usize = 9;
/// Then the red, green and blue of the terminal's paper, and 255 wherever it is written.
const TERMINAL_LINES: usize = 4;
const WRITTEN_LINE: usize = MAP_LINES + 3;
/// The most that is written for one cell, which may be on its side.
const CELL: usize = MAX_CELL.height as usize;
const PAIR: usize = size_of::<Pair>();
/// Room for the widest terminal, with black on both sides. A length that is known when compiling
/// saves every check on a line.
const LENGTH: usize = line_length((GridSize::MAX_SIDE as usize + 1) * CELL + 8 * PAIR);

pub type PaperLine = [u8; LENGTH];

pub struct PaperLines<'a> {
    lines: &'a mut [PaperLine; PaperLines::COUNT],
    /// Where on the screen a line starts.
    origin: i32,
    metrics: &'a Metrics,
    /// For each half of a cell, how far each pixel is along it.
    weights: [Pair; STRIPS_PER_HALF],
}

impl<'a> PaperLines<'a> {
    pub const COUNT: usize = MAP_LINES + TERMINAL_LINES;
    pub const BLACK: PaperLine = [0; LENGTH];

    pub fn new(lines: &'a mut [PaperLine], metrics: &'a Metrics) -> Self {
        let half = metrics.cell_width / 2;
        let weights = core::array::from_fn(|strip| {
            [half.max(1), metrics.cell_width - half].map(|length| {
                lanes::each(|lane| {
                    ((2 * (strip * LANES + lane) as i32 + 1) * 255 / (2 * length)).min(255) as u8
                })
            })
        });
        let lines = lines.first_chunk_mut().expect("that many were lent");
        Self { lines, origin: (metrics.left / TILE - 4) * TILE, metrics, weights }
    }

    /// Paints the map's paper wherever the terminal will not wholly cover it.
    #[inline(always)]
    pub fn paint_map(&mut self, band: &mut Band<impl Vectors>, scene_rows: &SceneRows) {
        for run in band.changed.runs() {
            self.fill_lines(band.vectors, scene_rows, band.row, run.clone());
            for tile in (run.start & !1..run.end).step_by(2) {
                let (x, hidden) = (tile as i32 * TILE, self.hidden(tile, &run));
                if hidden != [[u8::MAX; LANES]; 2] {
                    let lines =
                        [self.colours(0, tile), self.colours(3, tile), self.colours(6, tile)];
                    shade(band, x, lines, hidden);
                }
            }
        }
    }

    /// Paints the written cells' paper. It relies on the lines left by `paint_map`.
    #[inline(always)]
    pub fn paint_terminal(&self, band: &mut Band<impl Vectors>) {
        let vectors = band.vectors;
        for run in band.changed.runs() {
            let mut tile = run.start;
            while tile < run.end {
                let (x, written) = (tile as i32 * TILE, self.tiles(WRITTEN_LINE, tile));
                let strip = band.column(x);
                if tile % 4 == 0 && written == [[u8::MAX; LANES]; 4] && tile + 2 < run.end {
                    vectors.fill::<4>(strip, self.colours(MAP_LINES, tile));
                    tile += 4;
                } else if tile % 2 == 0 && written[..2] == [[u8::MAX; LANES]; 2] {
                    vectors.fill::<2>(strip, self.colours(MAP_LINES, tile));
                    tile += 2;
                } else {
                    if written[0] != [0; LANES] {
                        let [[red], [green], [blue]] = self.colours(MAP_LINES, tile);
                        strip.cover([red, green, blue], written[0]);
                    }
                    tile += 1;
                }
            }
        }
    }

    /// 255 wherever the map will not show, in `tile` and the next.
    #[inline(always)]
    fn hidden(&self, tile: usize, run: &Range<usize>) -> Pair {
        let ([left, right], all) = (self.tiles(WRITTEN_LINE, tile), [u8::MAX; LANES]);
        [if tile < run.start { all } else { left }, if tile + 1 < run.end { right } else { all }]
    }

    #[inline(always)]
    fn colours<const TILES: usize>(&self, red: usize, first: usize) -> [[Lanes; TILES]; 3] {
        [self.tiles(red, first), self.tiles(red + 1, first), self.tiles(red + 2, first)]
    }

    #[inline(always)]
    fn tiles<const TILES: usize>(&self, line: usize, first: usize) -> [Lanes; TILES] {
        let line = &self.lines[line][self.place(first as i32 * TILE, TILES * LANES)..];
        *line.as_chunks().0.first_chunk().expect("the place leaves room")
    }

    /// Where `width` pixels from `x` are in a line. The wings share the black at its ends.
    #[inline(always)]
    fn place(&self, x: i32, width: usize) -> usize {
        ((x - self.origin).max(0) as usize).min(LENGTH - width)
    }

    /// Fills in the lines under a run of tiles. Each cell overshoots into the next, so they go
    /// from left to right, and the lines beyond the terminal stay black.
    #[inline(always)]
    fn fill_lines(
        &mut self,
        vectors: impl Vectors,
        scene_rows: &SceneRows,
        row: i16,
        tiles: Range<usize>,
    ) {
        let metrics = self.metrics;
        let column_at = |x: i32| {
            (x - metrics.left).div_euclid(metrics.cell_width).clamp(-1, metrics.columns.into())
        };
        let first = column_at(tiles.start as i32 * TILE).max(0) as usize;
        let last = column_at(tiles.end as i32 * TILE - 1);
        let cells = scene_rows.cells(row);
        let papers = [row - 1, row, row + 1].map(|row| scene_rows.papers(row));
        let mut neighbours = Neighbours::new(papers);
        for column in first..(last + 1) as usize {
            let x = metrics.x(column as i16);
            if let Some(Some(cell)) = cells.get(column) {
                let [red, green, blue] = channels(cell.paper);
                self.flat(MAP_LINES, x, [red, green, blue, u8::MAX]);
                continue;
            }
            self.flat(WRITTEN_LINE, x, [0]);
            let paper = papers[1].get(column).unwrap_or(&Paper::BLACK);
            match neighbours.shades(paper, column) {
                Some(shades) => self.gradient(vectors, x, shades),
                None => {
                    let [red, green, blue] = channels(paper.colour);
                    self.flat(0, x, [red, green, blue, red, green, blue, red, green, blue]);
                }
            }
        }
        if last >= i32::from(metrics.columns) - 1 && metrics.right() < metrics.width + TILE {
            self.flat(0, metrics.right(), [0; MAP_LINES + TERMINAL_LINES]);
        }
    }

    /// Gives a cell one level on each of some lines.
    #[inline(always)]
    fn flat<const N: usize>(&mut self, first_line: usize, x: i32, levels: [u8; N]) {
        for offset in (0..self.metrics.cell_width).step_by(PAIR) {
            let start = self.place(x + offset, PAIR);
            for (line, level) in self.lines[first_line..].iter_mut().zip(levels) {
                line[start..][..PAIR].fill(level);
            }
        }
    }

    #[inline(always)]
    fn gradient(&mut self, vectors: impl Vectors, x: i32, [lefts, centres, rights]: [EdgeSums; 3]) {
        let width = self.metrics.cell_width;
        let half = width / 2;
        // A left half overshoots into the right, so with two strips the second goes first.
        for strip in (0..((width - half) as usize).div_ceil(LANES)).rev() {
            let (x, weights) = (x + strip as i32 * TILE, self.weights[strip]);
            let (near, far) = (self.place(x, LANES), self.place(x + half, LANES));
            for height in 0..3 {
                let ramps =
                    vectors.ramps([lefts[height], centres[height], rights[height]], weights);
                for (line, ramps) in self.lines[3 * height..].iter_mut().zip(ramps) {
                    *lanes::at_mut(line, near) = ramps[0];
                    *lanes::at_mut(line, far) = ramps[1];
                }
            }
        }
    }
}
