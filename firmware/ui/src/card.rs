//! One of the large cards between which a page can offer a choice.

use naqbu_records::Millis;
use naqbu_render::colour::dim;
use naqbu_render::{Area, Cell, Layer, Letter, Offset, Rgb888, Scale, Scene, UNIT, Weight};

use crate::text::Text;

#[derive(Clone)]
pub struct Card {
    /// At twice the usual size, where it fits.
    pub name: Text<96>,
    /// A few words under the name, in the card's colour.
    pub subtitle: Text<48>,
    pub description: Text<120>,
    pub colour: Rgb888,
    pub picture: fn(&mut Canvas),
}

/// The room for a card's picture, in square dots: two to a cell.
pub struct Canvas<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) area: Area,
    /// A card that is not in focus is dimmed.
    pub(crate) light: u8,
    /// It stays at zero while the picture is to be still.
    pub time: Millis,
}

impl Canvas<'_> {
    /// Dots across and down.
    pub fn size(&self) -> (i16, i16) {
        (self.area.columns, 2 * self.area.rows)
    }

    /// Gives every dot its colour.
    pub fn paint(&mut self, colour_at: impl Fn(i16, i16) -> Rgb888) {
        for (column, row) in self.area.cells() {
            let (x, y) = (column - self.area.column, 2 * (row - self.area.row));
            let [upper, lower] = [y, y + 1].map(|y| dim(colour_at(x, y), self.light));
            let cell =
                if upper == lower { Cell::blank(lower) } else { Cell::new('▀', upper, lower) };
            self.scene.terminal.put(column, row, cell);
        }
    }

    /// Writes text so many `times` the usual size, with its first letter's middle on this dot.
    pub fn write(&mut self, (x, y): (i16, i16), times: i16, ink: Rgb888, text: &str) {
        let (scale, ink) = (Scale::uniform((times * UNIT) as u16), dim(ink, self.light));
        let offset = Offset::new(0, (y % 2 * UNIT / 2 - UNIT / 4).into());
        for (index, glyph) in (0..).zip(text.chars()) {
            let (column, row) = (self.area.column + x + index * times, self.area.row + y / 2);
            let (weight, layer) = (Weight::Bold, Layer::Overlay);
            let letter = Letter::new(column, row, glyph, ink);
            self.scene.map.push(Letter { offset, scale, weight, layer, ..letter });
        }
    }
}
