//! The depth gauge: Eridu, ten floors in their own colours, and Enki at the bottom.
//!
//! In the Deep it shows the ten floors that the hero is among, with Enki above them.

use naqbu_looks::{accent, creature_colour};
use naqbu_render::colour::{dim, hex};
use naqbu_render::{Rgb888, RgbColor};
use naqbu_rules::{Depth, Game, MonsterKind, Site};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Line, width};
use naqbu_ui::theme;

const FLOORS: u32 = Depth::BOTTOM.0;
const FLOOR_ROWS: i16 = 2;
const WIDEST: i16 = 4;
const UNVISITED: Rgb888 = hex(0x16161e);
const LARGE_E: [&str; 3] = ["█▀▀▀", "█▀▀ ", "▀▀▀▀"];

pub(super) fn draw(game: &Game, pen: &mut Pen) {
    let (here, columns) = (game.depth(), pen.columns().min(WIDEST));
    let (x, spare) = ((pen.columns() - columns) / 2, pen.rows() - FLOORS as i16 * FLOOR_ROWS);
    let above = if here.is_deep() { here.above().0 / FLOORS * FLOORS } else { 0 };
    let mut top = 0;
    for step in 0..=FLOORS {
        let depth = Depth(above + step);
        let rows = match step {
            0 => (spare + 1) / 2,
            FLOORS => FLOOR_ROWS + spare / 2,
            _ => FLOOR_ROWS,
        };
        if depth == here {
            pen.put(x - 1, top, '►', bold(theme::BRIGHT));
        }
        let mut band = pen.part(x, top, columns, rows);
        if step == 0 && here.is_deep() {
            band.centre(rows - 1, theme::QUIET, "↑E");
        } else if depth <= Depth::LAST {
            draw_floor(game, depth, band);
        }
        top += rows;
    }
}

fn draw_floor(game: &Game, depth: Depth, band: Pen) {
    let is_here = depth == game.depth();
    let colour = accent(if is_here { game.site() } else { Site::at(depth) });
    let (paper, ink) = match depth {
        // Black on a bright ground, the large E would read as its own gaps.
        Depth::BOTTOM if is_here => (dim(colour, 84), theme::BRIGHT),
        _ if is_here => (colour, Rgb888::BLACK),
        _ if depth <= game.deepest() => (dim(colour, 84), theme::TEXT),
        _ => (UNVISITED, theme::QUIET),
    };
    let mut pen = band.papered(paper);
    let (columns, last) = (pen.columns(), pen.rows() - 1);
    if depth == Depth::BOTTOM && !game.score().won {
        let ink = if is_here { ink } else { creature_colour(MonsterKind::Enki) };
        if columns == WIDEST {
            (0..).zip(LARGE_E).for_each(|(y, line)| _ = pen.text(0, y, ink, line));
        } else {
            pen.centre(last / 2, bold(ink), 'E');
        }
        return;
    }
    let label = if depth.is_town() { Line::of('⌂') } else { last_digits(depth.0, columns) };
    if is_here && last > 0 && 2 * width(&label) <= columns {
        return draw_large(&mut pen, &label, ink);
    }
    pen.centre(0, bold(ink), label);
    if last > 0 {
        pen.rule(last, '▁', Rgb888::BLACK);
    }
}

/// Only the wide gauge has large figures, since a page may lie over the narrow one.
fn draw_large(pen: &mut Pen, label: &str, ink: Rgb888) {
    if pen.columns() == WIDEST {
        pen.enlarged(0, 2, ink, label);
    } else {
        pen.centre(0, bold(ink), label);
        pen.centre(1, bold(ink), '@');
    }
}

fn last_digits(number: u32, most: i16) -> Line {
    let digits = Line::of(number);
    Line::of(&digits[digits.len().saturating_sub(most as usize)..])
}
