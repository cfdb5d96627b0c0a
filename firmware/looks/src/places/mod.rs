//! Each place's look, and the era of graphics that it is drawn in.

mod ambience;
mod blocks;
mod deep;
mod denoising;
pub(crate) mod dream;
pub(crate) mod eras;
mod floating;
pub(crate) mod flood;
pub(crate) mod foreground;
mod frost;
pub(crate) mod grade;
pub(crate) mod lensing;
mod lighting;
mod reveal;
mod scenery;
mod shadows;
mod sky;
pub(crate) mod strange;
mod style;
mod surfaces;
pub(crate) mod sway;
pub(crate) mod swell;
mod table;
mod town;
mod walls;
pub(crate) mod warp;
mod waves;

use naqbu_render::Rgb888;
use naqbu_rules::{Creature, Game, Site, TownStage};

pub(crate) use self::lighting::Lighting;
pub(crate) use self::reveal::Reveal;
pub use self::sky::Sky;
pub(crate) use self::style::{Era, PlaceLook};

use crate::canvas::Canvas;
use crate::colours::dim;
use crate::maths::WHOLE;

/// The place's own colour, for headings and frames.
pub fn accent(site: Site) -> Rgb888 {
    look_at(site, TownStage::ReedHuts).accent
}

pub(crate) fn look_in(game: &Game) -> PlaceLook {
    let look = look_at(game.site(), game.town_stage());
    game.flood().map_or(look, |it| flood::adapted(look, it.enki_phase()))
}

fn look_at(site: Site, stage: TownStage) -> PlaceLook {
    if site.depth.is_deep() { deep::look(site) } else { *table::look_of(site.place(), stage) }
}

/// How far the hero's light warms what is in sight: somewhat past what it shows in the dark.
fn torch_reach(game: &Game) -> i32 {
    const WIDEST: u32 = 7;
    (game.hero().light_radius.min(WIDEST) as i32 + 3) * WHOLE
}

/// Turns down the backdrop's light; its letters keep a glimmer.
pub(crate) fn turn_down(canvas: &mut Canvas, light: i32) {
    const GLIMMER: i32 = 40;
    canvas.repaper_all(|_, _, paper| dim(paper, light));
    canvas.letters().iter_mut().for_each(|letter| letter.ink = dim(letter.ink, light.max(GLIMMER)));
}

/// Everything of a place that moves, or that depends on who is in it.
pub(crate) fn draw(canvas: &mut Canvas, game: &Game, look: &PlaceLook, creatures: &[Creature]) {
    ambience::draw(canvas, game, look);
    eras::draw(canvas, game, look, creatures);
    town::draw_life(canvas, game);
}
