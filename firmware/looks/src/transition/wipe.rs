//! Reading screens come and go by a short wipe, in which no letter moves.

use naqbu_render::colour::mix;
use naqbu_render::{Cell, Layer, Letter, Scene};

use super::snapshot::OldScreen;
use crate::maths::{WHOLE, byte, part, ramp};

/// How much of the screen the soft edge takes up, out of 256.
const EDGE: i32 = 48;

#[derive(Clone, Copy)]
pub(super) enum Wipe {
    Down,
    Across,
    Up,
}

pub(super) fn wipe(scene: &mut Scene, old: &OldScreen, wipe: Wipe, progress: i32) {
    let area = scene.size().area();
    let (columns, rows) = (i32::from(area.columns), i32::from(area.rows));
    let uncovered = |column: i16, row: i16| {
        let position = match wipe {
            Wipe::Down => i32::from(row) * WHOLE / rows,
            Wipe::Across => i32::from(column) * WHOLE / columns,
            Wipe::Up => (rows - 1 - i32::from(row)) * WHOLE / rows,
        };
        ramp(part(WHOLE + EDGE, progress) - position, 0, EDGE)
    };
    // A magnified map has no cells to give to the old screen, which therefore covers it.
    let is_magnified = scene.projection.is_magnified();
    let is_on_terminal = |letter: &&mut Letter| !is_magnified || letter.layer == Layer::Overlay;
    for letter in scene.map.letters_mut().iter_mut().filter(is_on_terminal) {
        letter.opacity = byte(part(letter.opacity.into(), uncovered(letter.column, letter.row)));
    }
    old.overlays.draw(scene, |column, row| uncovered(column.clamp(0, area.columns - 1), row));
    for (column, row) in area.cells() {
        let (before, shown) = (old.get(column, row), uncovered(column, row));
        match (scene.terminal.get(column, row), shown) {
            (_, WHOLE) | (None, 1..) => {}
            (Some(cell), 1..) if cell == before.cell => {}
            (Some(cell), 1..) => {
                let paper = mix(before.cell.paper, cell.paper, byte(shown));
                let ink = mix(paper, cell.ink, byte(shown));
                scene.terminal.put(column, row, Cell { ink, paper, ..cell });
            }
            _ if is_magnified || before.map_edge.is_none() => {
                scene.terminal.put(column, row, before.cell)
            }
            _ => {
                scene.terminal.take(column, row);
                scene.map.set_paper(column, row, before.paper());
                if let Some(letter) = before.letter(column, row) {
                    scene.map.push(Letter { layer: Layer::Mark, ..letter });
                }
            }
        }
    }
}
