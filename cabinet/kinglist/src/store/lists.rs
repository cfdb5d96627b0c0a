//! Lists, and where a run stands on each.

use std::ops::Range;

use naqbu_wire::{Board, EventId, Measure, Run};
use sqlx::any::AnyRow;

use super::sql::{self, Value};
use super::{Month, Result, RunNumber};

/// A row of `venues`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VenueId(pub(super) u32);

impl VenueId {
    /// Reads a column in which 0 means none.
    pub(super) fn read(row: &AnyRow, column: &str) -> Result<Option<Self>> {
        Ok(Some(sql::integer(row, column)?).filter(|&id| id != 0).map(Self))
    }

    pub(super) fn value(venue: Option<Self>) -> Value {
        venue.map_or(0, |venue| i64::from(venue.0)).into()
    }
}

/// What players are ranked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Descent(Measure),
    Flood,
    Event(EventId),
}

impl Ranking {
    /// Of all time, unless there is a `month`. Filters that do not apply to it are ignored.
    pub(crate) fn list(
        self,
        self_made: bool,
        month: Option<Month>,
        venue: Option<VenueId>,
    ) -> ListId {
        match self {
            Self::Descent(measure) => ListId::new(Board::of(measure), self_made, month, venue),
            Self::Flood => ListId::flood(month, venue),
            Self::Event(event) => ListId::event(event),
        }
    }
}

/// One board under one set of filters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ListId(pub(super) i64);

impl ListId {
    pub(super) fn new(
        board: Board,
        self_made: bool,
        month: Option<Month>,
        venue: Option<VenueId>,
    ) -> Self {
        // The first four boards took ids 0 to 7, so the rest are numbered around them.
        let (index, self_made) = (board.index() as i64, i64::from(self_made));
        let list = if index < 4 { index + 4 * self_made } else { index + 4 + 120 * self_made };
        Self(list).filtered(month, venue)
    }

    fn filtered(self, month: Option<Month>, venue: Option<VenueId>) -> Self {
        let month = month.map_or(0, |month| i64::from(month.0));
        let venue = venue.map_or(0, |venue| i64::from(venue.0));
        Self(venue << 32 | month << 8 | self.0)
    }

    /// The world's all-time list, which keeps every player so that each has a rank.
    pub(super) fn ranked(board: Board) -> Self {
        Self::new(board, false, None, None)
    }

    /// The Flood's board under some filters. A game is on only four of these, so all are ranked.
    pub(super) fn flood(month: Option<Month>, venue: Option<VenueId>) -> Self {
        Self::FLOOD.filtered(month, venue)
    }

    /// An event's board, which is ranked.
    pub(super) const fn event(event: EventId) -> Self {
        Self(1 << 62 | event.0 as i64)
    }

    /// Whether it is a ranked list that comes into being with its first player.
    pub(super) fn is_ranked_on_demand(self) -> bool {
        self >= Self::event(EventId(0)) || (self > Self::FLOOD && self.0 & 0xff == Self::FLOOD.0)
    }

    /// The world's all-time list of the Flood.
    pub(super) const FLOOD: Self = Self(127);
    /// Sorts after the world's all-time ranked lists, and before the other ranked ones.
    pub(super) const END_OF_RANKED: ListPosition = Self(128).start();
    /// The only lists before that which are not ranked.
    pub(super) const UNRANKED_GAP: Range<ListPosition> = Self(4).start()..Self(8).start();

    pub(super) fn is_ranked(self) -> bool {
        self.is_ranked_on_demand()
            || (self.start() < Self::END_OF_RANKED && !Self::UNRANKED_GAP.contains(&self.start()))
    }

    /// Every list that a venue can have.
    pub(super) fn all_at(venue: VenueId) -> Range<Self> {
        let first = i64::from(venue.0) << 32;
        Self(first)..Self(first + (1 << 32))
    }

    pub(super) fn venue(self) -> Option<VenueId> {
        Some(VenueId((self.0 >> 32) as u32)).filter(|venue| venue.0 != 0)
    }

    /// Like [`Self::venue`], for a list that is not an event's.
    pub(super) fn month(self) -> Option<Month> {
        Some(Month(self.0 as u32 >> 8)).filter(|month| month.0 != 0)
    }

    /// For a list of the Descent, its board and whether heirs are left out.
    pub(super) fn board(self) -> Option<(Board, bool)> {
        let mut all = Board::ALL.into_iter().flat_map(|board| [(board, false), (board, true)]);
        all.find(|&(board, self_made)| {
            Self::new(board, self_made, self.month(), self.venue()) == self
        })
    }

    pub(super) fn place(self, sort_key: u64, run: RunNumber) -> ListPosition {
        ListPosition { list: self, sort_key, run }
    }

    /// Sorts before every place on the list.
    pub(super) const fn start(self) -> ListPosition {
        ListPosition { list: self, sort_key: 0, run: RunNumber(0) }
    }

    /// Sorts after every place on the list.
    pub(super) const fn end(self) -> ListPosition {
        Self(self.0 + 1).start()
    }
}

/// Where a run stands. Its bytes sort as it does: best first, and ties to the earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ListPosition {
    pub(super) list: ListId,
    sort_key: u64,
    pub(super) run: RunNumber,
}

impl ListPosition {
    /// A run's place on every list that it belongs to.
    pub(super) fn all(
        run: &Run,
        number: RunNumber,
        month: Month,
        venue: Option<VenueId>,
    ) -> Vec<Self> {
        let (mut places, score) = (Vec::with_capacity(8 * Board::COUNT), run.score());
        for board in Board::ALL {
            let Some(sort_key) = board.sort_key(&score).map(|key| key.packed()) else { continue };
            for self_made in [false].into_iter().chain((!run.inherited).then_some(true)) {
                for month in [None, Some(month)] {
                    for venue in [None].into_iter().chain(venue.map(Some)) {
                        let list = ListId::new(board, self_made, month, venue);
                        places.push(Self { list, sort_key, run: number });
                    }
                }
            }
        }
        places
    }

    pub(super) fn read(row: &AnyRow, column: &str) -> Result<Self> {
        sql::bytes(row, column).map(Self::from_bytes)
    }

    pub(super) fn from_bytes(bytes: [u8; 24]) -> Self {
        let word = |index: usize| i64::from_be_bytes(bytes.as_chunks().0[index]);
        Self { list: ListId(word(0)), sort_key: word(1).cast_unsigned(), run: RunNumber(word(2)) }
    }
}

impl From<ListPosition> for Value {
    fn from(ListPosition { list, sort_key, run }: ListPosition) -> Self {
        Self::Bytes([list.0.to_be_bytes(), sort_key.to_be_bytes(), run.0.to_be_bytes()].concat())
    }
}

const _: () = assert!(Board::COUNT <= 123, "a list's id has room for no more");
