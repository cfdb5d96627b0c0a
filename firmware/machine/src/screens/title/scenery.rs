//! The pictures on the games' cards.

use naqbu_looks::accent;
use naqbu_render::Rgb888;
use naqbu_render::colour::{add, dim, hex, mix};
use naqbu_rules::{Depth, MonsterKind, Site};
use naqbu_ui::card::Canvas;
use naqbu_ui::picture::{Dress, Picture};
use naqbu_ui::scramble::noise;
use naqbu_ui::theme;

/// The pictures move in steps this many milliseconds apart, so that most frames change nothing.
const STEP: u64 = 140;

/// Only the left half is used, which is a whole wave.
#[rustfmt::skip]
const WAVE: Picture = Picture(&[
    "......wwwww.........",
    "....wwbbbbwww.w.....",
    "...wbbcccbbwwww.....",
    "..wbccBBccbw.www.w..",
    ".wbccBBBcbw...w.w...",
    "wbccBBBcbw.....w....",
    "bccBBBBcbw..........",
    "ccBBCBBcbw..........",
    "cBBCBBBccbw.........",
    "BBCCBBBBcbw.........",
    "BCCBBCBBccbw........",
    "CCCBCCBBBccbww......",
    "CCBCCCCBBBccbbww....",
    "CCCCCBCCBBBcccbbww..",
]);

#[rustfmt::skip]
const CUP: Picture = Picture(&[
    "...YYYYY",
    "yyyywyyy",
    "y..ywyyy",
    "y..ywyyy",
    ".y.yywyy",
    "..yYyyyy",
    "....Yyyy",
    ".....YYy",
    ".......y",
    ".......Y",
    ".....yyy",
    "....NNNN",
    "....NNyy",
]);

const WATER: Dress = Dress { cloth: hex(0x2c90e8), is_blinking: false };

pub(super) fn step(canvas: &Canvas) -> i16 {
    (canvas.time.0 / STEP % 3600) as i16
}

/// How strong a light is at this distance, when it fades to nothing at `reach`.
pub(super) fn glow(across: i16, down: i16, reach: i16) -> u8 {
    let [across, down, reach] = [across, down, reach].map(i32::from);
    let left = (255 - 255 * (across * across + down * down) / (reach * reach)).max(0);
    (left * left / 255) as u8
}

/// Rises from 0 to `height` and falls again.
fn swell(phase: i16, height: i16) -> i16 {
    (phase.rem_euclid(2 * height) - height).abs()
}

fn water(x: i16, depth: i16, step: i16) -> Rgb888 {
    match depth {
        0 if (x - step).rem_euclid(7) < 3 => hex(0xfaf2e0),
        0 => hex(0x70e0f8),
        _ if noise((x - step).div_euclid(3), depth, 5).is_multiple_of(5) => WATER.cloth,
        _ => mix(hex(0x2850c8), hex(0x0c2060), (depth * 40).min(255) as u8),
    }
}

/// A wave about to break over a hero, who has stopped for one more foe.
pub(crate) fn flood(canvas: &mut Canvas) {
    let ((width, height), step) = (canvas.size(), step(canvas));
    let surface = height - (height / 5).max(2);
    let hero = ((width * 5 / 9).max(16), surface - 4);
    let left = (hero.0 - 18).min(0) - swell(step / 2 + 2, 2);
    let top = surface + 1 - 2 * WAVE.rows();
    canvas.paint(|x, y| {
        let course = y.div_euclid(2);
        let brick = 150 + (noise((x + 2 * course) / 4, course, 6) % 4) as u8 * 22;
        let light = add(hex(0x181438), dim(hex(0xc86420), glow(x - hero.0, y - hero.1, 15)));
        let wave = WAVE.dot(x - left, y - top, WATER).filter(|_| 2 * (x - left) < WAVE.columns());
        wave.unwrap_or(if y >= surface { water(x, y - surface, step) } else { dim(light, brick) })
    });
    canvas.write(hero, 3, theme::BRIGHT, "@");
    let foe = (hero.0 + 5 - i16::from(step % 6 == 5), hero.1);
    let foes = [(foe, theme::DANGER, "G"), ((hero.0 + 11, hero.1), theme::GOOD, "u")];
    for (place, ink, glyph) in foes.into_iter().filter(|((x, _), ..)| x + 1 < width) {
        canvas.write(place, 3, ink, glyph);
    }
    canvas.write((width - 5, (hero.1 - 8 - step / 3 % 2).max(2)), 2, theme::GOLD, "×8");
}

/// Stairs through rock in the colours of the ten floors, with Enki at their foot.
pub(crate) fn descent(canvas: &mut Canvas) {
    let ((width, height), step) = (canvas.size(), step(canvas));
    let tread = |x: i16| (height / 4 + (x / 3 * 3) * height * 3 / 4 / (width - 6)).min(height - 1);
    let on_stairs = |x| (x, tread(x) - 4);
    let (hero, enki) = (on_stairs(width / 9 * 3 + 1), (width - 4, height - 5));
    let torch = 11 + (noise(step / 2, 0, 7) % 3) as i16;
    canvas.paint(|x, y| {
        let lamp = dim(hex(0xd87828), glow(x - hero.0, y - hero.1, torch));
        let deep = dim(hex(0x1878d0), glow(x - enki.0, y - enki.1, 11));
        if y < tread(x) {
            return add(add(hex(0x0a0818), dim(lamp, 170)), deep);
        }
        let floor = (y - height / 4) * Depth::BOTTOM.0 as i16 / (height - height / 4);
        let rock = accent(Site::at(Depth(1 + floor as u32)));
        let grain = 70 + (noise(x / 2, y, 8) % 3) as u8 * 20;
        if y == tread(x) { add(hex(0xb89868), dim(lamp, 90)) } else { dim(rock, grain) }
    });
    canvas.write(hero, 3, theme::BRIGHT, "@");
    canvas.write(on_stairs(width * 2 / 9 * 3 - 2), 2, theme::GOLD, "$");
    let mut glyph = [0; 4];
    canvas.write(enki, 4, hex(0xa0f0ff), MonsterKind::Enki.row().glyph.encode_utf8(&mut glyph));
}

/// A cup that stands in the water.
pub(crate) fn event(canvas: &mut Canvas) {
    let ((width, height), step) = (canvas.size(), step(canvas));
    let surface = height - (height / 6).max(1);
    let (left, top) = ((width - CUP.columns()) / 2, (surface + 1 - 2 * CUP.rows()).max(0));
    canvas.paint(|x, y| {
        let light = add(hex(0x200c30), dim(hex(0xb0308c), glow(x - width / 2, y - top - 4, 15)));
        let is_spark = noise(x, y - step / 2, 10).is_multiple_of(47);
        CUP.dot(x - left, y - top, WATER).unwrap_or(match y - surface {
            depth @ 0.. => water(x, depth, step),
            _ if is_spark => mix(light, theme::GOLD, 170),
            _ => light,
        })
    });
}
