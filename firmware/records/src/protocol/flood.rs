//! What the machine asks of the store for the Flood.

use heapless::Vec;
use naqbu_rules::{FloodResult, Name, Points, Replay};
use serde::{Deserialize, Serialize};

use super::{BOARD_ROWS, Posting};
use crate::{
    EventId, EventName, FloodBoard, FloodCredit, FloodGame, Payment, Purse, RunId, TakingsDelta,
};

/// How many names a returning player can pick from.
pub const RECENT_NAMES: usize = 8;
/// How many events a cabinet shows at once.
pub const MOST_EVENTS: usize = 4;

/// The Flood's work for the store. Each can be sent again: the store takes a credit once, and then
/// either counts it as played or returns it, once. A credit that is still open when the store is
/// next opened is returned.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap to box a replay in")]
pub enum FloodRequest {
    /// Take and book the credit for a start or a continue, and note it as open. Answered by
    /// [`FloodReply::Begun`].
    Begin(FloodBegin),
    /// Count the credit as played, and keep the score and the replay. It is sent when each credit
    /// ends, and again to add the name. Answered by [`FloodReply::Ended`].
    End(FloodEnd),
    /// Return the credit, if it is open. Answered by [`FloodReply::Abandoned`].
    Abandon(FloodCredit),
    /// Read a game's replay. Answered by [`FloodReply::Replay`].
    Replay(RunId),
}

/// See [`FloodRequest::Begin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloodBegin {
    /// Which start or continue.
    pub credit: FloodCredit,
    /// What it costs.
    pub payment: Payment,
    /// The event that the game is for.
    pub event: Option<EventId>,
    /// Coins and play time that the store does not have yet, which are added first, as
    /// [`Request::Bank`](super::Request::Bank) adds them. The credit itself is not among them.
    pub takings: TakingsDelta,
}

/// See [`FloodRequest::End`].
#[derive(Clone)]
pub struct FloodEnd {
    /// The game, with its first credit's result.
    pub game: FloodGame,
    /// How many continues have been played to their end.
    pub continues: u32,
    /// Whether a player gave or accepted the name, which then joins the recent ones.
    pub is_named: bool,
    /// Whether it may go to the server.
    pub posting: Posting,
    /// The first credit's commands.
    pub replay: Replay,
}

/// The store's answer to a [`FloodRequest`], unless the store itself has failed.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap to box a replay in")]
pub enum FloodReply {
    /// The credit is taken.
    Begun {
        /// What is left.
        purse: Purse,
        /// The event that the game counts for: none if the one asked for has just ended.
        event: Option<EventId>,
    },
    /// The score is on disk.
    Ended(FloodRanks),
    /// The credits, with the one returned.
    Abandoned(Purse),
    /// None unless it is [`ReplayState::Watchable`].
    Replay(Option<Replay>),
}

/// Where a game stands on each board that it counts for. An unranked game has no place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FloodRanks(pub Vec<FloodPlace, 2>);

impl FloodRanks {
    /// Its place on this board.
    pub fn on(&self, board: FloodBoard) -> Option<FloodPlace> {
        self.0.iter().copied().find(|place| place.board == board)
    }

    /// Whether the score is high enough to be shown on a board, and so is worth a name.
    pub fn makes_a_board(&self) -> bool {
        self.0.iter().any(|place| place.rank as usize <= BOARD_ROWS)
    }
}

/// Where a game stands on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloodPlace {
    /// The board.
    pub board: FloodBoard,
    /// One more than the number of rows above its score.
    pub rank: u32,
    /// Whether it is its name's best, and so has that name's row.
    pub is_best: bool,
    /// The row just above.
    pub next_above: Option<Rival>,
}

/// A score to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rival {
    /// Whose it is.
    pub name: Name,
    /// The score.
    pub points: Points,
}

/// One name's best game on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloodRow {
    /// The game.
    pub game: FloodGame,
    /// Whether it can be watched.
    pub replay: ReplayState,
}

/// What the store has of a game's replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayState {
    /// It was made by these rules.
    Watchable,
    /// It is kept, but was made by another version of the rules, so the score cannot be checked.
    Unverified,
    /// It was let go while the game was far down the board.
    Missing,
    /// The game was played on another cabinet, and its row has no id.
    Elsewhere,
}

/// A row of one of the server's Flood boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldGame {
    /// Counted from 1. A name that is left out leaves a gap in the places.
    pub place: u32,
    /// Its player's.
    pub name: Name,
    /// What it achieved.
    pub result: FloodResult,
}

/// The top of one of the server's Flood boards, best first.
pub type WorldTop = Vec<WorldGame, BOARD_ROWS>;

/// The top of a board, best first.
pub type FloodTop = Vec<FloodRow, BOARD_ROWS>;

/// An event that is running, or has lately ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventSummary {
    /// Its id.
    pub id: EventId,
    /// Its name.
    pub name: EventName,
    /// Every game in it has this seed.
    pub seed: u64,
    /// Whether it can be played.
    pub state: EventState,
    /// Its board. That of a server's event has every cabinet's games.
    pub top: FloodTop,
}

/// How far an event has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventState {
    /// It can be played.
    Running {
        /// As of this summary. There are none if it runs until the operator ends it.
        seconds_left: Option<u32>,
    },
    /// It ends at a set time, and cannot be played until the cabinet knows the time.
    AwaitingClock,
    /// Its standings are final, but for a game that is still being played.
    Ended,
    /// A server's event has ended, and games from other cabinets may still arrive.
    Closing,
}

impl EventSummary {
    /// Whether it can be played.
    pub fn is_running(&self) -> bool {
        matches!(self.state, EventState::Running { .. })
    }
}

/// The Flood's part of the [`StoreSummary`](super::StoreSummary). It has every row that a board
/// shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FloodSummary {
    /// See [`FloodBoard::AllTime`].
    pub all_time: FloodTop,
    /// See [`FloodBoard::Today`].
    pub today: FloodTop,
    /// The world's all-time board, once it has been fetched.
    pub world: Option<WorldTop>,
    /// The cabinet's own, and then the server's.
    pub events: Vec<EventSummary, MOST_EVENTS>,
    /// The names that players last gave, newest first.
    pub recent_names: Vec<Name, RECENT_NAMES>,
}

impl FloodSummary {
    /// The rows of a board, best first.
    pub fn top(&self, board: FloodBoard) -> &[FloodRow] {
        match board {
            FloodBoard::AllTime => &self.all_time,
            FloodBoard::Today => &self.today,
            FloodBoard::Event(id) => self.event(id).map_or(&[], |event| &event.top),
        }
    }

    /// Whether a board has any rows, or the world's has any to show beside it.
    pub fn has_names(&self, board: FloodBoard) -> bool {
        let world = self.world.as_ref().filter(|_| board == FloodBoard::AllTime);
        !self.top(board).is_empty() || world.is_some_and(|world| !world.is_empty())
    }

    /// The event with this id.
    pub fn event(&self, id: EventId) -> Option<&EventSummary> {
        self.events.iter().find(|event| event.id == id)
    }

    /// The events that can be played now.
    pub fn running_events(&self) -> impl Iterator<Item = &EventSummary> {
        self.events.iter().filter(|event| event.is_running())
    }

    /// The lowest score that a game with these points has yet to pass, on the boards that it
    /// counts for.
    pub fn name_to_beat(&self, event: Option<EventId>, points: Points) -> Option<Rival> {
        let rows = FloodBoard::of(event).flat_map(|board| self.top(board));
        let rivals = rows.map(|row| Rival::from(row.game));
        rivals.filter(|rival| rival.points >= points).min_by_key(|rival| rival.points)
    }
}

impl From<FloodGame> for Rival {
    fn from(game: FloodGame) -> Self {
        Self { name: game.name, points: game.result.points }
    }
}
