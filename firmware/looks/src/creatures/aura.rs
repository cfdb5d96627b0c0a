//! Draws what surrounds a creature.

use naqbu_render::colour::hex;
use naqbu_rules::Pos;

use super::style::Aura;
use crate::canvas::{Canvas, Mark, Point, SquareKind};
use crate::maths::{Angle, WHOLE, arch, between, part, ramp};
use crate::noise::{pos_hash, square_hash};

/// Whoever wears an aura.
#[derive(Clone, Copy)]
pub(crate) struct Wearer {
    pub(crate) square: Pos,
    /// Where its letter is, which may be between squares.
    pub(crate) at: Point,
    pub(crate) hero: Pos,
    /// Keeps it out of step with others of its kind.
    pub(crate) key: u32,
}

impl Wearer {
    pub(crate) const fn phase(self) -> Angle {
        Angle(square_hash(0, 0, self.key) as u16)
    }

    fn centre(self) -> Point {
        self.square.into()
    }
}

impl Aura {
    pub(super) const fn changes_ground(self) -> bool {
        use Aura::*;
        matches!(
            self,
            Pool { .. } | Strewn { .. } | Waves { .. } | Stare(_) | Sink { .. } | Heat { .. }
        )
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, wearer: Wearer) {
        match self {
            Self::Particles(particles) if !canvas.style.reduced_motion => {
                particles.draw(canvas, wearer.at, wearer.key)
            }
            Self::Particles(_) => {}
            Self::Pool { colour, radius } => pool(canvas, wearer, colour, radius),
            Self::Halo { colour, width, period } => {
                let breath = (canvas.beat(period) + wearer.phase()).wave();
                let width = part(width, between(208, 272, breath));
                canvas.glow(wearer.at, width, hex(colour), between(52, 84, breath));
            }
            Self::Orbit { glyph, ink, count, radius, period } => {
                for index in 0..count {
                    let angle = canvas.cycle(period) + wearer.phase() + Angle::turns(index, count);
                    let mark = Mark::new(wearer.at + Point::polar(angle, radius), glyph, hex(ink));
                    canvas.mark(mark.sized(176).faded(between(140, WHOLE, angle.wave())));
                }
            }
            Self::Emblems { marks, ink, size, beat } => {
                let spread = WHOLE + part(beat, (canvas.cycle(900) + wearer.phase()).wave());
                for &(glyph, east, south) in marks {
                    let at = wearer.at + Point::new(east, south).scaled(spread);
                    canvas.mark(Mark::new(at, glyph, hex(ink)).sized(size));
                }
            }
            Self::Strewn { glyphs, ink, radius, by_walls } => {
                strew(canvas, wearer.centre(), glyphs, ink, radius, by_walls)
            }
            Self::Waves { colour, radius, period } => waves(canvas, wearer, colour, radius, period),
            Self::Stare(colour) => stare(canvas, wearer, colour),
            Self::Shields(ink) => shields(canvas, wearer, ink),
            Self::Sink { radius } => {
                let pull = between(110, 190, (canvas.beat(2600) + wearer.phase()).wave());
                for (square, way) in canvas.disc(wearer.centre(), radius) {
                    let depth = part(pull, ramp(way.span(), radius, 0));
                    if canvas.tile(square).ground == SquareKind::Floor {
                        canvas.bend(square, way.resized(-depth), 0);
                    }
                }
            }
            Self::Heat { radius } => {
                for (square, way) in canvas.disc(wearer.centre(), radius) {
                    let angle = canvas.beat(520) + Angle::turns(way.y * 3 + way.x, 8 * WHOLE);
                    let waver = part(angle.sin(), ramp(way.span(), radius, 0));
                    canvas.bend(square, Point::new(waver / 3, 0), waver / 2);
                }
            }
            Self::Streams { ink, drops } => streams(canvas, wearer, ink, drops),
        }
    }
}

fn pool(canvas: &mut Canvas, wearer: Wearer, colour: u32, radius: i32) {
    for (square, way) in canvas.disc(wearer.centre(), radius) {
        let depth = part(ramp(way.span(), radius + WHOLE / 2, radius / 4), 220);
        let depth = if canvas.tile(square).ground == SquareKind::Wall { depth / 2 } else { depth };
        canvas.stain(square, hex(colour), depth);
    }
}

fn strew(canvas: &mut Canvas, at: Point, glyphs: &[char], ink: u32, radius: i32, by_walls: bool) {
    for (square, way) in canvas.disc(at, radius) {
        let tile = canvas.tile(square);
        let bits = pos_hash(square, ink);
        let is_seen_floor = tile.ground == SquareKind::Floor && tile.in_sight;
        if is_seen_floor && (tile.by_wall || !by_walls) && bits & 3 != 0 {
            let nudge = Point::new((bits >> 8 & 127) as i32 - 64, (bits >> 16 & 63) as i32 - 56);
            let glyph = glyphs[(bits >> 24) as usize % glyphs.len()];
            let mark = Mark::new(Point::from(square) + nudge, glyph, hex(ink)).sized(160);
            canvas.mark(mark.faded(between(90, 220, ramp(way.span(), radius, 0))));
        }
    }
}

fn waves(canvas: &mut Canvas, wearer: Wearer, colour: u32, radius: i32, period: u32) {
    let age = (canvas.beat(period) + wearer.phase()).progress();
    let front = part(radius, age);
    for (square, way) in canvas.disc(wearer.centre(), radius) {
        let crest = ramp((way.span() - front).abs(), 380, 0);
        if canvas.tile(square).in_sight {
            canvas.shine(square, hex(colour), part(crest, arch(age)) / 2);
        }
    }
}

fn stare(canvas: &mut Canvas, wearer: Wearer, colour: u32) {
    let steps = i32::from(wearer.square.distance(wearer.hero));
    for step in 1..steps {
        let at = wearer.centre().towards(wearer.hero.into(), step * WHOLE / steps);
        let throb = (canvas.beat(1400) + Angle::turns(-step, 6)).wave();
        if canvas.tile(at.square()).in_sight {
            canvas.shine(at.square(), hex(colour), between(90, 170, throb));
            canvas.mark(Mark::new(at, '∙', hex(colour)).faded(between(150, WHOLE, throb)));
        }
    }
}

fn shields(canvas: &mut Canvas, wearer: Wearer, ink: u32) {
    let facing = (Point::from(wearer.hero) - wearer.centre()).angle();
    for side in -1..=1 {
        let at = wearer.at + Point::polar(facing + Angle::turns(side, 11), 310);
        canvas.mark(Mark::new(at, '■', hex(ink)).sized(128));
    }
}

fn streams(canvas: &mut Canvas, wearer: Wearer, ink: u32, drops: i32) {
    let flow = canvas.cycle(1900).progress();
    for drop in 0..drops {
        let age = (flow + drop * WHOLE / drops) % WHOLE;
        let (out, down) = (between(150, 520, age), between(-70, 110, age) - part(130, arch(age)));
        for side in [-1, 1] {
            let mark = Mark::new(wearer.at + Point::new(side * out, down), '•', hex(ink));
            canvas.mark(mark.sized(96).faded(WHOLE - age / 2));
        }
    }
}
