//! The world's boards, checked as they arrive and kept for when the server cannot be reached.

use naqbu_records::{BOARD_ROWS, BoardQuery, BoardRow, WorldPage};
use naqbu_rules::{Class, Depth, Gold, Name, Numeral, Turn};
use naqbu_wire::{self as wire, Entry, Overview, Period};
use serde::{Deserialize, Serialize};

use crate::error::CallError;

type Rows = heapless::Vec<(u32, BoardRow), BOARD_ROWS>;

/// Each board, with heirs and without. It holds no time, so it changes only when a board does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorldBoards([[Rows; 2]; 4]);

impl WorldBoards {
    /// Leaves out the rows that no game could have produced.
    pub fn of(overview: &Overview) -> Result<Self, CallError> {
        let mut world = Self::default();
        for (pair, board) in world.0.iter_mut().zip(wire::Board::ALL) {
            for (rows, self_made) in pair.iter_mut().zip([false, true]) {
                let wanted = (board, self_made, Period::All, &None);
                let mut pages = overview.boards.iter();
                let page = pages
                    .find(|page| (page.board, page.self_made, page.period, &page.venue) == wanted)
                    .ok_or(CallError::NotKingList)?;
                let entries = page.entries.iter().take(BOARD_ROWS);
                rows.extend(
                    (1..).zip(entries).filter_map(|(at, entry)| Some((at, board_row(entry)?))),
                );
            }
        }
        Ok(world)
    }

    /// Its names have yet to be filtered. That is left until they are shown, so that a change to
    /// the word list acts at once.
    pub fn page(&self, query: BoardQuery) -> WorldPage {
        let rows = self.0[query.board as usize][usize::from(query.self_made_only)].clone();
        WorldPage { query, rows }
    }
}

fn board_row(entry: &Entry) -> Option<BoardRow> {
    let Entry { depth, level, kills, turns, gold, won, inherited, .. } = *entry;
    let is_possible = (1..=wire::Run::MAX_LEVEL).contains(&level) && depth <= wire::Run::LAST_FLOOR;
    is_possible.then_some(BoardRow {
        name: Name::new(entry.name.letters()).ok()?,
        numeral: Numeral(entry.name.numeral()),
        class: match entry.class {
            wire::Class::Warrior => Class::Warrior,
            wire::Class::Asipu => Class::Asipu,
        },
        depth: Depth(depth),
        level,
        kills,
        turns: Turn(turns),
        gold: Gold(gold),
        won,
        inherited,
    })
}
