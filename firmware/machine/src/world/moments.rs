//! The big moments, which get more than a message: a label, a frame, a card, a decoding name.

use naqbu_records::Millis;
use naqbu_rules::{Depth, Event, FloodEvent, ItemView, MonsterKind};

use super::flood_moments::FloodMoments;
use super::is_unique;

/// What an event label announces. Of two at once, the later in this list is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    Upgrade,
    Gift,
    Depth(Depth),
    Level(u8),
    Boss,
    LowHealth,
    Death,
    Victory,
}

#[derive(Default)]
pub(crate) struct Moments {
    pub label: Option<(Label, Millis)>,
    /// The piece just put on, and since when the map has been there to show it.
    pub upgrade: Option<(ItemView, Option<Millis>)>,
    pub identified_at: Millis,
    /// The unique last seen for the first time. An image of Enki is taken for Enki.
    pub introduction: Option<(MonsterKind, Millis)>,
    /// The health lost in the last turn that cost any.
    pub wound: (u32, Millis),
    pub flood: FloodMoments,
}

impl Moments {
    pub(super) fn notice(&mut self, event: Event, now: Millis) {
        self.flood.notice(event, now);
        let label = match event {
            Event::Identified(_) => return self.identified_at = now,
            Event::Struck { damage: damage @ 1.., .. }
            | Event::Hurt { damage, .. }
            | Event::Flood(FloodEvent::WaterHurt { damage }) => {
                let earlier = if self.wound.1 == now { self.wound.0 } else { 0 };
                return self.wound = (earlier.saturating_add(damage), now);
            }
            Event::Upgraded(item) => {
                self.upgrade = Some((item, None));
                Label::Upgrade
            }
            Event::Gift { .. } => Label::Gift,
            Event::Arrived { depth, first_visit: true, .. } if !depth.is_town() => {
                Label::Depth(depth)
            }
            Event::LevelGained(level) => Label::Level(level),
            Event::Sighted { who, first: true, .. } if is_unique(who) => {
                self.introduction = Some((who.kind, now));
                Label::Boss
            }
            Event::HealthLow => Label::LowHealth,
            Event::Died(_) => Label::Death,
            Event::Won => Label::Victory,
            _ => return,
        };
        if self.label.is_none_or(|(shown, since)| since < now || shown < label) {
            self.label = Some((label, now));
        }
    }

    /// No menu covers the map now, so an upgrade bought in a shop can take its turn.
    pub(crate) fn uncover(&mut self, now: Millis) {
        if let Some((_, since)) = &mut self.upgrade {
            since.get_or_insert(now);
        }
    }
}
