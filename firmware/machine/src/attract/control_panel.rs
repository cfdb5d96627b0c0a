//! A drawing of the cabinet's stick and buttons, which light as they are used.

use naqbu_records::Millis;
use naqbu_render::colour::{hex, mix};
use naqbu_render::{Area, Face, Layer, Letter, Offset, Rgb888, Scale, Scene, UNIT, Weight};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::theme;

use super::press::{Control, Press};

pub(super) const ROWS: i16 = 3;
/// It fits the narrowest upright map.
pub(super) const COLUMNS: i16 = 43;
const STICK_COLUMN: i16 = 3;
const BUTTONS: [(Button, i16); 4] =
    [(Button::A, 9), (Button::B, 14), (Button::C, 19), (Button::D, 24)];
const WORDS_COLUMN: i16 = 28;
/// A control is down for less than a turn of a fight, so that each press is seen.
const HELD: Millis = Millis(260);
const NAMED: Millis = Millis(1200);

/// The roguelike keys have nothing that stands for the buttons, so they keep the cabinet's names.
pub(super) fn name_of(button: Button, keys: KeyLayout) -> &'static str {
    button.name(if keys == KeyLayout::Roguelike { KeyLayout::Cabinet } else { keys })
}

/// `area` is [`COLUMNS`] by [`ROWS`].
pub(super) fn draw(
    scene: &mut Scene,
    area: Area,
    press: Option<Press>,
    now: Millis,
    keys: KeyLayout,
) {
    let press = press.filter(|press| now - press.at < NAMED);
    let named = press.map(|press| press.control);
    let held = press.filter(|press| now - press.at < HELD).map(|press| press.control);
    let mut pen = Pen::on(scene, area, theme::PLAQUE);
    let mut ink = theme::BRIGHT;

    draw_stick(&mut pen, held, matches!(named, Some(Control::Stick(_))));
    for (button, x) in BUTTONS {
        let colour = button.colour();
        let is_named = named == Some(Control::Button(button));
        let is_held = held == Some(Control::Button(button));
        let face = if is_named { colour } else { mix(theme::PLAQUE, colour, 70) };
        if is_held {
            disc(&mut pen, x, Offset::ZERO, 10, theme::BRIGHT);
        }
        disc(&mut pen, x, Offset::ZERO, 8, face);
        let label = if is_named { theme::NIGHT } else { colour };
        for glyph in name_of(button, keys).chars() {
            put(&mut pen, x, Offset::ZERO, glyph, 4, label);
        }
        if is_named {
            ink = colour;
        }
    }
    if let Some(Press { control, verb, object, .. }) = press {
        let mut words = pen.part(WORDS_COLUMN, 0, COLUMNS - WORDS_COLUMN, ROWS);
        words.large(0, ink, verb);
        if control == Control::Button(Button::Start) {
            let x = words.text(0, 2, bold(theme::GOLD), name_of(Button::Start, keys));
            words.text(x + 1, 2, bold(theme::TEXT), object);
        } else {
            words.centre(2, bold(theme::TEXT), object);
        }
    }
}

fn draw_stick(pen: &mut Pen, held: Option<Control>, is_named: bool) {
    let (east, south) = if let Some(Control::Stick(way)) = held { way.delta() } else { (0, 0) };
    let reach = i32::from(UNIT) * 5 / 4;
    let lean = Offset::new(i32::from(east) * reach, i32::from(south) * reach / 2);
    disc(pen, STICK_COLUMN, Offset::ZERO, 11, hex(0x2c3558));
    disc(pen, STICK_COLUMN, lean, 6, if is_named { hex(0xff4a3c) } else { hex(0x8c2f2c) });
}

fn disc(pen: &mut Pen, x: i16, offset: Offset, halves: u16, ink: Rgb888) {
    // The smooth font's disc sits low in its cell, by this much for each half of its size.
    let drop = if pen.scene.treatment.face == Face::Dos { 0 } else { 9 };
    put(pen, x, offset + Offset::new(0, -drop * i32::from(halves)), '●', halves, ink);
}

/// A glyph on the middle row, so many halves of its usual size.
fn put(pen: &mut Pen, x: i16, offset: Offset, glyph: char, halves: u16, ink: Rgb888) {
    let letter = Letter::new(pen.area.column + x, pen.area.row + 1, glyph, ink);
    let (scale, weight) = (Scale::uniform(halves * UNIT as u16 / 2), Weight::Bold);
    pen.scene.map.push(Letter { offset, scale, weight, layer: Layer::Overlay, ..letter });
}
