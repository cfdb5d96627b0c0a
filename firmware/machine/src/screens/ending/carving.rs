//! Letters cut into stone, or left standing on it, in a light from the upper left.

use core::fmt::Display;

use naqbu_render::colour::hex;
use naqbu_render::{Area, Layer, Letter, Offset, Rgb888, Scale, Scene, UNIT, Weight};
use naqbu_ui::pen::{Ink, Pen};
use naqbu_ui::text::Line;

const LIT: Rgb888 = hex(0xe0c8a8);
const FACE: Rgb888 = hex(0xa48c78);
const SHADOW: Rgb888 = hex(0x120c10);
/// One pixel each way on the smallest screens.
const DEPTH: (i32, i32) = (32, 16);

fn edge(letter: Letter, towards: i32, ink: Rgb888, opacity: u8) -> Letter {
    let offset = letter.offset + Offset::new(towards * DEPTH.0, towards * DEPTH.1);
    Letter { offset, ink, opacity, layer: Layer::Mark, ..letter }
}

/// An ornament, `size` times as large as a letter.
pub(super) fn ornament(column: i16, row: i16, glyph: char, size: u16) -> Letter {
    let (scale, weight) = (Scale::uniform(size * UNIT as u16), Weight::Bold);
    Letter { scale, weight, ..Letter::mark(column, row, Offset::ZERO, glyph, FACE) }
}

/// Leaves it standing in relief.
pub(super) fn raise(scene: &mut Scene, letter: Letter) {
    let height = if letter.scale == Scale::ONE { 1 } else { 2 };
    scene.map.push(edge(letter, height, SHADOW, 230));
    scene.map.push(edge(letter, -1, LIT, 200));
    scene.map.push(letter);
}

/// Cuts it into the stone.
pub(super) fn incise(scene: &mut Scene, letter: Letter) {
    scene.map.push(edge(letter, 1, LIT, 170));
    scene.map.push(Letter { ink: SHADOW, ..letter });
}

/// Centres words on a row of `area`, cut and then filled with colour.
pub(super) fn inscribe(scene: &mut Scene, area: Area, y: i16, ink: Ink, words: impl Display) {
    inlay(scene, |scene| Pen::over(scene, area).centre(y, ink, Line::of(words)));
}

/// Gives whatever `write` writes the shadow of a cut.
pub(super) fn inlay(scene: &mut Scene, write: impl FnOnce(&mut Scene)) {
    let first = scene.map.letters().len();
    write(scene);
    for index in first..scene.map.letters().len() {
        let letter = scene.map.letters()[index];
        scene.map.push(edge(letter, -1, SHADOW, u8::MAX));
    }
}
