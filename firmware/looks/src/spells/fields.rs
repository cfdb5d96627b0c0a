//! Strokes that light or bend the floors and walls around a centre.

use naqbu_rules::Pos;

use super::ActiveStroke;
use super::style::Winding;
use crate::budget::Decoration;
use crate::canvas::{Mark, Point, SquareKind};
use crate::colours::lit;
use crate::maths::{Angle, WHOLE, arch, between, ease_out, part, ramp, smooth};
use crate::noise::{clouds, pos_hash};

impl ActiveStroke<'_, '_> {
    /// Rises over the first `attack` 256ths of the stroke, and falls from `release` on.
    pub(super) fn envelope(&self, attack: i32, release: i32) -> i32 {
        smooth(ramp(self.progress, 0, attack).min(ramp(self.progress, WHOLE, release)))
    }

    /// How much of a square's heat its flicker leaves at this moment, up to 256.
    #[inline]
    pub(super) fn flicker(&self, square: Pos) -> i32 {
        WHOLE - (pos_hash(square, (self.age / 70) as u32) & 63) as i32
    }

    pub(super) fn burst(&mut self, paces: i32) {
        let radius = paces + WHOLE;
        let reach = part(radius, ease_out(ramp(self.progress, -6, 36)));
        for (square, way) in self.canvas.block(self.centre, Point::new(radius, radius)) {
            let core = ease_out(ramp(way.paces(), reach + WHOLE / 2, 0));
            self.heat(square, part(part(core, self.remaining() + 50), self.flicker(square)));
            self.bend(square, way.resized(part(90, arch(ramp(self.progress, 0, 90)))), 0);
        }
    }

    pub(super) fn cloud(&mut self, radius: i32) {
        let reach = part(radius, between(150, WHOLE, ease_out(self.progress)));
        for (square, way) in self.canvas.disc(self.centre, reach) {
            let billow = clouds(way.x / 2 + self.age / 5, way.y + self.age / 4, self.playing.key);
            let body = part(ease_out(ramp(way.span(), reach, 0)), 120 + billow / 2);
            self.heat(square, part(body, self.envelope(12, 120)));
        }
    }

    pub(super) fn ring(&mut self, radius: i32) {
        const THICKNESS: i32 = 3 * WHOLE;
        let front = part(radius, (self.progress + ease_out(self.progress)) / 2);
        let life = ramp(self.progress, WHOLE, 110);
        for (square, way) in self.canvas.disc(self.centre, front + WHOLE) {
            let behind = front - way.span();
            if behind < THICKNESS {
                let crest = part(ramp(behind, THICKNESS, 0).min(ramp(behind, -WHOLE, 0)), life);
                self.heat(square, crest);
                self.bend(square, way.resized(crest / 2), 0);
            }
        }
    }

    pub(super) fn survey(&mut self, radius: i32) {
        const LINGER: i32 = 22 * WHOLE;
        let front = part(radius, ramp(self.progress, 0, 200));
        let life = ramp(self.progress, WHOLE, 170);
        for (square, way) in self.canvas.disc(self.centre, front) {
            let behind = front - way.span();
            let heat = match self.canvas.tile(square).ground {
                SquareKind::Wall => ramp(behind, LINGER, 0),
                _ => ramp(behind, 2 * WHOLE, 0) / 2,
            };
            self.heat(square, part(heat, life));
        }
    }

    pub(super) fn rays(&mut self, radius: i32) {
        const RAYS: i32 = 8;
        let reach = part(radius, ease_out(ramp(self.progress, 0, 130)));
        let (turn, life) = (Angle::turns(self.progress, 14 * WHOLE), self.envelope(16, 110));
        for (square, way) in self.canvas.disc(self.centre, reach) {
            let spoke = Angle((way.angle() + -turn).0.wrapping_mul(RAYS as u16)).cos().max(0);
            let beam = spoke.max(ramp(way.span(), 4 * WHOLE, WHOLE));
            self.heat(square, part(part(beam, ease_out(ramp(way.span(), reach, 0))), life));
        }
        for ray in 0..RAYS {
            for bead in 2..12 {
                let at =
                    self.centre + Point::polar(turn + Angle::turns(ray, RAYS), reach * bead / 13);
                self.mark(Mark::new(at, '∙', self.ramp.hot).faded(part(life, WHOLE - bead * 16)));
            }
        }
    }

    pub(super) fn drain(&mut self, radius: i32) {
        let depth = part(self.envelope(28, 80), self.strength);
        for (square, way) in self.canvas.disc(self.centre, radius) {
            self.canvas
                .shade(square, part(ramp(way.span(), radius, radius * 2 / 3), part(depth, 240)));
        }
    }

    pub(super) fn twist(&mut self, radius: i32) {
        let wound = smooth(arch(self.progress));
        for (square, way) in self.canvas.disc(self.centre, radius) {
            let grip = part(ramp(way.span(), radius, 0), wound);
            let turned = Point::polar(way.angle() + Angle::turns(grip, 3 * WHOLE), way.span());
            self.heat(square, grip * 2 / 3);
            self.bend(square, turned - way, grip & !0x3f);
        }
    }

    pub(super) fn quake(&mut self, radius: i32) {
        for (square, way) in self.canvas.disc(self.centre, radius) {
            let force = part(ease_out(ramp(way.span(), radius, 0)), self.remaining());
            let bits = pos_hash(square, (self.age / 45) as u32);
            let jitter = Point::new((bits & 255) as i32 - 128, (bits >> 8 & 127) as i32 - 64);
            self.heat(square, part(force, 60 + (bits >> 25) as i32));
            self.bend(square, jitter.scaled(force), 0);
        }
    }

    pub(super) fn fold(&mut self, winding: Winding) {
        const RADIUS: i32 = 5 * WHOLE;
        let shut = match winding {
            Winding::In => self.envelope(170, 190),
            Winding::Out => self.envelope(20, 40),
        };
        for (square, way) in self.canvas.disc(self.centre, RADIUS) {
            let grip = part(ease_out(ramp(way.span(), RADIUS, 0)), shut);
            self.heat(square, grip / 2);
            self.bend(square, way.scaled(-part(grip, 210)), 0);
        }
        self.circle(winding, 2 * RADIUS);
    }

    pub(super) fn pillar(&mut self) {
        const HEIGHT: i32 = 12 * WHOLE;
        let (life, top) = (self.envelope(24, 90), self.centre - Point::new(0, HEIGHT / 2));
        for (square, _) in self.canvas.block(top, Point::new(2 * WHOLE, HEIGHT / 2)) {
            let way = Point::from(square) - self.centre;
            let shaft = part(ramp(way.x.abs(), 5 * WHOLE / 2, 0), ramp(-way.y, HEIGHT, 0));
            self.heat(square, part(shaft, life));
        }
    }

    pub(super) fn flare(&mut self, width: i32) {
        let life = part(self.remaining(), self.remaining());
        for (square, way) in self.canvas.disc(self.centre, width / 2) {
            self.heat(square, part(ramp(way.span(), width * 2 / 3, 0), life));
        }
        // The paper carries the rest, at far less cost than a glow as wide.
        self.glow(self.centre, width.min(4 * WHOLE), life / 3);
    }

    pub(super) fn lens(&mut self, radius: i32, strength: i32) {
        let strength = part(strength, arch(ease_out(self.progress)));
        self.canvas.lens(self.centre.square(), radius, strength);
    }

    pub(super) fn flash(&mut self) {
        const BRIGHTEST: i32 = 56;
        if self.playing.may_flash && !self.is_calm() && self.canvas.affords(Decoration::Bloom) {
            let (light, amount) = (self.ramp.body, part(BRIGHTEST, self.remaining()));
            for square in self.canvas.view.squares().squares() {
                self.canvas.repaper(square, |paper| lit(paper, light, amount));
            }
        }
    }

    pub(super) fn shake(&mut self, reach: i32) -> Point {
        if !self.canvas.style.moves_letters() || !self.canvas.affords(Decoration::ViewMotion) {
            return Point::default();
        }
        Point::polar(self.rng(self.age / 33).angle(), part(reach, self.remaining()))
    }
}
