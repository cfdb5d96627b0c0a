//! Which games and replays are let go, so that the Flood's storage is bounded.

use std::collections::HashSet;

use crate::error::Result;
use crate::tables::flood::boards::Boards;
use crate::tables::score_record::RankState;
use crate::transaction::Transaction;

/// Beyond this many games, the oldest that holds no high place is forgotten.
const MOST_GAMES: u32 = 5000;
/// So many names' best games are never forgotten, on each board.
const GAME_PLACES: usize = 100;
/// So many keep their replays. It is more than a board shows, as a name above may yet be refused.
const REPLAY_PLACES: usize = 25;
/// The latest games keep their replays too, since a name may yet bring one onto a board, and a
/// server that is restored from a backup needs them again.
const LATEST_REPLAYS: u32 = 500;
/// So many games wait for the server, each with its replay. Beyond that the lowest score makes way,
/// unless it is among the latest.
const MOST_UNSENT: u32 = 1000;
const LATEST_UNSENT: u32 = 250;

pub(crate) fn make_room(boards: Boards<'_>) -> Result<()> {
    let tx = boards.tx;
    tx.run(
        "DELETE FROM flood_outbox WHERE id IN (SELECT id FROM
         (SELECT id, place FROM flood_outbox ORDER BY id DESC LIMIT -1 OFFSET ?)
         ORDER BY place, id LIMIT -1 OFFSET ?)",
        [LATEST_UNSENT, MOST_UNSENT - LATEST_UNSENT],
    )?;
    let unsent =
        tx.ids("SELECT flood_games.id FROM flood_outbox CROSS JOIN flood_games USING (run)", [])?;
    let surplus = tx.count("flood_games", [])?.saturating_sub(MOST_GAMES);
    if surplus > 0 {
        let mut kept = leaders(boards, GAME_PLACES)?;
        kept.extend(&unsent);
        let oldest_first = tx.ids("SELECT id FROM flood_games ORDER BY id", [])?.into_iter();
        for id in oldest_first.filter(|id| !kept.contains(id)).take(surplus as usize) {
            tx.run("DELETE FROM flood_games WHERE id = ?", [id])?;
        }
    }
    let mut kept = leaders(boards, REPLAY_PLACES)?;
    kept.extend(unsent);
    kept.extend(tx.ids("SELECT id FROM flood_games ORDER BY id DESC LIMIT ?", [LATEST_REPLAYS])?);
    let with_replays = "SELECT flood_games.id FROM replays CROSS JOIN flood_games USING (run)";
    for id in tx.ids(with_replays, [])?.into_iter().filter(|id| !kept.contains(id)) {
        tx.run("DELETE FROM replays WHERE run = (SELECT run FROM flood_games WHERE id = ?)", [id])?;
    }
    drop_unused_replays(tx)
}

/// Forgets the replays of games that are neither kept nor waiting for the server.
pub(crate) fn drop_unused_replays(tx: &Transaction<'_>) -> Result<()> {
    tx.run(
        "DELETE FROM replays WHERE run NOT IN (SELECT run FROM flood_games)
         AND run NOT IN (SELECT run FROM flood_outbox)",
        [],
    )
}

/// The games in the leading places of every board, and those that would be if none were hidden.
fn leaders(boards: Boards<'_>, places: usize) -> Result<HashSet<i64>> {
    let mut leaders = HashSet::new();
    for board in boards.all()? {
        for most in [RankState::Shown, RankState::Hidden] {
            let mut taken = 0;
            boards.scan(board, most, |id, _| {
                leaders.insert(id);
                taken += 1;
                Ok(taken < places)
            })?;
        }
    }
    Ok(leaders)
}
