//! A plain terminal with every cell changed, and no treatment.

use std::ops::RangeInclusive;
use std::time::Duration;

use naqbu_render::colour::hex;
use naqbu_render::{Cell, Rgb888, Scene};

use super::screen::MemoryScreen;
use super::timed;

/// Every visible ASCII letter comes up equally often.
pub const LETTERS: RangeInclusive<u8> = b'!'..=b'~';
pub const INKS: [Rgb888; 3] = [hex(0xe8dcc0), hex(0xf0a030), hex(0x60c8e0)];
const PAPERS: [Rgb888; 4] = [hex(0x101018), hex(0x201408), hex(0x081820), hex(0x181008)];

/// What a cell holds on the `turn`th frame: its place in `LETTERS`, its place in `INKS`, and its
/// paper. All three differ from frame to frame and from its neighbours.
pub fn contents(column: i16, row: i16, turn: usize) -> (usize, usize, Rgb888) {
    let index = 81 * row as usize + column as usize + turn;
    (index % LETTERS.len(), (index + row as usize) % INKS.len(), PAPERS[index % PAPERS.len()])
}

/// The time to write the cells and draw them.
pub fn time(screen: &mut MemoryScreen) -> Duration {
    let mut scene = Box::<Scene>::default();
    screen.prepare(&mut scene);
    let mut repaint = |turn| {
        for (column, row) in scene.size().area().cells() {
            let (letter, ink, paper) = contents(column, row, turn);
            let glyph = char::from(LETTERS.start() + letter as u8);
            scene.terminal.put(column, row, Cell::new(glyph, INKS[ink], paper));
        }
        screen.draw(&scene);
    };
    repaint(0);
    timed(|| repaint(1))
}
