//! What each era adds to a frame.

use naqbu_render::{Form, Letter, Scale};
use naqbu_rules::{Creature, Game, Pos, Trait};

use super::style::{Era, PlaceLook};
use super::{blocks, denoising, floating, frost, shadows};
use crate::budget::Decoration;
use crate::canvas::{Canvas, SquareKind};
use crate::maths::WHOLE;

pub(super) fn draw(canvas: &mut Canvas, game: &Game, look: &PlaceLook, creatures: &[Creature]) {
    let is_treated = !canvas.style.clean_display;
    match look.era {
        Era::Interlaced => phosphor(canvas, game.pos()),
        Era::FrostedGlass if canvas.affords(Decoration::Shimmer) => frost::draw_shape(canvas, look),
        Era::Denoising if is_treated && canvas.affords(Decoration::Bloom) => {
            denoising::draw(canvas, look, game.pos())
        }
        _ => {}
    }
    // In the Flood's crowds, a lens would move letters off their squares.
    if game.flood().is_some() {
        return;
    }
    // Enki has a lens and a ring of his own, which must not tell him from his images.
    let bends =
        |it: &&Creature| it.kind.row().has(Trait::BendsLight) && !it.kind.row().has(Trait::LastFoe);
    for creature in creatures.iter().filter(bends) {
        canvas.lens(creature.pos, 4 * WHOLE, 40);
        canvas.ring(creature.pos.into(), 4 * WHOLE, look.accent, 48);
    }
}

/// What an era adds once the creatures have their places and every light has been shone.
pub(crate) fn finish(canvas: &mut Canvas, look: &PlaceLook, hero: Pos) {
    if canvas.style.clean_display {
        return;
    }
    match look.era {
        Era::EarlyThreeD if canvas.affords(Decoration::Bloom) => blocks::raise(canvas),
        Era::HighDefinition => floating::lift(canvas),
        Era::CastShadows if canvas.affords(Decoration::Bloom) => shadows::cast(canvas, hero),
        _ => {}
    }
}

/// The phosphor glows around the walls nearest the hero.
fn phosphor(canvas: &mut Canvas, hero: Pos) {
    const MOST: usize = 48;
    let (backdrop, scale) = (canvas.backdrop(), Scale { x: 456, y: 304 });
    let walls = canvas.disc(hero.into(), 12 * WHOLE).filter(|&(square, _)| {
        backdrop.tile(square).in_sight && backdrop.tile(square).ground == SquareKind::Wall
    });
    for (square, _) in walls.take(MOST) {
        if let Some(&mut Letter { ink, .. }) = canvas.terrain_letter(square) {
            canvas.bloom(square.into(), Form::Glow, scale, ink, 92);
        }
    }
}
