//! The shapes of rooms. Each keeps floor along the middle of every side, where doors can open.

use crate::random::Rng;
use crate::state::{Grid, Ground};
use crate::{Pos, Rect};

#[derive(Clone, Copy)]
enum RoomShape {
    Plain,
    /// Corners cut on the slant.
    Rounded,
    Cross,
    /// Two rows of columns.
    Colonnade,
    /// A column in each corner.
    FourPosts,
    /// A walk around a solid middle.
    Cloister,
    /// Piers along the long walls, like a temple's niches.
    Buttressed,
    /// A colonnade with rounded ends.
    Basilica,
}

/// A room's place within its plot.
pub(super) fn site_room(rng: &mut Rng, plot: Rect) -> Rect {
    let width = rng.between(5, plot.width().min(13)).max(rng.between(5, 9));
    let height = rng.between(3, 7).max(rng.between(3, 5));
    site(rng, plot, width | i16::from(width < plot.width()), height)
}

/// The square where a plot's corridors meet.
pub(super) fn site_crossing(rng: &mut Rng, plot: Rect) -> Pos {
    plot.centre().offset(rng.between(-2, 2), rng.between(-1, 1))
}

/// A hall's place across two plots, reaching well into both.
pub(super) fn site_hall(rng: &mut Rng, west: Rect, east: Rect) -> Rect {
    let (left, right) = (west.right - rng.between(6, 9), east.left + rng.between(6, 8));
    let width = (right - left + 1) | 1;
    site(rng, Rect { left, right: left + width - 1, ..west }, width, 7)
}

fn site(rng: &mut Rng, plot: Rect, width: i16, height: i16) -> Rect {
    let left = rng.between(plot.left, plot.right - width + 1);
    Rect::new(left, rng.between(plot.top, plot.bottom - height + 1), width, height)
}

pub(super) fn carve(grid: &mut Grid, rng: &mut Rng, room: Rect) {
    use RoomShape::*;
    let shapes: &[RoomShape] = match (room.width(), room.height()) {
        (15.., _) => &[Basilica, Basilica, Colonnade, Rounded, Buttressed],
        (9.., 6..) => &[Rounded, Cross, Colonnade, Cloister, FourPosts, Buttressed],
        (7.., 5..) => &[Plain, Rounded, Cross, FourPosts, Buttressed],
        (_, 5..) => &[Plain, Rounded],
        _ => &[Plain],
    };
    let shape = rng.pick(shapes.iter().copied()).unwrap_or(Plain);
    let open = room.squares().filter(|&pos| !shape.is_solid(room, pos));
    open.for_each(|pos| grid.set(pos, Ground::Floor));
}

impl RoomShape {
    fn is_solid(self, room: Rect, pos: Pos) -> bool {
        // Measured from the nearer side, so that every shape is symmetrical.
        let x = (pos.x - room.left).min(room.right - pos.x);
        let y = (pos.y - room.top).min(room.bottom - pos.y);
        let is_tall = room.height() >= 6;
        let is_off_centre = 2 * x + 2 != room.width();
        match self {
            Self::Plain => false,
            Self::Rounded if is_tall && room.width() >= 9 => {
                (y == 0 && x < 3) || (y == 1 && x == 0)
            }
            Self::Rounded => x + y == 0,
            Self::Cross => y <= i16::from(is_tall) && x < room.width() / 3,
            Self::Colonnade => y == 1 && x % 2 == 1 && is_off_centre,
            Self::FourPosts => y == 1 && x == 1 + i16::from(room.width() >= 9),
            Self::Cloister => y >= 2 && x >= 3,
            Self::Buttressed => y == 0 && x % 3 == 2 && is_off_centre,
            Self::Basilica => {
                Self::Rounded.is_solid(room, pos)
                    || (y == 1 && x >= 5 && x % 3 == 2 && is_off_centre)
            }
        }
    }
}
