//! Strokes made of stars and dots.

use core::fmt::Write;

use heapless::{String, Vec};
use naqbu_render::Scale;
use naqbu_rules::Pos;

use super::style::Winding;
use super::{ActiveStroke, Caption};
use crate::canvas::{Mark, ParticlePath, Point, SquareKind};
use crate::colours::{dim, mix};
use crate::maths::{Angle, WHOLE, arch, between, byte, ease_out, part, ramp, smooth};
use crate::noise::pos_hash;

/// Sizes move in steps, so that few shapes need to be resampled.
const SIZE_STEPS: i32 = !0x1f;

/// The squares that hold a digit in this frame. Past this many, numbers may overlap.
pub(super) type Written = Vec<Pos, 48>;

impl ActiveStroke<'_, '_> {
    pub(super) fn ward(&mut self, radius: i32) {
        const SIGNS: i32 = 8;
        let life = ramp(self.progress, WHOLE, 200);
        let drawn = smooth(ramp(self.age, 0, 520));
        let dots = radius / 18;
        for dot in 0..part(dots, drawn) {
            let at = self.centre + Point::polar(Angle::turns(dot, dots) + -Angle::QUARTER, radius);
            self.mark(Mark::new(at, '•', self.ramp.at(190)).sized(128).faded(life));
        }
        for sign in 0..SIGNS {
            let set = ramp(self.age, 300 + sign * 50, 480 + sign * 50);
            let angle = Angle::turns(sign, SIGNS) + Angle::turns(self.age, 24_000);
            let mark =
                Mark::new(self.centre + Point::polar(angle, radius * 7 / 10), '✳', self.ramp.hot);
            self.mark(mark.sized(between(256, 192, set) & SIZE_STEPS).faded(part(set, life)));
        }
        for (square, way) in self.canvas.disc(self.centre, radius + WHOLE) {
            let rim = ramp((way.span() - radius).abs(), 2 * WHOLE, 0).max(110);
            self.heat(square, part(part(rim, drawn), life) * 5 / 8);
        }
    }

    pub(super) fn flowers(&mut self, radius: i32) {
        for (square, way) in self.canvas.disc(self.centre, radius) {
            let bud = way.span() * 50 / radius;
            let closing = ramp(self.progress, bud + 206, bud + 130);
            let open = smooth(ramp(self.progress, bud, bud + 40).min(closing));
            self.heat(square, part(open, ramp(way.span(), radius * 3 / 2, 0)) / 2);
            let bits = pos_hash(square, self.playing.key);
            let tile = self.canvas.tile(square);
            if tile.ground == SquareKind::Floor
                && tile.in_sight
                && (square.x + square.y) % 2 == 0
                && bits & 3 != 0
            {
                let glyph = if bits & 4 == 0 { '✿' } else { '❀' };
                let ink = mix(self.ramp.body, self.ramp.hot, (bits >> 24) as i32);
                let size = part(208, open) & SIZE_STEPS;
                self.mark(Mark::new(square.into(), glyph, ink).sized(size).faded(open * 7 / 8));
            }
        }
    }

    pub(super) fn net(&mut self, radius: i32) {
        let cast = between(150, WHOLE, ease_out(ramp(self.progress, 0, 90)));
        let life = self.envelope(20, 130);
        for (square, way) in self.canvas.disc(self.centre, radius) {
            let (east, south) =
                (square.x - self.playing.target.x, square.y - self.playing.target.y);
            let on_cord = |along: i16| along.rem_euclid(6) == 0;
            let (rising, falling) = (on_cord(east + 2 * south), on_cord(east - 2 * south));
            let opacity = part(life, ramp(way.span(), radius, radius / 2));
            for (on, slope) in [(rising, -1), (falling, 1)] {
                for bead in (0..3).filter(|_| on) {
                    let at = self.centre
                        + (way + Point::new(170, slope * 85).scaled(bead * WHOLE)).scaled(cast);
                    let glyph = if rising && falling && bead == 0 { '✦' } else { '∙' };
                    self.mark(Mark::new(at, glyph, self.ramp.at(200)).faded(opacity));
                }
            }
        }
    }

    pub(super) fn portal(&mut self) {
        const STONES: i32 = 14;
        let open = self.envelope(60, 170);
        let radius = part(3 * WHOLE, open);
        for (square, way) in self.canvas.disc(self.centre, radius + WHOLE) {
            self.canvas.shade(square, part(ramp(way.span(), radius, 0), self.strength));
            self.heat(square, part(ramp((way.span() - radius).abs(), WHOLE, 0), open) * 3 / 4);
        }
        for stone in 0..STONES {
            let at = self.centre
                + Point::polar(Angle::turns(stone, STONES) + Angle::turns(self.age, 1100), radius);
            let glyph = if stone % 2 == 0 { '✦' } else { '•' };
            self.mark(Mark::new(at, glyph, self.ramp.at(210)).sized(192).faded(open));
        }
    }

    pub(super) fn spiral(&mut self, winding: Winding, radius: i32) {
        const ARMS: i32 = 3;
        const BEADS: i32 = 14;
        const LAG: i32 = 7;
        let head = part(WHOLE + BEADS * LAG, self.progress);
        for bead in 0..BEADS {
            let along = head - bead * LAG;
            if !(0..WHOLE).contains(&along) {
                continue;
            }
            let out = if winding == Winding::Out { along } else { WHOLE - along };
            let heat = WHOLE - bead * 9;
            let (glyph, size) = if bead % 4 == 0 { ('✦', 192) } else { ('•', 128) };
            for arm in 0..ARMS {
                let angle = Angle::turns(arm, ARMS) + Angle::turns(out, WHOLE);
                let at = self.centre + Point::polar(angle, between(WHOLE, radius, out));
                let opacity = part(heat, ramp(out, WHOLE, 190));
                let mark = Mark::new(at, glyph, self.ramp.at(heat)).sized(size);
                self.mark(mark.faded(opacity + opacity / 2));
            }
        }
    }

    pub(super) fn sparks(&mut self, glyphs: &[char], count: u32, reach: i32, path: ParticlePath) {
        for index in 0..count as i32 {
            let mut rng = self.rng(index);
            let thrown = matches!(path, ParticlePath::Outward | ParticlePath::Fountain(_));
            let born = if thrown { 0 } else { rng.within(0, 90) };
            let age = ramp(self.progress, born, rng.within(190, WHOLE));
            let home = Point::polar(rng.angle(), rng.within(reach / 3, reach));
            let at = self.centre + path.place(home, rng.angle(), age);
            let opacity = if thrown { 2 * (WHOLE - age) } else { arch(age) * 3 / 2 };
            let mark = Mark::new(at, rng.pick(glyphs), self.ramp.at(WHOLE - age * 2 / 3));
            self.mark(mark.sized(rng.pick(&[128, 160, 192])).faded(opacity));
        }
    }

    pub(super) fn circle(&mut self, winding: Winding, width: i32) {
        let (size, opacity) = match winding {
            Winding::Out => (ease_out(self.progress), self.remaining()),
            Winding::In => (WHOLE - ease_out(self.progress), arch(self.progress)),
        };
        if !self.is_calm() {
            let width = between(2 * WHOLE, width, size) & !0x3f;
            self.canvas.ring(self.centre, width, self.ramp.at(200), part(opacity, 210));
        }
    }

    pub(super) fn caption(&mut self, written: &mut Written) {
        if self.is_calm() {
            return;
        }
        let mut text = String::<11>::new();
        let outcome = match self.playing.caption {
            Caption::Loss(amount) => write!(text, "{amount}"),
            Caption::Gain(amount) => write!(text, "+{amount}"),
            _ => return,
        };
        let Some(first) = outcome.ok().and_then(|()| self.clear_place(text.len() as i32, written))
        else {
            return;
        };
        let first = first + Point::new(0, between(20, -100, ease_out(self.progress)));
        let opacity = self.remaining() * 3;
        for (index, digit) in (0..).zip(text.chars()) {
            let at = first + Point::new(index * WHOLE, 0);
            self.canvas.shadow(at, Scale { x: 640, y: 384 }, opacity.min(220));
            self.canvas.shade(at.square(), opacity.min(WHOLE) * 2 / 3);
            // It rises across two rows, and would be cut up by the walls' letters in either.
            let (left, fades) =
                (WHOLE - opacity.min(WHOLE) * 3 / 4, !self.canvas.style.clean_display);
            for south in [-WHOLE / 3, WHOLE / 3] {
                if let Some(under) =
                    self.canvas.terrain_letter((at + Point::new(0, south)).square())
                {
                    match fades {
                        true => under.opacity = under.opacity.min(byte(left)),
                        false => under.ink = dim(under.ink, left),
                    }
                }
            }
            written.push(at.square()).ok();
            self.canvas.mark(Mark::new(at, digit, self.ramp.at(215)).bold().faded(opacity));
        }
    }

    /// Where a number can start so that all of it shows, since half a number would mislead.
    /// The side away from the blow comes first.
    fn clear_place(&self, digits: i32, written: &Written) -> Option<Point> {
        let away = if self.target.x < self.source.x { -1 } else { 1 };
        let places =
            [-1, -2, 1].into_iter().flat_map(|south| [away, 0, -away].map(|side| (side, south)));
        let is_clear = |first: &Point| {
            let square = |digit: i32| (*first + Point::new(digit * WHOLE, 0)).square();
            // Two numbers side by side would read as one.
            (0..digits).all(|digit| self.canvas.can_mark(square(digit)))
                && (-1..=digits).all(|digit| !written.contains(&square(digit)))
        };
        let east = |side: i32| if side > 0 { 1 } else { -digits / (2 + side) };
        places
            .map(|(side, south)| self.centre + Point::new(east(side) * WHOLE, south * WHOLE))
            .find(is_clear)
    }

    pub(super) fn remains(&mut self) {
        if let Caption::Figure(glyph, ink) = self.playing.caption {
            let swell = if self.canvas.style.clean_display { 0 } else { ease_out(self.progress) };
            let mark = Mark::new(self.centre, glyph, mix(ink, self.ramp.hot, self.progress * 4));
            let opacity = part(self.remaining(), self.remaining());
            self.mark(mark.bold().sized(between(WHOLE, 448, swell) & SIZE_STEPS).faded(opacity));
        }
    }
}
