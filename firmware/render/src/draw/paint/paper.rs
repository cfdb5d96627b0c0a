//! The colour behind the letters.
//!
//! A smooth square has nine colours: its own at the centre, and at each side and corner the mean
//! of the smooth squares that meet there. They are spread along three lines of pixels, at the
//! square's top, middle and foot, and every other row lies evenly between two of those.

use core::ops::Range;

use super::Band;
use super::shade::shade;
use crate::draw::lanes::{self, LANES, Lanes, Pair, channels};
use crate::draw::map_grid::MapGrid;
use crate::draw::metrics::{Metrics, PANEL_TILES, TILE, line_length};
use crate::draw::neighbours::{EdgeSums, Neighbours};
use crate::draw::scene_rows::SceneRows;
use crate::draw::vectors::{Slope, Vectors};
use crate::output::MAX_CELL;
use crate::{Magnification, Paper};

const STRIPS_PER_HALF: usize = (SQUARE / 2).div_ceil(LANES);
/// The red, green and blue of the map's top, middle and foot come first.
const MAP_LINES: usize = 9;
/// Then the red, green and blue of the terminal's paper, and 255 wherever it hides the map.
const TERMINAL_LINES: usize = 4;
const WRITTEN_LINE: usize = MAP_LINES + 3;
/// The terminal's lines outside the map's window.
const BLACK_COVER: [u8; TERMINAL_LINES] = [0, 0, 0, u8::MAX];
/// The widest that a square can be, which is on its side.
const SQUARE: usize = Magnification::MAX.enlarge(MAX_CELL.height as i32) as usize;
const PAIR: usize = size_of::<Pair>();
/// Room for a square that overhangs the panel.
const OVERHANG: usize = (SQUARE + PAIR).next_multiple_of(2 * PAIR);
/// A length that is known when compiling saves every check on a line.
const LENGTH: usize = line_length(PANEL_TILES * LANES + 2 * OVERHANG);

pub type PaperLine = [u8; LENGTH];

pub struct PaperLines<'a> {
    lines: &'a mut [PaperLine; PaperLines::COUNT],
    /// Where on the screen a line starts.
    origin: i32,
    metrics: &'a Metrics,
    /// For each half of a square, how far each pixel is along it.
    weights: [Pair; STRIPS_PER_HALF],
}

impl<'a> PaperLines<'a> {
    pub const COUNT: usize = MAP_LINES + TERMINAL_LINES;
    pub const BLACK: PaperLine = [0; LENGTH];

    pub fn new(lines: &'a mut [PaperLine], map: &MapGrid, metrics: &'a Metrics) -> Self {
        let half = map.square_width / 2;
        let mut weights = [[[0; LANES]; 2]; STRIPS_PER_HALF];
        for (weights, start) in weights.iter_mut().zip((0..=half).step_by(LANES)) {
            *weights = [half.max(1), map.square_width - half].map(|length| {
                lanes::each(|lane| {
                    ((2 * (start + lane as i32) + 1) * 255 / (2 * length)).min(255) as u8
                })
            });
        }
        let lines = lines.first_chunk_mut().expect("that many were lent");
        Self { lines, origin: 0, metrics, weights }
    }

    /// Paints the map's paper wherever the terminal will not wholly cover it.
    #[inline(always)]
    pub fn paint_map(&mut self, band: &mut Band<impl Vectors>, scene_rows: &SceneRows) {
        let map = &scene_rows.map;
        let rows = map.rows_under(band.row, self.metrics);
        self.origin = band.changed.panel().start as i32 * TILE - OVERHANG as i32;
        for run in band.changed.runs() {
            let pixels = run.start as i32 * TILE..run.end as i32 * TILE;
            if !self.fill_terminal(scene_rows, band.row, pixels.clone(), !rows.is_empty()) {
                continue;
            }
            let window = self.metrics.tiles_under(map.window.left..map.window.right);
            let run = run.start.max(window.start)..run.end.min(window.end);
            for row in rows.clone() {
                self.fill_map(band.vectors, scene_rows, (band.row, row), pixels.clone());
                let seen = band.clip(map.y(row)..map.y(row + 1));
                let slopes = Slope::halves(map.square_height, seen.start - map.y(row), seen.len());
                for tile in (run.start & !1..run.end).step_by(2) {
                    let (x, hidden) = (tile as i32 * TILE, self.hidden(tile, &run));
                    if hidden != [[u8::MAX; LANES]; 2] {
                        let lines =
                            [self.colours(0, tile), self.colours(3, tile), self.colours(6, tile)];
                        let vectors = band.vectors;
                        let strip = band.strip((x, seen.start), seen.len(), 0);
                        shade(vectors, strip, lines, hidden, slopes);
                    }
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

    /// Where `width` pixels from `x` are in a line.
    #[inline(always)]
    fn place(&self, x: i32, width: usize) -> usize {
        ((x - self.origin).max(0) as usize).min(LENGTH - width)
    }

    /// Fills in the terminal's lines, and says whether they leave any of the map to be seen. Each
    /// cell overshoots into the next, so they go from left to right.
    #[inline(always)]
    fn fill_terminal(
        &mut self,
        scene_rows: &SceneRows,
        band: i16,
        pixels: Range<i32>,
        crosses_window: bool,
    ) -> bool {
        let (metrics, window, cells) =
            (self.metrics, scene_rows.map.window, scene_rows.cells(band));
        let column_at = |x: i32| {
            (x - metrics.left).div_euclid(metrics.cell_width).clamp(-1, metrics.columns.into())
        };
        let columns = column_at(pixels.start).max(0)..column_at(pixels.end - 1) + 1;
        let mut shows_map = false;
        self.flat(MAP_LINES, pixels.start..pixels.end.min(metrics.left), BLACK_COVER);
        for column in columns {
            let x = metrics.x(column as i16);
            let span = x..x + metrics.cell_width;
            match cells.get(column as usize) {
                Some(Some(cell)) => {
                    let [red, green, blue] = channels(cell.paper);
                    self.flat(MAP_LINES, span, [red, green, blue, u8::MAX]);
                }
                _ if crosses_window && (window.left..window.right).contains(&x) => {
                    self.flat(WRITTEN_LINE, span, [0]);
                    shows_map = true;
                }
                _ => self.flat(MAP_LINES, span, BLACK_COVER),
            }
        }
        self.flat(MAP_LINES, pixels.start.max(metrics.right())..pixels.end, BLACK_COVER);
        shows_map
    }

    /// Fills in the map's lines for one of its rows, as it crosses a band.
    #[inline(always)]
    fn fill_map(
        &mut self,
        vectors: impl Vectors,
        scene_rows: &SceneRows,
        (band, row): (i16, i32),
        pixels: Range<i32>,
    ) {
        let (map, cells) = (&scene_rows.map, scene_rows.cells_over_squares(band));
        let papers = [row - 1, row, row + 1].map(|row| scene_rows.papers(row));
        let mut neighbours = Neighbours::new(papers);
        for column in map.columns_under(pixels) {
            let (x, column) = (map.x(column), column as usize);
            if let Some(Some(_)) = cells.get(column) {
                continue;
            }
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

    /// Gives some pixels one level on each of some lines.
    #[inline(always)]
    fn flat<const N: usize>(&mut self, first_line: usize, pixels: Range<i32>, levels: [u8; N]) {
        for x in pixels.step_by(PAIR) {
            let start = self.place(x, PAIR);
            for (line, level) in self.lines[first_line..].iter_mut().zip(levels) {
                line[start..][..PAIR].fill(level);
            }
        }
    }

    #[inline(always)]
    fn gradient(&mut self, vectors: impl Vectors, x: i32, width: i32, shades: [EdgeSums; 3]) {
        let [lefts, centres, rights] = shades;
        let half = width / 2;
        // A left half overshoots into the right, so the last strip goes first.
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
