//! Breadth-first search over the map.

use crate::geometry::{MAP_AREA, NEIGHBOURS};
use crate::state::{Grid, Tile};
use crate::{Direction, Pos};

const UNREACHED: u16 = u16::MAX;
/// Met and found closed, so not worth asking about again.
const CLOSED: u16 = u16::MAX - 1;

/// How a search treats a square.
pub(crate) enum SearchStep {
    Closed,
    Open,
    Goal,
}

impl SearchStep {
    pub const fn open_if(is_open: bool) -> Self {
        if is_open { Self::Open } else { Self::Closed }
    }
}

/// Steps from one square to all that can be reached from it.
#[derive(Clone)]
pub struct DistanceMap {
    steps: [u16; MAP_AREA],
}

/// A way across the floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Where it ends.
    pub goal: Pos,
    /// How many steps that takes.
    pub length: u16,
    /// The steps in order; of a longer way, the first 256.
    pub steps: heapless::Vec<Direction, 256>,
}

impl Route {
    /// The step to take now.
    pub fn first(&self) -> Option<Direction> {
        self.steps.first().copied()
    }
}

impl DistanceMap {
    /// Spreads from `origin` for at most `limit` steps, and stops at the first goal.
    pub(crate) fn search(
        grid: &Grid,
        origin: Pos,
        limit: u16,
        mut judge: impl FnMut(Pos, Tile) -> SearchStep,
    ) -> (Self, Option<Pos>) {
        let mut map = Self { steps: [UNREACHED; MAP_AREA] };
        let mut queue = heapless::Vec::<Pos, MAP_AREA>::new();
        if let Some(index) = origin.index() {
            map.steps[index] = 0;
            queue.push(origin).ok();
        }
        let mut head = 0;
        while let Some(&pos) = queue.get(head) {
            head += 1;
            let Some(here) = pos.inner_index().filter(|&here| map.steps[here] < limit) else {
                continue;
            };
            let steps = map.steps[here] + 1;
            // A mask first, because a branch for each neighbour is mispredicted half the time.
            let mut unreached = 0u32;
            for (bit, (_, stride)) in NEIGHBOURS.into_iter().enumerate() {
                unreached |=
                    u32::from(map.steps[here.wrapping_add_signed(stride)] == UNREACHED) << bit;
            }
            while unreached != 0 {
                let ((east, south), stride) = NEIGHBOURS[unreached.trailing_zeros() as usize];
                unreached &= unreached - 1;
                let (next, index) =
                    (Pos::new(pos.x + east, pos.y + south), here.wrapping_add_signed(stride));
                map.steps[index] = steps;
                match judge(next, grid.tile_at(index)) {
                    SearchStep::Goal => return (map, Some(next)),
                    SearchStep::Open => _ = queue.push(next),
                    SearchStep::Closed => map.steps[index] = CLOSED,
                }
            }
        }
        (map, None)
    }

    /// Steps between the origin and this square, if there is a way.
    pub fn steps(&self, pos: Pos) -> Option<u16> {
        pos.index().map(|index| self.steps[index]).filter(|&steps| steps < CLOSED)
    }

    /// A step from this square towards the origin, a straight one if that is as good.
    pub fn downhill(&self, from: Pos) -> Option<Direction> {
        let nearer = self.steps(from)?.checked_sub(1)?;
        Direction::STRAIGHT_FIRST
            .into_iter()
            .find(|&direction| self.steps(from.step(direction)) == Some(nearer))
    }

    pub(super) fn route_to(&self, goal: Pos) -> Route {
        let length = self.steps(goal).unwrap_or(0);
        let mut steps = heapless::Vec::<Direction, 256>::new();
        steps.resize(usize::from(length).min(steps.capacity()), Direction::North).ok();
        let mut pos = goal;
        for index in (0..usize::from(length)).rev() {
            let Some(back) = self.downhill(pos) else { break };
            pos = pos.step(back);
            if let Some(step) = steps.get_mut(index) {
                *step = back.turned(4);
            }
        }
        Route { goal, length, steps }
    }
}
