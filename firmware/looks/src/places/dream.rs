//! Dumuzi's dream, in which the walls hold only where the light is.

use naqbu_render::{Letter, Offset};
use naqbu_rules::Pos;

use crate::canvas::Point;
use crate::maths::{WHOLE, between, byte, part, ramp};
use crate::noise::{clouds, pos_hash};

/// Leans come in few sizes, so that few shapes need to be resampled.
const LEAN_STEP: i32 = 48;

/// How a floor's or a wall's letter leans. Neighbours lean together.
pub(super) fn lean(square: Pos) -> i16 {
    let drift = clouds(i32::from(square.x) * 32, i32::from(square.y) * 64, 0);
    ((drift * 4 / WHOLE - 1) * LEAN_STEP) as i16
}

/// Lets a wall's letter slide `amount` of the way to where it lies when out of the light.
pub(super) fn slump(letter: &mut Letter, square: Pos, hero: Pos, amount: i32) {
    let bits = pos_hash(square, 1);
    let distance = (Point::from(square) - hero.into()).span();
    let looseness = between(90, WHOLE, ramp(distance, 5 * WHOLE, 26 * WHOLE)) & !0x1f;
    let looseness = part(looseness, amount);
    let side = (bits & 255) as i32 - 128;
    letter.offset =
        Offset::new(part(side / 3, looseness), part(40 + (bits >> 8 & 63) as i32, looseness));
    letter.shear = lean(square) + (part(side * 3 / 2, looseness) / LEAN_STEP * LEAN_STEP) as i16;
    letter.scale.y = (WHOLE - (part(72, looseness) & !0x1f)) as u16;
    letter.opacity = byte(WHOLE - part(50, looseness));
}
