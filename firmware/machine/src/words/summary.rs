//! Sums up one command's events, so that a round of blows or a whole pack gets one message.

use naqbu_rules::{CreatureId, Event, Figure, MonsterKind, Strike, Turn, Verb};

use super::{Entry, Note};

/// Events with the same topic share a message.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// The hero's blows or shot at one creature.
    Attack(CreatureId),
    Blasted(MonsterKind),
    /// Blows at the hero, landed or not.
    Blows(MonsterKind),
    /// Blows that land and do no damage, such as a gaze.
    Harmless(MonsterKind, Verb),
    Killed(MonsterKind),
    Woke(MonsterKind),
    Held(MonsterKind),
    Vanished(MonsterKind),
    Summoned(MonsterKind),
    ImagesRose,
}

/// The command's entries, each in the place of the first event that it tells of.
pub(crate) fn of(events: &[Event], turn: Turn) -> impl Iterator<Item = Entry> {
    // Blows on a serpent's new skin are not added to those on its old one.
    events.split_inclusive(|event| matches!(event, Event::ShedSkin(_))).flat_map(move |events| {
        events.iter().enumerate().filter_map(move |(index, &event)| match topic(event) {
            None => Some(Entry::new(Note::Event(event), turn)),
            Some((topic, _)) if about(topic, &events[..index]).next().is_some() => None,
            Some((topic, _)) => sum(topic, events, turn),
        })
    })
}

fn topic(event: Event) -> Option<(Topic, Figure)> {
    Some(match event {
        Event::Hit { who, how: Strike::Magic, .. } => (Topic::Blasted(who.kind), who),
        Event::Hit { who, .. } | Event::Missed { who, .. } => (Topic::Attack(who.id), who),
        Event::Struck { by, verb, damage: 0, .. } => (Topic::Harmless(by.kind, verb), by),
        Event::Struck { by, .. } | Event::Dodged { by, .. } => (Topic::Blows(by.kind), by),
        Event::Killed(who) => (Topic::Killed(who.kind), who),
        Event::Woke(who) => (Topic::Woke(who.kind), who),
        Event::Held(who) => (Topic::Held(who.kind), who),
        Event::Vanished { who, .. } => (Topic::Vanished(who.kind), who),
        Event::Summoned(who) => (Topic::Summoned(who.kind), who),
        Event::ImageRose(who) => (Topic::ImagesRose, who),
        _ => return None,
    })
}

fn about(wanted: Topic, events: &[Event]) -> impl Iterator<Item = (Event, CreatureId)> + Clone {
    events.iter().filter_map(move |&event| {
        topic(event).filter(|&(topic, _)| topic == wanted).map(|(_, who)| (event, who.id))
    })
}

/// Misses are told only when nothing landed.
fn sum(topic: Topic, events: &[Event], turn: Turn) -> Option<Entry> {
    let is_miss = |event| matches!(event, Event::Missed { .. } | Event::Dodged { .. });
    let any_landed = match topic {
        Topic::Blows(kind) => {
            events.iter().any(|event| matches!(event, Event::Struck { by, .. } if by.kind == kind))
        }
        _ => about(topic, events).any(|(event, _)| !is_miss(event)),
    };
    let told = about(topic, events).filter(|&(event, _)| !(any_landed && is_miss(event)));
    let is_first_of_its_creature =
        |&(index, (_, id)): &(usize, _)| told.clone().take(index).all(|(_, other)| other != id);
    let total = told.clone().map(|(event, _)| event).reduce(added)?;
    Some(Entry {
        times: told.clone().count() as u16,
        creatures: told.clone().enumerate().filter(is_first_of_its_creature).count() as u8,
        ..Entry::new(Note::Event(total), turn)
    })
}

/// Blows of different sorts add up to plain ones.
fn added(total: Event, next: Event) -> Event {
    match (total, next) {
        (Event::Hit { who, how, damage }, Event::Hit { how: then, damage: more, .. }) => {
            let how = if how == then { how } else { Strike::Melee };
            Event::Hit { who, how, damage: damage.saturating_add(more) }
        }
        (
            Event::Struck { by, verb, element, damage },
            Event::Struck { verb: then, element: with, damage: more, .. },
        ) => Event::Struck {
            by,
            verb: if verb == then { verb } else { Verb::Hits },
            element: element.filter(|_| element == with),
            damage: damage.saturating_add(more),
        },
        _ => total,
    }
}
