//! Places between the squares.

use core::ops::{Add, Sub};

use naqbu_render::Offset;
use naqbu_rules::Pos;

use crate::maths::{Angle, WHOLE, between, length, part};

/// A place on the floor, or a distance, in 256ths of a square. A square's own place is its middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    #[inline]
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The distance `radius` at `angle`, on a circle that looks round.
    #[inline]
    pub(crate) const fn polar(angle: Angle, radius: i32) -> Self {
        let (x, y) = angle.reach(radius);
        Self { x, y }
    }

    /// The square that it falls in.
    #[inline]
    pub(crate) const fn square(self) -> Pos {
        Pos::new(((self.x + WHOLE / 2) >> 8) as i16, ((self.y + WHOLE / 2) >> 8) as i16)
    }

    #[inline]
    pub(crate) const fn towards(self, other: Self, amount: i32) -> Self {
        Self::new(between(self.x, other.x, amount), between(self.y, other.y, amount))
    }

    #[inline]
    pub(crate) const fn scaled(self, amount: i32) -> Self {
        Self::new(part(self.x, amount), part(self.y, amount))
    }

    /// How long it looks, in 256ths of a cell's width.
    #[inline]
    pub(crate) fn span(self) -> i32 {
        length(self.x, 2 * self.y)
    }

    /// How long it is to the rules, whose squares are square.
    #[inline]
    pub(crate) fn paces(self) -> i32 {
        length(self.x, self.y)
    }

    /// The way it seems to point.
    #[inline]
    pub(crate) fn angle(self) -> Angle {
        Angle::toward(self.x, 2 * self.y)
    }

    /// The same way, but looking `span` long.
    #[inline]
    pub(crate) fn resized(self, span: i32) -> Self {
        let own = self.span().max(1);
        Self::new(self.x * span / own, self.y * span / own)
    }
}

impl From<Pos> for Point {
    #[inline]
    fn from(square: Pos) -> Self {
        Self::new(i32::from(square.x) * WHOLE, i32::from(square.y) * WHOLE)
    }
}

impl From<Point> for Offset {
    #[inline]
    fn from(distance: Point) -> Self {
        Self::new(distance.x, distance.y)
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
