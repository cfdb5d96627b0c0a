//! Every letter in every face and weight, drawn once at start-up and trimmed to its ink.

use embedded_graphics::prelude::Size;

use super::Extent;
use super::turn::turn;
use crate::draw::Memory;
use crate::draw::lanes::{LANES, Lanes};
use crate::output::MAX_CELL;
use crate::repertoire::{self, ASCII_COUNT, COUNT};
use crate::{Face, Rotation, Weight};

const FACES: [Face; 3] = [Face::Smooth, Face::Dos, Face::Coarse];
const WEIGHTS: [Weight; 3] = [Weight::Thin, Weight::Regular, Weight::Bold];
/// After the full-sized letters come the ASCII ones of a mosaic.
const FIRST_TINY: usize = FACES.len() * WEIGHTS.len() * COUNT;
const UNKNOWN: usize = (b'?' - b' ') as usize;

/// Room for any one glyph, the way up that the player sees it.
type UprightMask = [Lanes; (MAX_CELL.width * MAX_CELL.height) as usize / LANES];

/// Where the shapes of letters come from.
pub trait Typefaces {
    /// Draws one letter of the [`repertoire`](crate::repertoire) to fill a cell of `size` pixels.
    /// `coverage` is that cell in reading order, and starts as zeros; 255 is solid ink.
    fn draw(&mut self, letter: char, face: Face, weight: Weight, size: Size, coverage: &mut [u8]);
}

#[derive(Clone, Copy, Debug)]
pub struct GlyphId(pub(super) u16);

impl GlyphId {
    #[inline]
    pub fn new(letter: char, face: Face, weight: Weight) -> Self {
        let style = face as usize * WEIGHTS.len() + weight as usize;
        Self((style * COUNT + repertoire::position(letter).unwrap_or(UNKNOWN)) as u16)
    }

    /// A third as wide and a third as tall.
    pub(super) fn tiny(letter: u8) -> Self {
        let position = repertoire::position(letter.into()).filter(|&index| index < ASCII_COUNT);
        Self((FIRST_TINY + position.unwrap_or(UNKNOWN)) as u16)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Glyph {
    pub extent: Extent,
    pub start: u32,
}

pub struct Atlas<M: Memory> {
    glyphs: M::Buffer<Glyph>,
    strips: M::Buffer<Lanes>,
    rotation: Rotation,
}

impl<M: Memory> Atlas<M> {
    pub fn new(
        cell: Size,
        rotation: Rotation,
        memory: &mut M,
        typefaces: &mut dyn Typefaces,
    ) -> Self {
        let count = FIRST_TINY + ASCII_COUNT;
        let Size { width, height } = rotation.turned(cell);
        let untrimmed = (width as usize).div_ceil(LANES) * height as usize;
        let mut glyphs = memory.lend(count, Glyph::default());
        let mut strips = memory.lend(count * untrimmed, [0; LANES]);
        draw_all(cell, rotation, typefaces, &mut glyphs, &mut strips);
        Self { glyphs, strips, rotation }
    }

    pub fn view(&self) -> AtlasView<'_> {
        AtlasView { glyphs: &self.glyphs, strips: &self.strips, rotation: self.rotation }
    }
}

#[derive(Clone, Copy)]
pub struct AtlasView<'a> {
    glyphs: &'a [Glyph],
    strips: &'a [Lanes],
    pub(super) rotation: Rotation,
}

impl<'a> AtlasView<'a> {
    #[inline]
    pub fn glyph(self, id: GlyphId) -> Glyph {
        self.glyphs[usize::from(id.0)]
    }

    /// The mask at `start`, and whatever follows it.
    #[inline]
    pub fn strips(self, start: u32) -> &'a [Lanes] {
        &self.strips[start as usize..]
    }

    /// Lends `visit` a glyph's mask, the way up that the player sees it.
    #[inline(always)]
    pub(super) fn upright(self, Glyph { extent, start }: Glyph, visit: impl FnOnce(&[Lanes])) {
        let mut room: UprightMask;
        let mut mask = self.strips(start);
        if self.rotation != Rotation::None {
            room = [[0; _]; _];
            turn(mask, extent.turned(self.rotation), self.rotation.reversed(), &mut room);
            mask = &room;
        }
        visit(&mask[..extent.storage()]);
    }
}

fn draw_all(
    cell: Size,
    rotation: Rotation,
    typefaces: &mut dyn Typefaces,
    glyphs: &mut [Glyph],
    strips: &mut [Lanes],
) {
    let styles = FACES.into_iter().flat_map(|face| WEIGHTS.map(|weight| (face, weight)));
    let full_sized = styles.flat_map(|style| crate::repertoire().map(move |at| (at, style, cell)));
    let third = (cell / 3).component_max(Size::new_equal(1));
    let tiny = crate::repertoire().map(|letter| (letter, (Face::Smooth, Weight::Bold), third));

    let mut coverage = [0; (MAX_CELL.width * MAX_CELL.height) as usize];
    let mut start = 0;
    for (glyph, (letter, (face, weight), size)) in glyphs.iter_mut().zip(full_sized.chain(tiny)) {
        let coverage = &mut coverage[..(size.width * size.height) as usize];
        coverage.fill(0);
        typefaces.draw(letter, face, weight, size, coverage);
        let mut upright: UprightMask = [[0; _]; _];
        let extent = store_trimmed(coverage, size.width as usize, &mut upright);
        turn(&upright, extent, rotation, &mut strips[start..]);
        *glyph = Glyph { extent, start: start as u32 };
        start += extent.turned(rotation).storage();
    }
}

fn store_trimmed(coverage: &[u8], width: usize, strips: &mut [Lanes]) -> Extent {
    let inked = |level: &u8| *level > 0;
    let (Some(first), Some(last)) =
        (coverage.iter().position(inked), coverage.iter().rposition(inked))
    else {
        return Extent::default();
    };
    let (top, height) = (first / width, last / width + 1 - first / width);
    let rows = || coverage.chunks_exact(width).skip(top).take(height);
    let left = rows().filter_map(|row| row.iter().position(inked)).min().unwrap_or(0);
    let right = rows().filter_map(|row| row.iter().rposition(inked)).max().unwrap_or(0) + 1;
    for (y, row) in rows().enumerate() {
        for (strip, part) in row[left..right].chunks(LANES).enumerate() {
            strips[strip * height + y][..part.len()].copy_from_slice(part);
        }
    }
    Extent { x: left as i16, y: top as i16, width: (right - left) as u16, height: height as u16 }
}
