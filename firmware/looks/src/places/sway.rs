//! The two ways that water moves the view: the sway at 100 ft, and the swells of heavy water.
//! Floor, walls, items and creatures move by different amounts, and none leaves its square.

use naqbu_records::Millis;
use naqbu_render::{Layer, Letter};

use super::style::{Feature, PlaceLook};
use crate::budget::Decoration;
use crate::canvas::{Canvas, Point};
use crate::colours::lit;
use crate::maths::{Angle, WHOLE, arch, part, ramp, smooth};

const FIRST_SWELL: u64 = 14_000;
const BETWEEN_SWELLS: u64 = 47_000;
const SWELL_LENGTH: u64 = 6_000;
/// The time on a floor at which its first swell leans furthest.
pub(crate) const SWELL_PEAK: Millis = Millis(FIRST_SWELL + SWELL_LENGTH * 3 / 10);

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

/// The swell under way, if any.
#[derive(Clone, Copy)]
pub(crate) struct Swell {
    /// How far the view has gone down to the layered camera.
    depth: i32,
    /// From -256 to 256.
    lean: i32,
    progress: i32,
}

impl Swell {
    pub(crate) fn at(canvas: &mut Canvas, look: &PlaceLook, on_floor: Millis) -> Option<Self> {
        let age = on_floor.0.checked_sub(FIRST_SWELL)? % BETWEEN_SWELLS;
        let rocks =
            look.has(Feature::HeavyWater) && age < SWELL_LENGTH && canvas.style.moves_letters();
        (rocks && canvas.affords(Decoration::ViewMotion)).then(|| {
            let progress = (age * WHOLE as u64 / SWELL_LENGTH) as i32;
            let depth = smooth(ramp(progress, 0, 70).min(ramp(progress, WHOLE, WHOLE - 70)));
            let lean = part(Angle::cycle(Millis(age), SWELL_LENGTH as u32).sin(), depth);
            Self { depth, lean, progress }
        })
    }

    /// The water's light sways across the view.
    pub(crate) fn wash(self, canvas: &mut Canvas, look: &PlaceLook) {
        const HALF_WIDTH: i32 = 9 * WHOLE;
        let shown = canvas.view.squares();
        let crest = Point::from(shown.centre())
            + Point::new(self.lean * i32::from(shown.width()) * 2 / 5, 0);
        let light = look.water.map_or(look.accent, |water| water.gleam);
        let reach = Point::new(HALF_WIDTH + 3 * WHOLE, i32::from(shown.height()) * WHOLE);
        for (square, way) in canvas.block(crest, reach) {
            let curl = Angle::turns(way.y / 14 + self.progress * 2, WHOLE).sin() * 3;
            let height = arch(ramp(way.x + curl, -HALF_WIDTH, HALF_WIDTH));
            let amount = part(part(height, height), self.depth) / 7;
            canvas.repaper(square, |paper| lit(paper, light, amount));
        }
    }

    pub(crate) fn rock(self, canvas: &mut Canvas, ranges: LetterRanges) {
        let (middle_column, middle_row) = canvas.view.viewport.centre();
        for (index, letter) in canvas.letters().iter_mut().enumerate() {
            let (east, south) =
                (i32::from(letter.column - middle_column), i32::from(letter.row - middle_row));
            let spread = Point::new(east * 2, south * 3).scaled(self.depth);
            let roll = Point::new(part(self.lean, 90), part(self.lean, east * 2));
            letter.offset += (spread + roll).scaled(ranges.height(index, letter)).into();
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
