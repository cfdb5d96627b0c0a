//! The King List, showing itself board by board. A board with no names gives its time to a lesson.

use heapless::Vec;
use naqbu_looks::Transition;
use naqbu_records::{Board, BoardQuery, FloodBoard, GameMode, Millis};

use super::lesson::Lesson;
use crate::menus::AnyBoard;
use crate::shared::{PendingRequest, Shared};

const BOARD: Millis = Millis(6_000);
/// The last picture stays up this long at most, while the host says whether a board has names.
const ANSWER_WAIT: Millis = Millis(400);

type Round = Vec<AnyBoard, { AnyBoard::MOST }>;

pub(super) struct Boards {
    since: Millis,
    round: Round,
    /// Whose turn it is.
    asked: usize,
    has_had_empty_board: bool,
    /// The turn that is on screen. The title stays up until there is one.
    pub shown: Option<Turn>,
    /// What stands in for that turn's board.
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    index: usize,
    pub board: AnyBoard,
}

/// How many of each have stood in for an empty board. They take turns, so that a cabinet with one
/// empty board still shows them all.
#[derive(Default)]
pub(super) struct StandIns {
    lessons: usize,
    flood_boards: usize,
    was_a_board_last: bool,
}

impl Boards {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.board = None;
        let round = round(shared);
        ask_for(round[0], shared);
        Self {
            since: shared.now,
            round,
            asked: 0,
            has_had_empty_board: false,
            shown: None,
            lesson: None,
        }
    }

    pub(super) fn is_over(&self, now: Millis) -> bool {
        self.due(now) >= self.round.len()
    }

    /// How long it is since this turn began.
    pub(super) fn age(&self, turn: Turn, now: Millis) -> Millis {
        now - self.since - Millis(BOARD.0 * turn.index as u64)
    }

    pub(super) fn tick(&mut self, stand_ins: &mut StandIns, shared: &mut Shared) {
        let (now, index) = (shared.now, self.due(shared.now));
        let mut turn = Turn { index, board: self.round[index] };
        if index != self.asked {
            self.asked = index;
            ask_for(turn.board, shared);
        }
        let is_worth_showing = is_worth_showing(turn.board, shared);
        let is_settled = is_worth_showing.is_some() || self.age(turn, now) >= ANSWER_WAIT;
        let is_new = self.shown.is_none_or(|shown| shown.index != index);
        let has_come_late = self.lesson.is_some() && is_worth_showing == Some(true);
        if (is_new && is_settled) || has_come_late {
            self.lesson = None;
            if is_worth_showing != Some(true) {
                self.has_had_empty_board = true;
                let is_boards_turn = !stand_ins.was_a_board_last;
                match is_boards_turn.then(|| stand_ins.next_flood_board(shared)).flatten() {
                    Some(board) => turn.board = board,
                    None => self.lesson = Some(stand_ins.next_lesson(shared)),
                }
            } else if index + 1 == self.round.len() && !self.has_had_empty_board {
                self.add_flood_board(stand_ins, shared);
            }
            let is_first = self.shown.replace(turn).is_none();
            let wipe = if is_first { Transition::TabletOpen } else { Transition::TabletPage };
            shared.transition.raise(wipe, now);
        }
        if let Some(lesson) = &mut self.lesson {
            lesson.tick(shared);
        }
    }

    /// A round with no turn to spare ends with one of the Flood's boards.
    fn add_flood_board(&mut self, stand_ins: &mut StandIns, shared: &Shared) {
        if !flood_boards(shared).any(|board| self.round.contains(&board)) {
            self.round.extend(stand_ins.next_flood_board(shared));
        }
    }

    fn due(&self, now: Millis) -> usize {
        ((now - self.since).0 / BOARD.0) as usize
    }
}

impl StandIns {
    /// Where the Descent comes first the Flood's boards have no turns of their own, so those that
    /// are worth showing alternate with the lessons.
    fn next_flood_board(&mut self, shared: &Shared) -> Option<AnyBoard> {
        if shared.games()[0] != GameMode::Descent {
            return None;
        }
        let worthy = flood_boards(shared).filter(|&it| is_worth_showing(it, shared) == Some(true));
        let worthy: Round = worthy.collect();
        let index = self.flood_boards.checked_rem(worthy.len())?;
        (self.flood_boards, self.was_a_board_last) = (index + 1, true);
        Some(worthy[index])
    }

    fn next_lesson(&mut self, shared: &Shared) -> Lesson {
        let lesson = Lesson::new(shared.games()[0], self.lessons, shared.now);
        (self.lessons, self.was_a_board_last) = (lesson.index + 1, false);
        lesson
    }
}

/// Where the Descent comes first the round is the guide's, and then the events. Otherwise the
/// Descent's boards come half to a round, to keep it short.
fn round(shared: &Shared) -> Round {
    let (games, descents) = (shared.games(), Board::ALL.into_iter().map(AnyBoard::Descent));
    if games[0] == GameMode::Descent {
        return descents.chain(event_boards(shared)).collect();
    }
    let half = Board::COUNT.div_ceil(2);
    let descents = descents.skip(shared.demo_floor.above().0 as usize % 2 * half).take(half);
    let descents = descents.filter(|_| games.contains(&GameMode::Descent));
    event_boards(shared).chain(flood_boards(shared)).chain(descents).collect()
}

fn event_boards(shared: &Shared) -> impl Iterator<Item = AnyBoard> {
    if_offered(shared.summary.flood.events.iter().map(|event| FloodBoard::Event(event.id)), shared)
}

fn flood_boards(shared: &Shared) -> impl Iterator<Item = AnyBoard> {
    if_offered(FloodBoard::of(None), shared)
}

fn if_offered(
    boards: impl Iterator<Item = FloodBoard>,
    shared: &Shared,
) -> impl Iterator<Item = AnyBoard> {
    let is_offered = shared.games().contains(&GameMode::Flood);
    boards.filter(move |_| is_offered).map(AnyBoard::Flood)
}

fn query(board: Board) -> BoardQuery {
    BoardQuery { board, self_made_only: false }
}

/// The summary holds the Flood's boards already.
fn ask_for(board: AnyBoard, shared: &mut Shared) {
    if let AnyBoard::Descent(board) = board {
        shared.store.ask(PendingRequest::Board(query(board)));
    }
}

/// Whether it has names, once the host has said. A running event's is shown even if it has none.
fn is_worth_showing(board: AnyBoard, shared: &Shared) -> Option<bool> {
    let flood = &shared.summary.flood;
    match board {
        AnyBoard::Descent(board) => has_names(query(board), shared),
        AnyBoard::Flood(FloodBoard::Event(id)) => {
            Some(flood.event(id).is_some_and(|event| event.is_running() || !event.top.is_empty()))
        }
        AnyBoard::Flood(board) => Some(flood.has_names(board)),
    }
}

/// Whether the cabinet's side or the world's has any.
fn has_names(query: BoardQuery, shared: &Shared) -> Option<bool> {
    let own = shared.board.as_ref().filter(|page| page.query == query)?;
    let status = &shared.online.status;
    if !own.rows.is_empty() || status.network.world.is_none() {
        return Some(!own.rows.is_empty());
    }
    status.board.as_ref().filter(|page| page.query == query).map(|page| !page.rows.is_empty())
}
