//! The events that this cabinet knows of.

use naqbu_records::{EventId, EventName, EventState, MOST_EVENTS, WorldTop};
use serde::{Deserialize, Serialize};

use crate::singletons::server_clock::{ServerClock, ServerTime};
use crate::system::calendar::{Calendar, UnixTime};

/// How long an event's final standings are shown.
const STANDINGS_SHOWN_HOURS: u16 = 7 * 24;
/// The last place is kept for the cabinet's own.
pub const MOST_SERVER_EVENTS: usize = MOST_EVENTS - 1;

/// The cabinet's own, if it has one, and then the server's.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Events(pub heapless::Vec<Event, MOST_EVENTS>);

/// An event that has begun.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    pub id: EventId,
    pub name: EventName,
    pub seed: u64,
    pub end: End,
    /// The server's standings. The cabinet's own event has none.
    pub world: WorldTop,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum End {
    WhenTold,
    At(UnixTime),
    /// The operator has ended it, at this time if the clock was set.
    Told(Option<UnixTime>),
    /// At this time by the server's clock.
    ByServer(UnixTime, EventPhase),
}

/// How far an event had got when its server last answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventPhase {
    /// It could be played.
    Running,
    /// It had ended, but games could still arrive.
    Closing,
    /// No more games count.
    Final,
}

impl Events {
    /// Puts this in place of the cabinet's own event.
    pub fn set_own(&mut self, event: Event) {
        self.0.retain(|event| !event.is_own());
        self.0.insert(0, event).ok();
    }

    /// Puts the first of these in place of the server's events.
    pub fn set_servers(&mut self, events: impl Iterator<Item = Event>) {
        self.0.retain(Event::is_own);
        events.take(MOST_SERVER_EVENTS).for_each(|event| _ = self.0.push(event));
    }
}

impl Event {
    pub fn is_own(&self) -> bool {
        matches!(self.id, EventId::Cabinet(_))
    }

    /// None once its final standings have had their time.
    pub fn state(&self, server: ServerClock, calendar: &Calendar) -> Option<EventState> {
        match (self.end, calendar.now()) {
            (End::ByServer(end, phase), _) => state_by_server(end, phase, server.now(calendar)),
            (End::WhenTold, _) => Some(EventState::Running { seconds_left: None }),
            (End::At(_), None) => Some(EventState::AwaitingClock),
            (End::At(end), Some(now)) if now < end => {
                Some(EventState::Running { seconds_left: Some(now.seconds_until(end)) })
            }
            (End::At(end) | End::Told(Some(end)), Some(now)) => {
                (now < end.after_hours(STANDINGS_SHOWN_HOURS)).then_some(EventState::Ended)
            }
            (End::Told(_), _) => Some(EventState::Ended),
        }
    }
}

/// It is offered only while it is known not to have ended.
fn state_by_server(end: UnixTime, phase: EventPhase, now: ServerTime) -> Option<EventState> {
    match phase {
        _ if now.earliest() >= end.after_hours(STANDINGS_SHOWN_HOURS) => None,
        EventPhase::Running if now.earliest() < end => Some(match now.known() {
            Some(now) => EventState::Running { seconds_left: Some(now.seconds_until(end)) },
            None => EventState::AwaitingClock,
        }),
        EventPhase::Running | EventPhase::Closing => Some(EventState::Closing),
        EventPhase::Final => Some(EventState::Ended),
    }
}
