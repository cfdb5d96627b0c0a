//! Signatures of the map's paper. Each square has a word, and a table of their running sums gives
//! the signature of any rectangle of squares in four look-ups.

use core::ops::Range;

use embedded_graphics::pixelcolor::IntoStorage;

use crate::draw::lanes::PAIR;
use crate::draw::metrics::Metrics;
use crate::draw::scene_rows::SceneRows;
use crate::{GridSize, Paper};

/// The low bits of a sum count the squares that are not black.
const COUNT_BITS: u32 = GridSize::MAX_CELLS.ilog2() + 1;

/// The sums over the squares that can affect the window.
pub struct PaperSums<'a> {
    /// For each corner of a square, the sum of those above and to the left.
    sums: &'a [u64],
    stride: usize,
    rows: Range<i32>,
    /// For each pair of tiles, the corners on either side of the squares that affect it.
    corners: &'a [[u8; 2]],
}

impl<'a> PaperSums<'a> {
    pub const ROOM: usize = GridSize::MAX_CELLS + 2 * GridSize::MAX_SIDE as usize + 1;

    pub fn new(scene_rows: &SceneRows, sums: &'a mut [u64], corners: &'a mut [[u8; 2]]) -> Self {
        const WIDTH: i32 = PAIR as i32;
        let (map, (all_columns, all_rows)) = (&scene_rows.map, scene_rows.size());
        let window = map.window;
        let columns = map.columns_affecting(window.left - WIDTH..window.right + WIDTH);
        let columns = clamped(columns, &(0..all_columns));
        let rows = clamped(map.rows_affecting(window.top..window.bottom), &(0..all_rows));
        for (pair, x) in corners.iter_mut().zip((0..).step_by(PAIR)) {
            let Range { start, end } = clamped(map.columns_affecting(x..x + WIDTH), &columns);
            *pair = [(start - columns.start) as u8, (end - columns.start) as u8];
        }
        let stride = columns.len() + 1;
        sums[..stride].fill(0);
        for (index, row) in rows.clone().enumerate() {
            let (above, below) = sums[index * stride..][..2 * stride].split_at_mut(stride);
            let papers = &scene_rows.papers(row)[columns.start as usize..columns.end as usize];
            let (mut square, mut sum) = ((row << 8 | columns.start) as u64, 0u64);
            below[0] = 0;
            for ((paper, above), below) in papers.iter().zip(&above[1..]).zip(&mut below[1..]) {
                sum = sum.wrapping_add(word(paper, square));
                (*below, square) = (sum.wrapping_add(*above), square + 1);
            }
        }
        Self { sums, stride, rows, corners }
    }

    /// The signature of each pair of tiles in a band. Where all is black there is none, so the dark
    /// is not repainted as the map moves.
    #[inline(always)]
    pub fn in_band(
        &self,
        scene_rows: &SceneRows,
        band: i16,
        metrics: &Metrics,
    ) -> impl Fn(usize) -> Option<u64> {
        let rows = scene_rows.map.rows_affecting(metrics.y(band)..metrics.y(band + 1));
        let Range { start, end } = clamped(rows, &self.rows);
        let [top, foot] =
            [start, end].map(|row| &self.sums[(row - self.rows.start) as usize * self.stride..]);
        move |pair| {
            let [left, right] = self.corners[pair];
            let before =
                |corner: u8| foot[usize::from(corner)].wrapping_sub(top[usize::from(corner)]);
            Some(before(right).wrapping_sub(before(left)))
                .filter(|sum| sum % (1 << COUNT_BITS) != 0)
        }
    }
}

#[inline(always)]
fn word(paper: &Paper, square: u64) -> u64 {
    const SPREAD: u64 = 0xbf58_476d_1ce4_e5b9;
    let colour = u64::from(paper.colour.into_storage());
    let mixed = (square << 32 | (paper.edge as u64) << 24 | colour).wrapping_mul(SPREAD);
    (mixed ^ mixed >> 32).wrapping_mul(SPREAD << COUNT_BITS) | u64::from(colour != 0)
}

#[inline(always)]
fn clamped(range: Range<i32>, bounds: &Range<i32>) -> Range<i32> {
    let start = range.start.max(bounds.start).min(bounds.end);
    start..range.end.max(start).min(bounds.end)
}
