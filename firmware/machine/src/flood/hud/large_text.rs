//! Words as large as their place allows.

use naqbu_render::Rgb888;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::width;

use crate::hud::HudFrame;

#[derive(Clone, Copy)]
pub(crate) struct LargeText {
    /// The screen is being read as text, in which large letters do not appear.
    is_plain: bool,
}

impl LargeText {
    pub(crate) fn of(hud: HudFrame) -> Self {
        Self { is_plain: !hud.layout.is_close() }
    }

    /// In the middle of the pen's area, over whatever paper is there.
    pub(crate) fn write(self, pen: &mut Pen, colour: Rgb888, words: &str) {
        let times = pen.rows().min(pen.columns() / width(words).max(1));
        if times > 1 && !self.is_plain {
            return pen.enlarged((pen.rows() - times) / 2, times, colour, words);
        }
        let (left, y) = (((pen.columns() - width(words)) / 2).max(0), (pen.rows() - 1) / 2);
        for (x, letter) in (left..pen.columns()).zip(words.chars()) {
            let mut cell = pen.part(x, y, 1, 1);
            let (column, row) = (cell.area.column, cell.area.row);
            let beneath =
                cell.scene.wings.get(column, row).or(cell.scene.terminal.get(column, row));
            if let Some(beneath) = beneath {
                cell = cell.papered(beneath.paper);
            }
            cell.put(0, 0, letter, bold(colour));
        }
    }
}
