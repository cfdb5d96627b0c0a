//! Made-up news from a server, for the named scenes.

use naqbu_records::{
    Board, BoardPage, BoardQuery, BoardRow, Delivery, Freshness, Millis, Network, Ranks, RunId,
    Score, SyncError, SyncStatus, WorldPage, WorldRank,
};
use naqbu_rules::{Class, Depth, Gold, Numeral, Turn};

use super::{open, staged_play};
use crate::action::Menu;
use crate::machine::Machine;
use crate::play::Ending;
use crate::words::names;

fn network() -> Network {
    Network {
        server: "https://kings.example.org/".try_into().ok(),
        world: Some(Freshness::Live),
        last_success: Some(Millis(0)),
        next_call: Some(Millis(95_000)),
        ..Network::default()
    }
}

/// A cabinet whose token has been revoked.
pub(super) fn in_trouble(machine: &mut Machine) {
    let sync_error = SyncError {
        at: Millis(0),
        words: "the server does not accept this cabinet's token".try_into().unwrap_or_default(),
        remedy: "Get a token from the server's operator, set it as [sync] token, and restart.",
        needs_operator: true,
        is_over: false,
    };
    let network =
        Network { outbox: 12, last_success: None, last_error: Some(sync_error), ..network() };
    machine.take_news(SyncStatus { network, ..SyncStatus::default() });
}

/// The ending on screen has been posted.
pub(super) fn posted(machine: &mut Machine) {
    let Some(play) = staged_play(machine) else { return };
    let won = play.score().won;
    let ranks = Some(Ranks([Some(2), won.then_some(1), Some(1), Some(4)]));
    play.ending = Some(Ending::Shown { ranks });
    let world = [Some(412), won.then_some(37), Some(1286), Some(903)]
        .map(|place| place.map(|place| WorldRank { place, is_this_run: true }));
    let latest = Some((play.header.id, Delivery::Ranked(world)));
    machine.take_news(SyncStatus { network: network(), latest, board: None });
}

/// The Deepest board, with six names here and ten in the world. A hero must be on screen.
pub(super) fn both_boards(machine: &mut Machine) {
    let Some(model) = machine.screen.play().map(|play| play.score()) else { return };
    let score = |seed: u32, depth: u32| Score {
        run: RunId(seed.into()),
        name: names::suggest(u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
        numeral: Numeral(if seed.is_multiple_of(3) { seed as u16 % 7 + 2 } else { 1 }),
        inherited: seed.is_multiple_of(3),
        class: if seed.is_multiple_of(2) { Class::Warrior } else { Class::Asipu },
        depth: Depth(depth.min(10)),
        level: 2 * depth as u8 + 1,
        kills: 0,
        turns: Turn(0),
        gold: Gold(0),
        won: depth > 10,
        ..model
    };
    let query = BoardQuery { board: Board::Deepest, self_made_only: false };
    let here = core::array::from_fn::<_, 6, _>(|at| score(at as u32 + 1, 8 - at as u32));
    let world = core::array::from_fn::<_, 10, _>(|at| {
        (at as u32 + 1, BoardRow::from(&score(at as u32 + 20, 13 - at as u32 * 2 / 3)))
    });
    machine.shared.board = Some(BoardPage { query, rows: here.into() });
    let board = Some(WorldPage { query, rows: world.into() });
    machine.take_news(SyncStatus { network: network(), latest: None, board });
    open(machine, Menu::KingList { self_made_only: false });
}
