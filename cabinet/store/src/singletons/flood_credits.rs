//! Which of the Flood's credits have been taken, and which of those are still being played.

use naqbu_records::{EventId, Payment, RunId};
use serde::{Deserialize, Serialize};

use crate::singletons::server_clock::EventMoment;
use crate::system::calendar::BoardDay;

/// Far more than a machine can still be sending requests about.
const GAMES_REMEMBERED: usize = 8;

/// The latest games, oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FloodCredits(pub Vec<BegunGame>);

/// A game, as of its latest credit.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct BegunGame {
    pub id: RunId,
    pub began: Began,
    /// The event that it began inside.
    pub event: Option<EventId>,
    /// How many continues have begun.
    pub continues: u32,
    /// What the latest cost, until it has been played or returned.
    pub open: Option<Payment>,
}

/// When a game began.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Began {
    /// Only in a server's event.
    pub at: Option<EventMoment>,
    pub day: BoardDay,
}

impl FloodCredits {
    pub fn find(&mut self, id: RunId) -> Option<&mut BegunGame> {
        self.0.iter_mut().find(|game| game.id == id)
    }

    /// Adds a game, or replaces what was known of it. One that is closed makes way first.
    pub fn put(&mut self, game: BegunGame) {
        self.0.retain(|other| other.id != game.id);
        if self.0.len() >= GAMES_REMEMBERED {
            self.0.remove(self.0.iter().position(|old| old.open.is_none()).unwrap_or(0));
        }
        self.0.push(game);
    }
}
