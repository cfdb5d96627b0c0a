//! The last screen as a picture: under the water, or sailing home over it.

use naqbu_looks::accent;
use naqbu_records::{FloodRow, Millis};
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Area, Letter, Offset, Paper, Rgb888, Scene, Wings};
use naqbu_rules::{Depth, Site};
use naqbu_ui::input::Button;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::scramble::noise;
use naqbu_ui::screen_layout::{is_narrow, legend_rows};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Figure, Line};
use naqbu_ui::theme;

use super::{Ending, Report, naming};
use crate::flood::hud::LargeText;
use crate::hud::HudFrame;
use crate::screens::ending::Voyage;
use crate::screens::sign::PostedRun;
use crate::shared::Shared;

const SURFACE: Rgb888 = hex(0x0a4c74);
const DEPTHS: Rgb888 = hex(0x020818);
const BUBBLE: Rgb888 = hex(0x7cd0f0);
/// A bubble rises one row in this long.
const BUBBLE_STEP: Millis = Millis(260);
const BOARD_LINES: usize = 5;
const BOARD_COLUMNS: i16 = 34;
const SIGN_COLUMNS: i16 = 39;
const SIGN_ROWS: i16 = 20;

pub(in crate::flood) fn draw(
    ending: &Ending,
    report: &Report,
    scene: &mut Scene,
    hud: HudFrame,
    shared: &Shared,
) {
    let (large_text, screen) = (LargeText::of(hud), scene.size().area());
    let time = if hud.settings.reduced_motion { Millis(0) } else { hud.now };
    if let Some(posted) = report.posted {
        return draw_posted(report, posted, scene, hud, shared);
    }
    let is_sailing = report.is_won() && !matches!(ending, Ending::Naming(_));
    let (top, foot) = ((screen.rows - 30) / 2, screen.rows - legend_rows(scene.size()));
    if report.is_won() {
        let voyage = Voyage::in_columns(scene, screen.columns);
        voyage.paint_sunrise(scene, time);
        if is_sailing {
            voyage.paint_figures(scene, time);
        }
    } else {
        paint_water(scene, time);
    }
    let pen = &mut Pen::over(scene, screen);
    let mut write = |row, rows, colour, words: &str| {
        large_text.write(&mut pen.part(0, row, screen.columns, rows), colour, words)
    };
    write(top + 1, 2, theme::BRIGHT, report.headline());
    write(top + 3, 1, theme::TEXT, &report.cause());
    write(top + 4, 5, theme::GOLD, &Line::of(Figure(report.result.points.0.into())));
    let ranks = if is_sailing { foot - 5 } else { top + 9 };
    write(ranks, 2, theme::BRIGHT, &report.rank());
    write(ranks + 2, 2, theme::WARNING, &report.gap());
    match ending {
        Ending::Celebrating { .. } => write(top + 9, 1, theme::BRIGHT, &report.summary()),
        Ending::Naming(entry) => {
            let columns = naming::MOST_COLUMNS.min(screen.columns);
            let area = Area::new((screen.columns - columns) / 2, top + 13, columns, naming::ROWS);
            let pen = &mut Pen::on(scene, area, theme::PLAQUE);
            naming::draw(entry, Ending::time_left(shared), pen, large_text);
        }
        Ending::OfferingAnother => {
            let invitation = hud.credits.notice_if_unplayable().unwrap_or("ONE MORE?");
            let ink = theme::blinking((!hud.settings.reduced_motion).then_some(hud.now));
            let row = if is_sailing { top + 9 } else { top + 26 };
            write(row, 2, ink, invitation);
            if !is_sailing {
                write(top + 18, 1, theme::TEXT, &report.summary());
                draw_floors(
                    report.game.depth(),
                    &mut pen.part(0, top + 14, screen.columns, 3),
                    large_text,
                );
                let rows = report.place().map_or(&[][..], |it| shared.summary.flood.top(it.board));
                let left = (screen.columns - BOARD_COLUMNS) / 2;
                draw_board(rows, report, &mut pen.part(left, top + 20, BOARD_COLUMNS, 5));
            }
            pen.part(0, row - 1, screen.columns, 3).target(Target::Button(Button::Start));
        }
    }
}

/// With the world's rank and a code, beside the cabinet's board or, upright, in its place.
fn draw_posted(
    report: &Report,
    posted: PostedRun,
    scene: &mut Scene,
    hud: HudFrame,
    shared: &Shared,
) {
    let (large_text, screen) = (LargeText::of(hud), scene.size().area());
    let time = if hud.settings.reduced_motion { Millis(0) } else { hud.now };
    if report.is_won() {
        Voyage::in_columns(scene, screen.columns).paint_sunrise(scene, time);
    } else {
        paint_water(scene, time);
    }
    let (is_upright, foot) = (is_narrow(scene), screen.rows - legend_rows(scene.size()));
    let (columns, sign) = match is_upright {
        true => (screen.columns, Area::new(0, foot - 2 - SIGN_ROWS, screen.columns, SIGN_ROWS)),
        false => (
            screen.columns - SIGN_COLUMNS,
            Area::new(screen.columns - SIGN_COLUMNS, 8, SIGN_COLUMNS, SIGN_ROWS),
        ),
    };
    let pen = &mut Pen::over(scene, screen);
    let mut write = |(row, rows), columns, colour, words: &str| {
        large_text.write(&mut pen.part(0, row, columns, rows), colour, words)
    };
    write((1, 2), screen.columns, theme::BRIGHT, report.headline());
    write((3, 1), screen.columns, theme::TEXT, &report.cause());
    write((4, 4), screen.columns, theme::GOLD, &Line::of(Figure(report.result.points.0.into())));
    write((9, 2), columns, theme::BRIGHT, &report.rank());
    write((11, 2), columns, theme::WARNING, &report.gap());
    let world_row = if is_upright { 13 } else { 14 };
    write((world_row, 2), columns, theme::GOLD, &report.world_rank().unwrap_or_default());
    let ink = theme::blinking((!hud.settings.reduced_motion).then_some(hud.now));
    let row = if is_upright { foot - 2 } else { 26 };
    write((row, 2), columns, ink, hud.credits.notice_if_unplayable().unwrap_or("ONE MORE?"));
    if !is_upright {
        write((18, 1), columns, theme::TEXT, &report.summary());
        let rows = report.place().map_or(&[][..], |it| shared.summary.flood.top(it.board));
        draw_board(
            rows,
            report,
            &mut pen.part((columns - BOARD_COLUMNS) / 2, 20, BOARD_COLUMNS, 5),
        );
    }
    pen.part(0, row - 1, columns, 3).target(Target::Button(Button::Start));
    posted.draw(scene, sign);
}

/// Shafts of light from the surface, and bubbles at the sides.
fn paint_water(scene: &mut Scene, time: Millis) {
    scene.treatment.wings = Wings { wash: dim(SURFACE, 70), ornament: dim(SURFACE, 170) };
    let (screen, risen) = (scene.size().area(), (time.0 / BUBBLE_STEP.0 % 4096) as i16);
    for (column, row) in screen.cells() {
        let depth = (i32::from(row) * 255 / i32::from(screen.rows)) as u8;
        let shaft = ((column + row) % 22 - 11).unsigned_abs().saturating_sub(5) as u8 * 9;
        let colour = mix(mix(SURFACE, BUBBLE, shaft / 2), DEPTHS, depth.saturating_add(60));
        scene.map.set_paper(column, row, Paper::smooth(colour));
        let roll = noise(column, row + risen, 7);
        if column.min(screen.columns - 1 - column) < screen.columns / 9 && roll.is_multiple_of(17) {
            let glyph = ['°', 'o', '○', '·'][(roll >> 8) as usize % 4];
            scene.map.push(Letter::mark(
                column,
                row,
                Offset::ZERO,
                glyph,
                mix(colour, BUBBLE, 130),
            ));
        }
    }
}

/// The ten floors, lit as far as the hero came, with Enki on the last.
fn draw_floors(reached: Depth, pen: &mut Pen, large_text: LargeText) {
    let each = ((pen.columns() - 2) / Depth::BOTTOM.0 as i16).min(6);
    let left = (pen.columns() + 1 - each * Depth::BOTTOM.0 as i16) / 2;
    for depth in (1..=Depth::BOTTOM.0).map(Depth) {
        let colour = accent(Site::at(depth));
        let (paper, ink, label) = match depth {
            _ if depth == reached => (colour, theme::NIGHT, Line::of('@')),
            _ if depth < reached => (dim(colour, 110), theme::BRIGHT, Line::of(depth.0)),
            Depth::BOTTOM => (theme::NIGHT, theme::MAGIC, Line::of('E')),
            _ => (theme::NIGHT, theme::FAINT, Line::of(depth.0)),
        };
        let x = left + (depth.0 as i16 - 1) * each;
        large_text.write(&mut pen.part(x, 0, each - 1, 3).papered(paper), ink, &label);
    }
}

/// The rows round the player's own.
fn draw_board(rows: &[FloodRow], report: &Report, pen: &mut Pen) {
    let own = rows.iter().position(|row| row.game.name == report.name).map(|index| index + 1);
    let rank = own.or(report.place().map(|place| place.rank as usize)).unwrap_or(0);
    let first = rank.saturating_sub(BOARD_LINES - 1).min(rows.len().saturating_sub(BOARD_LINES));
    for (y, (index, row)) in (0..).zip(rows.iter().enumerate().skip(first).take(BOARD_LINES)) {
        let is_own = row.game.name == report.name;
        let ink = if is_own { bold(theme::GOLD) } else { theme::TEXT.into() };
        let mut rest = pen.right(y, ink, Figure(row.game.result.points.0.into()));
        let mark = if is_own { '►' } else { ' ' };
        rest.text(0, 0, ink, format_args!("{mark}{:>3}  {}", index + 1, row.game.name));
    }
}
