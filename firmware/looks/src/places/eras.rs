//! What the later eras do with light: halos, cast shadows and lensing.

use naqbu_render::colour::hex;
use naqbu_render::{Layer, Letter, Rgb888, RgbColor, Scale};
use naqbu_rules::{Creature, Game, Pos, Trait};

use super::style::{Era, PlaceLook};
use crate::budget::Decoration;
use crate::canvas::{Canvas, Mark, Point, SquareKind};
use crate::colours::mix;
use crate::maths::{WHOLE, between, part, ramp};

const DEEP_WATER: Rgb888 = hex(0x10c8a8);
const WIDEST_RING: i32 = 20 * WHOLE;
const ENKIS_REACH: i32 = 20 * WHOLE;

pub(super) fn draw(canvas: &mut Canvas, game: &Game, look: &PlaceLook, creatures: &[Creature]) {
    let has_shadows = look.era == Era::CastShadows && !canvas.style.clean_display;
    if has_shadows && canvas.affords(Decoration::Bloom) {
        cast_shadows(canvas, game.pos());
    }
    for creature in creatures.iter().filter(|creature| creature.kind.row().has(Trait::BendsLight)) {
        canvas.lens(creature.pos, 4 * WHOLE, 40);
        canvas.ring(creature.pos.into(), 4 * WHOLE, look.accent, 48);
    }
    lens_around_enki(canvas, creatures);
}

/// Everything that stands up darkens the squares behind it; what is not a wall also lays its
/// own letter down.
fn cast_shadows(canvas: &mut Canvas, hero: Pos) {
    const LENGTH: i32 = 4;
    for (square, way) in canvas.block(hero.into(), Point::new(16 * WHOLE, 9 * WHOLE)) {
        let tile = canvas.tile(square);
        let stands_up = tile.has_foreground || tile.ground == SquareKind::Wall;
        if !tile.in_sight || square == hero || !stands_up {
            continue;
        }
        let stride = Point::new(way.x * WHOLE / way.paces(), way.y * WHOLE / way.paces());
        for step in 1..=LENGTH {
            let behind = (Point::from(square) + stride.scaled(step * WHOLE)).square();
            if canvas.tile(behind).ground == SquareKind::Wall {
                break;
            }
            canvas.shade(behind, 220 - step * 36);
        }
        if tile.ground == SquareKind::Wall {
            if let Some(&mut letter) = canvas.terrain_letter(square) {
                let offset = way.resized(56).into();
                let shadow = Letter { offset, ink: Rgb888::BLACK, opacity: 170, ..letter };
                canvas.put(Letter { layer: Layer::Behind, ..shadow });
            }
        } else {
            for (distance, width) in [(220, 560), (480, 700), (780, 800)] {
                canvas.glow(Point::from(square) + way.resized(distance), width, Rgb888::BLACK, 190);
            }
        }
    }
}

/// The light bends toward the middle of all his shapes, so that it does not give the true one away.
fn lens_around_enki(canvas: &mut Canvas, creatures: &[Creature]) {
    let shapes = creatures.iter().filter(|creature| creature.kind.row().has(Trait::LastFoe));
    let (Some(first), count) = (shapes.clone().next(), shapes.clone().count() as i32) else {
        return;
    };
    let sum = shapes.clone().fold(Point::default(), |sum, shape| sum + shape.pos.into());
    let centre = Point::new(sum.x / count, sum.y / count);
    for (square, way) in canvas.disc(centre, ENKIS_REACH) {
        if canvas.tile(square).ground == SquareKind::Wall {
            let pull = ramp(way.span(), ENKIS_REACH, 5 * WHOLE);
            canvas.stain(square, mix(Rgb888::BLACK, DEEP_WATER, 170), part(pull, 130));
            let lean = way.resized(part(pull, 200)).x / 48 * 48;
            canvas.bend(square, way.resized(-part(pull, 80)), -lean);
        }
    }
    if canvas.style.clean_display || !canvas.affords(Decoration::Bloom) {
        return;
    }
    let huge = Mark::new(centre, first.kind.row().glyph, hex(0x60f0e0)).letter(canvas.view);
    let scale = Scale { x: 15 * WHOLE as u16, y: 10 * WHOLE as u16 };
    canvas.put(Letter { scale, opacity: 68, layer: Layer::Behind, ..huge });
    let breath = between(110, 180, canvas.beat(2800).wave()) & !0xf;
    let spread = shapes.map(|shape| (Point::from(shape.pos) - centre).span()).max().unwrap_or(0);
    canvas.ring(centre, (6 * WHOLE + 2 * spread).min(WIDEST_RING), hex(0xa0fff0), breath);
}
