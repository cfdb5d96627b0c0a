//! The swells of heavy water. The view becomes layers that rock apart: far water, the floor, what
//! stands on it, and the walls' height. No creature or item leaves its square.

use naqbu_records::Millis;
use naqbu_render::{Form, Layer, Letter, Rgb888, RgbColor};
use naqbu_rules::Pos;

use super::style::{Feature, PlaceLook};
use crate::budget::Decoration;
use crate::canvas::{Canvas, Mark, Point, SquareKind};
use crate::colours::{dim, lit, mix};
use crate::maths::{Angle, WHOLE, byte, part, ramp, smooth};

const FIRST_SWELL: u64 = 14_000;
const BETWEEN_SWELLS: u64 = 47_000;
const SWELL_LENGTH: u64 = 6_000;
/// The time on a floor at which its first swell leans furthest.
pub(crate) const SWELL_PEAK: Millis = Millis(FIRST_SWELL + SWELL_LENGTH * 3 / 10);
/// The furthest that the floor and what stands on it move, which leaves room for a creature's own
/// motion within its square.
const MOST_ON_FLOOR: i32 = 84;
/// Copies of a lit wall's letter, one above another.
const STOREYS: i32 = 2;

/// The swell under way.
#[derive(Clone, Copy)]
pub(crate) struct Swell {
    /// How far the view has gone down to the layered camera.
    depth: i32,
    /// From -256 to 256.
    lean: i32,
    /// What it rocks about.
    middle: Point,
}

impl Swell {
    pub(crate) fn at(
        canvas: &mut Canvas,
        look: &PlaceLook,
        on_floor: Millis,
        middle: Point,
    ) -> Option<Self> {
        let age = on_floor.0.checked_sub(FIRST_SWELL)? % BETWEEN_SWELLS;
        let rocks =
            look.has(Feature::HeavyWater) && age < SWELL_LENGTH && canvas.style.moves_letters();
        (rocks && canvas.affords(Decoration::ViewMotion)).then(|| {
            let progress = (age * WHOLE as u64 / SWELL_LENGTH) as i32;
            let depth = smooth(ramp(progress, 0, 60).min(ramp(progress, WHOLE, WHOLE - 60)));
            let lean = part(Angle::cycle(Millis(age), SWELL_LENGTH as u32).sin(), depth);
            Self { depth, lean, middle }
        })
    }

    /// `standing` is where the foreground starts in the frame's letters.
    pub(crate) fn draw(self, canvas: &mut Canvas, look: &PlaceLook, standing: usize) {
        let light = mix(look.water.map_or(look.accent, |water| water.gleam), look.accent, 128);
        self.rock(canvas, standing);
        self.flood(canvas, light);
        self.raise_walls(canvas);
    }

    /// How far the tilt lowers something this far east of the middle, at the depth of the far water.
    fn tilt(self, east: i32) -> i32 {
        part(east, self.lean) / 7
    }

    fn rock(self, canvas: &mut Canvas, standing: usize) {
        let (backdrop, (left, top)) = (canvas.backdrop(), canvas.view.cell(Pos::new(0, 0)));
        for (index, letter) in canvas.letters().iter_mut().enumerate() {
            let square = Pos::new(letter.column - left, letter.row - top);
            let tilt = self.tilt(Point::from(square).x - self.middle.x);
            let on_floor = (tilt / 4).clamp(-MOST_ON_FLOOR, MOST_ON_FLOOR);
            let is_far = match (letter.layer, letter.form) {
                (Layer::Mark, _) => backdrop.tile(square).ground == SquareKind::Dark,
                (Layer::Behind, Form::Glyph) => i32::from(letter.scale.x) > 8 * WHOLE,
                _ => false,
            };
            let shift = match index < standing {
                true if is_far => Point::new(-3 * self.lean, tilt),
                true => Point::new(self.lean / 8, on_floor),
                false => Point::new(part(self.lean, MOST_ON_FLOOR), on_floor),
            };
            letter.offset += shift.into();
        }
    }

    /// Water rises to a surface that tilts across the view, with lines of waves under it.
    fn flood(self, canvas: &mut Canvas, light: Rgb888) {
        const LINES: i32 = 3;
        let shown = canvas.view.squares();
        let height = i32::from(shown.height()) * WHOLE;
        let level = self.middle.y + height / 2 - part(height * 5 / 8, self.depth);
        let surface = |x: i32| level + self.tilt(x - self.middle.x);
        canvas.repaper_all(|square, tile, paper| {
            let at = Point::from(square);
            let below = at.y - surface(at.x);
            let wet = ramp(below, -WHOLE, WHOLE / 2).min(ramp(below, 9 * WHOLE, -2 * WHOLE));
            // The walls' paper cannot rock with their letters.
            let is_wall = tile.ground == SquareKind::Wall;
            let kept = WHOLE - part(if is_wall { 130 } else { 70 }, self.depth);
            let amount = part(wet, self.depth) / 3;
            if amount > 0 { lit(dim(paper, kept), light, amount) } else { dim(paper, kept) }
        });
        for line in 0..LINES {
            for column in (shown.left - 4..shown.right + 4).filter(|column| column % 2 == 0) {
                let x = i32::from(column) * WHOLE - self.lean * (line + 1);
                let at = Point::new(x, surface(x) + line * 3 * WHOLE / 2);
                if canvas.tile(at.square()).ground == SquareKind::Dark {
                    let wave = Mark::new(at, '≈', mix(light, Rgb888::WHITE, 90));
                    canvas.scatter(wave.faded(part(self.depth, 230 - line * 60)));
                }
            }
        }
    }

    /// Lit walls stand up toward the eye, and their tops swing furthest.
    fn raise_walls(self, canvas: &mut Canvas) {
        for (square, _) in canvas.walls().filter(|(_, tile)| tile.in_sight) {
            let Some(&mut foot) = canvas.terrain_letter(square) else { continue };
            let way = Point::from(square) - self.middle;
            let rise = Point::new(way.x / 28, way.y.signum() * 40 + way.y / 20).scaled(self.depth);
            let storey = rise + Point::new(self.lean / 2, self.tilt(way.x) / 4);
            for level in 1..=STOREYS {
                let shift = storey.scaled(level * WHOLE);
                let at = Point::from(square)
                    + shift
                    + Point::new(foot.offset.x.into(), foot.offset.y.into());
                let under = canvas.tile(at.square());
                if canvas.would_cover(at) {
                    break;
                }
                let is_over_floor = under.in_sight && under.ground != SquareKind::Wall;
                if is_over_floor && level > 1 {
                    break;
                }
                let opacity =
                    part(self.depth, 190 - level * 56) / if is_over_floor { 3 } else { 1 };
                canvas.put(Letter {
                    offset: foot.offset + shift.into(),
                    opacity: byte(opacity),
                    layer: Layer::Behind,
                    ..foot
                });
            }
        }
    }
}
