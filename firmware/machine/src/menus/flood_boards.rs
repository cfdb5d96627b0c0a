//! The Flood's boards in the King List. A row whose game can be checked can also be watched.

use naqbu_records::{BOARD_ROWS, FloodBoard, FloodRow, ReplayState};
use naqbu_rules::FloodResult;
use naqbu_ui::page::Shape;
use naqbu_ui::score_list::{HALF, place_colour, vacant_narrow, vacant_wide};
use naqbu_ui::text::{Clock, Figure, Line};

use super::Context;
use crate::action::{Action, Menu, Page, Row};
use crate::words::events;

pub(super) fn board(page: &mut Page, board: FloodBoard, context: &Context) {
    let flood = &context.summary.flood;
    let mut is_open = true;
    match board {
        FloodBoard::AllTime => page.paragraph("THE FLOOD · Best of all time"),
        FloodBoard::Today => page.paragraph("THE FLOOD · Today's best"),
        FloodBoard::Event(id) => {
            let Some(event) = flood.event(id) else { return };
            page.paragraph(format_args!("{} · {}", events::name(event), events::progress(event)));
            is_open = event.is_running();
        }
    }
    let top = flood.top(board);
    if top.is_empty() {
        page.paragraph(if is_open { "Any score takes first place." } else { "Nobody has played." });
    }
    let is_upright = context.layout.is_upright();
    for place in 1..=BOARD_ROWS {
        page.row(match top.get(place - 1) {
            Some(entry) => Row {
                choice: context.can_watch.then(|| choice(entry)),
                ..row(place, entry, is_upright)
            },
            None if is_upright => vacant_narrow(place),
            None => vacant_wide(place),
        });
    }
    page.start_chooses();
}

fn row(place: usize, FloodRow { game, replay }: &FloodRow, is_upright: bool) -> Row {
    let FloodResult { points, depth, class, won, .. } = game.result;
    let (name, class, points) = (game.name, class.row().name, Figure(points.0.into()));
    let reached =
        if won { Line::of("★ beat Enki") } else { Line::of(format_args!("floor {}", depth.0)) };
    let note = match replay {
        ReplayState::Unverified => Line::of("unverified"),
        _ => Line::of(Clock(game.result.seconds().into())),
    };
    let row = if is_upright {
        Row::new(format_args!("{place:>2}  {name:<0$}{points:>10}", HALF - 14))
            .value(format_args!("{class}, {reached}, {note}"))
    } else {
        Row::new(format_args!(
            "{place:>2}  {name:<18}{class:<11}{reached:<14}{note:>10}{points:>15}"
        ))
    };
    row.tinted(place_colour(place))
}

fn choice(entry: &FloodRow) -> (&'static str, Action) {
    match entry.replay {
        ReplayState::Watchable => ("Watch", Action::Watch(entry.game.id)),
        state => ("Why no replay", Action::Open(Menu::NoReplay(state))),
    }
}

pub(super) fn no_replay(page: &mut Page, state: ReplayState) {
    page.head(Shape::Popup, "No replay");
    page.paragraph(match state {
        ReplayState::Unverified => {
            "This game was played under another version of the rules, so it cannot be checked or shown here."
        }
        _ => "The cabinet no longer has this game's recording.",
    });
}
