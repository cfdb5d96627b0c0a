//! The Flood's boards and events as the screen shows them: this cabinet's games, and the world's.

use std::cmp::Reverse;

use naqbu_records::{
    BOARD_ROWS, EventState, EventSummary, FloodBoard, FloodGame, FloodRow, FloodSummary, FloodTop,
    ReplayState, RunId, WorldGame, WorldTop,
};

use crate::error::Result;
use crate::singletons::events::{Event, Events};
use crate::singletons::table::WorldFlood;
use crate::tables::censor::Censor;
use crate::tables::flood::boards::Boards;
use crate::tables::flood::game_record::{GameRecord, event_key, place_of};
use crate::tables::flood::replays;

pub(crate) fn summary(boards: Boards<'_>, censor: &Censor<'_>) -> Result<FloodSummary> {
    let Boards { tx, calendar } = boards;
    let (clock, mut events) = (tx.singleton()?, heapless::Vec::new());
    for event in tx.singleton::<Events>()?.0 {
        if let Some(state) = event.state(clock, calendar) {
            let top = standings(boards, &event, state, censor)?;
            let Event { id, name, seed, .. } = event;
            events.push(EventSummary { id, name, seed, state, top }).ok();
        }
    }
    let WorldFlood(world) = tx.singleton()?;
    let world = world.map(|top| shown_rows(boards, &top, None, censor)).transpose()?;
    Ok(FloodSummary {
        all_time: own_rows(boards, FloodBoard::AllTime, censor)?,
        today: own_rows(boards, FloodBoard::Today, censor)?,
        world: world.map(|rows| rows.into_iter().map(|(game, _)| game).collect()),
        events,
        recent_names: boards.recent_names(censor)?,
    })
}

fn own_rows(boards: Boards<'_>, board: FloodBoard, censor: &Censor<'_>) -> Result<FloodTop> {
    boards.top(board, censor)?.into_iter().map(|record| own_row(boards, record.game)).collect()
}

fn own_row(boards: Boards<'_>, game: FloodGame) -> Result<FloodRow> {
    Ok(FloodRow { game, replay: replays::state(boards.tx, game.id)? })
}

/// Until the server's standings are final, this cabinet's games join them without waiting for it.
fn standings(
    boards: Boards<'_>,
    event: &Event,
    state: EventState,
    censor: &Censor<'_>,
) -> Result<FloodTop> {
    let is_servers_alone = !event.is_own() && state == EventState::Ended;
    let own = own_rows(boards, FloodBoard::Event(event.id), censor)?;
    let own = if is_servers_alone { &[][..] } else { &own };
    let mut rows = Vec::new();
    for (_, row) in shown_rows(boards, &event.world, Some(event), censor)? {
        let is_same_player = |other: &FloodRow| {
            other.game.name.as_str().eq_ignore_ascii_case(row.game.name.as_str())
        };
        if row.replay == ReplayState::Elsewhere || !own.iter().any(is_same_player) {
            rows.push(row);
        }
    }
    rows.extend(own);
    rows.sort_by_key(|row| Reverse(row.game.result.points));
    Ok(rows.into_iter().take(BOARD_ROWS).collect())
}

/// The server's rows that may be shown here. They carry no ids, so a game that was played here is
/// known by its figures.
fn shown_rows(
    boards: Boards<'_>,
    top: &WorldTop,
    event: Option<&Event>,
    censor: &Censor<'_>,
) -> Result<Vec<(WorldGame, FloodRow)>> {
    let (event, mut rows) = (event.map(|event| event.id), Vec::new());
    for &world @ WorldGame { name, result, .. } in top {
        let game = FloodGame { id: RunId(0), name, result, event, ranked: true };
        let alike = (event_key(event), place_of(&game));
        let alike = boards.tx.all::<GameRecord>("WHERE event = ? AND place = ?", alike)?;
        match alike.iter().find(|own| (own.game.name, own.game.result) == (name, result)) {
            _ if !censor.allows(name.as_str()) => {}
            Some(own) if own.hidden => {}
            Some(own) => rows.push((world, own_row(boards, own.game)?)),
            None => rows.push((world, FloodRow { game, replay: ReplayState::Elsewhere })),
        }
    }
    Ok(rows)
}
