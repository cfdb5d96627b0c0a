//! Markers at the viewport's edge, for foes in view that the camera does not hold.

use naqbu_render::colour::hex;
use naqbu_render::{Area, Layer, Letter, MapLayer, Rgb888, RgbColor, Weight};
use naqbu_rules::Creature;

use crate::{Placement, creature_colour};

const ARROW: Rgb888 = hex(0xff5040);

/// Each is the foe's letter, with an arrow beside it that points the way.
pub(crate) fn draw(
    creatures: &[Creature],
    placement: Placement,
    viewport: Area,
    map: &mut MapLayer,
) {
    for foe in creatures.iter().filter(|it| it.foe && !placement.shows(it.pos)) {
        let (column, row) = placement.terminal_cell(foe.pos);
        let x = column.min(viewport.right() - 4).max(viewport.column + 3);
        let y = row.min(viewport.bottom() - 2).max(viewport.row + 1);
        let (east, south, arrow) = match ((column - x).signum(), (row - y).signum()) {
            (_, -1) => (0, -1, '▲'),
            (_, 1) => (0, 1, '▼'),
            (-1, _) => (-1, 0, '◀'),
            _ => (1, 0, '▶'),
        };
        let own = (x, y, foe.kind.row().glyph, creature_colour(foe.kind));
        for (x, y, glyph, ink) in [own, (x + east, y + south, arrow, ARROW)] {
            let letter =
                |glyph, ink| Letter { layer: Layer::Overlay, ..Letter::new(x, y, glyph, ink) };
            map.push(letter('█', Rgb888::BLACK));
            map.push(Letter { weight: Weight::Bold, ..letter(glyph, ink) });
        }
    }
}
