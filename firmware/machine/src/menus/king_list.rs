//! The King List's boards: this cabinet's, and beside them the world's once there are any.

use naqbu_records::{
    Amount, BOARD_ROWS, Board, BoardQuery, Delivery, Freshness, Measure, Score, WorldRank,
};
use naqbu_render::Rgb888;
use naqbu_render::colour::hex;
use naqbu_ui::input::Key;
use naqbu_ui::page::{Cursor, Shape};
use naqbu_ui::score_list::{HALF, YOURS};
use naqbu_ui::text::{Counted, Figure, Line, width};
use naqbu_ui::theme;

use super::Context;
use crate::action::{Action, Menu, Page, Row};
use crate::words::FullName;

impl Menu {
    /// The board that it needs from the store.
    pub(crate) fn board(self, cursor: Cursor) -> Option<BoardQuery> {
        let Self::KingList { self_made_only } = self else { return None };
        Some(BoardQuery { board: *Board::ALL.get(cursor.tab)?, self_made_only })
    }
}

fn invitation(board: Board) -> &'static str {
    match board.measure {
        Measure::Deepest => {
            "The clay is still blank. Take one step down, and yours is the first name."
        }
        Measure::Swiftest => "Nobody has beaten Enki here. The first to do it is also the fastest.",
        Measure::Kills => "No tally has been cut yet. Be the first: even a rat would lead it.",
        Measure::Richest => "No fortune is on record. Be the first to die rich.",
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

    let board = page.tabs(&Board::ALL, Board::name);
    page.number_tabs();
    let other = Action::Swap(Menu::KingList { self_made_only: !self_made_only });
    page.extra = Some((if self_made_only { "Show all" } else { "Hide heirs" }, "F", other));
    for (letter, action) in [('f', other), ('F', other), ('k', Action::Back), ('K', Action::Back)] {
        page.shortcut(Key::Char(letter), action);
    }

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
            page.paragraph(invitation(board));
        }
        let row = if context.layout.is_upright() { narrow } else { wide };
        return (1..).zip(entries).for_each(|(place, entry)| page.row(row(board, place, entry)));
    };
    let world_heading = match freshness {
        Freshness::Live => "THE WORLD",
        Freshness::Cached => "THE WORLD, as last seen online",
    };
    page.headings = ["THIS CABINET", world_heading].into();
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

const VACANT: Rgb888 = hex(0x6274c0);

impl Entry {
    fn mark(self) -> char {
        if self.score.inherited { '†' } else { ' ' }
    }

    fn styled(self, row: Row, place: usize) -> Row {
        let metals = [theme::GOLD, hex(0xdfe6f0), hex(0xe89a5c)];
        let row = row.tinted(metals.get(place - 1).copied().unwrap_or(theme::TEXT));
        Row { tag: if self.is_yours { YOURS } else { "" }, ..row }
    }
}

fn wide(board: Board, place: usize, entry: Option<Entry>) -> Row {
    let Some(entry @ Entry { score, .. }) = entry else {
        let (name, amount) = ("· · · · · · · · · · ·", "· · · · ·");
        return Row::new(format_args!("{place:>2}  {name:<58}{amount:>10}")).tinted(VACANT);
    };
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
    let Some(entry @ Entry { score, .. }) = entry else {
        let (name, amount) = ("· · · · · · ·", "· · ·");
        return Row::new(format_args!("{place:>2}  {name:<0$}{amount}", ROOM - 5)).tinted(VACANT);
    };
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
