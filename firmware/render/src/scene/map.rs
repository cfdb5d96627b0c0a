//! The layer under the text: lit paper, free letters and lenses.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use heapless::Vec;

use super::{GridSize, Layer, Letter};

const MAX_LENSES: usize = 8;

/// How a square's paper meets its neighbours'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// A flat rectangle, which neither gives colour to its neighbours nor takes any.
    Crisp,
    /// Its own colour at the centre, shading evenly into each smooth neighbour.
    Smooth,
}

/// The colour behind one square. It stays on the grid, however the letters move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paper {
    /// The colour at the square's centre.
    pub colour: Rgb888,
    /// How it meets its neighbours.
    pub edge: Edge,
}

impl Paper {
    /// What a cleared map has. A pool of light needs *smooth* black around it to fade into.
    pub const BLACK: Self = Self::crisp(Rgb888::BLACK);

    /// A flat rectangle.
    pub const fn crisp(colour: Rgb888) -> Self {
        Self { colour, edge: Edge::Crisp }
    }

    /// Part of a gradient.
    pub const fn smooth(colour: Rgb888) -> Self {
        Self { colour, edge: Edge::Smooth }
    }
}

/// A round bend in the glass, which moves, swells and leans the map's letters under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lens {
    /// The column of its centre.
    pub column: i16,
    /// The row of its centre.
    pub row: i16,
    /// Its reach, in 256ths of a cell's width.
    pub radius: u16,
    /// Positive bulges and negative pinches; at 127 the centre is half as large again.
    pub strength: i8,
}

/// The map's picture, on a grid as large as the terminal's. Paper set outside it is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapLayer {
    size: GridSize,
    papers: [Paper; GridSize::MAX_CELLS],
    plain: [char; GridSize::MAX_CELLS],
    letters: Vec<Letter, { MapLayer::MAX_LETTERS }>,
    decorations: usize,
    lenses: Vec<Lens, MAX_LENSES>,
    dropped: u32,
}

impl MapLayer {
    /// The most letters of all layers together.
    pub const MAX_LETTERS: usize = 4608;
    /// The most letters outside [`Layer::Square`], so that every square has room for its own.
    pub const MAX_DECORATIONS: usize = Self::MAX_LETTERS - GridSize::MAX_CELLS;

    /// Black, with no letters.
    pub const fn new(size: GridSize) -> Self {
        Self {
            size,
            papers: [Paper::BLACK; GridSize::MAX_CELLS],
            plain: [' '; GridSize::MAX_CELLS],
            letters: Vec::new(),
            decorations: 0,
            lenses: Vec::new(),
            dropped: 0,
        }
    }

    /// Back to black, with no letters.
    pub fn clear(&mut self) {
        self.papers.fill(Paper::BLACK);
        self.plain.fill(' ');
        self.letters.clear();
        self.decorations = 0;
        self.lenses.clear();
        self.dropped = 0;
    }

    pub(super) fn reset(&mut self, size: GridSize) {
        self.size = size;
        self.clear();
    }

    /// Sets one square's paper.
    #[inline]
    pub fn set_paper(&mut self, column: i16, row: i16, paper: Paper) {
        if let Some(index) = self.size.index(column, row) {
            self.papers[index] = paper;
        }
    }

    /// One square's paper; black outside the grid.
    #[inline]
    pub fn paper(&self, column: i16, row: i16) -> Paper {
        self.size.index(column, row).map_or(Paper::BLACK, |index| self.papers[index])
    }

    /// The papers of as much of one row as is in the grid, from `column` on.
    #[inline]
    pub fn row_mut(&mut self, column: i16, row: i16) -> &mut [Paper] {
        self.papers[self.size.row_indices(row)].get_mut(column as usize..).unwrap_or_default()
    }

    /// One square's paper, unless it is outside the grid.
    #[inline]
    pub fn paper_mut(&mut self, column: i16, row: i16) -> Option<&mut Paper> {
        self.papers.get_mut(self.size.index(column, row)?)
    }

    /// Every square's paper in reading order, for grading the whole screen.
    pub fn papers_mut(&mut self) -> &mut [Paper] {
        &mut self.papers[..self.size.cells()]
    }

    /// Adds a letter. One that there is no room for is counted as [dropped](Self::dropped).
    #[inline]
    pub fn push(&mut self, letter: Letter) {
        let decorates = letter.layer != Layer::Square;
        let refused = decorates && self.decorations == Self::MAX_DECORATIONS;
        if refused || self.letters.push(letter).is_err() {
            self.dropped = self.dropped.saturating_add(1);
        } else if decorates {
            self.decorations += 1;
        } else if let Some(index) = self.size.index(letter.column, letter.row) {
            self.plain[index] = letter.glyph;
        }
    }

    /// The letters, in the order they were added.
    #[inline]
    pub fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// The letters, to move or tint. The screen's plain text stays as they were added.
    #[inline]
    pub fn letters_mut(&mut self) -> &mut [Letter] {
        &mut self.letters
    }

    /// Adds a lens. Any after the eighth is counted as [dropped](Self::dropped).
    pub fn add_lens(&mut self, lens: Lens) {
        if self.lenses.push(lens).is_err() {
            self.dropped = self.dropped.saturating_add(1);
        }
    }

    /// The lenses.
    pub fn lenses(&self) -> &[Lens] {
        &self.lenses
    }

    /// How many letters and lenses found no room since the layer was cleared.
    pub const fn dropped(&self) -> u32 {
        self.dropped
    }

    pub(crate) fn papers(&self) -> &[Paper] {
        &self.papers[..self.size.cells()]
    }

    /// What stands on a square, as it was added, or else a space.
    pub fn plain_letter(&self, column: i16, row: i16) -> char {
        self.size.index(column, row).map_or(' ', |index| self.plain[index])
    }
}
