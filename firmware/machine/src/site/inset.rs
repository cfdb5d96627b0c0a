//! The floor at the other end of a nearby staircase, as the hero remembers it.

use naqbu_looks::LAST_SEEN;
use naqbu_render::colour::{dim, hex};
use naqbu_render::{Rgb888, RgbColor};
use naqbu_rules::{Game, LandmarkKind, Pos, Recollection, Terrain};
use naqbu_ui::pen::{Pen, bold};

/// How near the stairs must be, in squares.
const REACH: u16 = 5;
const ABOVE: Rgb888 = hex(0x8cc8ff);
const BELOW: Rgb888 = hex(0xc08448);
const OCCUPIED: Rgb888 = hex(0xffe840);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Up,
    Down,
}

#[derive(Clone, Copy)]
pub(super) struct Inset<'a> {
    floor: Recollection<'a>,
    way: Way,
    /// Where the stairs come out.
    landing: Pos,
}

impl<'a> Inset<'a> {
    pub(super) fn nearest(game: &'a Game) -> Option<Self> {
        let near = game.landmarks().filter(|landmark| landmark.pos.distance(game.pos()) <= REACH);
        let insets = near.filter_map(|landmark| {
            let (way, floor) = match landmark.kind {
                LandmarkKind::StairsUp => (Way::Up, game.recollect(game.depth().above())?),
                LandmarkKind::StairsDown => (Way::Down, game.recollect(game.depth().below())?),
                _ => return None,
            };
            let landing = if way == Way::Up { floor.stairs_down() } else { floor.stairs_up() }?;
            Some((landmark.pos.distance(game.pos()), Self { floor, way, landing }))
        });
        insets.min_by_key(|(distance, _)| *distance).map(|(_, inset)| inset)
    }

    /// The pen's edge becomes its frame.
    pub(super) fn draw(self, pen: &mut Pen) {
        let colour = if self.way == Way::Up { ABOVE } else { BELOW };
        let (inside, mut is_occupied) = (pen.area.inset(1), false);
        for (column, row) in inside.cells() {
            let (x, y) = (column - pen.area.column, row - pen.area.row);
            let pos = self.landing.offset(x - pen.columns() / 2, y - pen.rows() / 2);
            match (self.floor.last_seen(pos), self.floor.terrain(pos)) {
                (Some(kind), _) => {
                    let mut cell = pen.part(x, y, 1, 1).papered(LAST_SEEN);
                    cell.put(0, 0, kind.row().glyph, bold(Rgb888::BLACK));
                    is_occupied = true;
                }
                (_, Some(stairs @ (Terrain::StairsUp | Terrain::StairsDown))) => {
                    pen.put(x, y, stairs.glyph(), bold(colour))
                }
                (_, Some(terrain)) => pen.put(x, y, terrain.glyph(), dim(colour, 170)),
                (None, None) => {}
            }
        }
        pen.frame(if is_occupied { OCCUPIED } else { colour });
        match self.way {
            Way::Up => pen.centre(0, bold(colour), " ↑1 "),
            Way::Down => pen.centre(pen.rows() - 1, bold(colour), " ↓1 "),
        }
    }
}
