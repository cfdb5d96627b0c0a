//! What the machine asks of its host, and what comes back.
//!
//! The host answers every request with exactly one reply, in order.

mod flood;
mod houses;
mod online;
mod service;
mod summary;
mod system;

use heapless::Vec;
use naqbu_rules::Name;

pub use self::flood::*;
pub use self::houses::*;
pub use self::online::*;
pub use self::service::*;
pub use self::summary::*;
pub use self::system::*;
use crate::{Board, House, Run, ScoredRun, Seal, SettingOverride, TakingsDelta};

/// How many rows a page of the King List holds.
pub const BOARD_ROWS: usize = 10;

/// Work for the host's store. Each is one transaction.
#[derive(Clone)]
pub enum Request {
    /// Read what the title needs. It is asked again and again in attract mode, so it must write
    /// nothing while all is well. Answered by [`Reply::Summary`].
    Summary,
    /// Keep a change of policy, in place of any earlier one of its kind. Answered by [`Reply::Stored`].
    Override(SettingOverride),
    /// Add to the purse and the books. Answered by [`Reply::Stored`].
    Bank(TakingsDelta),
    /// Keep a living hero, who is the house's only one. Answered by [`Reply::Stored`].
    Save(HouseUpdate, Run),
    /// Drop the run's save and keep its score. Sending it again for the same run replaces the
    /// score, which is how a name or a seal is added. Answered by [`Reply::Ended`].
    End(HouseUpdate, ScoredRun, Posting),
    /// Keep a winner who lives on, and their score as it stands, in place of any earlier one of
    /// the run. Answered by [`Reply::Ended`].
    Record(HouseUpdate, Run, Posting),
    /// Read a page of houses. Answered by [`Reply::Houses`].
    Houses(HouseQuery),
    /// Read a house and its hero. Answered by [`Reply::Opened`] or [`Reply::Denied`].
    Open(OpenHouse),
    /// Ask whether the word list allows a name. Answered by [`Reply::Name`].
    CheckName(Name),
    /// Read the top of one board. Answered by [`Reply::Board`].
    Board(BoardQuery),
    /// The operator's work. Answered by [`Reply::Service`].
    Service(ServiceRequest),
    /// Ask how things stand with the server. Answered by [`Reply::Online`].
    Online(SyncQuery),
    /// The Flood's credits, scores and replays. Answered by [`Reply::Flood`].
    Flood(FloodRequest),
    /// Ask how things stand with the computer. Answered by [`Reply::System`].
    System(SystemQuery),
}

/// What is stored together with a hero or a score.
#[derive(Clone)]
pub struct HouseUpdate {
    /// The house, which becomes the most recently played.
    pub house: House,
    /// Given when a guest seals the house. Its earlier scores then count as the house's.
    pub new_seal: Option<Seal>,
    /// To add to the purse and the books; often empty.
    pub takings: TakingsDelta,
}

/// Whether a finished run goes to the server: it is ranked, and house and operator both allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posting {
    /// It does.
    Post,
    /// It stays on this cabinet, and is withdrawn if it has been sent.
    Keep,
    /// For the Flood: it waits in the outbox while its player may still name it. A later end, or
    /// a restart, lets it go.
    Later,
}

/// The host's answer to a [`Request`].
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap to box a run in")]
pub enum Reply {
    /// See [`Request::Summary`].
    Summary(StoreSummary),
    /// The write is on disk.
    Stored,
    /// The end of the run is on disk, and holds these places.
    Ended(Ranks),
    /// See [`Request::Houses`].
    Houses(HousePage),
    /// The house, with its living hero if it has one.
    Opened(House, Option<Run>),
    /// The seal did not open the house.
    Denied(Denial),
    /// See [`Request::CheckName`].
    Name(NameVerdict),
    /// See [`Request::Board`].
    Board(BoardPage),
    /// See [`Request::Service`].
    Service(ServiceReply),
    /// See [`Request::Online`].
    Online(SyncStatus),
    /// See [`Request::Flood`].
    Flood(FloodReply),
    /// See [`Request::System`].
    System(SystemStatus),
    /// The request could not be met, and changed nothing. The host logs the detail.
    Failed(StoreFault),
}

/// Whether a name may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameVerdict {
    /// It may.
    Allowed,
    /// The word list or the operator forbids it.
    Refused,
}

/// Why the store failed, as far as a player needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreFault {
    /// The disk is full, read-only or gone.
    Unavailable,
    /// The record and its previous snapshot are damaged, and have been set aside.
    Damaged,
}

/// Whether what is stored now will be there tomorrow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Health {
    /// It will.
    #[default]
    Sound,
    /// The disk has no room.
    Full,
    /// The disk cannot be written.
    ReadOnly,
    /// Writes succeed, but land on an overlay that forgets them at power-off.
    Volatile,
    /// The store cannot be used, for some other reason.
    Unusable,
}

impl Health {
    /// Whether a write would succeed.
    pub fn can_store(self) -> bool {
        matches!(self, Self::Sound | Self::Volatile)
    }
}

/// Which page of the King List to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardQuery {
    /// The board.
    pub board: Board,
    /// Leaves out runs that began with an inheritance.
    pub self_made_only: bool,
}

/// The best ranked run of each sealed house, and of each guest's name (whatever its generation or
/// letter case), best first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardPage {
    /// What was asked.
    pub query: BoardQuery,
    /// The top rows.
    pub rows: Vec<ScoredRun, BOARD_ROWS>,
}

/// A run's place, counted from 1, on each of [`Board::ALL`]. It has none where it is
/// unranked, does not qualify, or is not its player's best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ranks(pub [Option<u32>; Board::COUNT]);
