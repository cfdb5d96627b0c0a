//! The King List's boards: this cabinet's, and beside them the world's once there are any.

use heapless::Vec;
use naqbu_records::{
    Amount, BOARD_ROWS, Board, BoardQuery, Delivery, FloodBoard, FloodSummary, GameMode,
    MOST_EVENTS, Score, WorldRank,
};
use naqbu_ui::input::Key;
use naqbu_ui::page::{Cursor, Shape};
use naqbu_ui::score_list::{HALF, YOURS, place_colour, vacant_narrow, vacant_wide};
use naqbu_ui::text::{Counted, Figure, Line, width};

use super::Context;
use super::flood_boards::{self, both_headings};
use crate::action::{Action, Menu, Page, Row};
use crate::words::FullName;

/// One of the King List's tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AnyBoard {
    Descent(Board),
    Flood(FloodBoard),
}

impl AnyBoard {
    pub(crate) const MOST: usize = Board::COUNT + 2 + MOST_EVENTS;

    /// The Descent's always come first, so that the guide's keys 1 to 4 pick them.
    pub(crate) fn all(games: &[GameMode], flood: &FloodSummary) -> Vec<Self, { Self::MOST }> {
        let events = flood.events.iter().map(|event| FloodBoard::Event(event.id));
        let floods = FloodBoard::of(None).chain(events);
        let floods = floods.filter(|_| games.contains(&GameMode::Flood)).map(Self::Flood);
        Board::ALL.into_iter().map(Self::Descent).chain(floods).collect()
    }

    /// Its place among them, or the first if it has gone.
    pub(crate) fn tab(self, games: &[GameMode], flood: &FloodSummary) -> usize {
        Self::all(games, flood).iter().position(|&other| other == self).unwrap_or(0)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Descent(board) => board.name(),
            Self::Flood(FloodBoard::AllTime) => "Flood",
            Self::Flood(FloodBoard::Today) => "Flood today",
            Self::Flood(FloodBoard::Event(_)) => "Event",
        }
    }
}

impl Menu {
    /// The board that it needs from the store.
    pub(crate) fn board(self, cursor: Cursor) -> Option<BoardQuery> {
        let Self::KingList { self_made_only } = self else { return None };
        Some(BoardQuery { board: *Board::ALL.get(cursor.tab)?, self_made_only })
    }
}

fn figure(board: Board, score: &Score) -> Line {
    match board.measure.amount(score) {
        Amount::Depth(depth) if depth.is_deep() => Line::of(format_args!("★{depth}")),
        Amount::Depth(_) if score.won => Line::of("★ beat Enki"),
        Amount::Depth(depth) => Line::of(depth),
        Amount::Count(count, noun) => Line::of(Counted(count, noun)),
        Amount::Gold(gold) => Line::of(format_args!("{} gold", Figure(gold.0))),
    }
}

pub(super) fn board(page: &mut Page, self_made_only: bool, context: &Context) {
    page.head(Shape::ScoreList, "THE KING LIST");
    let open = page.tabs(&AnyBoard::all(context.games, &context.summary.flood), AnyBoard::name);
    page.number_tabs();
    ['k', 'K'].into_iter().for_each(|letter| page.shortcut(Key::Char(letter), Action::Back));
    match open {
        AnyBoard::Descent(board) => descent_board(page, board, self_made_only, context),
        AnyBoard::Flood(board) => flood_boards::board(page, board, context),
    }
}

fn descent_board(page: &mut Page, board: Board, self_made_only: bool, context: &Context) {
    let other = Action::Swap(Menu::KingList { self_made_only: !self_made_only });
    page.extra = Some((if self_made_only { "Show all" } else { "Hide heirs" }, "F", other));
    ['f', 'F'].into_iter().for_each(|letter| page.shortcut(Key::Char(letter), other));

    let query = BoardQuery { board, self_made_only };
    let (here, world) = (own_list(query, context), world_list(query, context));
    let lists = [&here, &world];
    if self_made_only {
        page.aside = Line::of("Only runs that began with no inheritance");
    } else if lists.into_iter().flatten().flatten().flatten().any(|entry| entry.score.inherited) {
        page.aside = Line::of("† began with an inheritance");
    }
    let Some(freshness) = context.online.status.network.world else {
        let Some(entries) = here else { return };
        if entries[0].is_none() {
            page.paragraph(board.measure.invitation());
        }
        let row = if context.layout.is_upright() { narrow } else { wide };
        return (1..).zip(entries).for_each(|(place, entry)| page.row(row(board, place, entry)));
    };
    page.headings = both_headings(freshness).into();
    for list in lists {
        for (place, at) in (1..).zip(0..BOARD_ROWS) {
            page.row(list.map_or(Row::new(""), |entries| narrow(board, place, entries[at])));
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    score: Score,
    is_yours: bool,
}

/// A list's places from the first. There is no list until the host has answered.
type List = Option<[Option<Entry>; BOARD_ROWS]>;

fn own_list(query: BoardQuery, context: &Context) -> List {
    let scores = &context.board.filter(|loaded| loaded.query == query)?.rows;
    let own = context.play.map(|play| play.header.id);
    Some(core::array::from_fn(|at| {
        scores.get(at).map(|run| Entry { score: run.score, is_yours: Some(run.id) == own })
    }))
}

fn world_list(query: BoardQuery, context: &Context) -> List {
    let status = &context.online.status;
    let rows = &status.board.as_ref().filter(|loaded| loaded.query == query)?.rows;
    // The world's rows carry no ids, so the player's own is known by its figures.
    let own = context.play.and_then(|play| match status.latest? {
        (run, Delivery::Ranked(ranks)) if run == play.header.id => {
            let WorldRank { is_this_run, .. } = ranks[query.board.index()]?;
            is_this_run.then(|| play.world.game.score())
        }
        _ => None,
    });
    Some(core::array::from_fn(|at| {
        let &(_, score) = rows.iter().find(|(place, _)| *place as usize == at + 1)?;
        Some(Entry { score, is_yours: Some(score) == own })
    }))
}

impl Entry {
    fn mark(self) -> char {
        if self.score.inherited { '†' } else { ' ' }
    }

    fn styled(self, row: Row, place: usize) -> Row {
        let row = row.tinted(place_colour(place));
        Row { tag: if self.is_yours { YOURS } else { "" }, ..row }
    }
}

fn wide(board: Board, place: usize, entry: Option<Entry>) -> Row {
    let Some(entry @ Entry { score, .. }) = entry else { return vacant_wide(place) };
    let row = Row::new(format_args!(
        "{place:>2}  {:<21} {} {:<13} level {:<2} {:>21}",
        FullName(score.name, score.numeral),
        entry.mark(),
        score.class.title(score.level),
        score.level,
        figure(board, &score),
    ));
    entry.styled(row, place)
}

fn narrow(board: Board, place: usize, entry: Option<Entry>) -> Row {
    const ROOM: usize = HALF - 4;
    let Some(entry @ Entry { score, .. }) = entry else { return vacant_narrow(place) };
    let amount = figure(board, &score);
    let room = ROOM.saturating_sub(width(&amount) as usize);
    let mut name = Line::of(FullName(score.name, score.numeral));
    if width(&name) as usize >= room {
        name = Line::of(score.name);
    }
    let (title, level) = (score.class.title(score.level), score.level);
    let row = Row::new(format_args!("{place:>2}  {name:<room$}{amount}"))
        .value(format_args!("{title}, level {level} {}", entry.mark()));
    entry.styled(row, place)
}
