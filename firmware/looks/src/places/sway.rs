//! The sway at 100 ft. Floor, walls, items and creatures move by different amounts, and none leaves
//! its square.

use naqbu_render::{Layer, Letter};

use super::style::{Feature, PlaceLook};
use crate::budget::Decoration;
use crate::canvas::{Canvas, Point};
use crate::maths::{WHOLE, part};

/// Where in a frame's letters each kind starts; the backdrop's come before them all.
#[derive(Clone, Copy)]
pub(crate) struct LetterRanges {
    pub(crate) marks: usize,
    pub(crate) items: usize,
    pub(crate) creatures: usize,
}

impl LetterRanges {
    /// How near the eye a letter is, from -256 (the scenery) to 256 (the walls' tops).
    fn height(self, index: usize, letter: &Letter) -> i32 {
        match letter.layer {
            Layer::Square if index < self.marks && letter.glyph == '#' => WHOLE,
            Layer::Square if index < self.marks => 60,
            _ if index < self.marks => -WHOLE,
            _ if index < self.items => 60,
            _ if index < self.creatures => 130,
            _ => 180,
        }
    }
}

pub(crate) fn sway(canvas: &mut Canvas, look: &PlaceLook, ranges: LetterRanges) {
    let sways = look.has(Feature::Seeping) && canvas.style.moves_letters();
    if sways && canvas.affords(Decoration::ViewMotion) {
        let drift =
            Point::new(part(canvas.cycle(7_300).sin(), 100), part(canvas.cycle(11_900).sin(), 34));
        for (index, letter) in canvas.letters().iter_mut().enumerate() {
            letter.offset += drift.scaled(ranges.height(index, letter)).into();
        }
    }
}
