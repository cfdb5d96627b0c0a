//! What the close view should hold, and where to centre it so that it does.

use core::ops::RangeInclusive;

use naqbu_render::{Area, Magnification};
use naqbu_rules::{Game, Pos, Rect, Sight};

use crate::maths::WHOLE;
use crate::point::Point;

/// The hero stays within this share of the viewport from its middle, across and down.
const LEASH_SHARES: [i32; 2] = [5, 6];
/// The hero may stray this far before the view follows, so that a fight does not shake it.
const SLACK: [i32; 2] = [3 * WHOLE, WHOLE];

/// How far from the viewport's middle a square can be and still be seen whole. It allows for
/// squares being drawn a whole number of pixels wide.
pub(super) fn reach(viewport: Area, size: Magnification) -> Point {
    let half = |cells: i16| size.reduce(i32::from(cells) * WHOLE / 2);
    Point::new(half(viewport.columns) * 15 / 16 - WHOLE / 2, half(viewport.rows) - WHOLE / 2)
}

/// From the most important.
#[derive(Clone, Copy)]
pub(super) struct Subjects {
    /// The hero, or the cursor.
    pub(super) focus: Pos,
    pub(super) foes: Option<Rect>,
    room: Rect,
}

impl Subjects {
    pub(super) fn of(game: &Game) -> Self {
        let focus = game.pos();
        let foes = game.foes().iter().map(|foe| Rect::around(foe.pos, 0)).reduce(around_both);
        // A room is what can be seen in four straight lines, which in a corridor is the way ahead.
        let seen = |east, south| {
            let mut end = focus;
            while game.square(end.offset(east, south)).sight == Sight::InView {
                end = end.offset(east, south);
                if game.terrain(end).is_none_or(|terrain| terrain.blocks_sight()) {
                    break;
                }
            }
            end
        };
        let (left, top) = (seen(-1, 0).x, seen(0, -1).y);
        Self { focus, foes, room: Rect { left, top, right: seen(1, 0).x, bottom: seen(0, 1).y } }
    }

    /// A corridor and its walls are three squares across.
    pub(super) fn is_in_a_room(&self) -> bool {
        self.room.width().min(self.room.height()) > 3
    }

    /// The cursor comes first, and then the hero.
    pub(super) fn with_cursor(self, cursor: Pos) -> Self {
        Self { focus: cursor, foes: Some(Rect::around(self.focus, 0)), ..self }
    }

    /// Whether some centre shows them all.
    pub(super) fn fit(&self, viewport: Area, size: Magnification) -> bool {
        [Axis::Across, Axis::Down].into_iter().all(|axis| {
            let limits = self.limits(axis, viewport, size);
            limits.iter().map(|it| it.start()).max() <= limits.iter().map(|it| it.end()).min()
        })
    }

    /// The centre nearest to `current` that shows as much as can be, looking `lead` ahead.
    pub(super) fn centre(
        &self,
        current: Point,
        lead: Point,
        viewport: Area,
        size: Magnification,
    ) -> Point {
        let along = |axis: Axis| {
            let (ahead, slack) = (axis.of(Point::from(self.focus) + lead), SLACK[axis as usize]);
            let near = axis.of(current).clamp(ahead - slack, ahead + slack);
            self.limits(axis, viewport, size).into_iter().fold(near, |centre, limit| {
                // What is too large to be shown is filled with.
                let (start, end) = limit.into_inner();
                centre.clamp(start.min(end), start.max(end))
            })
        };
        Point::new(along(Axis::Across), along(Axis::Down))
    }

    /// The centres that hold the room, those that hold the foes, and those near enough the focus.
    fn limits(&self, axis: Axis, viewport: Area, size: Magnification) -> [RangeInclusive<i32>; 3] {
        let reach = axis.of(reach(viewport, size));
        let holding = |Rect { left, top, right, bottom }| {
            let place = |x, y| axis.of(Pos::new(x, y).into());
            place(right, bottom) - reach..=place(left, top) + reach
        };
        let cells = axis.of(Point::new(viewport.columns.into(), viewport.rows.into()));
        let leash = size.reduce(cells * WHOLE / LEASH_SHARES[axis as usize]);
        let (focus, alone) = (axis.of(self.focus.into()), Rect::around(self.focus, 0));
        [holding(self.room), holding(self.foes.unwrap_or(alone)), focus - leash..=focus + leash]
    }
}

#[derive(Clone, Copy)]
enum Axis {
    Across,
    Down,
}

impl Axis {
    const fn of(self, point: Point) -> i32 {
        match self {
            Self::Across => point.x,
            Self::Down => point.y,
        }
    }
}

fn around_both(one: Rect, other: Rect) -> Rect {
    Rect {
        left: one.left.min(other.left),
        top: one.top.min(other.top),
        right: one.right.max(other.right),
        bottom: one.bottom.max(other.bottom),
    }
}
