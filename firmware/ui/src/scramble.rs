//! Text that scrambles and settles a letter at a time.

use naqbu_records::Millis;

use crate::text::Line;

const SCRIPT: [char; 16] =
    ['▼', '►', '◄', '▲', '†', '‡', '≡', '∴', '×', '¤', '§', '«', '»', '◊', '±', '✦'];
/// How long a scrambled cell keeps one sign.
const FLICKER: Millis = Millis(70);

/// How many letters are in flux ahead of those that have settled.
const UNSETTLED: u64 = 20;

/// A steady, patternless number for one cell.
pub fn noise(x: i16, y: i16, salt: u64) -> u32 {
    let cell = u64::from(x as u16) << 16 | u64::from(y as u16);
    let mixed = (cell ^ salt << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

/// The sign that an unsettled cell shows.
pub fn sign(x: i16, y: i16, age: Millis) -> char {
    SCRIPT[noise(x, y, age.0 / FLICKER.0) as usize % SCRIPT.len()]
}

/// Text that has been settling for `age`, one letter every `pace`.
pub fn settling(text: &str, age: Millis, pace: Millis) -> Line {
    let mut line = Line::default();
    for (index, letter) in (0..).zip(text.chars()) {
        line.add(match (index as u64).checked_sub(age.0 / pace.0) {
            None => letter,
            Some(..UNSETTLED) if letter != ' ' => sign(index, 0, age),
            Some(_) => ' ',
        });
    }
    line
}
