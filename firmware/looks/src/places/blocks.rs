//! Early 3D: every wall is a solid block.

use naqbu_render::{Form, Layer, Letter, Scale};

use crate::canvas::{Canvas, SquareKind};
use crate::colours::{below_white, dim};

/// A block's top takes the light that its paper had. It follows its letter, so it slumps in the dream.
pub(super) fn raise(canvas: &mut Canvas) {
    for (square, _) in canvas.walls() {
        let Some(&mut letter) = canvas.terrain_letter(square) else { continue };
        let mut top = letter.ink;
        canvas.repaper(square, |paper| {
            top = below_white(paper);
            dim(paper, 70)
        });
        // The letter is cut into the top, which then reads as one surface.
        if let Some(letter) = canvas.terrain_letter(square) {
            letter.ink = dim(top, 140);
        }
        let mut shows = |east, south| {
            let next = square.offset(east, south);
            let is_wall = canvas.tile(next).ground == SquareKind::Wall;
            !(is_wall && canvas.terrain_letter(next).is_some_and(|next| abuts(&letter, next)))
        };
        let form = Form::Block { front: shows(0, 1), side: shows(1, 0) };
        let (layer, scale) = (Layer::Behind, Scale::ONE);
        canvas.put(Letter { form, layer, scale, ink: top, ..letter });
    }
}

/// Whether two neighbours stand so close that no face shows between them.
fn abuts(one: &Letter, other: &Letter) -> bool {
    const CRACK: u16 = 12;
    one.offset.x.abs_diff(other.offset.x).max(one.offset.y.abs_diff(other.offset.y)) <= CRACK
}
