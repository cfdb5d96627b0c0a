//! Squares and the ways between them.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Columns on every floor.
pub const MAP_WIDTH: i16 = 88;
/// Rows on every floor.
pub const MAP_HEIGHT: i16 = 34;
pub(crate) const MAP_AREA: usize = MAP_WIDTH as usize * MAP_HEIGHT as usize;

/// Each of [`Direction::STRAIGHT_FIRST`] as a step on the map and as a step in its array.
pub(crate) const NEIGHBOURS: [((i16, i16), isize); 8] = {
    let mut neighbours = [((0, 0), 0); 8];
    let mut index = 0;
    while index < 8 {
        let (east, south) = Direction::STRAIGHT_FIRST[index].delta();
        neighbours[index] = ((east, south), (south * MAP_WIDTH + east) as isize);
        index += 1;
    }
    neighbours
};

/// One of the eight steps, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[expect(missing_docs, reason = "compass points")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// All eight, the four straight ones first.
    pub const STRAIGHT_FIRST: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    /// This direction turned clockwise by so many eighths of a circle.
    pub fn turned(self, eighths: i8) -> Self {
        Self::VARIANTS[(self as i16 + i16::from(eighths)).rem_euclid(8) as usize]
    }

    /// Whether the step changes both column and row.
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// The step as (columns east, rows south).
    pub const fn delta(self) -> (i16, i16) {
        match self {
            Self::North => (0, -1),
            Self::NorthEast => (1, -1),
            Self::East => (1, 0),
            Self::SouthEast => (1, 1),
            Self::South => (0, 1),
            Self::SouthWest => (-1, 1),
            Self::West => (-1, 0),
            Self::NorthWest => (-1, -1),
        }
    }

    /// The step with these signs, if either is not zero.
    pub fn from_delta(east: i16, south: i16) -> Option<Self> {
        let signs = (east.signum(), south.signum());
        Self::VARIANTS.iter().copied().find(|direction| direction.delta() == signs)
    }
}

/// A square: columns east and rows south of the map's corner. It may lie off the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos {
    /// Column.
    pub x: i16,
    /// Row.
    pub y: i16,
}

impl Pos {
    /// The square at this column and row.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The square so many columns east and rows south.
    pub const fn offset(self, east: i16, south: i16) -> Self {
        Self::new(self.x.saturating_add(east), self.y.saturating_add(south))
    }

    /// The next square that way.
    pub const fn step(self, direction: Direction) -> Self {
        let (east, south) = direction.delta();
        self.offset(east, south)
    }

    /// Steps between two squares over open ground.
    pub fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The straight-line distance, squared.
    pub fn distance_squared(self, other: Self) -> u32 {
        let squared = |one: i16, other: i16| u32::from(one.abs_diff(other)).pow(2);
        squared(self.x, other.x).saturating_add(squared(self.y, other.y))
    }

    /// The step that closes on `other` along both axes.
    pub fn towards(self, other: Self) -> Option<Direction> {
        Direction::from_delta(other.x.saturating_sub(self.x), other.y.saturating_sub(self.y))
    }

    /// The eight squares around this one, the four straight ones first.
    pub fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        Direction::STRAIGHT_FIRST.into_iter().map(move |direction| self.step(direction))
    }

    /// Whether the square exists.
    pub const fn is_on_map(self) -> bool {
        Rect::MAP.contains(self)
    }

    pub(crate) const fn index(self) -> Option<usize> {
        if self.is_on_map() {
            Some(self.y as usize * MAP_WIDTH as usize + self.x as usize)
        } else {
            None
        }
    }

    /// The index of a square whose neighbours are all on the map.
    pub(crate) const fn inner_index(self) -> Option<usize> {
        if Rect::MAP.grown(-1).contains(self) { self.index() } else { None }
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self::new((index % MAP_WIDTH as usize) as i16, (index / MAP_WIDTH as usize) as i16)
    }
}

/// A block of squares; all four edges are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "edges")]
pub struct Rect {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Rect {
    /// The whole map.
    pub const MAP: Self = Self::new(0, 0, MAP_WIDTH, MAP_HEIGHT);

    /// The block with this corner and size.
    pub const fn new(left: i16, top: i16, width: i16, height: i16) -> Self {
        Self { left, top, right: left + width - 1, bottom: top + height - 1 }
    }

    /// The squares of the map within `reach` steps of `centre`.
    pub fn around(centre: Pos, reach: u16) -> Self {
        let reach = reach.min(MAP_WIDTH as u16) as i16;
        let (first, last) = (centre.offset(-reach, -reach), centre.offset(reach, reach));
        let (right, bottom) = (last.x.min(MAP_WIDTH - 1), last.y.min(MAP_HEIGHT - 1));
        Self { left: first.x.max(0), top: first.y.max(0), right, bottom }
    }

    /// Columns across.
    pub const fn width(self) -> i16 {
        self.right - self.left + 1
    }

    /// Rows down.
    pub const fn height(self) -> i16 {
        self.bottom - self.top + 1
    }

    /// The middle square.
    pub const fn centre(self) -> Pos {
        Pos::new((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    /// Whether the square lies inside.
    pub const fn contains(self, pos: Pos) -> bool {
        self.left <= pos.x && pos.x <= self.right && self.top <= pos.y && pos.y <= self.bottom
    }

    /// The block with a margin added on every side.
    pub const fn grown(self, margin: i16) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// Every square, in reading order.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Pos> + Clone {
        let (mut x, mut y) = (self.left, i32::from(self.top));
        let bottom = if self.left <= self.right { self.bottom.into() } else { i32::MIN };
        core::iter::from_fn(move || {
            let square = (y <= bottom).then_some(Pos::new(x, y as i16))?;
            (x, y) = if x < self.right { (x + 1, y) } else { (self.left, y + 1) };
            Some(square)
        })
    }
}

/// A set of squares, one bit each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SquareSet([u64; MAP_AREA.div_ceil(64)]);

impl SquareSet {
    pub const EMPTY: Self = Self([0; MAP_AREA.div_ceil(64)]);

    pub fn insert(&mut self, pos: Pos) {
        if let Some(index) = pos.index() {
            self.0[index / 64] |= 1 << (index % 64);
        }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        pos.index().is_some_and(|index| self.0[index / 64] >> (index % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Pos> + '_ {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let mut left = bits;
            core::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(Pos::from_index(word * 64 + bit))
            })
        })
    }
}

impl FromIterator<Pos> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Pos>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|pos| set.insert(pos));
        set
    }
}
