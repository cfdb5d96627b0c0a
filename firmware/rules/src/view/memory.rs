//! What the hero remembers of a floor, whether or not they are on it.

use crate::state::{FloorRecord, Ground};
use crate::{Depth, Game, MonsterKind, Pos, Status, Terrain};

/// A floor as the hero last knew it.
#[derive(Clone, Copy)]
pub struct Recollection<'a>(&'a FloorRecord);

impl Recollection<'_> {
    /// What a square was, if it is known.
    pub fn terrain(self, pos: Pos) -> Option<Terrain> {
        self.0.known_terrain(pos)
    }

    /// The creature that was last seen on a square.
    pub fn last_seen(self, pos: Pos) -> Option<MonsterKind> {
        self.0.sightings.iter().find(|sighting| sighting.pos == pos).map(|sighting| sighting.kind)
    }

    /// Its stairs down, if they are known.
    pub fn stairs_down(self) -> Option<Pos> {
        self.0.find_known(Ground::StairsDown)
    }

    /// Its stairs up, if they are known.
    pub fn stairs_up(self) -> Option<Pos> {
        self.0.find_known(Ground::StairsUp)
    }
}

impl Game {
    /// The speed of a hero who is neither hasted nor slowed.
    pub const NORMAL_SPEED: u32 = 1000;

    /// Another floor, if the hero has been there and it is still kept.
    pub fn recollect(&self, depth: Depth) -> Option<Recollection<'_>> {
        self.other_floors.iter().find(|floor| floor.depth == depth).map(Recollection)
    }

    /// How fast the hero acts, against [`Game::NORMAL_SPEED`].
    pub fn speed(&self) -> u32 {
        Self::NORMAL_SPEED * if self.run.hero.is(Status::Hasted) { 2 } else { 1 }
    }
}
