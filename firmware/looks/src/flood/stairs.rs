//! The stairs: barred while the guardian stands, and then a beacon.

use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, Scale};
use naqbu_rules::{FloodView, Pos, Squares};

use super::shapes::{Brush, GO};
use crate::canvas::{Mark, Point};
use crate::maths::{WHOLE, arch, between, part};

const STEPS: Rgb888 = hex(0xd0c070);
const BARS: Rgb888 = hex(0x606068);

pub(super) fn draw(brush: &mut Brush, flood: FloodView) {
    match flood.stairs() {
        Some(stairs) if flood.stairs_open() => beacon(brush, stairs),
        Some(stairs) if !brush.is_occupied(stairs) => barred(brush, stairs),
        _ => {}
    }
}

fn barred(brush: &mut Brush, square: Pos) {
    let at = Point::from(square);
    brush.clear(square);
    brush.plate(square, hex(0), WHOLE);
    for east in [-44, 44] {
        let bar = Mark::new(at + Point::new(east, 0), '█', BARS);
        brush.stretched(bar, Scale { x: 32, y: WHOLE as u16 });
    }
    brush.outline(Squares::of(square), BARS);
    brush.sign(Mark::new(at, '>', STEPS).bold());
}

/// An arrow bobs over it and another under it, and a circle closes on it.
fn beacon(brush: &mut Brush, square: Pos) {
    let (at, beat) = (Point::from(square), brush.canvas.beat(792));
    brush.outline(Squares::of(square), GO);
    for (south, glyph) in [(-1, '▼'), (1, '▲')] {
        let next = square.offset(0, south);
        if !brush.is_occupied(next) {
            let way = Point::new(0, i32::from(south) * (WHOLE - 20 + part(beat.sin(), 36)));
            brush.clear(next);
            brush.sign(Mark::new(at + way, glyph, GO).sized(3 * WHOLE / 2));
        }
    }
    if !brush.canvas.style.reduced_motion && !brush.has_sixteen_colours() {
        let width = between(8 * WHOLE, 3 * WHOLE, beat.progress()) & !0x3f;
        brush.canvas.ring(at, width, GO, arch(beat.progress()) / 2);
    }
}
