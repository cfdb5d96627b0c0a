//! Strokes that run from a source to a target.

use super::ActiveStroke;
use super::table::FLIGHT;
use crate::canvas::{Mark, Point};
use crate::maths::{Angle, WHOLE, arch, between, ease_out, part, ramp};
use crate::noise::square_hash;

const FLIGHT_TIME: i32 = FLIGHT as i32;

impl ActiveStroke<'_, '_> {
    fn along(&self, amount: i32) -> Point {
        self.source.towards(self.target, amount)
    }

    fn steps(&self) -> i32 {
        i32::from(self.playing.source.distance(self.playing.target)).max(1)
    }

    /// From 256 when the head reaches a point `amount` along, to 0 at the end; 0 before.
    fn afterglow(&self, amount: i32) -> i32 {
        let arrival = part(FLIGHT_TIME, amount);
        if self.age < arrival { 0 } else { ramp(self.age, self.length, arrival) }
    }

    fn head(&mut self, glyph: char) {
        if self.age < FLIGHT_TIME {
            let at = self.along(self.age * WHOLE / FLIGHT_TIME);
            self.glow(at, 4 * WHOLE, 150);
            self.mark(Mark::new(at, glyph, self.ramp.hot).bold());
        }
    }

    pub(super) fn trace(&mut self, glyphs: &[char]) {
        let steps = self.steps();
        for step in 1..=steps {
            let amount = step * WHOLE / steps;
            let (at, glow) = (self.along(amount), self.afterglow(amount));
            let flicker = (square_hash(step, self.age / 70, self.playing.key) & 63) as i32;
            let heat = part(glow, WHOLE - flicker);
            self.heat(at.square(), heat);
            for beside in at.square().neighbours().take(4) {
                self.heat(beside, part(heat, heat) / 3);
            }
            for ember in 0..2 {
                let mut rng = self.rng(step * 3 + ember);
                let drift = Point::new(rng.around(90), -rng.within(0, 330)).scaled(WHOLE - glow);
                let place = at + Point::new(rng.around(128), rng.around(70)) + drift;
                let mark = Mark::new(place, rng.pick(glyphs), self.ramp.at(glow + 60));
                self.mark(mark.faded(glow * 2).sized(between(96, 192, glow) & !0x1f));
            }
        }
        self.head('✸');
    }

    pub(super) fn dart(&mut self, glyph: char) {
        let beads = self.steps() * 3;
        for bead in 1..=beads {
            let amount = bead * WHOLE / beads;
            let (at, glow) = (self.along(amount), self.afterglow(amount));
            if bead % 3 == 0 {
                self.heat(at.square(), if self.is_calm() { WHOLE } else { glow / 2 });
            }
            self.mark(Mark::new(at, '∙', self.ramp.at(glow)).faded(part(glow, glow)));
        }
        self.head(glyph);
    }

    pub(super) fn lightning(&mut self) {
        let second = self.length * 3 / 10;
        let (strike, heat) = match self.age < second {
            true => (0, between(70, WHOLE, ramp(self.age, second, 40))),
            false => (1, ramp(self.age, self.length, second + 60)),
        };
        let way = self.target - self.source;
        let across = way.angle() + Angle::QUARTER;
        let joints = (way.span() / 420).max(2);
        let mut last = self.source;
        for joint in 1..=joints {
            let mut rng = self.rng(joint * 2 + strike);
            let side = if (joint + strike) % 2 == 0 { 1 } else { -1 };
            let swerve = if joint == joints { 0 } else { side * rng.within(120, 400) };
            let next = self.along(joint * WHOLE / joints) + Point::polar(across, swerve);
            self.streak(last, next, heat, 256);
            if rng.within(0, 2) == 0 && joint < joints {
                let fork = Point::polar(way.angle() + Angle::turns(side, 7), rng.within(300, 700));
                self.streak(next, next + fork, heat * 2 / 3, 160);
            }
            last = next;
        }
        self.glow(self.target, 4 * WHOLE, heat / 2);
    }

    /// A solid line made of dots, over a lit floor.
    fn streak(&mut self, from: Point, to: Point, heat: i32, size: i32) {
        let dots = ((to - from).span() / 52).max(1);
        for dot in 0..dots {
            let at = from.towards(to, dot * WHOLE / dots);
            if dot % 5 == 0 {
                self.heat(at.square(), heat * 2 / 3);
            }
            let mark = Mark::new(at, '•', self.ramp.at(heat + 40));
            self.mark(mark.sized(size * 3 / 4).faded(heat * 3 / 2));
        }
    }

    pub(super) fn breath(&mut self, glyphs: &[char]) {
        const HALF_WIDTH: i32 = 6000;
        const MARKS: i32 = 56;
        let aim = self.target - self.source;
        let (facing, reach) = (aim.angle(), aim.span() + 6 * WHOLE);
        let front = part(reach, ramp(self.age, 0, FLIGHT_TIME * 5 / 4));
        let life = ramp(self.age, self.length, self.length / 3);
        for (square, way) in self.canvas.disc(self.source, front) {
            let astray = i32::from((way.angle() + -facing).0 as i16).abs();
            let core =
                ramp(astray, HALF_WIDTH * 3 / 2, 0).min(ramp(way.span(), reach, reach - 3 * WHOLE));
            self.heat(square, part(part(ease_out(core), life), self.flicker(square)));
        }
        for index in 0..MARKS {
            let mut rng = self.rng(index);
            let born = rng.within(0, self.length * 3 / 5) * index / MARKS;
            let flown = ramp(self.age, born, born + self.length * 2 / 5);
            let heading = facing + Angle(rng.around(HALF_WIDTH) as u16);
            let at =
                self.source + Point::polar(heading, part(reach, (flown + ease_out(flown)) / 2));
            let mark = Mark::new(at, rng.pick(glyphs), self.ramp.at(280 - flown / 2));
            self.mark(mark.sized(between(128, 224, flown) & !0x1f).faded(arch(flown) * 2));
        }
    }

    pub(super) fn slash(&mut self) {
        const DOTS: i32 = 16;
        let facing = (self.target - self.source).angle();
        let side = if self.playing.key.is_multiple_of(2) { 1 } else { -1 };
        let drawn = part(DOTS, ramp(self.progress, -40, 110));
        for dot in 0..drawn {
            let sweep = Angle::turns(side * (2 * dot - DOTS), 5 * DOTS);
            let at = self.target + Point::polar(facing + sweep, 350);
            let size = between(96, 160, arch(dot * WHOLE / DOTS)) & !0x1f;
            let mark = Mark::new(at, '•', self.ramp.at(self.remaining() + 60));
            self.mark(mark.sized(size).faded(self.remaining() * 2));
        }
    }
}
