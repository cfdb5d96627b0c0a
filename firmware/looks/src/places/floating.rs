//! HD: whatever is not part of the floor floats over its shadow.

use naqbu_render::{Layer, Letter, Offset, Rgb888, RgbColor, Scale};
use naqbu_rules::Terrain;

use crate::budget::Decoration;
use crate::canvas::Canvas;
use crate::maths::{Angle, between};
use crate::noise::pos_hash;

/// How far below the middle of its square a shadow lies.
const GROUND: i32 = 92;

pub(super) fn lift(canvas: &mut Canvas) {
    for index in canvas.backdrop().letter_count()..canvas.letters().len() {
        let letter = canvas.letters()[index];
        if letter.layer != Layer::Square || matches!(letter.glyph, '<' | '>') {
            continue;
        }
        let square = canvas.square_of(&letter);
        let phase = if letter.glyph == '@' { 0 } else { pos_hash(square, 0) as u16 };
        let bobs = canvas.tile(square).in_sight;
        let bob = if bobs { (canvas.cycle(2600) + Angle(phase)).wave() } else { 0 };
        // An open door's letter is at the top of its square already.
        let height = if letter.glyph == Terrain::OpenDoor.glyph() {
            between(0, 20, bob)
        } else {
            between(60, 88, bob)
        };
        canvas.letters()[index].offset += Offset::new(0, -height);
        if canvas.affords(Decoration::Bloom) {
            let (column, row, offset) =
                (letter.column, letter.row, letter.offset + Offset::new(0, GROUND));
            let soft = Letter::glow(column, row, Scale { x: 720, y: 160 }, Rgb888::BLACK, 200);
            canvas.put(Letter { offset, ..soft });
            let core = Letter::mark(column, row, offset, '●', Rgb888::BLACK);
            let scale = Scale { x: 304, y: 96 };
            canvas.put(Letter { scale, opacity: 150, layer: Layer::Behind, ..core });
        }
    }
}
