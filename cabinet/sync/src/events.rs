//! The server's events and Flood boards, as the store keeps them.

use naqbu_records::{BOARD_ROWS, WorldGame, WorldTop};
use naqbu_rules::Depth;
use naqbu_store::{EventPhase, MOST_SERVER_EVENTS, ServerEvent};
use naqbu_wire::{CabinetEvent, Entry, EventKind, EventState};

/// Leaves out the rows that no game could have produced.
pub(crate) fn top(entries: &[Entry]) -> WorldTop {
    let row = |(place, entry): (u32, &Entry)| {
        let result = entry.flood.filter(|it| (1..=Depth::BOTTOM.0).contains(&it.depth))?.into();
        Some(WorldGame { place, name: entry.score().name, result })
    };
    (1..).zip(entries).take(BOARD_ROWS).filter_map(row).collect()
}

/// Those that are worth a place, in the server's order. Today's Flood always has one.
pub(crate) fn chosen(events: &[CabinetEvent]) -> Vec<ServerEvent> {
    let mut chosen: Vec<_> = events.iter().filter_map(stored).collect();
    while chosen.len() > MOST_SERVER_EVENTS {
        let last = chosen.iter().rposition(|&(is_todays, _)| !is_todays);
        chosen.remove(last.unwrap_or(MOST_SERVER_EVENTS));
    }
    chosen.into_iter().map(|(_, event)| event).collect()
}

/// With whether it is Today's Flood.
fn stored(CabinetEvent { standings, seed }: &CabinetEvent) -> Option<(bool, ServerEvent)> {
    let (event, top) = (&standings.event, top(&standings.entries));
    let is_daily = event.kind == EventKind::Daily;
    let (phase, seed) = match event.state {
        EventState::Running => (EventPhase::Running, (*seed)?.0),
        EventState::Closing if !is_daily || !top.is_empty() => (EventPhase::Closing, 0),
        EventState::Final if !top.is_empty() => (EventPhase::Final, 0),
        EventState::Closing | EventState::Final | EventState::Coming => return None,
    };
    let (id, name, ends) = (event.id.0.into(), event.name.clone(), event.ends.0);
    Some((
        is_daily && phase == EventPhase::Running,
        ServerEvent { id, name, seed, ends, phase, top },
    ))
}
