//! The large health bar, with spell points and food under it.

use naqbu_records::Millis;
use naqbu_render::Rgb888;
use naqbu_render::colour::{hex, mix};
use naqbu_rules::{Hunger, Meter};
use naqbu_ui::pen::Pen;
use naqbu_ui::text::{Figure, Line, width};
use naqbu_ui::theme;

use crate::hud::HudFrame;
use crate::hud::bars::{fill, health_colour, labelled_bar, track};
use crate::world::World;

/// What a wound has taken stays on the bar, and drains away over this long.
const DRAIN: Millis = Millis(700);
const WOUND: Rgb888 = hex(0xe85a30);
const SPELL_POINTS: Rgb888 = hex(0x2458b8);
const FOOD: Rgb888 = hex(0x7c5420);

pub(super) fn draw(world: &World, pen: &mut Pen, hud: HudFrame) {
    let hero = world.game.hero();
    draw_health_bar(world, pen, hud);
    let mut figures = Line::of(format_args!("♥ {}/{}", hero.hp.now, hero.hp.max));
    if 2 * width(&figures) > pen.columns() {
        figures = Line::of(format_args!("♥ {}", Figure(hero.hp.now.into())));
    }
    pen.enlarged(0, 2, theme::BRIGHT, &figures);

    let half = pen.columns() / 2;
    let mut x = 0;
    if hero.sp.max > 0 {
        let label = format_args!("SP {}", Figure(hero.sp.now.into()));
        labelled_bar(&mut pen.part(0, 2, half, 1), hero.sp, SPELL_POINTS, label);
        x = half + 1;
    }
    let colour = if hero.hunger >= Hunger::Hungry { hex(0xc42a20) } else { FOOD };
    let label = format_args!("FOOD {}", hero.hunger.name());
    labelled_bar(&mut pen.part(x, 2, half, 1), hero.food, colour, label);
}

/// Two rows, with no figures.
pub(crate) fn draw_health_bar(world: &World, pen: &mut Pen, hud: HudFrame) {
    let (health, (lost, since)) = (world.game.hero().hp, world.moments.wound);
    let left = if hud.settings.reduced_motion { Millis(0) } else { DRAIN - (hud.now - since) };
    let draining = (u64::from(lost) * left.0).div_ceil(DRAIN.0) as u32;
    let (colour, before) =
        (health_colour(health), Meter { now: health.now.saturating_add(draining), ..health });
    let cell_of = |meter: Meter| meter.scaled(8 * pen.columns() as u32) / 8;
    let beyond = if cell_of(before) > cell_of(health) { WOUND } else { track(colour) };
    for (y, colour_here) in [(0, mix(colour, theme::BRIGHT, 24)), (1, colour)] {
        let mut row = pen.row(0, y).papered(track(colour));
        fill(&mut row, before, WOUND, track(colour));
        fill(&mut row, health, colour_here, beyond);
    }
}
