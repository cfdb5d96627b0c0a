//! Which squares lie near a known wall, or near anything known.

use naqbu_rules::{Game, MAP_HEIGHT, MAP_WIDTH, Pos, Rect, Terrain};

/// How far beyond each edge of the map a set reaches.
const MARGIN: i16 = 4;
const ROWS: usize = (MAP_HEIGHT + 2 * MARGIN) as usize;
const _: () = assert!((MAP_WIDTH + 2 * MARGIN) as u32 <= u128::BITS);

/// A bit a square. Each square is then asked about once, and not by each of its neighbours.
pub(super) struct SquareSet([u128; ROWS]);

impl SquareSet {
    const EMPTY: Self = Self([0; ROWS]);

    /// The squares of an area that have a known wall to their north, east, south or west.
    pub(super) fn wall_feet(area: Rect, game: &Game) -> Self {
        let is_wall = |terrain| matches!(terrain, Terrain::Wall | Terrain::Building(_));
        let walls = Self::of(area.grown(1), |pos| game.terrain(pos).is_some_and(is_wall));
        Self(core::array::from_fn(|y| walls.0[y] << 1 | walls.0[y] >> 1 | walls.above_and_below(y)))
    }

    /// The known squares in and around an area.
    pub(super) fn known(area: Rect, game: &Game) -> Self {
        Self::of(area.grown(MARGIN), |pos| game.terrain(pos).is_some())
    }

    /// As many of some squares as are on the map.
    pub(super) fn from_squares(squares: impl Iterator<Item = Pos>) -> Self {
        let mut set = Self::EMPTY;
        for Pos { x, y } in squares.filter(|&pos| Rect::MAP.contains(pos)) {
            set.0[(y + MARGIN) as usize] |= 1 << (x + MARGIN);
        }
        set
    }

    fn of(area: Rect, belongs: impl Fn(Pos) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for y in area.top.max(0)..area.bottom.min(MAP_HEIGHT - 1) + 1 {
            for x in area.left.max(0)..area.right.min(MAP_WIDTH - 1) + 1 {
                if belongs(Pos::new(x, y)) {
                    set.0[(y + MARGIN) as usize] |= 1 << (x + MARGIN);
                }
            }
        }
        set
    }

    fn above_and_below(&self, y: usize) -> u128 {
        [y.wrapping_sub(1), y + 1].iter().filter_map(|&y| self.0.get(y)).fold(0, |a, b| a | b)
    }

    /// Grown by a row and by two columns, which look as far.
    pub(super) fn grown(&self) -> Self {
        Self(core::array::from_fn(|y| {
            let row = self.0[y] | self.above_and_below(y);
            row | row << 1 | row >> 1 | self.0[y] << 2 | self.0[y] >> 2
        }))
    }

    pub(super) fn contains(&self, pos: Pos) -> bool {
        let row = self.0.get((pos.y + MARGIN) as usize);
        let bits = row.and_then(|row| row.checked_shr((pos.x + MARGIN) as u32));
        bits.is_some_and(|bits| bits & 1 == 1)
    }
}
