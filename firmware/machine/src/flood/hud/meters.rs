//! The score, health, the water and the floor. Each fills the place that it is given.

use naqbu_looks::accent;
use naqbu_records::Millis;
use naqbu_render::Rgb888;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_rules::{Depth, Meter, TICKS_PER_SECOND, WaterPhase};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Figure, Line};
use naqbu_ui::theme;

use super::HudContext;
use crate::hud::bars::{fill, track};
use crate::hud::draw_health_bar;

/// The score runs up to its new figure in this long.
const COUNT_UP: Millis = Millis(350);
const WATER: Rgb888 = hex(0x1668d8);
const HELD_WATER: Rgb888 = hex(0x14948c);
/// With no more seconds than these, the water's figure turns to a warning.
const SHORT_OF_TIME: u32 = 5;
/// A cell filled from the bottom, by eighths.
const RISING: [char; 8] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];

pub(super) fn draw_score(HudContext { world, flood, hud, large_text }: HudContext, pen: &mut Pen) {
    let (gain, since) = world.moments.flood.gain;
    let is_counting = !hud.settings.reduced_motion && hud.layout.is_close();
    let left = if is_counting { COUNT_UP - (hud.now - since) } else { Millis(0) };
    let to_come = u64::from(gain.0) * left.0 / COUNT_UP.0;
    let colour = if to_come > 0 { theme::BRIGHT } else { theme::GOLD };
    let shown = u64::from(flood.points().0).saturating_sub(to_come);
    large_text.write(pen, colour, &Line::of(Figure(shown)));
}

/// With the draughts under it.
pub(super) fn draw_health(HudContext { world, flood, hud, large_text }: HudContext, pen: &mut Pen) {
    let hero = world.game.hero();
    let mut bar = pen.part(0, 0, pen.columns(), 2);
    draw_health_bar(world, &mut bar, hud);
    large_text.write(&mut bar, theme::BRIGHT, &Line::of(format_args!("♥ {}", hero.hp.now)));
    let mut rest = pen.right(2, theme::QUIET, format_args!("LV {}", hero.level));
    (0..flood.draughts()).fold(0, |x, _| rest.chip(x, 0, theme::MAGIC, "!") + 1);
}

/// Counts down to the water's coming, and then to the floor's filling.
pub(super) fn draw_water(HudContext { flood, large_text, .. }: HudContext, pen: &mut Pen) {
    let (water, is_tall) = (flood.water(), pen.rows() > 3);
    let (ticks, caption) = match water.phase {
        WaterPhase::Calm => (water.ticks_until, "WATER IN"),
        WaterPhase::Rising if water.held => (water.ticks_left, "HELD BACK"),
        WaterPhase::Rising => (water.ticks_left, "FULL IN"),
        WaterPhase::Full => (0, "FLOODED"),
    };
    // The time left is rounded down, as the tally counts it.
    let seconds = match water.phase {
        WaterPhase::Calm => ticks.div_ceil(TICKS_PER_SECOND),
        _ => ticks / TICKS_PER_SECOND,
    };
    let ink = if seconds <= SHORT_OF_TIME { theme::WARNING } else { theme::BRIGHT };
    let (colour, columns) = (if water.held { HELD_WATER } else { WATER }, pen.columns());
    if is_tall {
        pen.centre(0, bold(theme::MAGIC), caption);
        let mut tank = pen.part(0, 1, columns, pen.rows() - 1).papered(track(WATER));
        fill_tank(&mut tank, water.full, colour);
        return large_text.write(&mut tank.part(0, 0, columns, 5), ink, &Line::of(seconds));
    }
    for y in 0..2 {
        fill(&mut pen.row(0, y).papered(track(WATER)), water.full, colour, track(WATER));
    }
    large_text.write(&mut pen.part(0, 0, columns, 2), ink, &Line::of(format_args!("≈ {seconds}")));
    pen.centre(2, bold(theme::MAGIC), caption);
}

fn fill_tank(pen: &mut Pen, full: Meter, colour: Rgb888) {
    let (columns, rows) = (pen.columns(), pen.rows());
    let eighths = full.scaled(8 * rows as u32);
    let surface = rows - 1 - (eighths / 8) as i16;
    pen.rule(surface, RISING[eighths as usize % 8], colour);
    for y in surface + 1..rows {
        let deep = dim(colour, 255 - (y - surface - 1).min(20) as u8 * 6);
        let mut row = pen.row(0, y).papered(deep);
        for x in (y % 2 * 2 + 1..columns).step_by(4).filter(|_| y > 4) {
            row.put(x, 0, '≈', mix(deep, theme::BRIGHT, 70));
        }
    }
}

pub(super) fn draw_floor(HudContext { world, large_text, .. }: HudContext, pen: &mut Pen) {
    let (game, foot) = (&world.game, pen.rows() - 1);
    let colour = mix(accent(game.site()), theme::BRIGHT, 110);
    let words = Line::of(format_args!("{}/{}", game.depth().0, Depth::BOTTOM.0));
    large_text.write(&mut pen.part(0, 0, pen.columns(), foot), colour, &words);
    pen.centre(foot, theme::QUIET, "FLOOR");
}
