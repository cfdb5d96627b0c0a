//! Lines of sight and of fire.

use crate::geometry::SquareSet;
use crate::state::Grid;
use crate::{Pos, Rect};

/// How far a lit square can be seen.
const FARTHEST: i32 = 30;

/// The squares visible from `eye`: in its line of sight, and lit or within its light.
pub(crate) fn field_of_view(grid: &Grid, eye: Pos, light_radius: u32) -> SquareSet {
    let mut visible: SquareSet = Rect::around(eye, 1).squares().collect();
    let light_reach = light_radius * (light_radius + 1);
    let quarters = [((0, -1), (1, 0)), ((1, 0), (0, 1)), ((0, 1), (1, 0)), ((-1, 0), (0, 1))];
    for (ahead, across) in quarters {
        let square = |row: i32, column: i32| {
            let along = |ahead: i32, across: i32| (ahead * row + across * column) as i16;
            eye.offset(along(ahead.0, across.0), along(ahead.1, across.1))
        };
        scan_quarter(grid, square, |pos| {
            if eye.distance_squared(pos) <= light_reach || shines_towards(grid, pos, eye) {
                visible.insert(pos);
            }
        });
    }
    visible
}

/// A lit room's wall is bright only from the inside.
fn shines_towards(grid: &Grid, pos: Pos, eye: Pos) -> bool {
    let is_lit_air = |pos: Pos| grid.tile(pos).is_lit() && !grid.ground(pos).blocks_sight();
    let (east, south) = ((eye.x - pos.x).signum(), (eye.y - pos.y).signum());
    let nearer = [(0, 0), (east, south), (east, 0), (0, south)];
    grid.tile(pos).is_lit() && nearer.iter().any(|&(x, y)| is_lit_air(pos.offset(x, y)))
}

/// Columns per row, as a fraction.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

/// Symmetric shadowcasting over one quarter of the view, a wedge of a row at a time.
fn scan_quarter(grid: &Grid, square: impl Fn(i32, i32) -> Pos, mut reveal: impl FnMut(Pos)) {
    let mut wedges = heapless::Vec::<(i32, Slope, Slope), 64>::new();
    wedges.push((1, Slope(-1, 1), Slope(1, 1))).ok();
    while let Some((row, mut from, to)) = wedges.pop() {
        let first = (2 * row * from.0 + from.1).div_euclid(2 * from.1);
        let last = -(to.1 - 2 * row * to.0).div_euclid(2 * to.1);
        let mut was_open = None;
        for column in first..=last {
            let pos = square(row, column);
            let is_open = !grid.ground(pos).blocks_sight();
            if !is_open || (column * from.1 >= row * from.0 && column * to.1 <= row * to.0) {
                reveal(pos);
            }
            let edge = Slope(2 * column - 1, 2 * row);
            match (was_open, is_open) {
                (Some(false), true) => from = edge,
                (Some(true), false) if row < FARTHEST => _ = wedges.push((row + 1, from, edge)),
                _ => {}
            }
            was_open = Some(is_open);
        }
        if was_open == Some(true) && row < FARTHEST {
            wedges.push((row + 1, from, to)).ok();
        }
    }
}

/// How early a line takes its sideways steps, in eighths.
#[derive(Clone, Copy)]
pub(crate) struct Lean(i32);

impl Lean {
    pub const EVEN: Self = Self(4);
    /// A shot tries each in turn to get past corners.
    pub const ALL: [Self; 5] = [Self::EVEN, Self(2), Self(6), Self(0), Self(7)];
}

/// `length` squares from beside `from`, through `through` and on.
pub(crate) fn line(
    from: Pos,
    through: Pos,
    lean: Lean,
    length: u16,
) -> impl Iterator<Item = Pos> + Clone {
    let (east, south) =
        (i32::from(through.x) - i32::from(from.x), i32::from(through.y) - i32::from(from.y));
    let span = east.abs().max(south.abs());
    let along = move |total: i32, step: i32| {
        (total.signum() * ((8 * total.abs() * step + lean.0 * span) / (8 * span))) as i16
    };
    (1..=if span == 0 { 0 } else { i32::from(length) })
        .map(move |step| from.offset(along(east, step), along(south, step)))
}
