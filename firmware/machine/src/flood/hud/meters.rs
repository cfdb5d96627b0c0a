//! The score, the chain, health, the water and the floor. Each fills the place that it is given.

use naqbu_looks::accent;
use naqbu_records::Millis;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Offset, Rgb888, UNIT};
use naqbu_rules::{Chain, Depth, Meter, TICK_MS, WaterPhase};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Figure, Line};
use naqbu_ui::theme;

use super::{Lettering, Reading};
use crate::hud::bars::{fill, track};
use crate::hud::draw_health_bar;
use crate::world::ChainChange;

/// The score runs up to its new figure in this long.
const COUNT_UP: Millis = Millis(350);
const CHAIN_GREW: Millis = Millis(350);
const CHAIN_BROKE: Millis = Millis(900);
/// From cold to white hot.
const CHAIN_COLOURS: [u32; Chain::MOST as usize] =
    [0x9c917f, 0x78e07a, 0x5ce0d0, 0x74b9ff, 0xffe066, 0xffa23e, 0xff7ad0, 0xffffff];
const BROKEN: Rgb888 = hex(0xa01810);
const WATER: Rgb888 = hex(0x1668d8);
const HELD_WATER: Rgb888 = hex(0x14948c);
/// With no more seconds than these, the water's figure turns to a warning.
const SHORT_OF_TIME: u32 = 5;
/// A cell filled from the bottom, by eighths.
const RISING: [char; 8] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];

pub(super) fn draw_score(Reading { world, flood, hud, lettering }: Reading, pen: &mut Pen) {
    let (gain, since) = world.moments.flood.gain;
    let is_counting = !hud.settings.reduced_motion && hud.layout.is_close();
    let left = if is_counting { COUNT_UP - (hud.now - since) } else { Millis(0) };
    let to_come = u64::from(gain.0) * left.0 / COUNT_UP.0;
    let colour = if to_come > 0 { theme::BRIGHT } else { theme::GOLD };
    let shown = u64::from(flood.points().0).saturating_sub(to_come);
    lettering.write(pen, colour, &Line::of(Figure(shown)));
}

/// The multiplier, over its links and the time that it has left.
pub(super) fn draw_chain(Reading { world, flood, hud, lettering }: Reading, pen: &mut Pen) {
    let (chain, columns, is_tall) = (flood.chain(), pen.columns(), pen.rows() > 3);
    let colour = hex(CHAIN_COLOURS[usize::from(chain.multiplier.clamp(1, Chain::MOST)) - 1]);
    let change = world.moments.flood.chain.map(|(change, since)| (change, hud.now - since));
    let (paper, ink) = match change {
        Some((ChainChange::Broke { from }, age)) if age < CHAIN_BROKE => {
            let age = if hud.settings.reduced_motion { Millis(0) } else { age };
            return draw_broken_chain(from, age, pen, lettering);
        }
        Some((ChainChange::Grew, age)) if age < CHAIN_GREW && !hud.settings.reduced_motion => {
            (colour, theme::NIGHT)
        }
        _ => (dim(colour, 12 + 6 * chain.multiplier), colour),
    };
    let (top, foot) = if is_tall { (1, pen.rows() - 2) } else { (0, pen.rows() - 1) };
    let mut face = pen.part(0, 0, columns, foot).papered(paper);
    if is_tall {
        face.centre(0, bold(ink), "CHAIN");
    }
    let figure = Line::of(format_args!("×{}", chain.multiplier));
    lettering.write(&mut face.part(0, top, columns, foot - top), ink, &figure);
    // Under reduced motion the time runs down a second at a time.
    let step = if hud.settings.reduced_motion { 1000 / TICK_MS } else { 1 };
    let time =
        Meter { now: chain.time.now.next_multiple_of(step).min(chain.time.max), ..chain.time };
    let mut row = pen.row(0, pen.rows() - 1).papered(track(colour));
    fill(&mut row, time, dim(colour, 130), track(colour));
    // One sign for each kill that the next multiplier takes. A dodge is half a kill.
    let (kills, halves) = (chain.progress.max / 2, chain.progress.now);
    let link = |kill: u32| ['·', '◇', '◆'][halves.saturating_sub(2 * kill).min(2) as usize];
    let gap = if 2 * kills as i16 <= columns { " " } else { "" };
    let mut links = Line::default();
    (0..kills).for_each(|kill| links.join(gap, link(kill)));
    lettering.write(&mut pen.row(0, foot), mix(colour, theme::BRIGHT, 120), &links);
}

/// The multiplier that was lost falls apart.
fn draw_broken_chain(from: u8, age: Millis, pen: &mut Pen, lettering: Lettering) {
    let (columns, foot) = (pen.columns(), pen.rows() - 1);
    let mut pen = pen.part(0, 0, columns, foot + 1).papered(BROKEN);
    pen.centre(foot, bold(theme::BRIGHT), "BROKEN");
    let (first, figure) = (pen.scene.map.letters().len(), Line::of(format_args!("×{from}")));
    lettering.write(&mut pen.part(0, 0, columns, foot), theme::BRIGHT, &figure);
    let fallen = (age.0 * u64::from(u8::MAX) / CHAIN_BROKE.0) as i32;
    let halves = pen.scene.map.letters_mut()[first..].iter_mut();
    for (half, side) in halves.zip([-1, 1]).filter(|_| fallen > 0) {
        half.offset += Offset::new(side * fallen, fallen * fallen / 128);
        (half.shear, half.opacity) = (side as i16 * UNIT / 4, u8::MAX - fallen as u8);
    }
}

/// With the draughts under it.
pub(super) fn draw_health(Reading { world, flood, hud, lettering }: Reading, pen: &mut Pen) {
    let hero = world.game.hero();
    let mut bar = pen.part(0, 0, pen.columns(), 2);
    draw_health_bar(world, &mut bar, hud);
    lettering.write(&mut bar, theme::BRIGHT, &Line::of(format_args!("♥ {}", hero.hp.now)));
    let mut rest = pen.right(2, theme::QUIET, format_args!("LV {}", hero.level));
    (0..flood.draughts()).fold(0, |x, _| rest.chip(x, 0, theme::MAGIC, "!") + 1);
}

/// Counts down to the water's coming, and then to the floor's filling.
pub(super) fn draw_water(Reading { flood, lettering, .. }: Reading, pen: &mut Pen) {
    let (water, is_tall) = (flood.water(), pen.rows() > 3);
    let (ticks, caption) = match water.phase {
        WaterPhase::Calm => (water.ticks_until, "WATER IN"),
        WaterPhase::Rising if water.held => (water.ticks_left, "HELD BACK"),
        WaterPhase::Rising => (water.ticks_left, "FULL IN"),
        WaterPhase::Full => (0, "FLOODED"),
    };
    // The time left is rounded down, as the tally counts it.
    let second = 1000 / TICK_MS;
    let seconds =
        if water.phase == WaterPhase::Calm { ticks.div_ceil(second) } else { ticks / second };
    let ink = if seconds <= SHORT_OF_TIME { theme::WARNING } else { theme::BRIGHT };
    let (colour, columns) = (if water.held { HELD_WATER } else { WATER }, pen.columns());
    if is_tall {
        pen.centre(0, bold(theme::MAGIC), caption);
        let mut tank = pen.part(0, 1, columns, pen.rows() - 1).papered(track(WATER));
        fill_tank(&mut tank, water.full, colour);
        return lettering.write(&mut tank.part(0, 0, columns, 5), ink, &Line::of(seconds));
    }
    for y in 0..2 {
        fill(&mut pen.row(0, y).papered(track(WATER)), water.full, colour, track(WATER));
    }
    lettering.write(&mut pen.part(0, 0, columns, 2), ink, &Line::of(format_args!("≈ {seconds}")));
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

pub(super) fn draw_floor(Reading { world, lettering, .. }: Reading, pen: &mut Pen) {
    let (game, foot) = (&world.game, pen.rows() - 1);
    let colour = mix(accent(game.site()), theme::BRIGHT, 110);
    let words = Line::of(format_args!("{}/{}", game.depth().0, Depth::BOTTOM.0));
    lettering.write(&mut pen.part(0, 0, pen.columns(), foot), colour, &words);
    pen.centre(foot, theme::QUIET, "FLOOR");
}
