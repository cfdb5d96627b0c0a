//! The grid of text.

use embedded_graphics::pixelcolor::Rgb888;

use super::{Area, GridSize, Weight};

/// One letter of text on its own flat paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The letter; see [`can_draw`](crate::can_draw).
    pub glyph: char,
    /// The letter's colour.
    pub ink: Rgb888,
    /// The colour behind it.
    pub paper: Rgb888,
    /// How heavy its strokes are.
    pub weight: Weight,
}

impl Cell {
    /// A letter of regular weight.
    pub const fn new(glyph: char, ink: Rgb888, paper: Rgb888) -> Self {
        Self { glyph, ink, paper, weight: Weight::Regular }
    }

    /// Bare paper, which still covers the map.
    pub const fn blank(paper: Rgb888) -> Self {
        Self::new(' ', paper, paper)
    }

    /// The same in bold.
    pub const fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }
}

/// The text layer. Writing outside it does nothing.
///
/// An unwritten cell shows the map layer, including any letter that strays there, so a panel
/// beside the map should be [filled](Self::fill) first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terminal {
    size: GridSize,
    cells: [Option<Cell>; GridSize::MAX_CELLS],
}

impl Terminal {
    /// With nothing written.
    pub const fn new(size: GridSize) -> Self {
        Self { size, cells: [None; GridSize::MAX_CELLS] }
    }

    /// How many cells it has.
    pub const fn size(&self) -> GridSize {
        self.size
    }

    pub(super) fn reset(&mut self, size: GridSize) {
        self.size = size;
        self.cells.fill(None);
    }

    /// Writes one cell.
    #[inline]
    pub fn put(&mut self, column: i16, row: i16, cell: Cell) {
        if let Some(index) = self.size.index(column, row) {
            self.cells[index] = Some(cell);
        }
    }

    /// The cell, if it is written.
    #[inline]
    pub fn get(&self, column: i16, row: i16) -> Option<Cell> {
        self.cells[self.size.index(column, row)?]
    }

    /// Unwrites one cell, and returns what it held.
    #[inline]
    pub fn take(&mut self, column: i16, row: i16) -> Option<Cell> {
        self.cells[self.size.index(column, row)?].take()
    }

    /// Writes `cell` all over `area`.
    pub fn fill(&mut self, area: Area, cell: Cell) {
        let within = |column: i16| column.clamp(0, self.size.columns()) as usize;
        let (left, right) = (within(area.column), within(area.right().max(area.column)));
        for row in area.row.max(0)..area.bottom().min(self.size.rows()) {
            self.cells[self.size.row_indices(row)][left..right].fill(Some(cell));
        }
    }

    /// Writes `text` in the colours and weight of `style`, and returns the column after it.
    pub fn print(&mut self, column: i16, row: i16, text: &str, style: Cell) -> i16 {
        text.chars().fold(column, |column, glyph| {
            self.put(column, row, Cell { glyph, ..style });
            column.saturating_add(1)
        })
    }

    pub(crate) fn cells(&self) -> &[Option<Cell>] {
        &self.cells[..self.size.cells()]
    }

    pub(crate) fn row(&self, row: i16) -> &[Option<Cell>] {
        &self.cells[self.size.row_indices(row)]
    }

    /// Every written cell, for grading the whole screen.
    pub fn written_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.cells.iter_mut().flatten()
    }
}

impl Default for Terminal {
    fn default() -> Self {
        Self::new(GridSize::STANDARD)
    }
}
