//! A floor in outline: five cells by three, parted by gutters along which corridors run.

use heapless::Vec;

use crate::random::Rng;
use crate::{MAP_HEIGHT, MAP_WIDTH, Rect, Span};

const COLUMNS: usize = 5;
const ROWS: usize = 3;
pub(super) const CELLS: usize = COLUMNS * ROWS;
const LINKS: usize = (COLUMNS - 1) * ROWS + COLUMNS * (ROWS - 1);
const GUTTER_ROWS: [i16; ROWS + 1] = [-1, 11, 22, MAP_HEIGHT];
const FEWEST_ROOMS: u16 = 11;
/// The chance that a link which is not needed is dug anyway, making a loop.
const LOOP_PERCENT: u32 = 35;

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellKind {
    Room,
    /// The west half of a hall that takes in the next cell too.
    Hall,
    HallEast,
    /// No room: corridors meet here.
    Crossing,
    Secret,
}

/// A corridor between a cell and the one east or south of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlannedCorridor {
    pub from: usize,
    pub to: usize,
}

impl PlannedCorridor {
    pub const fn runs_east(self) -> bool {
        self.to == self.from + 1
    }

    const fn touches(self, cell: usize) -> bool {
        self.from == cell || self.to == cell
    }
}

pub(super) struct FloorPlan {
    /// Where each cell's floor may lie, leaving a wall between it and the gutters.
    pub plots: [Rect; CELLS],
    pub kinds: [CellKind; CELLS],
    pub links: Vec<PlannedCorridor, LINKS>,
    /// Always east to west, so that it shares its gutter with no other corridor.
    pub secret_link: Option<PlannedCorridor>,
}

impl FloorPlan {
    pub fn new(rng: &mut Rng, has_secret: bool, needs_hall: bool) -> Self {
        let (plots, kinds) = (plots(rng), [CellKind::Room; CELLS]);
        let mut plan = Self { plots, kinds, links: Vec::new(), secret_link: None };
        if has_secret {
            plan.secret_link = rng.pick(all_links().filter(|link| link.runs_east()));
            if let Some(link) = plan.secret_link {
                plan.kinds[if rng.one_in(2) { link.from } else { link.to }] = CellKind::Secret;
            }
        }
        let most_spare = CELLS as u16 - FEWEST_ROOMS - u16::from(has_secret);
        for spare in 0..rng.within(Span(u16::from(needs_hall), most_spare)) {
            let wants_hall = spare == 0 || rng.one_in(3);
            plan.give_up_room(rng, wants_hall);
        }
        plan.join(rng);
        plan
    }

    fn give_up_room(&mut self, rng: &mut Rng, for_hall: bool) {
        let is_room = |cell: usize| self.kinds[cell] == CellKind::Room;
        let is_host = |cell: usize| self.secret_link.is_some_and(|link| link.touches(cell));
        let is_spare = |&cell: &usize| is_room(cell) && !is_host(cell);
        if for_hall {
            let pairs = all_links().filter(|link| is_room(link.from) && is_room(link.to));
            if let Some(pair) = rng.pick(pairs.filter(|link| link.runs_east())) {
                (self.kinds[pair.from], self.kinds[pair.to]) = (CellKind::Hall, CellKind::HallEast);
            }
        } else if let Some(cell) = rng.pick((0..CELLS).filter(is_spare)) {
            self.kinds[cell] = CellKind::Crossing;
        }
    }

    /// A random spanning tree with some loops, less any corridor that leads nowhere.
    fn join(&mut self, rng: &mut Rng) {
        let mut region: [usize; CELLS] =
            core::array::from_fn(|cell| cell - usize::from(self.kinds[cell] == CellKind::HallEast));
        let is_possible = |link: &PlannedCorridor| {
            region[link.from] != region[link.to]
                && self.kinds[link.from] != CellKind::Secret
                && self.kinds[link.to] != CellKind::Secret
        };
        let mut candidates: Vec<PlannedCorridor, LINKS> = all_links().filter(is_possible).collect();
        rng.shuffle(&mut candidates);
        candidates.retain(|link| {
            let (kept, absorbed) = (region[link.from], region[link.to]);
            region.iter_mut().filter(|cell| **cell == absorbed).for_each(|cell| *cell = kept);
            kept != absorbed || rng.percent(LOOP_PERCENT)
        });
        self.links = candidates;
        while let Some(dead_end) = (0..CELLS).find(|&cell| self.is_dead_end(cell)) {
            self.links.retain(|link| !link.touches(dead_end));
        }
    }

    fn is_dead_end(&self, cell: usize) -> bool {
        self.kinds[cell] == CellKind::Crossing
            && self.links.iter().filter(|link| link.touches(cell)).count() == 1
    }
}

fn all_links() -> impl Iterator<Item = PlannedCorridor> + Clone {
    let east = (0..CELLS)
        .filter(|cell| cell % COLUMNS < COLUMNS - 1)
        .map(|from| PlannedCorridor { from, to: from + 1 });
    east.chain((0..CELLS - COLUMNS).map(|from| PlannedCorridor { from, to: from + COLUMNS }))
}

/// Each row has its own gutter columns, so that the grid does not show.
fn plots(rng: &mut Rng) -> [Rect; CELLS] {
    let gutters: [[i16; COLUMNS + 1]; ROWS] = core::array::from_fn(|_| {
        core::array::from_fn(|column| match column {
            0 => -1,
            COLUMNS => MAP_WIDTH,
            _ => MAP_WIDTH * column as i16 / COLUMNS as i16 + rng.between(-2, 2),
        })
    });
    core::array::from_fn(|cell| {
        let (row, column) = (cell / COLUMNS, cell % COLUMNS);
        let (left, right) = (gutters[row][column], gutters[row][column + 1]);
        Rect { left, top: GUTTER_ROWS[row], right, bottom: GUTTER_ROWS[row + 1] }.grown(-2)
    })
}
