//! What a Flood game adds to a row of `runs`.

use naqbu_records::FloodBoard;
use naqbu_wire::{Class, EventId, FloodRanks, FloodScore, Rank};
use sqlx::any::AnyRow;

use super::Result;
use super::lists::{ListId, ListPosition, Month, VenueId};
use super::seeds::TournamentKey;
use super::sql::{self, Value};

/// Which boards a Flood game is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    /// The all-time and monthly boards.
    Openly,
    /// That event's alone, since its seed can be learnt.
    In(EventId),
    /// None, unless the operator admits it: it was played in that event, but arrived too late.
    Late(EventId),
    /// None, until its tournament is added again: a restored backup does not have it.
    Lost(TournamentKey),
    /// None: it has an event's seed, but was played after its end or at another venue.
    OutsideEvent,
    /// None: another version of the rules made its replay.
    Unverified,
}

/// A Flood game's result, and where it counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredFlood {
    pub(super) score: FloodScore,
    pub(super) counts: Counts,
}

impl StoredFlood {
    /// Nothing for a run of the Descent.
    pub(super) fn read(row: &AnyRow) -> Result<Option<Self>> {
        let counts = match sql::integer::<u8>(row, "flood")? {
            0 => return Ok(None),
            1 => match sql::integer(row, "event")? {
                0 => Counts::Openly,
                event => Counts::In(EventId(event)),
            },
            2 => Counts::Unverified,
            3 => Counts::OutsideEvent,
            4 => Counts::Late(EventId(sql::integer(row, "event")?)),
            5 => Counts::Lost(TournamentKey(sql::integer(row, "event")?)),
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
        Ok(Some(Self { score, counts }))
    }

    /// The columns `flood`, `points` and `event`.
    pub(super) fn values(flood: Option<Self>) -> [Value; 3] {
        let columns = flood.map_or([0; 3], |Self { score, counts }| match counts {
            Counts::Openly => [1, score.points, 0],
            Counts::In(event) => [1, score.points, event.0],
            Counts::Unverified => [2, score.points, 0],
            Counts::OutsideEvent => [3, score.points, 0],
            Counts::Late(event) => [4, score.points, event.0],
            Counts::Lost(key) => [5, score.points, key.0],
        });
        columns.map(|column| i64::from(column).into())
    }

    pub(super) fn event(self) -> Option<EventId> {
        if let Counts::In(event) = self.counts { Some(event) } else { None }
    }

    /// Its place on every list that it belongs to.
    pub(super) fn places(
        self,
        run: i64,
        month: Month,
        venue: Option<VenueId>,
    ) -> Vec<ListPosition> {
        let lists = match self.counts {
            Counts::Openly => {
                let venues = [None].into_iter().chain(venue.map(Some));
                let both = |venue| [None, Some(month)].map(|month| ListId::flood(month, venue));
                venues.flat_map(both).collect()
            }
            Counts::In(event) => vec![ListId::event(event)],
            Counts::Late(_) | Counts::Lost(_) | Counts::OutsideEvent | Counts::Unverified => {
                Vec::new()
            }
        };
        let sort_key = FloodBoard::sort_key(&self.score.into()).packed();
        lists.into_iter().map(|list| list.place(sort_key, run)).collect()
    }

    /// Asks for its player's rank where it counts.
    pub(super) fn ranks(self, rank: impl Fn(ListId) -> Option<Rank>) -> FloodRanks {
        FloodRanks {
            verified: self.counts != Counts::Unverified,
            all_time: rank(ListId::FLOOD).filter(|_| self.counts == Counts::Openly),
            event: self.event(),
            in_event: self.event().map(ListId::event).and_then(rank),
        }
    }
}
