//! Meters drawn as bars.

use core::fmt::Display;

use naqbu_render::Rgb888;
use naqbu_render::colour::{hex, mix};
use naqbu_rules::Meter;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Line, width};
use naqbu_ui::theme;

/// A cell filled from the left, by eighths.
const EIGHTHS: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
pub(super) const FOE_HEALTH: Rgb888 = hex(0xe8382c);

pub(super) fn health_colour(health: Meter) -> Rgb888 {
    match health.percent() {
        51.. => hex(0x1f8a3c),
        26.. => hex(0xa8700e),
        _ => hex(0xc42a20),
    }
}

/// The empty part of a bar of this colour.
pub(crate) fn track(colour: Rgb888) -> Rgb888 {
    mix(theme::NIGHT, colour, 50)
}

/// One row, with its figures in it.
pub(super) fn health_bar(pen: &mut Pen, health: Meter) {
    let figures = format_args!("{}/{}", health.now, health.max);
    labelled_bar(pen, health, health_colour(health), figures);
}

pub(super) fn labelled_bar(pen: &mut Pen, meter: Meter, colour: Rgb888, label: impl Display) {
    let (columns, label) = (pen.columns(), Line::of(label));
    let (filled, start) = (meter.scaled(columns as u32) as i16, (columns - width(&label)) / 2);
    for x in 0..columns {
        let paper = if x < filled { colour } else { track(colour) };
        let letter = usize::try_from(x - start).ok().and_then(|index| label.chars().nth(index));
        pen.part(x, 0, 1, 1).papered(paper).put(0, 0, letter.unwrap_or(' '), bold(theme::BRIGHT));
    }
}

/// Fills the meter's share of one row to an eighth of a cell, whose remainder is `beyond`.
pub(crate) fn fill(pen: &mut Pen, meter: Meter, colour: Rgb888, beyond: Rgb888) {
    let eighths = meter.scaled(8 * pen.columns() as u32);
    let (whole, part) = ((eighths / 8) as i16, eighths as usize % 8);
    pen.part(0, 0, whole, 1).papered(colour);
    if part > 0 {
        pen.part(whole, 0, 1, 1).papered(beyond).put(0, 0, EIGHTHS[part], colour);
    }
}

/// A row of `glyph`, lit for the meter's share.
pub(super) fn rule(pen: &mut Pen, glyph: char, meter: Meter, colour: Rgb888) {
    let lit = meter.scaled(pen.columns() as u32) as i16;
    (0..pen.columns())
        .for_each(|x| pen.put(x, 0, glyph, if x < lit { colour } else { theme::FAINT }));
}

pub(super) fn experience_rule(pen: &mut Pen, progress: Meter) {
    rule(pen, '▔', progress, theme::GOLD);
}
