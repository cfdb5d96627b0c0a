//! Text beside the terminal, on a screen that is wider than it.

use super::{Area, Cell, GridSize};

const ROWS: usize = GridSize::STANDARD.rows() as usize;
const WIDEST: usize = WingText::MAX_COLUMNS as usize;

/// The cells of both wings. Their columns carry on from the terminal's: the left wing's are
/// negative, and the right's begin after its last. An unwritten cell shows the wing's bricks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WingText {
    grid: GridSize,
    columns: i16,
    cells: [[Option<Cell>; 2 * WIDEST]; ROWS],
}

impl WingText {
    /// The widest that a wing's text can be.
    pub const MAX_COLUMNS: i16 = 20;

    /// With nothing written, and `columns` in each wing.
    pub const fn new(grid: GridSize, columns: i16) -> Self {
        let columns = if columns > Self::MAX_COLUMNS { Self::MAX_COLUMNS } else { columns };
        Self { grid, columns, cells: [[None; 2 * WIDEST]; ROWS] }
    }

    /// The width of each wing. The picture is fitted so that the screen has room for both.
    pub const fn columns(&self) -> i16 {
        self.columns
    }

    /// The left wing and the right.
    pub fn areas(&self) -> [Area; 2] {
        let rows = self.grid.rows().min(ROWS as i16);
        [-self.columns, self.grid.columns()].map(|column| Area::new(column, 0, self.columns, rows))
    }

    /// Writes one cell, if it is in a wing.
    pub fn put(&mut self, column: i16, row: i16, cell: Cell) {
        if let Some((x, y)) = self.index(column, row) {
            self.cells[y][x] = Some(cell);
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
            .map_or(&[], |(x, y)| &self.cells[y][x..x + self.columns as usize])
    }

    fn index(&self, column: i16, row: i16) -> Option<(usize, usize)> {
        let (side, wing) =
            self.areas().into_iter().enumerate().find(|(_, wing)| wing.contains(column, row))?;
        Some((side * WIDEST + (column - wing.column) as usize, row as usize))
    }
}
