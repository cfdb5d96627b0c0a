//! What the Flood's HUD shows for a while after it has happened.

use naqbu_records::Millis;
use naqbu_rules::{EnkiPhase, Event, FloodEvent, Name, Points, Refusal};

/// News that is shown in large letters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Banner {
    Arrived,
    WaterCame,
    StairsOpen,
    Enki(EnkiPhase),
    /// The score has passed this player's.
    Passed(Name),
    /// The score has come to a round number, with no name left to pass.
    Reached(Points),
    /// A struck nothing.
    OutOfReach,
    Refused(Refusal),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChainChange {
    Grew,
    Broke { from: u8 },
}

#[derive(Default)]
pub(crate) struct FloodMoments {
    pub banner: Option<(Banner, Millis)>,
    /// The latest event that is worth reading in the middle of a fight.
    pub message: Option<(Event, Millis)>,
    pub chain: Option<(ChainChange, Millis)>,
    /// What the last command that scored added.
    pub gain: (Points, Millis),
    /// When the last floor's tally came up.
    pub floor_done: Millis,
}

impl FloodMoments {
    pub(super) fn notice(&mut self, event: Event, now: Millis) {
        match event {
            Event::Arrived { .. } => {
                (self.banner, self.message) = (Some((Banner::Arrived, now)), None)
            }
            Event::Stepped { .. } | Event::Hit { .. } => {
                self.banner.take_if(|(banner, _)| *banner == Banner::OutOfReach);
            }
            Event::Flood(event) => self.notice_own(event, now),
            Event::Upgraded(_)
            | Event::LevelGained(_)
            | Event::Learned(_)
            | Event::Prayed { .. }
            | Event::Reprieved
            | Event::StatusBegan { .. }
            | Event::TradedPlaces { .. }
            | Event::ImageRose(_)
            | Event::ImageSplashed(_) => self.message = Some((event, now)),
            _ => {}
        }
    }

    fn notice_own(&mut self, event: FloodEvent, now: Millis) {
        match event {
            FloodEvent::Scored { points, .. } => {
                let earlier = if self.gain.1 == now { self.gain.0 } else { Points(0) };
                self.gain = (earlier + points, now);
            }
            FloodEvent::ChainGrew { .. } => self.chain = Some((ChainChange::Grew, now)),
            FloodEvent::ChainBroke { from } => {
                self.chain = Some((ChainChange::Broke { from }, now))
            }
            FloodEvent::SwungAtNothing => self.banner = Some((Banner::OutOfReach, now)),
            FloodEvent::WaterCame => self.banner = Some((Banner::WaterCame, now)),
            FloodEvent::GuardianFell { .. } => self.banner = Some((Banner::StairsOpen, now)),
            FloodEvent::EnkiPhase(phase) => self.banner = Some((Banner::Enki(phase), now)),
            FloodEvent::FloorDone => self.floor_done = now,
            _ => {}
        }
    }
}
