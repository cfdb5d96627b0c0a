//! Text beside the terminal, on a screen that is wider than it.

use core::ops::Range;

use super::{Area, Cell, GridSize};

const ROWS: usize = GridSize::STANDARD.rows() as usize;
const WIDEST: usize = WingText::MAX_COLUMNS as usize;
/// Where the right wing begins in a row of cells.
const RIGHT: usize = WIDEST + WingText::OVERLAP as usize;

/// The cells of both wings. Their columns carry on from the terminal's: the left wing's are
/// negative, and the right's begin after its last. An unwritten cell shows the wing's bricks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WingText {
    grid: GridSize,
    columns: i16,
    /// The terminal's cells that the left wing has taken.
    overlap: Area,
    cells: [[Option<Cell>; RIGHT + WIDEST]; ROWS],
}

impl WingText {
    /// The widest that a wing's text can be.
    pub const MAX_COLUMNS: i16 = 20;
    /// How many of the terminal's columns the left wing can take.
    pub const OVERLAP: i16 = 6;

    /// With nothing written, and `columns` in each wing.
    pub const fn new(grid: GridSize, columns: i16) -> Self {
        let columns = if columns > Self::MAX_COLUMNS { Self::MAX_COLUMNS } else { columns };
        let overlap = Area::new(0, 0, 0, 0);
        Self { grid, columns, overlap, cells: [[None; RIGHT + WIDEST]; ROWS] }
    }

    /// Carries the left wing on into the terminal, for so many `rows` from `row`. A line of text can
    /// then cross the terminal's edge and stay straight, however the terminal is curved.
    pub const fn widen_left(&mut self, row: i16, rows: i16) {
        self.overlap = Area::new(0, row, Self::OVERLAP, rows);
    }

    /// Whether a cell is written here rather than on the terminal.
    #[inline]
    pub const fn takes(&self, column: i16, row: i16) -> bool {
        column < 0 || column >= self.grid.columns() || self.overlap.contains(column, row)
    }

    /// The width of each wing. The picture is fitted so that the screen has room for both.
    pub const fn columns(&self) -> i16 {
        self.columns
    }

    /// The left wing and the right.
    #[inline]
    pub fn areas(&self) -> [Area; 2] {
        let rows = self.grid.rows().min(ROWS as i16);
        let left = Area::new(-self.columns, 0, self.columns + self.overlap.columns, rows);
        [left, Area::new(self.grid.columns(), 0, self.columns, rows)]
    }

    /// Writes one cell, if it is in a wing.
    #[inline]
    pub fn put(&mut self, column: i16, row: i16, cell: Cell) {
        if let Some((x, y)) = self.index(column, row) {
            self.cells[y][x] = Some(cell);
        }
    }

    /// Writes those of some `columns` that are in a wing.
    pub(super) fn fill(&mut self, columns: Range<i16>, row: i16, cell: Cell) {
        for (start, wing) in [0, RIGHT].into_iter().zip(self.areas()) {
            let (first, end) = (columns.start.max(wing.column), columns.end.min(wing.right()));
            if first < end && wing.contains(first, row) {
                let place = |column: i16| start + (column - wing.column) as usize;
                self.cells[row as usize][place(first)..place(end)].fill(Some(cell));
            }
        }
    }

    /// Takes back the cells of an `earlier` screen's wings, wherever `is_earlier` says so.
    pub fn restore(&mut self, earlier: &Self, is_earlier: impl Fn(i16, i16) -> bool) {
        if self.overlap.columns == 0 {
            self.overlap = earlier.overlap;
        }
        for (column, row) in self.areas().into_iter().flat_map(Area::cells) {
            if let Some((x, y)) = self.index(column, row).filter(|_| is_earlier(column, row)) {
                self.cells[y][x] = earlier.get(column, row);
            }
        }
    }

    /// The cell, if it is written.
    pub fn get(&self, column: i16, row: i16) -> Option<Cell> {
        self.index(column, row).and_then(|(x, y)| self.cells[y][x])
    }

    /// Every written cell, for grading the whole screen.
    pub fn written_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.cells.iter_mut().flatten().flatten()
    }

    /// One row of one of the [`areas`](Self::areas).
    pub(crate) fn row(&self, wing: Area, row: i16) -> &[Option<Cell>] {
        self.index(wing.column, row)
            .map_or(&[], |(x, y)| &self.cells[y][x..x + wing.columns as usize])
    }

    #[inline]
    fn index(&self, column: i16, row: i16) -> Option<(usize, usize)> {
        let [left, right] = self.areas();
        let (start, wing) = if column < right.column { (0, left) } else { (RIGHT, right) };
        wing.contains(column, row).then(|| (start + (column - wing.column) as usize, row as usize))
    }
}
