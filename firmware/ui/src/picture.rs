//! Small pictures in half blocks, two square dots to a cell.

use naqbu_render::colour::{dim, hex};
use naqbu_render::{Area, Cell, Letter, Offset, Paper, Rgb888, Scene, Terminal};

/// The left half of a picture, a letter for each dot. The right half mirrors it, in less light.
pub struct Picture(pub &'static [&'static str]);

/// What a picture's changeable dots look like.
#[derive(Clone, Copy)]
pub struct Dress {
    /// The colour of `c`, and in shadow of `C`.
    pub cloth: Rgb888,
    /// Closes the eyes, which are `E` and `e`.
    pub is_blinking: bool,
}

impl Picture {
    pub fn columns(&self) -> i16 {
        self.0.first().map_or(0, |row| 2 * row.len() as i16)
    }

    pub fn rows(&self) -> i16 {
        self.0.len().div_ceil(2) as i16
    }

    /// Draws it among the text, on the paper that is there.
    pub(crate) fn print(&self, terminal: &mut Terminal, left: i16, top: i16, dress: Dress) {
        for (x, y, upper, lower) in self.cells(dress) {
            let Some(Cell { paper, .. }) = terminal.get(left + x, top + y) else { continue };
            let cell = match (upper.unwrap_or(paper), lower.unwrap_or(paper)) {
                (upper, lower) if upper == lower => Cell::blank(lower),
                (upper, lower) => Cell::new('▀', upper, lower),
            };
            terminal.put(left + x, top + y, cell);
        }
    }

    /// Draws it on a painted backdrop.
    pub fn paint(&self, scene: &mut Scene, left: i16, top: i16, dress: Dress) {
        for (x, y, upper, lower) in self.cells(dress) {
            let (column, row) = (left + x, top + y);
            let (glyph, ink) = match (upper, lower) {
                (Some(upper), Some(lower)) => {
                    scene.map.set_paper(column, row, Paper::crisp(lower));
                    ('▀', upper)
                }
                (Some(upper), None) => ('▀', upper),
                (None, Some(lower)) => ('▄', lower),
                (None, None) => continue,
            };
            scene.map.push(Letter::mark(column, row, Offset::ZERO, glyph, ink));
        }
    }

    /// Each cell, with its upper and lower dots.
    fn cells(&self, dress: Dress) -> impl Iterator<Item = (i16, i16, Dot, Dot)> {
        let area = Area::new(0, 0, self.columns(), self.rows());
        area.cells()
            .map(move |(x, y)| (x, y, self.dot(x, 2 * y, dress), self.dot(x, 2 * y + 1, dress)))
    }

    /// The colour of one dot, unless it is clear or outside the picture.
    pub fn dot(&self, x: i16, y: i16, dress: Dress) -> Option<Rgb888> {
        let mirrored = self.columns() - 1 - x;
        let letter = *self.0.get(y as usize)?.as_bytes().get(x.min(mirrored) as usize)?;
        Some(dim(colour(letter, dress)?, if x > mirrored { 222 } else { u8::MAX }))
    }
}

type Dot = Option<Rgb888>;

/// A capital is the darker shade, except that `K` is the shine on black hair.
fn colour(letter: u8, dress: Dress) -> Dot {
    Some(hex(match letter {
        b'c' => return Some(dress.cloth),
        b'C' => return Some(dim(dress.cloth, 160)),
        b'E' | b'e' if dress.is_blinking => 0x8a5838,
        b'E' | b'w' => 0xfaf2e0,
        b'W' => 0xb8b0a8,
        b'e' => 0x14205c,
        b'k' => 0x1c1218,
        b'K' => 0x4c3c50,
        b's' => 0xe4a878,
        b'S' => 0xb47448,
        b'r' => 0xc83828,
        b'o' => 0xff8a28,
        b'y' => 0xffd450,
        b'Y' => 0xc08820,
        b'b' => 0x70e0f8,
        b'B' => 0x2850c8,
        b'n' => 0xb88040,
        b'N' => 0x603818,
        b'm' => 0xc8d4e4,
        b'M' => 0x687890,
        _ => return None,
    }))
}
