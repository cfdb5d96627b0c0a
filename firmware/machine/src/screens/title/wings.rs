//! The title's sky and water, carried on into the wings of a wide screen.

use naqbu_render::colour::{hex, mix};
use naqbu_render::{Cell, Scene};
use naqbu_ui::scramble::noise;

/// The stars keep to the rows above the dusk.
const STARRY_ROWS: i16 = 15;
const CELLS_TO_A_STAR: u32 = 22;

/// The terminal's own backdrop must have been painted.
pub(super) fn draw(scene: &mut Scene) {
    let (last_column, last_row) = (scene.size().columns() - 1, scene.size().rows() - 1);
    for (wing, edge) in scene.wings.areas().into_iter().zip([0, last_column]) {
        for (column, row) in wing.cells() {
            let [above, sky, below] = [row - 1, row, row + 1]
                .map(|row| scene.map.paper(edge, row.clamp(0, last_row)).colour);
            let chance = noise(column, row, 9);
            let cell = if row < STARRY_ROWS && chance.is_multiple_of(CELLS_TO_A_STAR) {
                let star = ['·', '∙', '·', '✦'][(chance / CELLS_TO_A_STAR) as usize % 4];
                Cell::new(star, mix(hex(0xc8c8e8), sky, (row * 14) as u8), sky)
            } else {
                // Two shades to a cell come closer to the terminal's smooth paper.
                Cell::new('▀', mix(sky, above, 64), mix(sky, below, 64))
            };
            scene.wings.put(column, row, cell);
        }
    }
}
