//! The title's opening: a scribe fills the whole sheet, the title emerges from the script, and
//! the rest falls away.

use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Cell, Layer, Letter, Offset, Rgb888, Scene};

use super::floors::ease_in;
use crate::maths::{WHOLE, arch, byte, part, ramp};
use crate::noise::square_hash;

/// Wedges and strokes, as near to cuneiform as the terminal comes.
const SCRIPT: [char; 16] =
    ['▾', '▸', '◂', '▾', '▸', '†', '‡', '┬', '├', '╤', '≡', '«', '»', 'Y', '╞', '▴'];
const SHEET: Rgb888 = hex(0x140a04);
const DULL_CLAY: Rgb888 = hex(0x583418);
const BRIGHT_CLAY: Rgb888 = hex(0xb87838);
const FRESH: Rgb888 = hex(0xffe8b0);
/// When the page starts to settle and the script to fall, and how long a letter falls for.
const SETTLING: i32 = 50;
const FALLING: i32 = 124;
const FALL: i32 = 56;

pub(super) fn play(scene: &mut Scene, progress: i32) {
    let area = scene.size().area();
    let settled = |column: i16, row: i16| {
        let delay = (square_hash(column.into(), row.into(), 2) >> 27) as i32;
        let start = SETTLING + i32::from(column) * WHOLE / 8 / i32::from(area.columns) + delay;
        ramp(progress, start, start + 40)
    };
    for letter in scene.map.letters_mut() {
        letter.opacity = byte(part(letter.opacity.into(), settled(letter.column, letter.row)));
    }
    let dawn = byte(ramp(progress, SETTLING, FALLING + FALL));
    for paper in scene.map.papers_mut() {
        paper.colour = mix(SHEET, paper.colour, dawn);
    }
    for (column, row) in area.cells() {
        let [shape, tone, _, falls] = square_hash(column.into(), row.into(), 0).to_le_bytes();
        let across = i32::from(column) * WHOLE / i32::from(area.columns);
        let down = i32::from(row) * WHOLE / i32::from(area.rows);
        // A band of fresh strokes crosses the sheet, and each sign is recut as it passes.
        let stylus = ramp(progress - (across + down) / 8, -10, 24);
        let glyph = SCRIPT[usize::from(shape >> (4 * (stylus / WHOLE))) % SCRIPT.len()];
        let ink = mix(mix(DULL_CLAY, BRIGHT_CLAY, tone), FRESH, byte(arch(stylus) / 2));

        let settled = byte(settled(column, row));
        let page = scene.terminal.get(column, row).map(|cell| {
            let lit = if cell.glyph == ' ' { dawn } else { settled };
            Cell { paper: mix(SHEET, cell.paper, lit), ..cell }
        });
        if let Some(cell) = page {
            scene.terminal.put(column, row, cell);
        }
        match page {
            Some(cell) if cell.glyph != ' ' => {
                let cell = match settled {
                    0 => Cell { glyph, ink, ..cell },
                    _ => Cell { ink: mix(FRESH, cell.ink, settled), ..cell },
                };
                scene.terminal.put(column, row, cell);
            }
            None if settled > 0 && scene.plain_letter(column, row) != ' ' => {}
            // Gaps between words.
            _ if falls % 6 == 0 => {}
            _ => {
                let strand = (square_hash(column.into(), 0, 1) >> 24) as i32;
                let start = FALLING + (WHOLE - down) / 6 + strand / 10 + i32::from(falls) / 40;
                let fallen = ease_in(ramp(progress, start, start + FALL));
                let hushed = ramp(progress, FALLING + 40, SETTLING) / 2 + WHOLE / 2;
                let offset = Offset::new(0, part(i32::from(area.rows) * WHOLE / 2, fallen));
                let opacity = byte(WHOLE - fallen);
                let ink = dim(ink, byte(hushed));
                if opacity > 0 {
                    let sign = Letter::mark(column, row, offset, glyph, ink);
                    let is_free = scene.terminal.get(column, row).is_none()
                        && scene.plain_letter(column, row) == ' ';
                    let layer = if is_free { Layer::Square } else { Layer::Overlay };
                    scene.map.push(Letter { opacity, layer, ..sign });
                }
            }
        }
    }
}
