//! Waves on standing water, and on the open water in the dark around it.

use naqbu_render::{Rgb888, RgbColor};
use naqbu_rules::Pos;

use super::style::{PlaceLook, Scenery, WaterLayout};
use crate::canvas::{Canvas, Mark, Point, SquareKind};
use crate::colours::mix;
use crate::maths::{Angle, WHOLE, arch, between, part};
use crate::noise::square_hash;

/// Water shallower than this has no waves.
const SHALLOW: u8 = 150;
/// The dark has at most one line of waves in each patch of this many columns and rows.
const PATCH: (i16, i16) = (12, 2);
const LINE: i32 = 6;

pub(super) fn draw(canvas: &mut Canvas, look: &PlaceLook) {
    let Some(water) = look.water else { return };
    let ink = mix(mix(water.gleam, look.accent, 128), Rgb888::WHITE, 50);
    if water.layout == WaterLayout::Moat {
        on_floor(canvas, ink);
    }
    if look.scenery == Scenery::Billows {
        in_the_dark(canvas, ink);
    }
}

/// They lie above the floor's own letter, and only those in sight move.
fn on_floor(canvas: &mut Canvas, ink: Rgb888) {
    let flow = canvas.beat(2600);
    for (square, tile) in canvas.backdrop().tiles() {
        if tile.water < SHALLOW || tile.ground != SquareKind::Floor {
            continue;
        }
        let place = Angle::turns(i32::from(square.x) * 2 + i32::from(square.y) * 5, 13);
        let phase = if tile.in_sight { place + -flow } else { place };
        let at = Point::from(square) + Point::new(0, part(phase.cos(), 22) - 24);
        let opacity = if tile.in_sight { between(70, 190, phase.wave()) } else { 50 };
        canvas.mark(Mark::new(at, '≈', ink).faded(opacity));
    }
}

/// Short lines of waves that rise, travel a little and sink.
fn in_the_dark(canvas: &mut Canvas, ink: Rgb888) {
    let shown = canvas.view.squares();
    for row in shown.top.div_euclid(PATCH.1)..=shown.bottom.div_euclid(PATCH.1) {
        for column in shown.left.div_euclid(PATCH.0) - 1..=shown.right.div_euclid(PATCH.0) {
            let bits = square_hash(column.into(), row.into(), 5);
            let age = (canvas.beat(7000) + Angle(bits as u16)).progress();
            if bits >> 30 == 0 {
                continue;
            }
            let first = Point::from(Pos::new(column * PATCH.0, row * PATCH.1))
                + Point::new((bits >> 16 & 7) as i32 * WHOLE, (bits >> 20 & 255) as i32);
            for wave in 0..LINE {
                let at = first + Point::new(wave * WHOLE, 0);
                let tile = canvas.tile(at.square());
                // The crest runs along the line, so no letter moves and little is repainted.
                let crest = WHOLE - ((wave + 2) * WHOLE - age * (LINE + 4)).abs() / 3;
                if tile.ground == SquareKind::Dark && !tile.by_wall && crest > 0 {
                    canvas.mark(Mark::new(at, '≈', ink).faded(part(crest, arch(age)) / 2));
                }
            }
        }
    }
}
