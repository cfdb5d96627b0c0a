//! The title: the banner, the credits and the invitation to play.

pub(crate) mod heroes;
mod letters;
pub(crate) mod price_list;
pub(crate) mod scenery;
pub(crate) mod standings;
mod wings;

use naqbu_records::Millis;
use naqbu_render::colour::{hex, mix};
use naqbu_render::{Area, Cell, GridSize, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::scramble::{noise, settling, sign};
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use self::letters::{BannerCell, Lettering};
use super::backdrop::{Sky, lowering};

/// From power-on until NAQBU has decoded.
pub(crate) const OPENING: Millis = Millis(DECODE_START.0 + DECODE.0);
const DECODE_START: Millis = Millis(3200);
const DECODE: Millis = Millis(1500);
/// How many columns are in flux at the decoding edge.
const DECODE_EDGE: i16 = 12;
const GLINT_EVERY: Millis = Millis(7000);
const GLINT_COLUMN: Millis = Millis(12);
const CREDIT_EVERY: Millis = Millis(4000);
const CREDIT_LETTER: Millis = Millis(14);

const CREDITS: [&str; 8] = [
    "Moria was written by Robert Alan Koeneke in 1983",
    "Rogue was written by Michael Toy, Glenn Wichman and Ken Arnold in 1980",
    "Hack was written by Jay Fenlason in 1982",
    "Larn was written by Noah Morgan in 1986",
    "NetHack was written by Mike Stephenson and the DevTeam in 1987",
    "Omega was written by Laurence Brothers in 1987",
    "Angband was written by Alex Cutler and Andy Astrand in 1990",
    "ADOM was written by Thomas Biskup in 1994",
];

/// `age` counts from the start of the opening; `None` holds everything still. `invite` is
/// what blinks.
pub(crate) fn draw(scene: &mut Scene, age: Option<Millis>, invite: Option<&str>) {
    let (grid, lower) = (scene.size(), lowering(scene.size()));
    let (lettering, top) = if lower == 0 { (letters::WIDE, 2) } else { (letters::NARROW, 6) };
    let byline = top + lettering.height + 2;
    let writing = Area::new(grid.columns() / 2 - 16, byline, 32, 1);
    Sky::DUSK.paint(scene, age.unwrap_or_default(), writing);
    wings::draw(scene);
    let mut pen = Pen::over(scene, grid.area());
    draw_banner(&mut pen, lettering, top, age.unwrap_or(OPENING));
    pen.centre(byline, theme::TEXT, "after Naqbu by Luke Steuber");

    if let Some(invite) = invite {
        pen.headline(credits_row(grid) - 2, theme::blinking(age), invite);
    }
    pen.centred_prose(27 + lower, theme::TEXT, &credit(age));
    pen.centre(28 + lower + i16::from(lower > 0), theme::QUIET, "MIT License");
}

/// The sky and water alone, for cards to stand on.
pub(crate) fn draw_backdrop(scene: &mut Scene, age: Option<Millis>) {
    let heading = Area { rows: 3, ..scene.size().area() };
    Sky::BARE_DUSK.paint(scene, age.unwrap_or_default(), heading);
    wings::draw(scene);
}

/// The row that says what a game costs.
pub(crate) fn credits_row(grid: GridSize) -> i16 {
    // Upright it may need two rows.
    26 + lowering(grid) - i16::from(lowering(grid) > 0)
}

fn credit(age: Option<Millis>) -> Line {
    let Some(age) = age else { return Line::of(CREDITS[0]) };
    let age = age - OPENING;
    let turn = age.0 / CREDIT_EVERY.0;
    let settling_for = if turn == 0 { CREDIT_EVERY } else { Millis(age.0 % CREDIT_EVERY.0) };
    settling(CREDITS[(turn % CREDITS.len() as u64) as usize], settling_for, CREDIT_LETTER)
}

fn draw_banner(pen: &mut Pen, lettering: Lettering, row: i16, age: Millis) {
    let Lettering { width, height, pitch, .. } = lettering;
    let columns = 4 * pitch + width + 1;
    let left = (pen.columns() - columns) / 2;
    let travel = (columns + DECODE_EDGE) as u64;
    let decoded_to = ((age - DECODE_START).min(DECODE).0 * travel / DECODE.0) as i16;
    let glint = ((age - OPENING).0 % GLINT_EVERY.0 / GLINT_COLUMN.0) as i16 - 2 * height;
    for (x, y) in (0..=height).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let behind_edge = decoded_to - x;
        let in_flux = (1..=DECODE_EDGE).contains(&behind_edge);
        let turned = behind_edge > (noise(x, y, 4) % DECODE_EDGE as u32) as i16;
        let word = if turned { b"NAQBU" } else { b"MORIA" };
        let (top, foot) = if turned { (0xfff2b0, 0xe8821e) } else { (0xe4ecf4, 0x62748e) };
        let face = mix(hex(top), hex(foot), (y * 255 / height) as u8);
        let shine = (160 - (x + 2 * y - glint).abs() * 32).max(0) as u8;
        match letters::cell_of(lettering, char::from(word[(x / pitch) as usize]), x % pitch, y) {
            Some(BannerCell::Block) if in_flux => {
                pen.put(left + x, row + y, sign(x, y, age), bold(face))
            }
            Some(BannerCell::Block) => {
                let face = mix(face, theme::BRIGHT, shine);
                pen.scene.terminal.put(left + x, row + y, Cell::new('█', face, face));
            }
            Some(BannerCell::Shadow(line)) => pen.put(left + x, row + y, line, hex(0x4a78f0)),
            None => {}
        }
    }
}
