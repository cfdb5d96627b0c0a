//! Made-up news from a server, for the named scenes.

use naqbu_machine::stage::{Menu, Stage, suggest_name};
use naqbu_records::{
    Board, BoardPage, BoardQuery, Delivery, Freshness, Measure, Millis, Network, Ranks, RunId,
    Score, ScoredRun, SyncError, SyncStatus, WorldPage, WorldRank,
};
use naqbu_rules::{Class, Depth, Gold, Numeral, Turn};

use crate::games::veterans_run;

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
pub(crate) fn in_trouble(stage: &mut Stage) {
    let sync_error = SyncError {
        at: Millis(0),
        words: "the server does not accept this cabinet's token".try_into().unwrap_or_default(),
        remedy: "Get a token from the server's operator, set it as [sync] token, and restart.",
        needs_operator: true,
        is_over: false,
    };
    let network =
        Network { outbox: 12, last_success: None, last_error: Some(sync_error), ..network() };
    stage.sync_status(SyncStatus { network, ..SyncStatus::default() });
}

/// Shows the ending of the run on screen, which has been posted.
pub(crate) fn posted(stage: &mut Stage) {
    let won = stage.0.game().is_some_and(|game| game.score().won);
    let places = |places: [u32; 4]| {
        Board::ALL.map(|board| {
            let is_placed = won || board != Board::of(Measure::Swiftest);
            places.get(board.index()).copied().filter(|_| is_placed)
        })
    };
    stage.show_ending(Ranks(places([2, 1, 1, 4])));
    let world = places([412, 37, 1286, 903])
        .map(|place| place.map(|place| WorldRank { place, is_this_run: true }));
    let card = "https://kings.example.org/r/5d41402abc4b2a76".try_into().ok();
    let latest = Some((RunId(0), Delivery::Ranked(world)));
    stage.sync_status(SyncStatus { network: network(), latest, card, board: None });
}

/// The Deepest board, with six names here and ten in the world.
pub(crate) fn both_boards(stage: &mut Stage) {
    let model = veterans_run();
    let score = |seed: u32, depth: u32| Score {
        name: suggest_name(u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
        numeral: Numeral(if seed.is_multiple_of(3) { seed as u16 % 7 + 2 } else { 1 }),
        inherited: seed.is_multiple_of(3),
        class: if seed.is_multiple_of(2) { Class::Warrior } else { Class::Asipu },
        depth: Depth(depth.min(10)),
        level: 2 * depth as u8 + 1,
        kills: 0,
        turns: Turn(0),
        gold: Gold(0),
        won: depth > 10,
    };
    let query = BoardQuery { board: Board::of(Measure::Deepest), self_made_only: false };
    let here = std::array::from_fn::<_, 6, _>(|at| ScoredRun {
        id: RunId(at as u128 + 1),
        score: score(at as u32 + 1, 8 - at as u32),
        ..model
    });
    let world = std::array::from_fn::<_, 10, _>(|at| {
        (at as u32 + 1, score(at as u32 + 20, 13 - at as u32 * 2 / 3))
    });
    stage.board(BoardPage { query, rows: here.into() });
    let board = Some(WorldPage { query, rows: world.into() });
    stage.sync_status(SyncStatus { network: network(), board, ..SyncStatus::default() });
    stage.open(Menu::KingList { self_made_only: false });
}
