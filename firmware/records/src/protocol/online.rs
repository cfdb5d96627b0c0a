//! The world's King List, as far as the machine knows it.
//!
//! The host answers from what it already holds, so a [`SyncQuery`] never waits for the network.

use heapless::{String, Vec};
use strum::EnumCount;

use super::{BOARD_ROWS, BoardQuery, Health, Sentence};
use crate::{Board, Millis, RunId, Score, Switch};

/// The address of the server's public page.
pub type PageAddress = String<200>;

/// Asks for the [`SyncStatus`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyncQuery {
    /// The board on screen.
    pub board: Option<BoardQuery>,
    /// To be set going first.
    pub order: Option<SyncOrder>,
    /// What the operator typed for [`SyncOrder::Join`]. `https://` may be left out.
    pub address: Option<PageAddress>,
}

/// What the operator can ask for on the Network page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncOrder {
    /// Call the server without waiting for the next attempt.
    SyncNow,
    /// Drop the cached boards.
    ForgetWorld,
    /// Ask for a code by which to join the config's server or, if it names none, the typed one.
    Join,
    /// Give up the code, or dismiss the outcome.
    CancelJoin,
    /// Forget the token that joining brought, and the world's boards.
    Leave,
    /// The same, and have the server revoke the token.
    LeaveAndRevoke,
}

/// How things stand with the server.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyncStatus {
    /// The connection.
    pub network: Network,
    /// The run that last entered the outbox, and how far it has got.
    pub latest: Option<(RunId, Delivery)>,
    /// The address of that run's own page, once the server has it.
    pub card: Option<PageAddress>,
    /// The world's side of the board that was asked for.
    pub board: Option<WorldPage>,
}

/// The state of the connection. Times are on the machine's clock, and lapse at power-off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    /// None while sync is off.
    pub server: Option<PageAddress>,
    /// Whether the server knows this cabinet.
    pub membership: Membership,
    /// The operator's latest attempt to join, or to cancel the token on leaving.
    pub joining: Option<Joining>,
    /// Runs that the server has yet to acknowledge.
    pub outbox: u32,
    /// Runs that the server has refused since power-on.
    pub refused: u32,
    /// How old the world's boards are, if there are any.
    pub world: Option<Freshness>,
    /// When the server is next called; none while it is being called, or never will be.
    pub next_call: Option<Millis>,
    /// When everything was last sent and fetched.
    pub last_success: Option<Millis>,
    /// What last went wrong.
    pub last_error: Option<SyncError>,
}

impl Network {
    /// What is wrong now.
    pub fn trouble(&self) -> Option<&SyncError> {
        self.last_error.as_ref().filter(|sync_error| !sync_error.is_over)
    }
}

/// Whether a cabinet has a token for its server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Membership {
    /// It has no server, and joining needs a typed address.
    #[default]
    NoServer,
    /// The config names a server, whose public boards are shown. Scores wait until it is joined.
    NotJoined,
    /// It joined by a code. It may leave, or join again if the server has withdrawn the token.
    Joined,
    /// The config holds its token, so it cannot join or leave from the stick.
    Configured,
}

/// How far joining a server has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Joining {
    /// The server is being asked for a code.
    Asking,
    /// The operator is to approve a code.
    Waiting {
        /// As it is to be shown.
        code: String<16>,
        /// The page on which to approve it.
        page: PageAddress,
        /// When it lapses.
        expires: Millis,
    },
    /// The token is stored, and sync has begun.
    Done,
    /// Nothing has changed, for this reason.
    Failed(Sentence),
}

/// Whether the world's boards came from the last call to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// They did.
    Live,
    /// They are older.
    Cached,
}

/// Something that went wrong, in words for the operator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyncError {
    /// When.
    pub at: Millis,
    /// What happened.
    pub words: String<200>,
    /// What to do about it.
    pub remedy: &'static str,
    /// Whether waiting will not mend it.
    pub needs_operator: bool,
    /// Whether a call has succeeded since.
    pub is_over: bool,
}

/// How far a run has got towards the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It is in the outbox.
    Waiting,
    /// The server has it. These are its player's places, in the order of [`Board::ALL`].
    Ranked([Option<WorldRank>; Board::COUNT]),
    /// The server has a game of the Flood. This is its player's place on the world's board, or on
    /// its event's. It has none if it came too late or could not be checked.
    FloodRanked(Option<WorldRank>),
    /// The server will not have it.
    Refused,
}

/// A player's place on one of the world's boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldRank {
    /// Counted from 1.
    pub place: u32,
    /// Whether this run holds it, and not a better one by the same player.
    pub is_this_run: bool,
}

/// The top of one of the world's boards, with only names that this cabinet allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldPage {
    /// What was asked.
    pub query: BoardQuery,
    /// Each row with its place, best first. A name that is left out leaves a gap in the places.
    pub rows: Vec<(u32, Score), BOARD_ROWS>,
}

/// What is wrong with the running cabinet, for its reports to the server.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems {
    /// No screen is attached.
    pub no_display: bool,
    /// No controls are plugged in.
    pub no_controls: bool,
    /// Another program has taken a control.
    pub taken_controls: bool,
    /// An encoder's wiring is unknown.
    pub untaught_controls: bool,
    /// The switches that stay closed.
    pub stuck: Vec<Switch, { Switch::COUNT }>,
    /// Those that are never pressed, though the others are.
    pub silent: Vec<Switch, { Switch::COUNT }>,
    /// The state of the disk.
    pub disk: Health,
    /// The config file has a mistake.
    pub bad_config: bool,
}
