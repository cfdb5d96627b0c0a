//! Scores for the scenes that show the Flood's boards.

use naqbu_machine::stage::{Stage, suggest_name};
use naqbu_records::{
    EventId, EventState, EventSummary, FloodGame, FloodRow, FloodTop, ReplayState, RunId,
};
use naqbu_rules::{Class, Depth, FloodResult, Points};

/// Names on every board, and an event that is running.
pub(crate) fn fill(stage: &mut Stage) {
    let event = EventSummary {
        id: EventId::Cabinet(1),
        name: "Friday Cup".try_into().unwrap_or_default(),
        seed: 1,
        state: EventState::Running { seconds_left: Some(8100) },
        top: top(3..9),
    };
    let flood = &mut stage.summary().flood;
    (flood.all_time, flood.today, flood.events) = (top(0..8), top(4..7), [event].into());
}

fn top(places: std::ops::Range<u32>) -> FloodTop {
    let row = |place: u32| {
        let result = FloodResult {
            points: Points(412_650 / (10 + 7 * place) * 10),
            depth: Depth(10 - place),
            ticks: 4270 - 370 * place,
            kills: 140 - 13 * place,
            class: Class::ALL[place as usize % 2],
            won: place == 0,
        };
        let (id, name) = (RunId(place.into()), suggest_name(place.into()));
        let replay = if place == 2 { ReplayState::Unverified } else { ReplayState::Watchable };
        FloodRow { game: FloodGame { id, name, result, event: None, ranked: true }, replay }
    };
    places.map(row).collect()
}
