//! The events that this cabinet knows of.

use naqbu_records::{EventId, EventName, EventState, MOST_EVENTS};
use serde::{Deserialize, Serialize};

use crate::system::calendar::UnixTime;

/// How long an event's final standings are shown.
const STANDINGS_SHOWN_HOURS: u16 = 7 * 24;

/// Newest first. At most one is the cabinet's own.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Events(pub heapless::Vec<Event, MOST_EVENTS>);

/// An event that has begun.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Event {
    pub id: EventId,
    pub name: EventName,
    pub seed: u64,
    pub end: End,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum End {
    WhenTold,
    At(UnixTime),
    /// The operator has ended it, at this time if the clock was set.
    Told(Option<UnixTime>),
}

impl Events {
    /// Adds an event, for which the oldest may make way.
    pub fn add(&mut self, event: Event) {
        self.0.truncate(MOST_EVENTS - 1);
        self.0.insert(0, event).ok();
    }

    /// The event with this id, if it can be played now.
    pub fn running(&self, id: EventId, now: Option<UnixTime>) -> Option<&Event> {
        self.0.iter().find(|event| event.id == id && event.is_running(now))
    }
}

impl Event {
    pub fn is_own(&self) -> bool {
        matches!(self.id, EventId::Cabinet(_))
    }

    pub fn is_running(&self, now: Option<UnixTime>) -> bool {
        matches!(self.state(now), Some(EventState::Running { .. }))
    }

    /// None once its final standings have had their time.
    pub fn state(&self, now: Option<UnixTime>) -> Option<EventState> {
        match (self.end, now) {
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
