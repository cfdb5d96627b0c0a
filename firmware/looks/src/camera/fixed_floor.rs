//! The Flood's camera: still on the whole floor, or gliding along it on a screen that is too narrow.

use naqbu_records::Millis;
use naqbu_render::{Area, Magnification, Point as GridPoint, Projection};
use naqbu_rules::{FLOOD_FLOOR, Pos};

use super::glide::Glide;
use super::{Placement, View};
use crate::maths::WHOLE;
use crate::point::Point;

/// From the largest. A floor that fits at none of them is followed at the largest.
const SIZES: [i32; 3] = [2 * WHOLE, 7 * WHOLE / 4, 3 * WHOLE / 2];
/// The hero may stray this far before the view follows, so that a fight does not shake it.
const SLACK: [i32; 2] = [2 * WHOLE, WHOLE];
/// The most rows of scenery above the floor and below it.
const MOST_MARGIN: i16 = 8;

/// The place on the floor that is in the middle of the viewport, as far as the floor's edges allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct FloorCamera([Glide<220>; 2]);

impl FloorCamera {
    pub(super) fn on(hero: Pos) -> Self {
        let Point { x, y } = hero.into();
        Self([x, y].map(Glide::resting_at))
    }

    pub(super) fn follow(&mut self, hero: Pos, now: Millis) {
        let Point { x, y } = hero.into();
        for ((axis, hero), slack) in self.0.iter_mut().zip([x, y]).zip(SLACK) {
            axis.send(axis.target().clamp(hero - slack, hero + slack), now);
        }
    }

    /// As of `now`, or with no time as it will come to rest. The whole floor is always painted, in
    /// the same cells, so only the projection moves.
    pub(super) fn placement(&self, viewport: Area, now: Option<Millis>) -> Placement {
        let (width, height) = (FLOOD_FLOOR.width(), FLOOD_FLOOR.height());
        let shown = |size: i32, cells: i16| i32::from(cells) * WHOLE * WHOLE / size;
        let fits = |&size: &i32| {
            shown(size, viewport.columns) >= i32::from(width) * WHOLE
                && shown(size, viewport.rows) >= i32::from(height) * WHOLE
        };
        let size = SIZES.into_iter().find(fits).unwrap_or(SIZES[0]);
        let spare_rows = (shown(size, viewport.rows) / WHOLE) as i16 - height;
        let margin = (spare_rows / 2 + 1).clamp(1, MOST_MARGIN);
        let cells = Area::new(0, 0, width + 4, height + 2 * margin);
        let corner = Pos::new(FLOOD_FLOOR.left - 2, FLOOD_FLOOR.top - margin);

        let now = now.unwrap_or(Millis(u64::MAX));
        let off_middle = |axis: usize, first: i16, length: i16, cells: i16| {
            let length = i32::from(length) * WHOLE;
            let middle = i32::from(first) * WHOLE + (length - WHOLE) / 2;
            let play = (length - shown(size, cells)).max(0) / 2;
            (self.0[axis].at(now) - middle).clamp(-play, play)
        };
        let east = off_middle(0, FLOOD_FLOOR.left, width, viewport.columns);
        let south = off_middle(1, FLOOD_FLOOR.top, height, viewport.rows);
        let centre = cells.middle() + GridPoint::new(east, south);
        let magnification = Magnification::new(size);
        Placement {
            view: View::new(corner, cells),
            projection: Some(Projection { viewport, magnification, centre }),
        }
    }
}
