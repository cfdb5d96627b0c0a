//! On a curved screen a cell's paper must follow its letter. That shows only where it meets the
//! map or paper of another colour, so only those cells are painted again.

use super::Placer;
use crate::draw::lanes::channels;
use crate::draw::sprite::Falloff::Flat;
use crate::{Cell, GridSize, Rgb888, Terminal};

/// Which cells of a row are on a boundary, starting one column early.
type Boundaries = [bool; GridSize::MAX_SIDE as usize + 2];

/// Wider than the name of any button.
const GROUND_REACH: i16 = 7;

pub fn follow_letters(placer: &mut Placer, terminal: &Terminal) {
    let metrics = placer.metrics;
    erase_highlights_on_the_border(placer, terminal);
    let mut boundaries: [Boundaries; 2] = [[false; _]; 2];
    for row in 0..metrics.rows {
        boundaries = [boundaries[1], [false; _]];
        mark_boundaries(terminal.row(row), terminal.row(row + 1), &mut boundaries);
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
fn mark_boundaries(cells: &[Option<Cell>], below: &[Option<Cell>], marks: &mut [Boundaries; 2]) {
    let paper = |cell: &Option<Cell>| cell.map(|cell| cell.paper);
    for (index, pair) in cells.windows(2).enumerate() {
        if paper(&pair[0]) != paper(&pair[1]) {
            marks[0][index + 1..index + 3].fill(true);
        }
    }
    for (index, (cell, under)) in cells.iter().zip(below).enumerate() {
        if paper(cell) != paper(under) {
            // The cells on either side touch one of the two at a corner.
            marks.iter_mut().for_each(|row| row[index..index + 3].fill(true));
        }
    }
}
