//! The world's boards, checked as they arrive and kept for when the server cannot be reached.

use naqbu_records::{BOARD_ROWS, Board, BoardQuery, Score, WorldPage};
use naqbu_store::StoreHandle;
use naqbu_wire::{self as wire, Entry, Overview};
use serde::{Deserialize, Serialize};

use crate::error::CallError;

type Rows = heapless::Vec<(u32, Score), BOARD_ROWS>;

/// Each board, with heirs and without. It holds no time, so it changes only when a board does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorldBoards([[Rows; 2]; Board::COUNT]);

impl WorldBoards {
    /// Leaves out the rows that no game could have produced.
    pub fn of(overview: &Overview) -> Result<Self, CallError> {
        let mut world = Self::default();
        for (pair, board) in world.0.iter_mut().zip(Board::ALL) {
            for (rows, self_made) in pair.iter_mut().zip([false, true]) {
                let wanted = (board.measure, self_made, board.period, &None);
                let mut pages = overview.boards.iter();
                let page = pages
                    .find(|page| (page.board, page.self_made, page.period, &page.venue) == wanted)
                    .ok_or(CallError::NotKingList)?;
                let ranked = (1..).zip(page.entries.iter().take(BOARD_ROWS));
                rows.extend(ranked.filter_map(|(at, entry)| Some((at, possible_score(entry)?))));
            }
        }
        Ok(world)
    }

    /// Its names have yet to be filtered. That is left until they are shown, so that a change to
    /// the word list acts at once.
    pub fn page(&self, query: BoardQuery) -> WorldPage {
        let rows = self.0[query.board.index()][usize::from(query.self_made_only)].clone();
        WorldPage { query, rows }
    }
}

fn possible_score(entry: &Entry) -> Option<Score> {
    let is_possible =
        (1..=wire::Run::MAX_LEVEL).contains(&entry.level) && entry.depth <= wire::Run::LAST_FLOOR;
    is_possible.then(|| entry.score())
}

/// Drops all that came from the server. If that fails the boards stay, and the page shows so.
pub(crate) fn forget(store: &StoreHandle) {
    store.set_hidden_by_server(&[]).ok();
    store.set_server_events(&[]).ok();
    store.set_world_flood(None).ok();
    store.write_cache(None::<WorldBoards>).ok();
}
