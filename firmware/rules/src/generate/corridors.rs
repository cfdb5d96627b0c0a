//! Digging the plan's links: out of a door, along the gutter, and in at the next.

use super::plan::{CELLS, CellKind, FloorPlan, PlannedCorridor};
use crate::random::Rng;
use crate::state::{Grid, Ground};
use crate::{Direction, Pos, Rect};

const CLOSED_PERCENT: u32 = 45;

pub(super) struct CorridorDigger<'a> {
    pub grid: &'a mut Grid,
    pub rng: &'a mut Rng,
    pub plan: &'a FloorPlan,
    /// Each cell's room, or the one square of its crossing.
    pub areas: &'a [Rect; CELLS],
}

impl CorridorDigger<'_> {
    /// Digs a link with straight steps only, and returns its two ends.
    pub fn dig(&mut self, link: PlannedCorridor, secluded: bool) -> [Pos; 2] {
        let heading = if link.runs_east() { Direction::East } else { Direction::South };
        let start = self.doorway(link.from, heading, None);
        let end = self.doorway(link.to, heading.turned(4), Some(start));
        let plot = self.plan.plots[link.from].grown(2);
        let bends = match heading {
            Direction::East => [Pos::new(plot.right, start.y), Pos::new(plot.right, end.y)],
            _ => [Pos::new(start.x, plot.bottom), Pos::new(end.x, plot.bottom)],
        };
        let mut pos = start;
        for corner in bends.into_iter().chain([end]) {
            loop {
                self.grid.set(pos, Ground::Passage);
                if secluded {
                    self.grid.seclude(pos);
                }
                let Some(direction) = pos.towards(corner) else { break };
                pos = pos.step(direction);
            }
        }
        for (cell, doorway) in [(link.from, start), (link.to, end)] {
            if self.plan.kinds[cell] != CellKind::Crossing {
                let is_closed = self.rng.percent(CLOSED_PERCENT);
                let door = if is_closed { Ground::ClosedDoor } else { Ground::OpenDoor };
                self.grid.set(doorway, door);
            }
        }
        [start, end]
    }

    /// A square of the cell's wall on that side with floor behind it, if it can in line with `facing`.
    fn doorway(&mut self, cell: usize, side: Direction, facing: Option<Pos>) -> Pos {
        let area = self.areas[cell];
        if self.plan.kinds[cell] == CellKind::Crossing {
            return area.centre();
        }
        let grid = &*self.grid;
        let is_on_side =
            |pos: &Pos| !area.contains(pos.step(side)) && self.plan.plots[cell].contains(*pos);
        let is_corner =
            |pos: &Pos| [2, -2].into_iter().any(|turn| !area.contains(pos.step(side.turned(turn))));
        let thresholds = area
            .squares()
            .filter(|pos| is_on_side(pos) && !is_corner(pos) && grid.ground(*pos) == Ground::Floor);
        let thresholds: heapless::Vec<Pos, 32> = thresholds.take(32).collect();
        let offset = |pos: Pos, other: Pos| {
            if side == Direction::West { pos.y.abs_diff(other.y) } else { pos.x.abs_diff(other.x) }
        };
        let nearest = facing
            .and_then(|other| thresholds.iter().copied().min_by_key(|&pos| offset(pos, other)));
        let threshold = nearest
            .filter(|_| !self.rng.one_in(3))
            .or_else(|| self.rng.pick(thresholds.iter().copied()));
        threshold.unwrap_or(area.centre()).step(side)
    }
}
