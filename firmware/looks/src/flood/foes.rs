//! What a foe wears in the Flood: its health, a guardian's crown, and the sign that it is open.

use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, Scale};
use naqbu_rules::{Creature, FloodView, Meter, Pos, Squares, Trait};

use super::shapes::{Brush, GO};
use crate::canvas::{Mark, Point};
use crate::maths::{WHOLE, part};

const CROWN: Rgb888 = hex(0xffc830);
const HEALTH: Rgb888 = hex(0xff7060);
const LOST_HEALTH: Rgb888 = hex(0x401818);
/// From an eighth of a square wide to all of it.
const EIGHTHS: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];

pub(super) fn draw(brush: &mut Brush, flood: FloodView, creatures: &[Creature]) {
    let guardian = flood.guardian().map(|guardian| guardian.id);
    let mut labelled = Squares::EMPTY;
    for foe in creatures {
        // Enki's images are crowned too, or the crown would give him away.
        if Some(foe.id) == guardian || foe.kind.row().has(Trait::LastFoe) {
            crown(brush, foe.pos);
        }
        if flood.is_open(foe.id) {
            open(brush, flood, foe, &mut labelled);
        }
        if !foe.health.is_full() {
            health(brush, foe.pos.into(), foe.health);
        }
    }
}

/// It moves with the letter, and is only a band where it would reach into another.
fn crown(brush: &mut Brush, square: Pos) {
    let offset = brush.offset_of(square);
    let at = Point::from(square) + Point::new(offset.x.into(), offset.y.into());
    brush.rule(at + Point::new(0, -116), CROWN);
    if brush.is_occupied(square.offset(0, -1)) {
        return;
    }
    for (east, south) in [(-84, -146), (0, -160), (84, -146)] {
        let point = Mark::new(at + Point::new(east, south), '▲', CROWN);
        brush.stretched(point, Scale { x: 112, y: 176 });
    }
}

fn health(brush: &mut Brush, at: Point, health: Meter) {
    let eighths = (health.percent() as usize * EIGHTHS.len() / 100).min(EIGHTHS.len() - 1);
    for (glyph, ink) in [('█', LOST_HEALTH), (EIGHTHS[eighths], HEALTH)] {
        let bar = Mark::new(at + Point::new(0, brush.edge() + 8), glyph, ink);
        brush.stretched(bar, Scale { x: WHOLE as u16, y: 32 });
    }
}

/// A green box, and `×2` on whichever side is free.
fn open(brush: &mut Brush, flood: FloodView, foe: &Creature, labelled: &mut Squares) {
    brush.outline(Squares::of(foe.pos), GO);
    let is_free = |south: &i16| {
        let mut row = (-1..=1).map(|east| foe.pos.offset(east, *south));
        row.all(|square| {
            !brush.is_occupied(square) && !flood.is_marked(square) && !labelled.contains(square)
        })
    };
    let Some(south) = [-1, 1].into_iter().find(is_free) else { return };
    let bob = part(brush.canvas.beat(396).sin(), 14);
    let at = Point::from(foe.pos) + Point::new(0, i32::from(south) * WHOLE + bob);
    for square in (-1..=1).map(|east| foe.pos.offset(east, south)) {
        brush.clear(square);
        labelled.insert(square);
    }
    brush.text(at, "×2", GO, WHOLE, WHOLE);
}
