//! Creatures out of sight, where they were last seen.

use naqbu_render::colour::hex;
use naqbu_render::{Cell, Layer, Letter, Rgb888, RgbColor, Scene, Weight};
use naqbu_rules::{Game, Pos, Terrain};

use crate::Placement;

/// Behind the black letter of a creature that is only remembered.
pub const LAST_SEEN: Rgb888 = hex(0xb858e0);
const POINTED_AT: Rgb888 = hex(0xf4d8ff);

/// They lie over all else on the map, so that no light or effect can make one look present. The
/// stairs stay in sight under one.
pub(crate) fn draw(game: &Game, placement: Placement, pointed: Option<Pos>, scene: &mut Scene) {
    let view = placement.view;
    for (kind, pos) in game.last_seen().filter(|&(_, pos)| view.index(pos).is_some()) {
        let glyph = match game.terrain(pos) {
            Some(stairs @ (Terrain::StairsDown | Terrain::StairsUp)) => stairs.glyph(),
            _ => kind.row().glyph,
        };
        let paper = if pointed == Some(pos) { POINTED_AT } else { LAST_SEEN };
        let (column, row) = view.cell(pos);
        if placement.projection.is_none() {
            scene.terminal.put(column, row, Cell::new(glyph, Rgb888::BLACK, paper).bold());
            continue;
        }
        let letter =
            |glyph, ink| Letter { layer: Layer::Front, ..Letter::new(column, row, glyph, ink) };
        scene.map.push(letter('█', paper));
        scene.map.push(Letter { weight: Weight::Bold, ..letter(glyph, Rgb888::BLACK) });
    }
}
