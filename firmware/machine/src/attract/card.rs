//! Large words across the top of the map: a demo's title, or a lesson's caption.

use naqbu_render::{Area, Layer, Letter, Offset, Rgb888, Scale, Scene, UNIT, Weight};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::width;
use naqbu_ui::theme;

/// The longest headline. Where this fits at three times the usual size, every one is that large.
const LONGEST: i16 = 21;

pub(super) struct Card<'a> {
    /// Small, in the rule over the headline.
    pub heading: &'a str,
    pub headline: &'a str,
    /// At twice the usual size, under the headline.
    pub subtitle: Option<&'a str>,
    pub colour: Rgb888,
}

impl Card<'_> {
    pub(super) fn draw(&self, scene: &mut Scene, map: Area) {
        let size = headline_size(map);
        let rows = 1 + size + if self.subtitle.is_some() { 3 } else { 0 };
        let mut pen = Pen::on(scene, Area { rows, ..map }, theme::PLAQUE);
        pen.rule(0, '━', self.colour);
        pen.centre(0, bold(self.colour), format_args!(" {} ", self.heading));
        write_large(&mut pen, 1, size, self.headline);
        if let Some(subtitle) = self.subtitle {
            pen.large(1 + size, self.colour, subtitle);
            pen.rule(rows - 1, '━', self.colour);
        }
    }
}

/// How many times the usual size a headline is on this map, and so how many rows it takes.
pub(super) fn headline_size(map: Area) -> i16 {
    if map.columns >= 3 * LONGEST { 3 } else { 2 }
}

/// Centres text of `size` times the usual size on that many rows from `y`.
fn write_large(pen: &mut Pen, y: i16, size: i16, text: &str) {
    // Unseen under the large letters, it keeps the screen's plain text whole.
    pen.centre(y, theme::PLAQUE, text);
    let left = pen.area.column + (pen.columns() - size * width(text)) / 2;
    let to_middle = i32::from((size - 1) * UNIT / 2);
    let (offset, scale) = (Offset::new(to_middle, to_middle), Scale::uniform((size * UNIT) as u16));
    for (index, glyph) in (0..).zip(text.chars()).filter(|&(_, glyph)| glyph != ' ') {
        let letter = Letter::new(left + size * index, pen.area.row + y, glyph, theme::BRIGHT);
        let (weight, layer) = (Weight::Bold, Layer::Overlay);
        pen.scene.map.push(Letter { offset, scale, weight, layer, ..letter });
    }
}
