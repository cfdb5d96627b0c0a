//! Markers at the viewport's edge, for foes in view that the camera does not hold.

use heapless::Vec;
use naqbu_render::colour::hex;
use naqbu_render::{Area, Layer, Letter, MapLayer, Rgb888, RgbColor, Weight};
use naqbu_rules::{Creature, Game, Pos};

use crate::{Placement, creature_colour};

const ARROW: Rgb888 = hex(0xff5040);
/// How far along the edge a marker may slide to find bare ground, in the order tried.
const SLIDES: [i16; 13] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6];
/// Past this many, markers may lie on each other.
const MOST_APART: usize = 32;

/// A letter, with an arrow beside it that points the way to a square.
#[derive(Clone, Copy)]
pub(crate) struct Marker {
    pub(crate) pos: Pos,
    pub(crate) glyph: char,
    pub(crate) ink: Rgb888,
    pub(crate) arrow: Rgb888,
}

impl Marker {
    pub(crate) fn of(foe: &Creature) -> Self {
        Self {
            pos: foe.pos,
            glyph: foe.kind.row().glyph,
            ink: creature_colour(foe.kind),
            arrow: ARROW,
        }
    }
}

/// Draws those whose squares are not shown.
pub(crate) fn draw(
    markers: impl Iterator<Item = Marker>,
    game: &Game,
    creatures: &[Creature],
    placement: Placement,
    viewport: Area,
    map: &mut MapLayer,
) {
    let inside =
        Area::new(viewport.column + 3, viewport.row + 1, viewport.columns - 6, viewport.rows - 2);
    let mut taken = Vec::<(i16, i16), MOST_APART>::new();
    for marker in markers.filter(|it| !placement.shows(it.pos)) {
        let (column, row) = placement.terminal_cell(marker.pos);
        let x = column.min(inside.right() - 1).max(inside.column);
        let y = row.min(inside.bottom() - 1).max(inside.row);
        let (east, south, arrow) = match ((column - x).signum(), (row - y).signum()) {
            (_, -1) => (0, -1, '▲'),
            (_, 1) => (0, 1, '▼'),
            (-1, _) => (-1, 0, '◀'),
            _ => (1, 0, '▶'),
        };
        let is_bare = |cell| {
            placement.is_bare_under(game, cell)
                && creatures.iter().all(|it| it.pos != placement.square_under(cell))
        };
        let is_free = |&(x, y): &(i16, i16)| {
            inside.contains(x, y)
                && !taken.contains(&(x, y))
                && [(x, y), (x + east, y + south)].into_iter().all(is_bare)
        };
        let places = SLIDES.map(|slide| (x + slide * south, y + slide * east));
        let (x, y) = places.into_iter().find(is_free).unwrap_or((x, y));
        taken.push((x, y)).ok();
        let own = (x, y, marker.glyph, marker.ink);
        for (x, y, glyph, ink) in [own, (x + east, y + south, arrow, marker.arrow)] {
            let letter =
                |glyph, ink| Letter { layer: Layer::Overlay, ..Letter::new(x, y, glyph, ink) };
            map.push(letter('█', Rgb888::BLACK));
            map.push(Letter { weight: Weight::Bold, ..letter(glyph, ink) });
        }
    }
}
