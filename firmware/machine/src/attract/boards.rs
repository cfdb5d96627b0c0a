//! The King List, showing itself board by board. A board with no names gives its time to a lesson.

use naqbu_looks::Transition;
use naqbu_records::{Board, BoardQuery, Millis};

use super::lesson::{self, Lesson};
use crate::shared::{PendingRequest, Shared};

const BOARD: Millis = Millis(6_000);
/// The last picture stays up this long at most, while the host says whether a board has names.
const ANSWER_WAIT: Millis = Millis(400);

pub(super) struct Boards {
    since: Millis,
    /// The board whose turn it is.
    asked: usize,
    /// The board on screen. The title stays up until there is one.
    pub shown: Option<usize>,
    /// What stands in for that board.
    pub lesson: Option<Lesson>,
}

impl Boards {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.board = None;
        shared.store.ask(PendingRequest::Board(query(0)));
        Self { since: shared.now, asked: 0, shown: None, lesson: None }
    }

    pub(super) fn is_over(&self, now: Millis) -> bool {
        self.due(now) >= Board::ALL.len()
    }

    /// How long it is since this board's turn began.
    pub(super) fn age(&self, board: usize, now: Millis) -> Millis {
        now - self.since - Millis(BOARD.0 * board as u64)
    }

    /// The lessons take turns, so that a cabinet with one empty board still shows them all.
    pub(super) fn tick(&mut self, next_lesson: &mut usize, shared: &mut Shared) {
        let (now, due) = (shared.now, self.due(shared.now));
        if due != self.asked {
            self.asked = due;
            shared.store.ask(PendingRequest::Board(query(due)));
        }
        let has_names = has_names(query(due), shared);
        let is_settled = has_names.is_some() || self.age(due, now) >= ANSWER_WAIT;
        let has_come_late = self.lesson.is_some() && has_names == Some(true);
        if (self.shown != Some(due) && is_settled) || has_come_late {
            let is_first = self.shown.replace(due).is_none();
            let wipe = if is_first { Transition::TabletOpen } else { Transition::TabletPage };
            shared.transition.raise(wipe, now);
            self.lesson = (has_names != Some(true)).then(|| Lesson::new(*next_lesson, now));
            *next_lesson = (*next_lesson + usize::from(self.lesson.is_some())) % lesson::COUNT;
        }
        if let Some(lesson) = &mut self.lesson {
            lesson.tick(shared);
        }
    }

    fn due(&self, now: Millis) -> usize {
        ((now - self.since).0 / BOARD.0) as usize
    }
}

fn query(board: usize) -> BoardQuery {
    BoardQuery { board: Board::ALL[board], self_made_only: false }
}

/// Whether the cabinet's side or the world's has any, once the host has said.
fn has_names(query: BoardQuery, shared: &Shared) -> Option<bool> {
    let own = shared.board.as_ref().filter(|page| page.query == query)?;
    let status = &shared.online.status;
    if !own.rows.is_empty() || status.network.world.is_none() {
        return Some(!own.rows.is_empty());
    }
    status.board.as_ref().filter(|page| page.query == query).map(|page| !page.rows.is_empty())
}
