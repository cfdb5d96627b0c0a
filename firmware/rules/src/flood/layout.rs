//! The rooms of a floor: a row of them, crossed from one side to the other.

use heapless::Vec;

use super::squares::{FLOOD_FLOOR, Squares};
use crate::random::Rng;
use crate::state::{FloorRecord, Ground};
use crate::{Depth, Pos, Rect};

const INSIDE: Rect = FLOOD_FLOOR.grown(-1);
const LEAST_WIDTH: i16 = 5;

pub(crate) struct Layout {
    /// From the hero's to the guardian's.
    pub rooms: Vec<Rect, 5>,
    /// Every square that can be walked on.
    pub ground: Squares,
    pub start: Pos,
    pub stairs: Pos,
    /// 1 if the hero heads east, else -1. Each floor begins on the side where the last one ended.
    pub heading: i16,
}

impl Layout {
    pub fn new(rng: &mut Rng, depth: Depth) -> Self {
        let mut rooms = rooms(rng, depth);
        let mut ground: Squares = rooms.iter().flat_map(|room| room.squares()).collect();
        for pair in rooms.windows(2) {
            ground = ground | passages(rng, pair[0], pair[1]);
        }
        let (first, last) = (rooms[0], rooms[rooms.len() - 1]);
        let mut start = Pos::new(first.left, first.centre().y);
        let mut stairs = Pos::new(last.right, rng.between(last.top + 1, last.bottom - 1));
        for &room in &rooms {
            // The way to the first foe is kept clear.
            let is_in_the_way = |pos: &Pos| room == first && pos.y == start.y;
            ground = ground - pillars(rng, room).filter(|pos| !is_in_the_way(pos)).collect();
        }
        let heading = if depth.0 % 2 == 1 { 1 } else { -1 };
        if heading < 0 {
            let across = |x| FLOOD_FLOOR.left + FLOOD_FLOOR.right - x;
            let mirrored = |pos: Pos| Pos::new(across(pos.x), pos.y);
            for room in &mut rooms {
                (room.left, room.right) = (across(room.right), across(room.left));
            }
            ground = ground.iter().map(mirrored).collect();
            (start, stairs) = (mirrored(start), mirrored(stairs));
        }
        Self { rooms, ground, start, stairs, heading }
    }

    /// The floor, lit and known, with nothing on it. Its stairs are there only once they open.
    pub fn floor(&self, depth: Depth) -> FloorRecord {
        let mut floor = FloorRecord::solid(depth);
        // This turns off the Descent's experience for kills. The Flood gives its own.
        floor.barren = true;
        floor.rooms.extend(self.rooms.iter().copied());
        self.ground.iter().for_each(|pos| floor.grid.set(pos, Ground::Floor));
        let wide: Squares =
            self.ground.iter().flat_map(|pos| [pos.offset(-1, 0), pos, pos.offset(1, 0)]).collect();
        for pos in wide.iter().flat_map(|pos| [pos.offset(0, -1), pos, pos.offset(0, 1)]) {
            floor.grid.light(pos);
            floor.grid.remember(pos);
        }
        floor
    }
}

/// From west to east. All of them hold the three middle rows.
fn rooms(rng: &mut Rng, depth: Depth) -> Vec<Rect, 5> {
    let count = match depth {
        Depth::FIRST | Depth::BOTTOM => 3,
        _ => rng.between(3, 5) as usize,
    };
    let gap = if count == 5 { 1 } else { 2 };
    let mut widths = [LEAST_WIDTH; 5];
    // The guardian has room to be fought in, and Enki a great hall.
    widths[count - 1] += if depth == Depth::BOTTOM { 13 } else { 3 };
    let used = widths[..count].iter().sum::<i16>() + gap * (count as i16 - 1);
    for _ in used..INSIDE.width() {
        widths[rng.below(count as u32) as usize] += 1;
    }
    let mut left = INSIDE.left;
    let room = |(index, &width): (usize, &i16)| {
        let most_cut = if index == count - 1 { 1 } else { 4 };
        let cut_above = rng.between(0, most_cut);
        let cut_below = rng.between(0, most_cut.min(5 - cut_above));
        let height = INSIDE.height() - cut_above - cut_below;
        let room = Rect::new(left, INSIDE.top + cut_above, width, height);
        left += width + gap;
        room
    };
    widths[..count].iter().enumerate().map(room).collect()
}

/// One way or two between neighbours, never so narrow that there is no stepping aside.
fn passages(rng: &mut Rng, west: Rect, east: Rect) -> Squares {
    let (top, bottom) = (west.top.max(east.top), west.bottom.min(east.bottom));
    let way = |top, height| Rect::new(west.right + 1, top, east.left - west.right - 1, height);
    if bottom - top >= 6 && rng.one_in(2) {
        let (upper, lower) = (top + rng.between(0, 1), bottom - 1 - rng.between(0, 1));
        way(upper, 2).squares().chain(way(lower, 2).squares()).collect()
    } else {
        way(rng.between(top, bottom - 2), 3).squares().collect()
    }
}

/// Pillars touch neither a wall nor each other, so they never close a way.
fn pillars(rng: &mut Rng, room: Rect) -> impl Iterator<Item = Pos> + use<> {
    let inset = |length: i16, most| if length >= 8 { most } else { 1 };
    let (across, down) = (inset(room.width(), 2), inset(room.height(), rng.between(1, 2)));
    let (left, right) = (room.left + across, room.right - across);
    let (top, bottom) = (room.top + down, room.bottom - down);
    let corners = [(left, top), (right, bottom), (right, top), (left, bottom)];
    let is_large = room.width() >= 8 && room.height() >= 8;
    let (skipped, count) = if is_large { (0, 4) } else { (2 * rng.below(2) as usize, 2) };
    corners.into_iter().skip(skipped).take(count).map(|(x, y)| Pos::new(x, y))
}
