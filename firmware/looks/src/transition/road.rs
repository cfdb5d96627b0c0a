//! The Road of No Return draws itself from the hero towards the far side of the screen, narrowing
//! into the dark. It is drawn only with marks, so it hides nothing.

use naqbu_records::Millis;
use naqbu_render::colour::{add, dim, hex};
use naqbu_render::{Letter, Offset, Paper, Rgb888, Scale, Scene};

use super::ArrivalView;
use super::era::{ArrivalMotion, EraArrival};
use super::geometry::{ScreenPoint, TransitionArea};
use crate::maths::{Angle, WHOLE, arch, between, byte, ease_out, part, ramp};
use crate::noise::CosmeticRng;

/// Down a stair, the road starts as the last grains settle.
pub(super) const AFTER_STAIRS: Millis = Millis(900);
const CLAY: Rgb888 = hex(0xd89858);
const SAND: Rgb888 = hex(0xffdca0);
/// From the middle to the verge, at the hero's feet.
const HALF_WIDTH: i32 = 6 * WHOLE;
const VERGE_STONES: i32 = 44;
const FOOTPRINTS: i32 = 16;
const GRAINS: u32 = 70;

struct Road<'a> {
    stage: &'a TransitionArea,
    /// From the hero to where the road vanishes.
    course: ScreenPoint,
    /// One cell to the road's right.
    aside: ScreenPoint,
    /// How much of it is drawn, and how strongly; both out of 256.
    drawn: i32,
    presence: i32,
}

pub(super) fn draw(scene: &mut Scene, arrival: ArrivalView, age: Millis, motion: ArrivalMotion) {
    let (progress, drawn, presence) = match motion {
        ArrivalMotion::Calm => (0, WHOLE, WHOLE * 3 / 4),
        ArrivalMotion::Full => {
            let progress = (age.0 * WHOLE as u64 / EraArrival::Road.duration().0) as i32;
            (progress, ease_out(ramp(progress, 0, 130)), ramp(progress, WHOLE, 180))
        }
    };
    let stage = TransitionArea::new(arrival.viewport, arrival.hero, progress);
    let far = |share: i32| if share < WHOLE / 2 { WHOLE * 15 / 16 } else { WHOLE / 16 };
    let end = ScreenPoint::new(
        part(stage.size.x, far(stage.across(stage.centre))),
        part(stage.size.y, between(WHOLE / 2, far(stage.down(stage.centre)), WHOLE * 2 / 3)),
    );
    let course = stage.corner + end - stage.centre;
    let aside = ScreenPoint::polar(Angle::toward(course.x, course.y) + Angle::QUARTER, WHOLE);
    let road = Road { stage: &stage, course, aside, drawn, presence };
    road.pave(scene);
    road.verges(scene);
    road.footprints(scene, motion);
    if motion == ArrivalMotion::Full {
        road.sand(scene);
    }
}

impl Road<'_> {
    /// How wide it is, and how bright, `along` of the way; both shrink with distance.
    fn nearness(along: i32) -> i32 {
        WHOLE - along * 7 / 8
    }

    /// How far its middle wanders from the straight line.
    fn bend(along: i32) -> i32 {
        part(2 * Angle::turns(along, WHOLE).sin(), Self::nearness(along))
    }

    fn pave(&self, scene: &mut Scene) {
        let length = self.course.length().max(1);
        for (column, row) in self.stage.area.cells() {
            let at = ScreenPoint::of(column, row) - self.stage.centre;
            let along = (at.x * self.aside.y - at.y * self.aside.x) / length;
            let off_middle =
                (at.x * self.aside.x + at.y * self.aside.y) / WHOLE - Self::bend(along);
            let width = part(HALF_WIDTH, Self::nearness(along.clamp(0, WHOLE)));
            let within =
                part(ramp(off_middle.abs(), width + 2 * WHOLE, width - WHOLE), ramp(along, -24, 8));
            let light =
                part(part(within, ramp(along, self.drawn, self.drawn - 40)), Self::nearness(along));
            if along > -40 && off_middle.abs() < width + 5 * WHOLE {
                let paper = scene.map.paper(column, row);
                let colour = add(paper.colour, dim(CLAY, byte(part(light, self.presence) / 3)));
                let unlit = paper.colour == Paper::BLACK.colour;
                let paved = if unlit { Paper::smooth(colour) } else { Paper { colour, ..paper } };
                scene.map.set_paper(column, row, paved);
            }
        }
    }

    /// A mark `along` the road and `side` of the way to its right verge.
    fn mark(&self, scene: &mut Scene, (along, side): (i32, i32), glyph: char, strength: i32) {
        let nearness = Self::nearness(along);
        let aside = part(part(HALF_WIDTH, nearness), side) + Self::bend(along);
        let at = self.course.scaled(along) + self.aside.scaled(aside);
        let strength =
            part(part(strength, self.presence), ramp(along, self.drawn, self.drawn - 20));
        if strength > 0 && self.stage.shows(self.stage.centre + at) {
            let (column, row) = self.stage.focus;
            scene.map.push(Letter {
                opacity: byte(part(strength, between(WHOLE / 3, WHOLE, nearness))),
                scale: Scale::uniform(between(WHOLE / 2, WHOLE * 5 / 4, nearness) as u16),
                ..Letter::mark(column, row, Offset::new(at.x, at.y / 2), glyph, SAND)
            });
        }
    }

    fn verges(&self, scene: &mut Scene) {
        for stone in 0..VERGE_STONES {
            let even = stone * WHOLE / VERGE_STONES;
            let along = between(even, ease_out(even), WHOLE / 2);
            let glyph = if stone % 4 == 0 { '▲' } else { '•' };
            for side in [-WHOLE, WHOLE] {
                self.mark(scene, (along, side), glyph, WHOLE);
            }
        }
    }

    fn footprints(&self, scene: &mut Scene, motion: ArrivalMotion) {
        for step in 1..FOOTPRINTS {
            let trodden = self.stage.progress - step * 9;
            let strength = match motion {
                ArrivalMotion::Full => ramp(trodden, 0, 6).min(ramp(trodden, 100, 20)),
                ArrivalMotion::Calm => WHOLE,
            };
            let side = if step % 2 == 0 { WHOLE / 5 } else { -WHOLE / 5 };
            self.mark(scene, (step * WHOLE / FOOTPRINTS, side), '◆', strength);
        }
    }

    fn sand(&self, scene: &mut Scene) {
        for index in 0..GRAINS {
            let mut rng = CosmeticRng::new(4, index);
            let along =
                (rng.within(0, WHOLE) + part(self.stage.progress, rng.within(300, 600))) % WHOLE;
            let side = rng.around(WHOLE) + (rng.angle() + Angle::turns(along, WHOLE / 2)).sin() / 4;
            self.mark(scene, (along, side), rng.pick(&['·', '·', '∴', '~']), arch(along));
        }
    }
}
