//! Arranges a long fight: a room to hold it in, and foes that come to it in waves.

use core::borrow::BorrowMut;

use super::Stage;
use crate::navigate::SearchStep;
use crate::state::Tile;
use crate::{DistanceMap, Game, MonsterKind, Pos, Rect};

/// Foes wait at least this many steps away, where opening a door does not show them.
const NEAREST_WAIT: u16 = 10;
const FARTHEST_WAIT: u16 = 28;
const MOST_WAITING_SQUARES: usize = 512;

impl<G: BorrowMut<Game>> Stage<G> {
    /// Lights the room with the most open floor, and puts the hero in its middle.
    pub fn move_to_open_room(self) -> Self {
        self.change(|game| {
            let grid = &game.floor.grid;
            let is_open = |pos: &Pos| grid.ground(*pos).is_walkable();
            let rooms = game.floor.rooms.iter().copied();
            let rooms = rooms.filter(|room| !grid.tile(room.centre()).is_secluded());
            let openness =
                |room: &Rect| (is_open(&room.centre()), room.squares().filter(is_open).count());
            if let Some(room) = rooms.max_by_key(openness) {
                room.grown(1).squares().for_each(|pos| game.floor.grid.light(pos));
                game.place_hero(room.centre());
            }
        })
    }

    /// Puts foes out of sight, each held until it must set out to reach the hero after so many
    /// turns. List them in the order they come: the first wait nearest, so that none blocks another.
    pub fn send(self, foes: impl IntoIterator<Item = (MonsterKind, u16)>) -> Self {
        self.change(|game| {
            let judge = |_, tile: Tile| SearchStep::open_if(tile.ground().is_thoroughfare());
            let (trail, _) =
                DistanceMap::search(&game.floor.grid, game.pos(), FARTHEST_WAIT, judge);
            let hidden = Rect::MAP.squares().filter_map(|pos| {
                let steps = trail.steps(pos).filter(|&steps| steps >= NEAREST_WAIT)?;
                let is_free =
                    game.floor.grid.ground(pos).is_bare() && game.floor.monster_at(pos).is_none();
                (is_free && !game.sight.contains(pos)).then_some((steps, pos))
            });
            let mut squares: heapless::Vec<_, MOST_WAITING_SQUARES> =
                hidden.take(MOST_WAITING_SQUARES).collect();
            squares.sort_unstable_by_key(|&(steps, pos)| (steps, pos.x, pos.y));
            for ((kind, turns), &(steps, pos)) in foes.into_iter().zip(&squares) {
                if let Some(index) = game.spawn(kind, pos) {
                    let monster = &mut game.floor.monsters[index];
                    monster.held_turns = turns.saturating_sub(steps);
                    // Enki would otherwise wait to be found.
                    monster.trick_spent = kind == MonsterKind::Enki;
                }
            }
        })
    }
}
