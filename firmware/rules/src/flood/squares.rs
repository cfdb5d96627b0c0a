//! Sets of a Flood floor's squares, a word to a row.

use core::ops::{BitAnd, BitOr, Sub};

use crate::{Direction, Pos, Rect};

/// Where every floor of the Flood lies, outer walls included.
pub const FLOOD_FLOOR: Rect = Rect::new(24, 10, 40, 13);

const ROWS: usize = FLOOD_FLOOR.height() as usize;
const COLUMNS: usize = FLOOD_FLOOR.width() as usize;
pub(crate) const AREA: usize = ROWS * COLUMNS;

/// The steps of a four-way stick.
pub(crate) const FOUR_WAYS: [Direction; 4] =
    [Direction::North, Direction::East, Direction::South, Direction::West];

/// Four-way steps between two squares over open ground.
pub const fn paces(from: Pos, to: Pos) -> u16 {
    from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y))
}

const fn row_and_column(pos: Pos) -> Option<(usize, usize)> {
    if FLOOD_FLOOR.contains(pos) {
        Some(((pos.y - FLOOD_FLOOR.top) as usize, (pos.x - FLOOD_FLOOR.left) as usize))
    } else {
        None
    }
}

pub(crate) fn index_of(pos: Pos) -> Option<usize> {
    row_and_column(pos).map(|(row, column)| row * COLUMNS + column)
}

/// A set of squares of [`FLOOD_FLOOR`]. It never holds any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares([u64; ROWS]);

impl Squares {
    /// No squares.
    pub const EMPTY: Self = Self([0; ROWS]);

    /// This square alone.
    pub fn of(pos: Pos) -> Self {
        let mut set = Self::EMPTY;
        set.insert(pos);
        set
    }

    /// Adds a square.
    pub fn insert(&mut self, pos: Pos) {
        if let Some((row, column)) = row_and_column(pos) {
            self.0[row] |= 1 << column;
        }
    }

    /// Takes a square out.
    pub fn remove(&mut self, pos: Pos) {
        if let Some((row, column)) = row_and_column(pos) {
            self.0[row] &= !(1 << column);
        }
    }

    /// Whether it holds this square.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        row_and_column(pos).is_some_and(|(row, column)| self.0[row] >> column & 1 == 1)
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// These squares and all that are one four-way step from them.
    pub fn spread(&self) -> Self {
        Self(core::array::from_fn(|row| {
            let (above, below) = (row.saturating_sub(1), (row + 1).min(ROWS - 1));
            let here = self.0[row];
            (here | here << 1 | here >> 1 | self.0[above] | self.0[below]) & ((1 << COLUMNS) - 1)
        }))
    }

    /// Every square, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let (mut rows, mut row) = (self.0, 0);
        core::iter::from_fn(move || {
            while *rows.get(row)? == 0 {
                row += 1;
            }
            let column = rows[row].trailing_zeros() as i16;
            rows[row] &= rows[row] - 1;
            Some(Pos::new(FLOOD_FLOOR.left + column, FLOOD_FLOOR.top + row as i16))
        })
    }
}

impl BitOr for Squares {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(core::array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for Squares {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(core::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for Squares {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(core::array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl FromIterator<Pos> for Squares {
    fn from_iter<I: IntoIterator<Item = Pos>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|pos| set.insert(pos));
        set
    }
}
