//! From a solid to letters. Each cell is sampled twelve times: a full cell takes a letter for
//! its light, and one on the outline takes the letter that is nearest its shape.

use naqbu_render::colour::{dim, mix};
use naqbu_render::{Area, Cell, Rgb888, RgbColor, Terminal};

use super::solid::{MODEL_HEIGHT, SolidPart, SurfacePoint};
use crate::maths::{Angle, WHOLE, byte, part};

const ACROSS: usize = 3;
const DOWN: usize = 4;
const MAX_COLUMNS: i16 = 41;
type Samples = [[Option<SurfacePoint>; MAX_COLUMNS as usize * ACROSS]; DOWN];

/// A cell with this many samples covered is shaded, not outlined.
const SOLID: u32 = 10;
/// Each letter's shape, an octal digit for each row from the top.
#[rustfmt::skip]
const OUTLINES: [(char, u16); 36] = [
    ('|', 0o2222), ('|', 0o4444), ('|', 0o1111), ('(', 0o3333), (')', 0o6666),
    ('/', 0o1224), ('/', 0o0113), ('/', 0o6440), ('/', 0o1366), ('/', 0o2244), ('/', 0o1122),
    ('\\', 0o4221), ('\\', 0o0446), ('\\', 0o3110), ('\\', 0o4633), ('\\', 0o2211), ('\\', 0o4422),
    ('_', 0o0007), ('-', 0o0700), ('=', 0o0770), ('"', 0o7700), ('o', 0o0077), ('.', 0o0002),
    ('\'', 0o2200), (',', 0o0011), ('.', 0o0044), ('.', 0o0001), ('.', 0o0004),
    ('`', 0o4000), ('\'', 0o1100), ('\'', 0o4400),
    ('d', 0o1377), ('b', 0o4677), ('Y', 0o7731), ('P', 0o7764), ('A', 0o2277),
];

pub(super) fn draw(
    terminal: &mut Terminal,
    area: Area,
    model: &[SolidPart],
    angle: Angle,
    colour: Rgb888,
) {
    // An odd width puts the axis down the middle of a cell, where a shaft is a clean line.
    let columns = (area.columns.min(MAX_COLUMNS) - 1) | 1;
    let rows = area.rows.min(area.columns * 2 / 3);
    if rows < 1 {
        return;
    }
    let (left, top) =
        (area.column + (area.columns - columns) / 2, area.row + (area.rows - rows) / 2);
    let cell_height = MODEL_HEIGHT * WHOLE / i32::from(rows);
    let step = cell_height / 2 / ACROSS as i32;
    let view = Projection { angle, step, width: i32::from(columns) * ACROSS as i32 };
    for row in 0..rows {
        let mut samples: Samples = [[None; _]; DOWN];
        for (line, index) in samples.iter_mut().zip(0..) {
            let height =
                i32::from(row) * cell_height + (2 * index + 1) * cell_height / (2 * DOWN as i32);
            model.iter().for_each(|piece| view.sample(piece, height, line));
        }
        for column in 0..columns {
            let paper =
                terminal.get(left + column, top + row).map_or(Rgb888::BLACK, |cell| cell.paper);
            if let Some(cell) = letter(&samples, column as usize, colour, paper) {
                terminal.put(left + column, top + row, cell);
            }
        }
    }
}

struct Projection {
    angle: Angle,
    /// From one sample to the next, in 256ths of a model's unit.
    step: i32,
    /// In samples.
    width: i32,
}

impl Projection {
    /// Keeps whatever of `piece` is nearest the eye on one line.
    fn sample(&self, piece: &SolidPart, height: i32, line: &mut [Option<SurfacePoint>]) {
        let axis = self.width / 2;
        for copy in 0..piece.copies {
            let angle = self.angle + Angle::turns(copy, piece.copies);
            let Some(section) = piece.section(height, angle, self.step * 5 / 8) else { return };
            let first = axis - (section.radius - section.middle).div_euclid(self.step);
            let last = axis + (section.radius + section.middle).div_euclid(self.step);
            for index in first.max(0)..=last.min(self.width - 1) {
                let spot = section.spot((index - axis) * self.step, piece.material);
                let kept = &mut line[index as usize];
                if kept.is_none_or(|kept| spot.nearness >= kept.nearness) {
                    *kept = Some(spot);
                }
            }
        }
    }
}

fn letter(samples: &Samples, column: usize, colour: Rgb888, paper: Rgb888) -> Option<Cell> {
    let spots = || samples.iter().flat_map(|line| &line[column * ACROSS..][..ACROSS]);
    let shape = spots().fold(0u16, |shape, spot| shape << 1 | u16::from(spot.is_some()));
    let covered = shape.count_ones();
    // Details stand proud of what they are on, so the nearer samples say what the cell is made of.
    let front = spots().flatten().max_by_key(|spot| spot.nearness)?;
    let light = spots().flatten().map(|spot| spot.light).sum::<i32>() / covered as i32;
    let glyph = if covered >= SOLID {
        let letters = front.material.letters;
        letters[(light.max(0) as usize * letters.len() / 300).min(letters.len() - 1)].into()
    } else {
        let misfit = |outline: u16| {
            3 * (shape & !outline).count_ones() + 2 * (outline & !shape).count_ones()
        };
        OUTLINES.iter().min_by_key(|outline| misfit(outline.1))?.0
    };
    let body = front.material.colour(colour);
    let ink = mix(dim(body, byte(110 + light * 5 / 8)), Rgb888::WHITE, byte(light - WHOLE + 16));
    let backing = part(light.clamp(0, WHOLE) / 4 + 10, (covered * covered) as i32 * WHOLE / 144);
    Some(Cell::new(glyph, ink, mix(paper, body, byte(backing))).bold())
}
