//! The victory's picture: Enki gives up the «me», and the hero ships them home at sunrise.

use naqbu_records::Millis;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Letter, Offset, Paper, Rgb888, Scale, Scene, UNIT, Weight, Wings};
use naqbu_ui::picture::{Dress, Picture};
use naqbu_ui::scramble::noise;

use crate::screens::backdrop::{SHORE, lowering, pulse};

const SUN: Rgb888 = hex(0xfff0b0);
const RAY: Rgb888 = hex(0xf08c20);
const SKY: (Rgb888, Rgb888) = (hex(0xb8341c), hex(0x28061c));
const WATER: (Rgb888, Rgb888) = (hex(0x0c8890), hex(0x031c30));
const LAPIS: Rgb888 = hex(0x2850c8);
const BROWN: Rgb888 = hex(0x603818);
const FOAM: Rgb888 = hex(0xa8f4f0);
/// In cells' widths.
const SUN_RADIUS: i32 = 15;
const SWELL: Millis = Millis(2400);

/// In his horned crown, with a stream pouring from each shoulder.
#[rustfmt::skip]
const ENKI: Picture = Picture(&[
    ".........y",
    "......w.yy",
    "......wwyY",
    "....w..yyy",
    "....wwwwyY",
    ".....yyyyy",
    ".....kBBbb",
    "....kkkkbb",
    "....kKbEeb",
    "....kkbbbb",
    "..bb.kBbbB",
    ".bwbbkkkkk",
    "bb..bkKkww",
    "bw..ckkKkk",
    "b..cccKkKk",
    "w.ccCckKkK",
    "b.ccCcckkk",
    "b.bbCCCCkK",
    "w.bbcccccc",
    "b...yYyYyY",
    "b...cccccc",
    "w...CcCcCc",
    "b..bcccccc",
    "wbbwbwbbwb",
]);

/// A reed boat with a curled prow and stern.
#[rustfmt::skip]
const BOAT: Picture = Picture(&[
    ".NN.........",
    "N..N........",
    "N.NN........",
    "N...........",
    "Nn..........",
    "Nn..........",
    "NNn.........",
    ".rrn........",
    ".NNnnnnnnnnn",
    "..NNrNNNrNNN",
    "....rNNNrNNN",
    "......bwbbwb",
]);
/// A tablet's edge, face and writing, each with its scale.
const TABLET: [(char, Rgb888, u16, u16); 3] =
    [('█', BROWN, 640, 448), ('█', hex(0xffd450), 512, 384), ('≡', BROWN, 448, 512)];
/// Where the tablets hover, in columns from the hero and rows over the water.
const TABLETS: [(i16, i16); 5] = [(-9, 8), (-5, 9), (0, 10), (5, 9), (9, 8)];

/// Where the figures stand.
#[derive(Clone, Copy)]
pub(crate) struct Voyage {
    enki: i16,
    boat: i16,
    /// The first row of water.
    shore: i16,
}

impl Voyage {
    /// In so many columns from the screen's left.
    pub(crate) fn in_columns(scene: &Scene, columns: i16) -> Self {
        let margin = (columns - ENKI.columns() - BOAT.columns()) / 3;
        let (boat, shore) = (columns - margin - BOAT.columns(), SHORE + lowering(scene.size()));
        Self { enki: margin.max(0), boat, shore }
    }

    /// The column right of the boat's middle.
    fn sun(self) -> i16 {
        self.boat + BOAT.columns() / 2
    }

    /// Paints the whole screen. `time` moves the water.
    pub(crate) fn paint_sunrise(self, scene: &mut Scene, time: Millis) {
        scene.treatment.wings = Wings { wash: dim(SKY.0, 70), ornament: dim(RAY, 150) };
        for (column, row) in scene.size().area().cells() {
            let across = i32::from(2 * (column - self.sun()) + 1);
            let colour = match i32::from(row - self.shore) {
                down @ ..0 => sky(across, -4 * down - 2),
                down => water(across, down),
            };
            scene.map.set_paper(column, row, Paper::smooth(colour));
            let roll = noise(column, row, 5);
            if row == self.shore + 1 && !roll.is_multiple_of(3) {
                let light = if across.abs() < 2 * SUN_RADIUS { SUN } else { FOAM };
                let ink = mix(colour, light, 60 + pulse(time, SWELL, roll >> 12) / 2);
                scene.map.push(Letter::mark(column, row, Offset::ZERO, '≈', ink));
            }
        }
    }

    /// `time` moves the tablets.
    pub(crate) fn paint_figures(self, scene: &mut Scene, time: Millis) {
        let (unit, dress) = (i32::from(UNIT), Dress { cloth: LAPIS, is_blinking: false });
        let hero =
            Letter::mark(self.sun(), self.shore - 4, Offset::new(-unit / 2, -unit / 2), '@', SKY.1);
        scene.map.push(Letter {
            scale: Scale::uniform(7 * UNIT as u16),
            weight: Weight::Bold,
            ..hero
        });
        ENKI.paint(scene, self.enki, self.shore + 1 - ENKI.rows(), dress);
        BOAT.paint(scene, self.boat, self.shore + 1 - BOAT.rows(), dress);
        for (index, (x, y)) in (0..).zip(TABLETS) {
            let lift = i32::from(pulse(time, SWELL, index * 700)) * unit / 640;
            let (column, row) = (self.sun() + x, self.shore - y);
            for (glyph, ink, x, y) in TABLET {
                let scale = Scale { x, y };
                let offset = Offset::new(-unit / 2, -lift);
                scene.map.push(Letter { scale, ..Letter::mark(column, row, offset, glyph, ink) });
            }
        }
    }
}

/// At so many half columns across from the sun, and up from the water.
fn sky(across: i32, up: i32) -> Rgb888 {
    let distance = (across * across + up * up).isqrt() / 2;
    let fade = |reach: i32| ((distance - SUN_RADIUS).clamp(0, reach) * 255 / reach) as u8;
    let air = mix(SKY.0, SKY.1, (up * 4).min(255) as u8);
    // Near enough to an angle, from 0 on the water to 256 overhead.
    let bearing = 256 * up / (across.abs() + up);
    let ray = (((bearing + 32) % 64 - 32).abs() * 24 - 256).clamp(0, 255) as u8;
    let height = (up * 3).min(215) as u8;
    let beam = mix(mix(RAY, air, height), air, fade(70));
    mix(mix(SUN, hex(0xffc040), (distance * 14).min(255) as u8), mix(air, beam, ray), fade(2))
}

fn water(across: i32, down: i32) -> Rgb888 {
    let deep = mix(WATER.0, WATER.1, (down * 80).min(255) as u8);
    mix(deep, RAY, (150 - across.abs() * 4 - down * 45).max(0) as u8)
}
