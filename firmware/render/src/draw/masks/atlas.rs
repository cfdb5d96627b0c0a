//! Every letter in every face and weight and in two sizes, drawn once at start-up and trimmed to its ink.

use embedded_graphics::prelude::Size;

use super::Extent;
use super::turn::turn;
use crate::draw::Memory;
use crate::draw::lanes::{LANES, Lanes};
use crate::draw::metrics::Metrics;
use crate::draw::vectors::{self, Vectors};
use crate::output::MAX_CELL;
use crate::repertoire::{self, ASCII_COUNT, COUNT};
use crate::{Face, Rotation, Weight};

const FACES: [Face; 3] = [Face::Smooth, Face::Dos, Face::Coarse];
const WEIGHTS: [Weight; 3] = [Weight::Thin, Weight::Regular, Weight::Bold];
const STYLES: usize = FACES.len() * WEIGHTS.len();
/// After the full-sized letters come the ASCII ones of a mosaic.
const FIRST_TINY: usize = STYLES * COUNT;
/// All of that is there for the terminal's cell, and then again for the large one.
const PER_SIZE: usize = FIRST_TINY + ASCII_COUNT;
const UNKNOWN: usize = (b'?' - b' ') as usize;

/// Room for any one glyph, the way up that the player sees it.
pub(super) type UprightMask = [Lanes; (MAX_CELL.width * MAX_CELL.height) as usize / LANES];

/// Where the shapes of letters come from.
pub trait Typefaces {
    /// Draws one letter of the [`repertoire`](crate::repertoire) to fill a cell of `size` pixels.
    /// `coverage` is that cell in reading order, and starts as zeros; 255 is solid ink.
    fn draw(&mut self, letter: char, face: Face, weight: Weight, size: Size, coverage: &mut [u8]);
}

/// The cells that letters are drawn for. Any other size is resampled from one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceSize {
    Terminal,
    Large,
}

impl SourceSize {
    /// The screen's metrics, with this cell.
    #[inline]
    pub fn metrics(self, seen: &Metrics) -> Metrics {
        if self == Self::Large { seen.with_large_cell() } else { *seen }
    }

    /// The style whose letters stand for this one. Drawing every large style would delay start-up.
    #[inline]
    const fn style_for(self, face: Face, weight: Weight) -> (Face, Weight) {
        match (self, face) {
            (Self::Terminal, _) => (face, weight),
            (Self::Large, Face::Dos) => (face, Weight::Regular),
            (Self::Large, _) => (Face::Smooth, weight),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GlyphId(pub(super) u16);

impl GlyphId {
    #[inline]
    pub fn new(letter: char, face: Face, weight: Weight, size: SourceSize) -> Self {
        let (face, weight) = size.style_for(face, weight);
        let style = face as usize * WEIGHTS.len() + weight as usize;
        let position = repertoire::position(letter).unwrap_or(UNKNOWN);
        Self((size as usize * PER_SIZE + style * COUNT + position) as u16)
    }

    /// A third as wide and a third as tall.
    pub(super) fn tiny(letter: u8, size: SourceSize) -> Self {
        let position = repertoire::position(letter.into()).filter(|&index| index < ASCII_COUNT);
        Self((size as usize * PER_SIZE + FIRST_TINY + position.unwrap_or(UNKNOWN)) as u16)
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
        seen: &Metrics,
        rotation: Rotation,
        memory: &mut M,
        typefaces: &mut dyn Typefaces,
    ) -> Self {
        let untrimmed = |entry: Entry| {
            let Size { width, height } = rotation.turned(entry.cell);
            (width as usize).div_ceil(LANES) * height as usize
        };
        let mut glyphs = memory.lend(2 * PER_SIZE, Glyph::default());
        let mut strips = memory.lend(entries(seen).map(untrimmed).sum(), [0; LANES]);
        draw_all(seen, rotation, typefaces, &mut glyphs, &mut strips);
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

    #[inline]
    pub(super) fn inked(self, id: GlyphId) -> Option<Glyph> {
        Some(self.glyph(id)).filter(|glyph| glyph.extent.height > 0)
    }

    /// A glyph's mask, the way up that the player sees it.
    #[inline(always)]
    pub(super) fn upright<'room>(
        self,
        vectors: impl Vectors,
        Glyph { extent, start }: Glyph,
        room: &'room mut UprightMask,
    ) -> &'room [Lanes]
    where
        'a: 'room,
    {
        let mask = self.strips(start);
        if self.rotation == Rotation::None {
            return &mask[..extent.storage()];
        }
        turn(vectors, mask, extent.turned(self.rotation), self.rotation.reversed(), room);
        &room[..extent.storage()]
    }
}

/// One letter to be drawn.
struct Entry {
    id: GlyphId,
    letter: char,
    style: (Face, Weight),
    cell: Size,
}

fn entries(seen: &Metrics) -> impl Iterator<Item = Entry> {
    [SourceSize::Terminal, SourceSize::Large].into_iter().flat_map(|size| {
        let Metrics { cell_width, cell_height, .. } = size.metrics(seen);
        let cell = Size::new(cell_width as u32, cell_height as u32);
        let styles = FACES.into_iter().flat_map(|face| WEIGHTS.map(|weight| (face, weight)));
        let styles = styles.filter(move |&style| size.style_for(style.0, style.1) == style);
        let full_sized = styles.flat_map(move |style| {
            let id = move |letter| GlyphId::new(letter, style.0, style.1, size);
            crate::repertoire().map(move |letter| Entry { id: id(letter), letter, style, cell })
        });
        let tiny = crate::repertoire().take(ASCII_COUNT).map(move |letter| Entry {
            id: GlyphId::tiny(letter as u8, size),
            letter,
            style: (Face::Smooth, Weight::Bold),
            cell: (cell / 3).component_max(Size::new_equal(1)),
        });
        full_sized.chain(tiny)
    })
}

fn draw_all(
    seen: &Metrics,
    rotation: Rotation,
    typefaces: &mut dyn Typefaces,
    glyphs: &mut [Glyph],
    strips: &mut [Lanes],
) {
    let mut coverage = [0; (MAX_CELL.width * MAX_CELL.height) as usize];
    let (mut start, mut upright): (_, UprightMask) = (0, [[0; _]; _]);
    for Entry { id, letter, style: (face, weight), cell } in entries(seen) {
        let coverage = &mut coverage[..(cell.width * cell.height) as usize];
        coverage.fill(0);
        typefaces.draw(letter, face, weight, cell, coverage);
        let extent = store_trimmed(coverage, cell.width as usize, &mut upright);
        turn(vectors::baseline(), &upright, extent, rotation, &mut strips[start..]);
        glyphs[usize::from(id.0)] = Glyph { extent, start: start as u32 };
        start += extent.turned(rotation).storage();
    }
}

fn store_trimmed(coverage: &[u8], width: usize, strips: &mut [Lanes]) -> Extent {
    let inked = |level: &u8| *level > 0;
    let has_ink = |lanes: &[u8]| lanes.iter().fold(0, |any, level| any | level) > 0;
    let all_rows = || coverage.chunks_exact(width);
    let (Some(top), Some(last)) = (all_rows().position(has_ink), all_rows().rposition(has_ink))
    else {
        return Extent::default();
    };
    let height = last + 1 - top;
    let rows = || all_rows().skip(top).take(height);
    let mut columns = [0; MAX_CELL.width as usize];
    rows().for_each(|row| columns.iter_mut().zip(row).for_each(|(any, level)| *any |= level));
    let left = columns.iter().position(inked).unwrap_or(0);
    let right = columns.iter().rposition(inked).unwrap_or(0) + 1;
    strips[..(right - left).div_ceil(LANES) * height].fill([0; LANES]);
    for (y, row) in rows().enumerate() {
        for (strip, part) in row[left..right].chunks(LANES).enumerate() {
            strips[strip * height + y][..part.len()].copy_from_slice(part);
        }
    }
    Extent { x: left as i16, y: top as i16, width: (right - left) as u16, height: height as u16 }
}
