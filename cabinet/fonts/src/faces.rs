//! Choosing a font for each face and cell size.

use embedded_graphics::prelude::Size;
use naqbu_render::{Face, Typefaces, Weight};

use crate::bitmap::{self, BitmapFont};
use crate::glyph_bitmap::{GlyphBitmap, SOLID};
use crate::outline::Outlines;
use crate::{blocks, boxes};

pub struct Faces {
    outlines: Outlines,
}

impl Typefaces for Faces {
    fn draw(&mut self, letter: char, face: Face, weight: Weight, size: Size, coverage: &mut [u8]) {
        let canvas = self.letter(letter, face, weight, (size.width as i32, size.height as i32));
        coverage.copy_from_slice(&canvas.levels);
    }
}

impl Faces {
    pub fn new() -> Self {
        Self { outlines: Outlines::new() }
    }

    fn letter(&self, letter: char, face: Face, weight: Weight, cell: (i32, i32)) -> GlyphBitmap {
        let (width, height) = cell;
        let joined =
            boxes::draw(letter, width, height).or_else(|| blocks::draw(letter, width, height));
        let bitmap_fits = width >= bitmap::WIDTH && height >= BitmapFont::Cga.height();
        match (joined, face) {
            (Some(canvas), Face::Dos) => two_levels(canvas),
            (Some(canvas), _) => canvas,
            (None, _) if bitmap_fits && height < BitmapFont::Vga.height() => {
                self.bitmap(letter, BitmapFont::Cga, cell)
            }
            (None, Face::Dos) if bitmap_fits => self.bitmap(letter, BitmapFont::Vga, cell),
            (None, Face::Coarse) if bitmap_fits => self.coarse(letter, weight, cell),
            (None, _) => self.outlines.draw(letter, weight, width, height),
        }
    }

    fn bitmap(&self, letter: char, font: BitmapFont, cell: (i32, i32)) -> GlyphBitmap {
        let canvas = font.draw(letter).unwrap_or_else(|| {
            two_levels(self.outlines.draw(letter, Weight::Regular, bitmap::WIDTH, font.height()))
        });
        canvas
            .enlarged((enlargement(canvas.width, cell.0), enlargement(canvas.height, cell.1)), cell)
    }

    /// Outlines at about the resolution of a bitmap font, in four greys.
    fn coarse(&self, letter: char, weight: Weight, cell: (i32, i32)) -> GlyphBitmap {
        let block = cell.0 / bitmap::WIDTH;
        let small =
            self.outlines.draw(letter, weight, cell.0 / block, cell.1 / block).map(four_levels);
        small.enlarged((small.width * block, small.height * block), cell)
    }
}

/// A whole multiple of a bitmap's `length` keeps its strokes even. Where that would leave over
/// a quarter of the cell empty, being readable from a step back matters more, and it fills the cell.
fn enlargement(length: i32, cell: i32) -> i32 {
    let whole = cell / length * length;
    if 4 * whole >= 3 * cell { whole } else { cell }
}

/// Ink wherever the letter is at least half as strong as at its strongest.
fn two_levels(canvas: GlyphBitmap) -> GlyphBitmap {
    let threshold = canvas.levels.iter().copied().fold(0, u8::max) / 2;
    canvas.map(|level| if level > threshold { SOLID } else { 0 })
}

fn four_levels(level: u8) -> u8 {
    level / 64 * (SOLID / 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: [(i32, i32); 4] = [(8, 16), (9, 8), (12, 24), (18, 36)];
    const FACES: [Face; 3] = [Face::Smooth, Face::Dos, Face::Coarse];

    fn every_style() -> impl Iterator<Item = ((i32, i32), Face)> {
        CELLS.into_iter().flat_map(|cell| FACES.map(|face| (cell, face)))
    }

    #[test]
    fn every_letter_but_the_space_has_ink() {
        let faces = Faces::new();
        for (cell, face) in every_style() {
            for weight in [Weight::Thin, Weight::Regular, Weight::Bold] {
                let has_ink = |letter| {
                    faces.letter(letter, face, weight, cell).levels.iter().any(|&level| level > 0)
                };
                let blank: String =
                    naqbu_render::repertoire().filter(|&letter| !has_ink(letter)).collect();
                assert_eq!(blank, " ", "{face:?} {weight:?} at {cell:?}");
            }
        }
    }

    #[test]
    fn every_diacritic_tells_its_letter_apart() {
        let faces = Faces::new();
        for (cell, face) in every_style() {
            for family in ["aāâ", "eēê", "iīî", "uūû", "sšṣ", "hḫ", "tṭ"] {
                let mut shapes = Vec::new();
                for letter in family.chars().chain(family.to_uppercase().chars()) {
                    let shape = faces.letter(letter, face, Weight::Regular, cell);
                    assert!(!shapes.contains(&shape), "{letter} in {face:?} at {cell:?}");
                    shapes.push(shape);
                }
            }
        }
    }

    #[test]
    fn lines_and_blocks_meet_their_neighbours_exactly() {
        let faces = Faces::new();
        for (cell @ (width, height), face) in every_style() {
            let draw = |letter| two_levels(faces.letter(letter, face, Weight::Regular, cell));
            let column = |shape: &GlyphBitmap, x| (0..height).map(|y| shape.get(x, y)).collect();
            let row = |shape: &GlyphBitmap, y| (0..width).map(|x| shape.get(x, y)).collect();
            let check = |letters: &str, edge: &dyn Fn(&GlyphBitmap, i32) -> Vec<u8>, last| {
                for pair in Vec::from_iter(letters.chars().map(draw)).windows(2) {
                    assert_eq!(edge(&pair[0], last), edge(&pair[1], 0), "{letters} at {cell:?}");
                    assert!(edge(&pair[1], 0).contains(&SOLID), "{letters} at {cell:?}");
                }
            };
            for run in ["┌─┬┼┐", "╔═╦╬╗", "╰─╯", "╭─╮", "▐██▌", "▝▀▘"]
            {
                check(run, &column, width - 1);
            }
            for stack in ["┌│├┼┘", "╔║╠╬╝", "╭│╯", "▄█▀"] {
                check(stack, &row, height - 1);
            }
        }
    }
}
