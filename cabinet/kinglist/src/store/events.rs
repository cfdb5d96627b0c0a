//! Reading events, and deciding which games count in them.

use naqbu_rules::TICKS_PER_SECOND;
use naqbu_wire::{
    CabinetEvent, CabinetStatus, Day, Event, EventId, EventKind, EventState, FloodRun,
    MAX_CABINET_EVENTS, OVERVIEW_ROWS, Seed, Standings, UnixTime, Venue,
};
use sqlx::Row;

use super::lists::{ListId, VenueId};
use super::seeds::Seeds;
use super::sql::{self, Value};
use super::{
    Cabinet, Db, Eligibility, KnownVenue, Reader, Result, Store, boards, receipts, venues,
};

/// Lower ids are days.
pub(super) const FIRST_TOURNAMENT: u32 = 1_000_000;
/// The daily event's name while it runs.
pub(super) const TODAY: &str = "Today's Flood";
/// How long after its end an event takes games, unless its operator says otherwise.
pub(crate) const GRACE_MINUTES: u16 = 60;
/// How long a tournament is still listed once it has closed.
const LISTED_SECONDS: i64 = 7 * Day::SECONDS;
const MOST_LISTED: usize = 50;
/// How far a cabinet's reckoning of the server's clock may be out.
const DRIFT_SECONDS: i64 = 60;

/// An event, with what is not public.
pub(super) struct StoredEvent {
    pub(super) event: Event,
    /// A tournament's. A day's is worked out only when it is needed.
    seed: Option<Seed>,
    /// Everywhere if empty.
    pub(super) venues: Vec<VenueId>,
    is_removed: bool,
}

fn state([starts, ends, closes]: [UnixTime; 3], now: UnixTime) -> EventState {
    match now {
        _ if now < starts => EventState::Coming,
        _ if now < ends => EventState::Running,
        _ if now < closes => EventState::Closing,
        _ => EventState::Final,
    }
}

impl StoredEvent {
    pub(super) fn daily(day: Day, now: UnixTime) -> Self {
        let (starts, ends) = (day.start(), day.start().plus(Day::SECONDS));
        let closes = ends.plus(60 * i64::from(GRACE_MINUTES));
        let state = state([starts, ends, closes], now);
        let name = match state {
            EventState::Running => TODAY.to_owned(),
            _ => format!("The Flood of {}", day.date().strftime("%-d %B %Y")),
        };
        let (id, kind) = (EventId(day.0), EventKind::Daily);
        let event = Event { id, name, kind, state, starts, ends, closes, venues: Vec::new() };
        Self { event, seed: None, venues: Vec::new(), is_removed: false }
    }

    /// Where a game with this event's seed counts, if it arrives now. The seed itself shows that
    /// it did not begin early.
    pub(super) fn judge(
        &self,
        venue: Option<VenueId>,
        game: &FloodRun,
        now: UnixTime,
    ) -> Eligibility {
        let Event { id, starts, ends, closes, .. } = self.event;
        let at_latest = now.plus(-i64::from(game.result.ticks / TICKS_PER_SECOND));
        let claimed = game.began_seconds_ago.map(|ago| now.plus(-i64::from(ago)));
        // A cabinet that claims a time before the seed was given out has had its clock changed.
        let claimed = claimed.filter(|&began| began >= starts.plus(-DRIFT_SECONDS));
        let began = claimed.map_or(at_latest, |claimed| claimed.min(at_latest));
        let is_here = self.venues.is_empty() || venue.is_some_and(|at| self.venues.contains(&at));
        match !self.is_removed && is_here && began < ends {
            true if now < closes => Eligibility::Event(id),
            true => Eligibility::Late(id),
            false => Eligibility::OutsideEvent,
        }
    }
}

/// The tournaments that follow `WHERE`, with their venues.
pub(super) async fn tournaments(
    db: &mut Db,
    condition: &str,
    values: Vec<Value>,
    now: UnixTime,
) -> Result<Vec<StoredEvent>> {
    let mut found = Vec::new();
    for row in sql::run(db, &format!("SELECT * FROM tournaments WHERE {condition}"), values).await?
    {
        let time = |column| row.try_get(column).map(UnixTime);
        let (starts, ends, closes) = (time("starts")?, time("ends")?, time("closes")?);
        let (id, name) = (EventId(sql::integer(&row, "id")?), row.try_get("name")?);
        let (kind, state) = (EventKind::Tournament, state([starts, ends, closes], now));
        found.push(StoredEvent {
            event: Event { id, name, kind, state, starts, ends, closes, venues: Vec::new() },
            seed: Some(Seed(row.try_get::<i64, _>("seed")?.cast_unsigned())),
            venues: Vec::new(),
            is_removed: sql::flag(&row, "removed")?,
        });
    }
    let select = "SELECT tournament, venue, (SELECT name FROM venues WHERE id = venue) AS name
        FROM tournament_venues WHERE tournament IN ({rows}) ORDER BY venue";
    let ids = found.iter().map(|stored| [i64::from(stored.event.id.0).into()]).collect();
    for row in sql::run_for(db, select, ids).await? {
        let id = EventId(sql::integer(&row, "tournament")?);
        if let Some(stored) = found.iter_mut().find(|stored| stored.event.id == id) {
            stored.venues.extend(VenueId::read(&row, "venue")?);
            stored.event.venues.extend(sql::parsed::<Venue>(&row, "name")?);
        }
    }
    Ok(found)
}

/// The tournament whose seed this is, even if it is over or removed.
pub(super) async fn with_seed(db: &mut Db, Seed(seed): Seed) -> Result<Option<StoredEvent>> {
    let (seed, any_time) = (vec![seed.cast_signed().into()], UnixTime::default());
    Ok(tournaments(db, "seed = $1", seed, any_time).await?.pop())
}

/// Whose events are listed.
#[derive(Clone, Copy)]
enum Audience {
    Everyone,
    /// Those of one venue, or of a cabinet that has none.
    At(Option<VenueId>),
}

/// Today's and yesterday's Flood and the tournaments nearest to now, in the order of their states.
async fn listed(
    db: &mut Db,
    audience: Audience,
    most: usize,
    now: UnixTime,
) -> Result<Vec<StoredEvent>> {
    let mut values = vec![now.0.into(), (most as i64 - 2).into()];
    let mut held = "";
    if let Audience::At(venue) = audience {
        held = "AND id IN (SELECT tournament FROM tournament_venues WHERE venue IN (0, $3))";
        values.push(VenueId::value(venue));
    }
    let condition = format!(
        "removed = 0 AND closes > $1 - {LISTED_SECONDS} {held}
         ORDER BY CASE WHEN starts > $1 THEN 2 WHEN ends > $1 THEN 0 WHEN closes > $1 THEN 1
             ELSE 3 END, abs(CASE WHEN starts > $1 THEN starts ELSE ends END - $1), id LIMIT 0 + $2"
    );
    let mut events = tournaments(db, &condition, values, now).await?;
    events.extend([now.day(), now.day().minus(1)].map(|day| StoredEvent::daily(day, now)));
    events.sort_by_key(|stored| stored.event.state);
    Ok(events)
}

impl Reader {
    /// The events of one venue, or of all.
    pub(crate) async fn events(
        &mut self,
        venue: Option<&KnownVenue>,
        now: UnixTime,
    ) -> Result<Vec<Event>> {
        let audience = venue.map_or(Audience::Everyone, |venue| Audience::At(Some(venue.id)));
        let events = listed(&mut self.0, audience, MOST_LISTED, now).await?;
        Ok(events.into_iter().map(|stored| stored.event).collect())
    }

    /// Any tournament that has not been removed, or the Flood of any day up to today.
    pub(crate) async fn event(&mut self, id: EventId, now: UnixTime) -> Result<Option<Event>> {
        let stored = if Day(id.0) <= now.day() {
            Some(StoredEvent::daily(Day(id.0), now))
        } else {
            let id = vec![i64::from(id.0).into()];
            tournaments(&mut self.0, "id = $1 AND removed = 0", id, now).await?.pop()
        };
        Ok(stored.map(|stored| stored.event))
    }
}

impl Store {
    /// Like [`Reader::events`]. Nothing if there is no such venue.
    pub(crate) async fn events(
        &self,
        venue: Option<&Venue>,
        now: UnixTime,
    ) -> Result<Option<Vec<Event>>> {
        let mut reader = self.reader().await?;
        let Some(venue) = venues::chosen(&mut reader.0, venue).await? else { return Ok(None) };
        reader.events(venue.as_ref(), now).await.map(Some)
    }

    /// An event with the top of its board.
    pub(crate) async fn standings(&self, event: Event, rows: u8) -> Result<Standings> {
        let list = [ListId::event(event.id)];
        let tops = boards::tops(&mut *self.readers.acquire().await?, &list, rows).await?;
        Ok(Standings { event, entries: tops.concat() })
    }

    /// All that is told to one cabinet alone. No other reply holds a seed.
    pub(crate) async fn cabinet_status(
        &self,
        cabinet: Cabinet,
        now: UnixTime,
    ) -> Result<CabinetStatus> {
        let mut db = self.readers.acquire().await?;
        let events = listed(&mut db, Audience::At(cabinet.venue), MAX_CABINET_EVENTS, now).await?;
        let lists = events.iter().map(|stored| ListId::event(stored.event.id));
        let lists: Vec<_> = lists.chain([ListId::FLOOD]).collect();
        let mut tops = boards::tops(&mut db, &lists, OVERVIEW_ROWS as u8).await?;
        let flood = tops.pop().unwrap_or_default();
        let todays = Seeds::load(&mut db).await?.daily(now.day());
        let with_top =
            |(StoredEvent { event, seed, .. }, entries): (StoredEvent, _)| CabinetEvent {
                seed: (event.state == EventState::Running).then(|| seed.unwrap_or(todays)),
                standings: Standings { event: Event { venues: Vec::new(), ..event }, entries },
            };
        let events = events.into_iter().zip(tops).map(with_top).collect();
        let receipt = receipts::current(&mut db, &[cabinet.id]).await?[0];
        Ok(CabinetStatus { info: cabinet.info, now, receipt, flood, events })
    }
}
