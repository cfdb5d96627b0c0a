//! Early 3D: every wall is a solid block.

use naqbu_render::{Form, Layer, Letter, Scale};

use crate::canvas::{Canvas, SquareKind};
use crate::colours::{below_white, dim};

/// A block's top takes the light that its paper had. It follows its letter, so it slumps in the dream.
pub(super) fn raise(canvas: &mut Canvas) {
    for square in canvas.view.squares().squares() {
        if canvas.tile(square).ground != SquareKind::Wall {
            continue;
        }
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
        let (form, layer, scale) = (Form::Block, Layer::Behind, Scale::ONE);
        canvas.put(Letter { form, layer, scale, ink: top, ..letter });
    }
}
