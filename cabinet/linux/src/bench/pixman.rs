//! The plain terminal again, drawn as a fast software terminal would: pixman fills each cell and
//! composites its letter through a cached mask, trimmed to its ink.

use std::time::Duration;

use anyhow::Result;
use naqbu_render::{Cell, GridSize, Layout, PixelFormat, Rgb888, RgbColor, Rotation, Scene};
use pixman::{Box32, Color, FormatCode, Image, Operation, Solid};

use super::plain::{INKS, LETTERS, contents};
use super::screen::MemoryScreen;
use super::{Format, timed};

/// A letter's coverage, in rows of whole words as pixman wants them.
struct Mask {
    corner: (i32, i32),
    size: (usize, usize),
    words: Vec<u32>,
}

pub fn time(size: (u32, u32), format: Format) -> Result<Duration> {
    let layout = Layout::new(size.0, size.1, GridSize::STANDARD);
    let code = match format {
        Format::Rgb565 => FormatCode::R5G6B5,
        Format::Xrgb8888 => FormatCode::X8R8G8B8,
    };
    let mut frame = Image::new(code, size.0 as usize, size.1 as usize, true)?;
    let inks = INKS.iter().map(|&ink| Solid::new(colour(ink))).collect::<Result<Vec<_>, _>>()?;
    let mut masks = masks(&layout);
    let mut glyphs = Vec::new();
    for Mask { corner, size: (width, height), words } in &mut masks {
        let stride = width.next_multiple_of(4);
        let image = Image::from_slice_mut(FormatCode::A8, *width, *height, words, stride, false)?;
        glyphs.push((image, *corner, (*width as i32, *height as i32)));
    }

    let mut repaint = |turn| -> Result<()> {
        for (column, row) in layout.grid().area().cells() {
            let (letter, ink, paper) = contents(column, row, turn);
            let cell = layout.cell_bounds(column, row);
            let (start, end) = (cell.top_left, cell.top_left + cell.size);
            let bounds = Box32 { x1: start.x, y1: start.y, x2: end.x, y2: end.y };
            frame.fill_boxes(Operation::Src, colour(paper), &[bounds])?;
            let (mask, (x, y), size) = &glyphs[letter];
            let at = (start.x + x, start.y + y);
            frame.composite32(Operation::Over, &inks[ink], Some(mask), (0, 0), (0, 0), at, *size);
        }
        Ok(())
    };
    let mut outcome = repaint(0);
    let time = timed(|| outcome = repaint(1));
    outcome.map(|()| time)
}

fn colour(colour: Rgb888) -> Color {
    let [red, green, blue] =
        [colour.r(), colour.g(), colour.b()].map(|level| u16::from(level) * 0x101);
    Color::new(red, green, blue, u16::MAX)
}

/// The game's own letters, read back from a picture of them.
fn masks(layout: &Layout) -> Vec<Mask> {
    const FORMAT: PixelFormat = PixelFormat::XRGB8888;
    let homes = || layout.grid().area().cells().zip(LETTERS);
    let mut scene = Box::<Scene>::default();
    for ((column, row), letter) in homes() {
        scene.terminal.put(column, row, Cell::new(letter.into(), Rgb888::WHITE, Rgb888::BLACK));
    }
    let mut screen = MemoryScreen::new(layout.screen().into(), FORMAT, Rotation::None);
    screen.prepare(&mut scene);
    screen.draw(&scene);

    let mask = |((column, row), _)| {
        let cell = layout.cell_bounds(column, row);
        let level = |x: i32, y: i32| {
            let pixel = (cell.top_left.y + y) * layout.screen().width as i32 + cell.top_left.x + x;
            screen.pixels.get(pixel as usize * FORMAT.bytes_per_pixel()).copied().unwrap_or(0)
        };
        trimmed(cell.size.width as i32, cell.size.height as i32, level)
    };
    homes().map(mask).collect()
}

fn trimmed(width: i32, height: i32, level: impl Fn(i32, i32) -> u8) -> Mask {
    let ends = |inked: Vec<i32>| (*inked.first().unwrap_or(&0), *inked.last().unwrap_or(&0));
    let (left, right) =
        ends((0..width).filter(|&x| (0..height).any(|y| level(x, y) > 0)).collect());
    let (top, bottom) =
        ends((0..height).filter(|&y| (0..width).any(|x| level(x, y) > 0)).collect());
    let word = |x: i32, y| u32::from_ne_bytes([0, 1, 2, 3].map(|byte| level(x + byte, y)));
    let words = (top..=bottom).flat_map(|y| (left..=right).step_by(4).map(move |x| (x, y)));
    Mask {
        corner: (left, top),
        size: ((right + 1 - left) as usize, (bottom + 1 - top) as usize),
        words: words.map(|(x, y)| word(x, y)).collect(),
    }
}
