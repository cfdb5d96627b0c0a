//! On a curved screen a cell's paper must follow its letter. That shows only where it meets the
//! map or paper of another colour, so only those cells are painted again.

use embedded_graphics::pixelcolor::IntoStorage;
use heapless::Vec;

use super::Placer;
use crate::draw::lanes::channels;
use crate::draw::sprite::Falloff::Flat;
use crate::{Cell, GridSize, Rgb888, Terminal};

/// Which cells of a row are on a boundary, starting one column early.
type Boundaries = [bool; GridSize::MAX_SIDE as usize + 3];

/// Wider than the name of any button.
const GROUND_REACH: i16 = 7;

pub fn follow_letters(placer: &mut Placer, terminal: &Terminal) {
    let metrics = placer.metrics;
    erase_highlights_on_the_border(placer, terminal);
    let mut boundaries: [Boundaries; 2] = [[false; _]; 2];
    let mut below = papers(terminal.row(0));
    for row in 0..metrics.rows {
        boundaries = [boundaries[1], [false; _]];
        let above = core::mem::replace(&mut below, papers(terminal.row(row + 1)));
        mark_boundaries(&above, &below, &mut boundaries);
        let cells = (0..metrics.columns).zip(terminal.row(row)).zip(&boundaries[0][1..]);
        // Neighbours that have one paper and move alike are painted together.
        let mut run: Option<([i32; 4], Rgb888)> = None;
        for ((column, cell), _) in cells.filter(|(_, on_boundary)| **on_boundary) {
            let Some(cell) = cell else { continue };
            let (x, y, _) = placer.distortion.bend(metrics.x(column), metrics.y(row));
            match &mut run {
                Some(([left, top, width, _], paper))
                    if (*top, *paper) == (y, cell.paper) && x <= *left + *width =>
                {
                    *width = x + metrics.cell_width - *left;
                }
                _ => paint(
                    placer,
                    run.replace(([x, y, metrics.cell_width, metrics.cell_height], cell.paper)),
                ),
            }
        }
        paint(placer, run);
    }
}

fn paint(placer: &mut Placer, run: Option<([i32; 4], Rgb888)>) {
    if let Some((bounds, paper)) = run {
        placer.wash(bounds, [Flat; 2], paper, u8::MAX);
    }
}

/// At the screen's edge no neighbour moves in over what a highlight leaves behind.
fn erase_highlights_on_the_border(placer: &mut Placer, terminal: &Terminal) {
    let metrics = placer.metrics;
    let (right, bottom) = (metrics.columns - 1, metrics.rows - 1);
    let ends = (0..=right).flat_map(|column| [(column, 0), (column, bottom)]);
    for (column, row) in ends.chain((1..bottom).flat_map(|row| [(0, row), (right, row)])) {
        let Some(Cell { paper, .. }) = terminal.get(column, row) else { continue };
        let lightness = |paper: Rgb888| channels(paper).into_iter().max();
        let beside = |(x, y)| terminal.get(column + x, row + y).map_or(paper, |cell| cell.paper);
        let neighbours = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(beside);
        if neighbours == [paper; 4] {
            continue;
        }
        // The neighbour may be a highlight too, so the ground is looked for further along the row.
        let along = (-GROUND_REACH..=GROUND_REACH).map(|x| beside((x, 0)));
        let papers = [paper].into_iter().chain(neighbours).chain(along);
        let darkest = papers.min_by_key(|&paper| lightness(paper)).unwrap_or(paper);
        if darkest != paper {
            let home = [metrics.x(column), metrics.y(row), metrics.cell_width, metrics.cell_height];
            placer.wash(home, [Flat; 2], darkest, u8::MAX);
        }
    }
}

/// Marks both cells wherever one in `cells` touches a later one that is unlike it.
fn mark_boundaries(cells: &[u32], below: &[u32], [marks, marks_below]: &mut [Boundaries; 2]) {
    let mut across: Boundaries = [false; _];
    for ((differs, left), right) in across[1..].iter_mut().zip(cells).zip(cells.iter().skip(1)) {
        *differs = left != right;
    }
    let mut down: Boundaries = [false; _];
    for ((differs, upper), lower) in down[2..].iter_mut().zip(cells).zip(below) {
        *differs = upper != lower;
    }
    for index in 1..marks.len() - 2 {
        // The cells on either side touch one of the two at a corner.
        marks_below[index] = down[index] | down[index + 1] | down[index + 2];
        marks[index] |= marks_below[index] | across[index - 1] | across[index];
    }
}

/// A number for each cell's paper, or for its having none.
fn papers(cells: &[Option<Cell>]) -> Vec<u32, { GridSize::MAX_SIDE as usize }> {
    cells
        .iter()
        .map(|cell| cell.as_ref().map_or(u32::MAX, |cell| cell.paper.into_storage()))
        .collect()
}
