//! Dumuzi's dream, in which the walls hold only where the light is.
//!
//! A wall's letter sags as the light leaves it, and falls further as the hero walks on, until it is
//! gone. Its paper and the floor's letters stay, so the way can still be found.

use naqbu_records::Millis;
use naqbu_render::{Letter, Offset, Rgb888, Scale};
use naqbu_rules::Pos;

use super::style::{Feature, PlaceLook};
use crate::canvas::{Canvas, Point, SquareKind};
use crate::colours::mix;
use crate::maths::{WHOLE, between, byte, ease_out, part, ramp};
use crate::noise::{clouds, pos_hash};

/// Leans come in few sizes, so that few shapes need to be resampled.
const LEAN_STEP: i32 = 48;
/// How far a wall's letter hangs as soon as it is out of the light.
const SAG: i32 = 48;
/// From this far from the hero a wall starts to fall, and from this far it has fallen all the way.
const HOLDS: i32 = 2 * WHOLE;
const LOOSE: i32 = 25 * WHOLE;
/// A letter that has fallen this far is gone.
const GONE: i32 = 7 * WHOLE;
/// One that has faded to less than this is gone too.
const FAINTEST: u8 = 16;
/// Milliseconds for the walls to follow a step.
const FOLLOW: u64 = 420;

/// How a wall's letter leans. Neighbours lean together.
pub(super) fn lean(square: Pos) -> i16 {
    let drift = clouds(i32::from(square.x) * 32, i32::from(square.y) * 64, 0);
    ((drift * 4 / WHOLE - 1) * LEAN_STEP) as i16
}

/// Lets a wall's letter sag by `amount`, and tip away from the hero. Under reduced motion it goes no
/// further.
pub(super) fn slump(letter: &mut Letter, square: Pos, hero: Pos, amount: i32) {
    let away = i32::from((square.x - hero.x).signum());
    letter.offset = Offset::new(0, part(SAG, amount));
    letter.shear = lean(square) + (part(away, amount) * LEAN_STEP) as i16;
}

/// The place that the walls hold around, which trails the hero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dream {
    from: Point,
    to: Point,
    since: Millis,
}

impl Dream {
    pub(crate) fn enter(&mut self, hero: Pos) {
        *self = Self { from: hero.into(), to: hero.into(), since: Millis(0) };
    }

    pub(crate) fn observe(&mut self, hero: Pos, now: Millis) {
        if self.to != hero.into() {
            *self = Self { from: self.centre(now), to: hero.into(), since: now };
        }
    }

    fn centre(&self, now: Millis) -> Point {
        let progress = (now - self.since).0.min(FOLLOW) * WHOLE as u64 / FOLLOW;
        self.from.towards(self.to, ease_out(progress as i32))
    }

    /// Lets each wall fall in proportion to its [sag](slump), so one that the light has reached
    /// climbs back.
    pub(crate) fn draw(&self, canvas: &mut Canvas, look: &PlaceLook) {
        if !look.has(Feature::Dream) || !canvas.style.moves_letters() {
            return;
        }
        let centre = self.centre(canvas.now);
        for (square, _) in canvas.walls() {
            fall(canvas, square, (Point::from(square) - centre).span(), look.wall.ink);
        }
    }
}

fn fall(canvas: &mut Canvas, square: Pos, distance: i32, ink: Rgb888) {
    let sag = canvas.terrain_letter(square).map_or(0, |letter| letter.offset.y.into());
    if sag <= 0 {
        return;
    }
    let bits = pos_hash(square, 1);
    let looseness = part(ramp(distance, HOLDS, LOOSE), ramp(sag, 0, SAG));
    // Neighbours hang together at first, and part as they fall.
    let fold = clouds(i32::from(square.x) * 64, i32::from(square.y) * 40, 1);
    let weight = between(fold, (bits & 255) as i32, looseness / 2);
    let drop = part(between(GONE / 3, 2 * GONE, weight), part(looseness, looseness));
    let side = (bits >> 8 & 255) as i32 - 128;
    let shift = Point::new(part(side, drop) / 4, drop);
    let at = Point::from(square) + shift + Point::new(0, sag);
    let under = canvas.tile(at.square());
    // It must not seem to block a way.
    let shown = match under.ground {
        _ if drop > SAG / 2 && canvas.would_cover(at) => 0,
        _ if at.square() == square => WHOLE,
        _ if under.in_sight => 0,
        SquareKind::Floor | SquareKind::Fixture => WHOLE / 3,
        SquareKind::Dark | SquareKind::Wall => WHOLE,
    };
    let Some(letter) = canvas.terrain_letter(square) else { return };
    letter.offset += shift.into();
    // It has left its paper, and would be lost in the dark.
    letter.ink = mix(letter.ink, ink, ramp(drop, 0, WHOLE) / 2);
    letter.opacity = byte(part(part(letter.opacity.into(), shown), ramp(drop, GONE, WHOLE)));
    if letter.opacity < FAINTEST {
        letter.opacity = 0;
    }
    if drop > WHOLE / 2 {
        let is_far = drop > 2 * WHOLE;
        letter.shear = (side.signum() * LEAN_STEP * if is_far { 5 } else { 3 }) as i16;
        letter.scale = if is_far { Scale { x: 160, y: 256 } } else { Scale { x: 224, y: 288 } };
    }
}
