//! Particles. Each is worked out from the time, so none is stored.

use naqbu_render::Rgb888;
use naqbu_render::colour::hex;

use super::{Canvas, Mark, Point};
use crate::maths::{Angle, WHOLE, arch, ease_out, part};
use crate::noise::CosmeticRng;

/// How a particle moves during its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParticlePath {
    /// So far east and south, wavering on the way.
    Drift(i32, i32),
    /// Straight down so far, gathering speed.
    Drop(i32),
    /// Up, out and down again.
    Fountain(i32),
    /// From the centre to its place, slowing.
    Outward,
    /// From its place to the centre, curling.
    Inward,
    /// In restless loops.
    Buzz,
    /// Nowhere: it swells and shrinks.
    Wink,
}

impl ParticlePath {
    /// Where a particle is `age` through its life, from the centre; `home` is its own place.
    pub(crate) fn place(self, home: Point, turn: Angle, age: i32) -> Point {
        let round = |times: i32| turn + Angle::turns(age * times, WHOLE);
        match self {
            Self::Drift(east, south) => {
                let waver = Point::new(part(round(1).sin(), 70), part(round(1).cos(), 20));
                home + Point::new(east, south).scaled(age) + waver.scaled(age)
            }
            Self::Drop(depth) => home + Point::new(0, part(depth, part(age, age))),
            Self::Fountain(height) => {
                Point::new(part(home.x, age), part(home.y, age) - part(height, arch(age * 7 / 8)))
            }
            Self::Outward => home.scaled(ease_out(age)),
            Self::Inward => {
                let curl = home.angle() + Angle::turns(age, 3 * WHOLE);
                Point::polar(curl, part(home.span(), WHOLE - part(age, age)))
            }
            Self::Buzz => home.scaled(WHOLE / 2) + Point::new(round(3).sin(), round(5).cos() / 2),
            Self::Wink => home,
        }
    }
}

/// A few particles that keep being reborn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Particles {
    pub(crate) glyphs: &'static [char],
    pub(crate) ink: Rgb888,
    pub(crate) count: u32,
    /// Milliseconds from one birth to the next.
    pub(crate) life: u32,
    pub(crate) path: ParticlePath,
    /// How far from the centre they are born.
    pub(crate) spread: i32,
    pub(crate) size: i32,
}

impl Particles {
    pub(crate) const fn new(
        glyphs: &'static [char],
        ink: u32,
        count: u32,
        life: u32,
        path: ParticlePath,
    ) -> Self {
        Self { glyphs, ink: hex(ink), count, life, path, spread: 150, size: 192 }
    }

    pub(crate) const fn spread(self, spread: i32) -> Self {
        Self { spread, ..self }
    }

    pub(crate) const fn sized(self, size: i32) -> Self {
        Self { size, ..self }
    }

    /// Draws them around `centre`; `key` tells one swarm from another.
    pub(crate) fn draw(&self, canvas: &mut Canvas, centre: Point, key: u32) {
        for index in 0..self.count {
            let mark = self.particle(canvas, key, index, |rng| {
                Point::polar(rng.angle(), rng.within(self.spread / 2, self.spread + 1))
            });
            canvas.scatter(Mark { at: mark.at + centre, ..mark });
        }
    }

    /// One of them as it is now, born where `home` says.
    pub(crate) fn particle(
        &self,
        canvas: &Canvas,
        key: u32,
        index: u32,
        home: impl FnOnce(&mut CosmeticRng) -> Point,
    ) -> Mark {
        let life = u64::from(self.life);
        let time =
            canvas.clock.0 + life * u64::from(index) / u64::from(self.count) + u64::from(key) * 397;
        let age = (time % life * WHOLE as u64 / life) as i32;
        let mut rng = CosmeticRng::new(key ^ ((time / life) as u32) << 8, index);
        let at = self.path.place(home(&mut rng), rng.angle(), age);
        let winks = self.path == ParticlePath::Wink;
        let size = if winks { part(self.size, 96 + part(arch(age), 160)) } else { self.size };
        Mark::new(at, rng.pick(self.glyphs), self.ink).faded(arch(age) * 5 / 4).sized(size & !0x1f)
    }
}
