//! The shapes of marked blows.

use super::squares::{FOUR_WAYS, Squares, paces};
use crate::{Direction, Figure, Pos, Rect};

/// The shape of a marked blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Pattern {
    /// Three squares straight ahead.
    Thrust,
    /// Three squares across the foe's front.
    Sweep,
    /// A lane up to the hero, which the foe then runs down.
    Charge,
    /// The eight squares around the foe.
    Stamp,
    /// A line as far as the wall.
    Bolt,
    /// Four lines out from the foe.
    Cross,
    /// A cone three squares long.
    Breath,
    /// A row of five across the hero's square.
    Lash,
    /// The hero's square and all around it, but for one gap.
    Storm,
}

impl Pattern {
    /// One word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Thrust => "thrust",
            Self::Sweep => "sweep",
            Self::Charge => "charge",
            Self::Stamp => "stamp",
            Self::Bolt => "bolt",
            Self::Cross => "cross",
            Self::Breath => "breath",
            Self::Lash => "lash",
            Self::Storm => "storm",
        }
    }

    /// Whether it is thrown at a hero who stands there, walls aside.
    pub(crate) fn reaches(self, from: Pos, hero: Pos) -> bool {
        let (in_line, paces) = (from.x == hero.x || from.y == hero.y, paces(from, hero));
        match self {
            Self::Thrust => in_line && paces <= 2,
            Self::Sweep | Self::Stamp => from.distance(hero) == 1,
            Self::Charge | Self::Cross => in_line && paces <= 5,
            Self::Bolt => in_line && paces <= 7,
            Self::Breath | Self::Lash => from.distance(hero) <= 3,
            Self::Storm => paces <= 4,
        }
    }
}

/// A blow that falls after the hero's next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Whose it is, and where they stood to throw it.
    pub by: Figure,
    /// Its shape.
    pub pattern: Pattern,
    /// Where the hero stood.
    pub target: Pos,
    /// The way that the foe faces: one of the four.
    pub facing: Direction,
    /// A bit for each of the squares within `REACH` of the target's, on their own rows.
    rows: [u16; 2 * REACH as usize + 1],
}

/// No pattern covers a square farther than this from its target. It keeps events small.
const REACH: i16 = 7;

impl Mark {
    /// The blow as it would be thrown over this ground. Only a storm has a `gap`.
    pub(crate) fn new(
        by: Figure,
        pattern: Pattern,
        target: Pos,
        gap: Direction,
        ground: &Squares,
    ) -> Self {
        let (east, south) = (target.x - by.pos.x, target.y - by.pos.y);
        let (east, south) = if east.abs() >= south.abs() { (east, 0) } else { (0, south) };
        let facing = Direction::from_delta(east, south).unwrap_or(Direction::East);
        let mut mark = Self { by, pattern, target, facing, rows: Default::default() };
        let ray = |from: Pos, way: Direction, length: u16| {
            let squares =
                core::iter::successors(Some(from.step(way)), move |pos| Some(pos.step(way)));
            squares.take(length.into()).take_while(|&pos| ground.contains(pos))
        };
        let row = |middle: Pos, half: u16| {
            let arms =
                ray(middle, facing.turned(2), half).chain(ray(middle, facing.turned(-2), half));
            arms.chain([middle])
        };
        let around = |centre| Rect::around(centre, 1).squares();
        let mut add = |pos: Pos| {
            if let Some((row, bit)) =
                mark.place_of(pos).filter(|_| ground.contains(pos) && pos != by.pos)
            {
                mark.rows[row] |= bit;
            }
        };
        match pattern {
            Pattern::Thrust => ray(by.pos, facing, 3).for_each(add),
            Pattern::Sweep => row(by.pos.step(facing), 1).for_each(add),
            Pattern::Charge => ray(by.pos, facing, paces(by.pos, target) + 1).for_each(add),
            Pattern::Stamp => around(by.pos).for_each(add),
            Pattern::Bolt => ray(by.pos, facing, 8).for_each(add),
            Pattern::Cross => {
                FOUR_WAYS.into_iter().flat_map(|way| ray(by.pos, way, 5)).for_each(add)
            }
            Pattern::Breath => {
                for (middle, half) in ray(by.pos, facing, 3).zip(0..) {
                    row(middle, half).for_each(&mut add);
                }
            }
            Pattern::Lash => row(target, 2).for_each(add),
            Pattern::Storm => around(target).filter(|&pos| pos != target.step(gap)).for_each(add),
        }
        mark
    }

    fn place_of(&self, pos: Pos) -> Option<(usize, u16)> {
        let (column, row) = (pos.x.wrapping_sub(self.target.x), pos.y.wrapping_sub(self.target.y));
        (pos.distance(self.target) <= REACH as u16)
            .then(|| ((row + REACH) as usize, 1 << (column + REACH)))
    }

    /// Whether it falls on this square.
    pub fn covers(&self, pos: Pos) -> bool {
        self.place_of(pos).is_some_and(|(row, bit)| self.rows[row] & bit != 0)
    }

    /// The squares that it falls on, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let mark = *self;
        Rect::around(mark.target, REACH as u16).squares().filter(move |&pos| mark.covers(pos))
    }
}
