//! Finding a house and opening it.

use heapless::Vec;
use naqbu_rules::Name;

use crate::{HouseId, Millis, ScoredRun, Seal};

/// How many guests' heroes stay parked, besides the one in play; and how many guests' estates wait.
/// The least recently played makes way.
pub const GUEST_SLOTS: usize = 8;
/// Beyond this many sealed houses, the least recently played is archived.
pub const HOUSE_ROOM: usize = 500;
/// How many houses a page lists.
pub const HOUSE_ROWS: usize = 14;
/// So many wrong seals in a row lock a house.
pub const SEAL_TRIES: u8 = 5;
/// How long it stays locked.
pub const LOCK_TIME: Millis = Millis(300_000);

/// Which houses to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseFilter {
    /// Sealed houses, parked guests and guests' estates, most recently played first.
    Recent,
    /// Those of them whose names begin between these two ASCII capitals or digits, by name.
    Initials(u8, u8),
    /// The archived houses, by name.
    Archived,
}

/// Which page of houses to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseQuery {
    /// The list.
    pub filter: HouseFilter,
    /// How many to pass over.
    pub skip: u32,
}

/// One page of houses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HousePage {
    /// What was asked.
    pub query: HouseQuery,
    /// How many the whole list holds.
    pub total: u32,
    /// Those on this page.
    pub rows: Vec<Listing, HOUSE_ROWS>,
}

/// What anybody may know of a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Its id.
    pub house: HouseId,
    /// Its own name; a guest's goes by that of its living or last hero.
    pub name: Name,
    /// Whether it takes a seal to open.
    pub sealed: bool,
    /// The living hero as last saved.
    pub hero: Option<ScoredRun>,
}

/// A try at opening a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenHouse {
    /// Which.
    pub house: HouseId,
    /// None for a guest's. None never opens a sealed house and is not a wrong try: it asks how
    /// the lock stands.
    pub seal: Option<Seal>,
    /// The machine's time since power-on, by which locks are timed.
    pub now: Millis,
}

/// Why a house, or the service menu, stays shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    /// That is not its seal.
    Wrong {
        /// Before it locks.
        tries_left: u8,
    },
    /// No seal opens it yet.
    Locked {
        /// How much longer.
        wait: Millis,
    },
}
