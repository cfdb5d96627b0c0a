//! What a Flood game adds to a row of `runs`.

use naqbu_records::FloodBoard;
use naqbu_wire::{Class, EventId, FloodRanks, FloodScore, Rank};
use sqlx::any::AnyRow;

use super::lists::{ListId, ListPosition, VenueId};
use super::seeds::TournamentKey;
use super::sql::{self, Value};
use super::{Month, Result, RunNumber};

// What the column `flood` holds.
const DESCENT: u32 = 0;
pub(super) const RANKED: u32 = 1;
const UNVERIFIED: u32 = 2;
const OUTSIDE_EVENT: u32 = 3;
pub(super) const LATE: u32 = 4;
pub(super) const TOURNAMENT_LOST: u32 = 5;

/// Which boards a Flood game is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Eligibility {
    /// The all-time and monthly boards.
    MainBoards,
    /// That event's alone, since its seed can be learnt.
    Event(EventId),
    /// None, unless the operator admits it: it was played in that event, but arrived too late.
    Late(EventId),
    /// None, until its tournament is added again: a restored backup does not have it.
    TournamentLost(TournamentKey),
    /// None: it has an event's seed, but was played after its end or at another venue.
    OutsideEvent,
    /// None: another version of the rules made its replay.
    Unverified,
}

/// A Flood game's result, and where it counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredFlood {
    pub(super) score: FloodScore,
    pub(super) eligibility: Eligibility,
}

impl StoredFlood {
    /// Nothing for a run of the Descent.
    pub(super) fn read(row: &AnyRow) -> Result<Option<Self>> {
        let eligibility = match sql::integer(row, "flood")? {
            DESCENT => return Ok(None),
            RANKED => match sql::integer(row, "event")? {
                0 => Eligibility::MainBoards,
                event => Eligibility::Event(EventId(event)),
            },
            UNVERIFIED => Eligibility::Unverified,
            OUTSIDE_EVENT => Eligibility::OutsideEvent,
            LATE => Eligibility::Late(EventId(sql::integer(row, "event")?)),
            TOURNAMENT_LOST => {
                Eligibility::TournamentLost(TournamentKey(sql::integer(row, "event")?))
            }
            _ => return Err(sql::damaged("flood")),
        };
        let score = FloodScore {
            points: sql::integer(row, "points")?,
            class: if sql::flag(row, "class")? { Class::Asipu } else { Class::Warrior },
            depth: sql::integer(row, "depth")?,
            kills: sql::integer(row, "kills")?,
            ticks: sql::integer(row, "turns")?,
            won: sql::flag(row, "won")?,
        };
        Ok(Some(Self { score, eligibility }))
    }

    /// The columns `flood`, `points` and `event`.
    pub(super) fn values(flood: Option<Self>) -> [Value; 3] {
        let columns =
            flood.map_or([DESCENT, 0, 0], |Self { score, eligibility }| match eligibility {
                Eligibility::MainBoards => [RANKED, score.points, 0],
                Eligibility::Event(event) => [RANKED, score.points, event.0],
                Eligibility::Unverified => [UNVERIFIED, score.points, 0],
                Eligibility::OutsideEvent => [OUTSIDE_EVENT, score.points, 0],
                Eligibility::Late(event) => [LATE, score.points, event.0],
                Eligibility::TournamentLost(key) => [TOURNAMENT_LOST, score.points, key.0],
            });
        columns.map(|column| i64::from(column).into())
    }

    pub(super) fn event(self) -> Option<EventId> {
        if let Eligibility::Event(event) = self.eligibility { Some(event) } else { None }
    }

    /// Its place on every list that it belongs to.
    pub(super) fn places(
        self,
        run: RunNumber,
        month: Month,
        venue: Option<VenueId>,
    ) -> Vec<ListPosition> {
        let lists = match self.eligibility {
            Eligibility::MainBoards => {
                let venues = [None].into_iter().chain(venue.map(Some));
                let both = |venue| [None, Some(month)].map(|month| ListId::flood(month, venue));
                venues.flat_map(both).collect()
            }
            Eligibility::Event(event) => vec![ListId::event(event)],
            Eligibility::Late(_)
            | Eligibility::TournamentLost(_)
            | Eligibility::OutsideEvent
            | Eligibility::Unverified => Vec::new(),
        };
        let sort_key = FloodBoard::sort_key(&self.score.into()).packed();
        lists.into_iter().map(|list| list.place(sort_key, run)).collect()
    }

    /// Asks for its player's rank where it counts.
    pub(super) fn ranks(self, rank: impl Fn(ListId) -> Option<Rank>) -> FloodRanks {
        FloodRanks {
            verified: self.eligibility != Eligibility::Unverified,
            all_time: rank(ListId::FLOOD).filter(|_| self.eligibility == Eligibility::MainBoards),
            event: self.event(),
            in_event: self.event().map(ListId::event).and_then(rank),
        }
    }
}
