//! Block elements, drawn to the cell's edges so that they join.

use crate::glyph_bitmap::{GlyphBitmap, SOLID};

/// For U+2596 to U+259F, a bit each for the top left, top right, bottom left and bottom right.
const QUADRANTS: [u8; 10] = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

pub fn draw(letter: char, width: i32, height: i32) -> Option<GlyphBitmap> {
    let after = |first: char| letter as i32 - first as i32;
    let eighths = |count: i32, length: i32| ((count * length + 4) / 8).max(1);
    let (centre, middle) = (eighths(4, width), height - eighths(4, height));
    let dot = (width / 8).max(1);
    let shape = |inked: &dyn Fn(i32, i32) -> bool| {
        Some(GlyphBitmap::from_fn(width, height, |x, y| if inked(x, y) { SOLID } else { 0 }))
    };
    match letter {
        '▀' => shape(&|_, y| y < middle),
        '▁'..='█' => shape(&|_, y| y >= height - eighths(after('▀'), height)),
        '▉'..='▏' => shape(&|x, _| x < eighths(8 - after('█'), width)),
        '▐' => shape(&|x, _| x >= centre),
        '░'..='▓' => {
            // An even count of dots across lets the pattern carry on into the next cell.
            let dots = (width / dot / 2 * 2).max(2);
            shape(&|x, y| is_dot(letter, x * dots / width, y / dot))
        }
        '▔' => shape(&|_, y| y < eighths(1, height)),
        '▕' => shape(&|x, _| x >= width - eighths(1, width)),
        '▖'..='▟' => shape(&|x, y| {
            let quadrant = u8::from(x >= centre) + 2 * u8::from(y >= middle);
            QUADRANTS[after('▖') as usize] >> quadrant & 1 == 1
        }),
        _ => None,
    }
}

fn is_dot(shade: char, x: i32, y: i32) -> bool {
    let quarter = y % 2 == 0 && (x + y / 2) % 2 == 0;
    match shade {
        '░' => quarter,
        '▒' => (x + y) % 2 == 0,
        _ => !quarter,
    }
}
