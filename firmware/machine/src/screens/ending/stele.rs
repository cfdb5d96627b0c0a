//! The tombstone: a round-topped stone under a winged sun, with the hero's epitaph.

use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Area, Letter, Offset, Paper, Rgb888, Scale, Scene, UNIT};
use naqbu_rules::{Game, Harm};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::scramble::noise;
use naqbu_ui::text::{Figure, Line, width, wrap};
use naqbu_ui::theme;

use super::carving::{incise, inlay, inscribe, ornament, raise};
use super::{epitaph, kills_and_turns};
use crate::words::FullName;

/// At its top and at its foot.
pub(super) const STONE: (Rgb888, Rgb888) = (hex(0x6c5c58), hex(0x382c34));
const ARCH_ROWS: i16 = 5;
const EIGHTHS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
/// The left wing, from the tip to the sun.
const WING: [&str; 3] = ["╺━━━━━━━━━━━━", "  ╲╲╲╲╲╲╲╲╲╲╲", "      ╲╲╲╲╲╲╲"];
/// The stroke under an upright wedge.
const TAIL: Scale = Scale { x: 256, y: 176 };
/// The rows of writing, besides the epitaph and a winner's line.
const FIXED_ROWS: i16 = 8;

pub(super) fn draw(game: &Game, harm: Harm, scene: &mut Scene, stele: Area) {
    draw_stone(scene, stele);
    let border = if stele.columns > 42 { 3 } else { 2 };
    let face = Area::new(stele.column + border, stele.row, stele.columns - 2 * border, stele.rows);
    let (hero, epitaph, won) = (game.hero(), epitaph(game, harm), game.score().won);
    let lines = || wrap(&epitaph, face.columns);
    let spare = stele.rows - ARCH_ROWS - FIXED_ROWS - i16::from(won) - lines().count() as i16;
    let mut y = ARCH_ROWS + spare.clamp(0, 2);
    draw_winged_sun(scene, stele, stele.row + 2 + i16::from(spare > 1));
    for (column, glyph) in [(stele.column + 6, '✶'), (stele.right() - 7, '☾')] {
        let sign = ornament(column, stele.row + y, glyph, 3);
        raise(scene, Letter { offset: Offset::new(0, -i32::from(UNIT) / 4), ..sign });
    }
    if spare >= 4 {
        draw_rosettes(scene, stele);
    }
    let mut next = |rows: i16| {
        y += rows;
        y - rows
    };
    inscribe(scene, face, next(1), theme::TEXT.into(), "HERE LIES");
    let (name, row) = (Line::of(FullName(hero.name, hero.numeral)), next(2));
    if 2 * width(&name) <= face.columns {
        inlay(scene, |scene| Pen::over(scene, face).headline(row, theme::GOLD, &name));
    } else {
        inscribe(scene, face, row + 1, bold(theme::GOLD), name);
    }
    let title = format_args!("the {}, level {}", hero.title, hero.level);
    inscribe(scene, face, next(1), theme::GOLD.into(), title);
    if won {
        inscribe(scene, face, next(1), theme::GOLD.into(), "★ who beat Enki ★");
    }
    draw_script(scene, face, next(1));
    lines().for_each(|line| inscribe(scene, face, next(1), theme::BRIGHT.into(), line));
    draw_script(scene, face, next(1));
    inscribe(scene, face, next(1), theme::TEXT.into(), kills_and_turns(game));
    let gold = format_args!("{} gold", Figure(game.totals().gold.0));
    inscribe(scene, face, next(1), theme::TEXT.into(), gold);
}

fn draw_stone(scene: &mut Scene, stele: Area) {
    for (column, row) in stele.cells() {
        let (x, y) = (column - stele.column, row - stele.row);
        // The arch is half an ellipse, measured in eighths of a row.
        let (across, span) = (i32::from(2 * x + 1 - stele.columns), i32::from(stele.columns));
        let rise = i32::from(8 * ARCH_ROWS) * (span * span - across * across).isqrt() / span;
        let filled = 8 * (y + 1 - ARCH_ROWS) + rise as i16;
        let stone = mix(STONE.0, STONE.1, (y * 200 / stele.rows + x * 55 / stele.columns) as u8);
        let rim =
            mix(mix(stone, theme::TEXT, 50), dim(stone, 200), (x * 255 / stele.columns) as u8);
        let paper = match filled {
            ..=0 => continue,
            1..8 => {
                let glyph = EIGHTHS[filled as usize - 1];
                scene.map.push(Letter::mark(column, row, Offset::ZERO, glyph, rim));
                continue;
            }
            _ if x == 0 || x == stele.columns - 1 => Paper::crisp(rim),
            8..16 if y < ARCH_ROWS => Paper::crisp(mix(stone, rim, (16 - filled) as u8 * 24)),
            _ => Paper::smooth(dim(stone, 232 + (noise(column, row, 4) % 24) as u8)),
        };
        scene.map.set_paper(column, row, paper);
        if y >= ARCH_ROWS && (x == 1 || x == stele.columns - 2) {
            raise(scene, ornament(column, row, '╳', 1));
        }
    }
}

fn draw_winged_sun(scene: &mut Scene, stele: Area, row: i16) {
    let (middle, _) = stele.centre();
    let between = Offset::new(-i32::from(UNIT) / 2, 0);
    for (feathers, y) in WING.into_iter().zip(row..) {
        for (glyph, x) in feathers.chars().rev().zip(3..).filter(|&(glyph, _)| glyph != ' ') {
            let mirrored = match glyph {
                '╲' => '╱',
                '╺' => '╸',
                _ => glyph,
            };
            raise(scene, ornament(middle - 1 - x, y, glyph, 1));
            raise(scene, ornament(middle + x, y, mirrored, 1));
        }
    }
    let sun = ornament(middle, row, '✸', 7);
    raise(scene, Letter { offset: between, ink: hex(0xd8a040), ..sun });
}

/// A frieze along the last two rows.
fn draw_rosettes(scene: &mut Scene, stele: Area) {
    let offset = Offset::new(-i32::from(UNIT) / 2, -i32::from(UNIT) / 2);
    let each_side = (stele.columns - 8) / 8;
    for index in -each_side..=each_side {
        let glyph = if index % 2 == 0 { '❀' } else { '◆' };
        let size = if index % 2 == 0 { 3 } else { 2 };
        let rosette = ornament(stele.centre().0 + 4 * index, stele.bottom() - 1, glyph, size);
        raise(scene, Letter { offset, ..rosette });
    }
}

/// A row of wedges.
fn draw_script(scene: &mut Scene, face: Area, y: i16) {
    const SIGNS: &str = "►─▼ ▼▼◄ ►►─ ◄▼ ►┼ ▼►─ ◄◄▼ ►─┤ ▼▼▼ ►╪◄ ▼►─ ";
    let signs = SIGNS.chars().cycle().skip(7 * y as usize);
    for (column, glyph) in (face.column + 1..face.right() - 1).zip(signs) {
        let sign = ornament(column, face.row + y, glyph, 1);
        match glyph {
            ' ' => {}
            '▼' => {
                incise(scene, Letter { glyph: '|', scale: TAIL, ..sign });
                incise(scene, Letter { offset: Offset::new(0, -56), ..sign });
            }
            _ => incise(scene, sign),
        }
    }
}
