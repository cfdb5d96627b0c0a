//! A QR code in half blocks: a module is one cell wide and half a cell tall, so it is square.

use naqbu_render::colour::hex;
use naqbu_render::{Area, Rgb888, Scene};
use qrcodegen_no_heap::{QrCode, QrCodeEcc, Version};

use crate::pen::Pen;

/// The largest that fits beside a tombstone. It holds 78 letters.
const LARGEST: Version = Version::new(4);
const MOST_MODULES: usize = 33;
/// The light border that the standard asks for. The largest code makes do with half of it.
const QUIET_ZONE: i16 = 4;
/// The widest card, border included.
const MOST_COLUMNS: i16 = 37;
const LIGHT: Rgb888 = hex(0xfff6e0);
const DARK: Rgb888 = hex(0x080a20);

pub struct Qr {
    modules: i16,
    /// A bit for each dark module.
    rows: [u64; MOST_MODULES],
}

impl Qr {
    /// None if the text is too long.
    pub fn of(text: &str) -> Option<Self> {
        let [mut scratch, mut buffer] = [[0; LARGEST.buffer_len()]; 2];
        let (ecc, least) = (QrCodeEcc::Low, Version::MIN);
        let code =
            QrCode::encode_text(text, &mut scratch, &mut buffer, ecc, least, LARGEST, None, true)
                .ok()?;
        let row = |y: usize| {
            (0..code.size()).map(|x| u64::from(code.get_module(x, y as i32)) << x).sum::<u64>()
        };
        Some(Self { modules: code.size() as i16, rows: core::array::from_fn(row) })
    }

    /// Draws the code on a card, in the middle of `room`, and gives the card.
    pub fn draw(&self, scene: &mut Scene, room: Area) -> Area {
        let border = QUIET_ZONE.min((MOST_COLUMNS - self.modules) / 2);
        let columns = self.modules + 2 * border;
        let rows = (columns + 1) / 2;
        let left = room.column + (room.columns - columns) / 2;
        let card = Area::new(left, room.row + (room.rows - rows) / 2, columns, rows);
        let mut pen = Pen::on(scene, card, LIGHT);
        for (x, y) in Area::new(0, 0, columns, rows).cells() {
            let halves = [0, 1].map(|half| self.is_dark(x - border, 2 * y + half - border));
            let glyph = match halves {
                [false, false] => continue,
                [true, false] => '▀',
                [false, true] => '▄',
                [true, true] => '█',
            };
            pen.put(x, y, glyph, DARK);
        }
        card
    }

    fn is_dark(&self, x: i16, y: i16) -> bool {
        let within = 0..self.modules;
        within.contains(&x) && within.contains(&y) && self.rows[y as usize] >> x & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seventy_eight_letters_fit_and_more_give_no_code() {
        for length in 0..=200 {
            assert_eq!(Qr::of(&"a".repeat(length)).is_some(), length <= 78, "{length}");
        }
    }
}
