//! Finding room over the map for a notice.

use heapless::Vec;
use naqbu_looks::{Frame, Placement};
use naqbu_records::Zoom;
use naqbu_render::{Area, UNIT};
use naqbu_rules::{Game, Pos};

use crate::world::World;

/// More than the hero, a floor's monsters and every notice.
const MOST_TAKEN: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Top,
    Bottom,
}

/// The part of the screen that shows the map, and what on it must stay in sight.
pub(super) struct MapArea {
    area: Area,
    /// The terminal's cell that the hero is in, once the camera is at rest.
    hero: (i16, i16),
    resting: Placement,
    is_close: bool,
    taken: Vec<Area, MOST_TAKEN>,
}

impl MapArea {
    pub fn of(world: &World, frame: &Frame) -> Self {
        // Keeping clear of where a glide will end, too, spares a notice from moving twice.
        let mut resting = *frame;
        resting.style.reduced_motion = true;
        let [now, resting] = [frame, &resting].map(|frame| world.looks.placement(frame));
        let (game, area, foes) = (&world.game, frame.viewport, world.game.foes());
        let squares = [game.pos()].into_iter().chain(foes.iter().map(|foe| foe.pos));
        let taken = squares.map(|pos| around(cells(pos, now, area), cells(pos, resting, area)));
        Self {
            area,
            hero: resting.terminal_cell(game.pos()),
            resting,
            is_close: frame.zoom != Zoom::Whole,
            taken: taken.take(MOST_TAKEN).collect(),
        }
    }

    pub fn columns(&self) -> i16 {
        self.area.columns
    }

    /// In the whole view, the side further from the hero. The close view keeps the hero near the
    /// middle, where that would change with every step, so there it is the `usual` one.
    pub fn side_for(&self, usual: Side) -> Side {
        if self.is_close { usual } else { self.far_side() }
    }

    /// Centred and `margin` rows from that side if it can be, else as near an edge as is free.
    pub fn claim_strip(&mut self, size: (i16, i16), side: Side, margin: i16) -> Option<Area> {
        let (area, other) = (self.area, if side == Side::Top { Side::Bottom } else { Side::Top });
        let margins = [margin].into_iter().chain(0..area.rows / 2);
        let centred = margins
            .flat_map(move |margin| [side, other].map(|side| strip(area, size, side, margin)));
        let at = |column| centred.clone().map(move |strip| Area { column, ..strip });
        self.claim(centred.clone().chain(at(area.column)).chain(at(area.right() - size.0)))
    }

    /// Along the foot or the top, where it covers only floor, wall and the dark.
    pub fn claim_bare_edge(&mut self, size: (i16, i16), game: &Game) -> Option<Area> {
        let (map, resting) = (self.area, self.resting);
        let is_bare = |cell| resting.is_bare_under(game, cell);
        let edges = [Side::Bottom, Side::Top].map(|side| strip(map, size, side, 0));
        self.claim(edges.into_iter().filter(|edge| edge.cells().all(is_bare)))
    }

    /// Whatever it covers.
    pub fn claim_far_edge(&mut self, size: (i16, i16)) -> Area {
        let area = strip(self.area, size, self.far_side(), 0);
        self.taken.push(area).ok();
        area
    }

    /// With no room beside the hero, it goes over or under.
    pub fn claim_beside_hero(&mut self, columns: i16, rows: i16) -> Option<Area> {
        let (map, (column, row)) = (self.area, self.hero);
        let (lefts, middle) = match (self.is_close, column < map.centre().0) {
            (true, _) => ([map.right() - columns - 1, map.column + 1], map.centre().1),
            (false, true) => ([column + 3, column - 2 - columns], row),
            (false, false) => ([column - 2 - columns, column + 3], row),
        };
        let top = (middle - rows / 2).min(map.bottom() - rows).max(map.row);
        self.claim(lefts.into_iter().map(|left| Area::new(left, top, columns, rows)))
            .or_else(|| self.claim_strip((columns, rows), self.far_side(), 1))
    }

    fn far_side(&self) -> Side {
        if self.hero.1 >= self.area.centre().1 { Side::Top } else { Side::Bottom }
    }

    /// Takes the first that is on the map and covers nothing.
    fn claim(&mut self, mut places: impl Iterator<Item = Area>) -> Option<Area> {
        let is_free = |&place: &Area| {
            around(place, self.area) == self.area && !self.taken.iter().any(|it| it.overlaps(place))
        };
        let place = places.find(is_free)?;
        self.taken.push(place).ok();
        Some(place)
    }
}

fn strip(map: Area, (columns, rows): (i16, i16), side: Side, margin: i16) -> Area {
    let top = if side == Side::Top { map.row + margin } else { map.bottom() - margin - rows };
    Area::new(map.centre().0 - columns / 2, top, columns, rows)
}

/// The terminal's cells that show a square, or the marker that stands for it at the edge.
fn cells(square: Pos, placement: Placement, viewport: Area) -> Area {
    let (column, row) = placement.terminal_cell(square);
    if !placement.shows(square) {
        let column = column.min(viewport.right() - 4).max(viewport.column + 3);
        let row = row.min(viewport.bottom() - 2).max(viewport.row + 1);
        return Area::new(column, row, 1, 1).inset(-1);
    }
    let Some(projection) = placement.projection else { return Area::new(column, row, 1, 1) };
    let (x, y) = placement.grid_cell(square);
    let (middle, half) = (projection.on_terminal(x, y), projection.magnification.fine() / 2);
    let cell = |fine: i32| fine.div_euclid(UNIT.into()) as i16;
    let (top, bottom) = (cell(middle.y - half), cell(middle.y + half - 1));
    // A column more on each side, since a square is drawn a whole number of pixels wide.
    let (left, right) = (cell(middle.x - half) - 1, cell(middle.x + half - 1) + 1);
    Area::new(left, top, right + 1 - left, bottom + 1 - top)
}

fn around(one: Area, other: Area) -> Area {
    let (column, row) = (one.column.min(other.column), one.row.min(other.row));
    let (right, bottom) = (one.right().max(other.right()), one.bottom().max(other.bottom()));
    Area::new(column, row, right - column, bottom - row)
}
